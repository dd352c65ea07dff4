//! `fogline mesh`: from a heightmap to a mesh file.

use std::path::PathBuf;

use anyhow::ensure;
use fogline_core::glam::{Vec2, vec2};
use fogline_core::{Grid, Heightfield, Simplified, Simplify};
use fogline_io::{Heightmap, Hints, MeshFormat, check_not_input, read_heightmap, write_mesh};

use crate::terminal::{tell, with_progress, with_spinner};

pub const EXAMPLES: &str = "Examples:
  fogline mesh dem.tif -o terrain.glb --max-error 2
  fogline mesh hills.png -o hills.obj --cell-size 2 --max-height 150
  fogline mesh N42E001.hgt -o print.stl --max-triangles 200000 --base 500 --exaggeration 2";

/// With every sample a vertex, this many make 3.7 GB: about all that a .glb can hold.
const MOST_UNSIMPLIFIED_SAMPLES: u64 = 8193 * 8193;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// The heightmap
    file: PathBuf,
    /// The mesh to write: .glb or .obj (Y up), or .stl (Z up)
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Simplify, keeping every sample within this height of the mesh, in the mesh's units
    #[arg(long, value_name = "E", value_parser = parse_error)]
    max_error: Option<f32>,
    /// Simplify to at most this many triangles, a base included; it outranks --max-error
    #[arg(long, value_name = "N")]
    max_triangles: Option<usize>,
    /// Close the mesh into a watertight solid, this thick under its lowest point
    #[arg(long, value_name = "THICKNESS", value_parser = parse_length)]
    base: Option<f32>,
    /// The distance between samples, east and south [default: from the file]
    #[arg(long, value_name = "X[,Z]", value_parser = parse_cell_size)]
    cell_size: Option<Vec2>,
    /// The height of a full-scale sample, such as white [default: an eighth of the width]
    #[arg(long, value_name = "H", value_parser = parse_length)]
    max_height: Option<f32>,
    /// Multiply all heights, also those in metres
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = parse_length)]
    exaggeration: f32,
    #[command(flatten)]
    hints: Hints,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<String> {
    let Arguments { file, output, max_error, max_triangles, base, hints, .. } = arguments;
    let simplify = Simplify {
        max_error: max_error.unwrap_or(0.0),
        max_triangles: *max_triangles,
        base: *base,
    };
    // What can be checked before the long work is.
    MeshFormat::of(output)?;
    check_not_input(output, file)?;
    let fewest = simplify.fewest_triangles();
    ensure!(max_triangles.is_none_or(|n| n >= fewest), "--max-triangles must be at least {fewest}");

    let mut map = with_progress("Reading", |progress| read_heightmap(file, hints, progress))?;
    let terrain = arguments.terrain(&map)?;
    let Simplified { mesh, error } = if max_error.is_some() || max_triangles.is_some() {
        with_progress("Simplifying", |progress| simplify.build(&terrain, progress))
    } else {
        let [columns, rows] = terrain.size().map(u64::from);
        ensure!(
            columns * rows <= MOST_UNSIMPLIFIED_SAMPLES,
            "{}: {columns} × {rows} samples are too many to save whole; \
             give --max-error or --max-triangles",
            file.display()
        );
        let surface = with_spinner("Building", || Grid::default().build(&terrain));
        let mesh = match base {
            Some(thickness) => surface.with_base(*thickness),
            None => surface,
        };
        Simplified { mesh, error: 0.0 }
    };
    with_spinner("Writing", || write_mesh(output, &mesh))?;

    if let Some(wanted) =
        max_error.filter(|&wanted| error > wanted * 1.0001 && max_triangles.is_some())
    {
        map.notes.push(format!("--max-triangles ran out before --max-error {wanted} was met."));
    }
    map.notes.iter().for_each(|note| tell(&format!("note: {note}")));
    let size = mesh.bounds().unwrap_or_default().size();
    Ok(format!(
        "{}: {} triangles, {} vertices, greatest error {error}; {} × {} across and {} high",
        output.display(),
        mesh.triangle_count(),
        mesh.vertices.len(),
        size.x,
        size.z,
        size.y
    ))
}

impl Arguments {
    fn terrain(&self, map: &Heightmap) -> anyhow::Result<Heightfield> {
        let mut scale =
            self.cell_size.map_or(map.default_scale(), |cell| map.scale_for_cells(cell));
        ensure!(
            self.max_height.is_none() || scale.max_height.is_some(),
            "--max-height does not apply to {}, whose heights are in metres; try --exaggeration",
            self.file.display()
        );
        scale.max_height = self.max_height.or(scale.max_height);
        Ok(map.terrain(scale).scaled(self.exaggeration))
    }
}

/// The range keeps every slope, and its square, within what 32-bit floats can hold.
fn parse_length(text: &str) -> Result<f32, &'static str> {
    let length = text.trim().parse().ok().filter(|length| (1e-6..=1e9).contains(length));
    length.ok_or("give a positive number, from 0.000001 to 1000000000")
}

fn parse_error(text: &str) -> Result<f32, &'static str> {
    let error = text.parse().ok().filter(|error| (0.0..f32::INFINITY).contains(error));
    error.ok_or("give a height of 0 or more, such as 0.5")
}

fn parse_cell_size(text: &str) -> Result<Vec2, &'static str> {
    let (east, south) = text.split_once(',').unwrap_or((text, text));
    Ok(vec2(parse_length(east)?, parse_length(south)?))
}
