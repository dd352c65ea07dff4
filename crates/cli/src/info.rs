//! `fogline info`: what is in a heightmap.

use std::path::PathBuf;

use anyhow::ensure;
use fogline_core::Heightfield;
use fogline_io::{Heightmap, Hints, Unit, read_heightmap_unfilled};
use serde_json::{Value, json};

use crate::terminal::with_progress;

pub const EXAMPLES: &str = "Examples:
  fogline info N42E001.hgt.zip
  fogline info dem.tif --json --probe 0,0 --probe 120,45
  fogline info terrain.r16 --raw-size 400x144";

#[derive(clap::Args)]
pub struct Arguments {
    /// The heightmap
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also print this sample, counting from 0,0 in the north-west; may be repeated
    #[arg(long = "probe", value_name = "COLUMN,ROW", value_parser = parse_probe)]
    probes: Vec<[u32; 2]>,
    #[command(flatten)]
    hints: Hints,
}

pub fn run(Arguments { file, json, probes, hints }: &Arguments) -> anyhow::Result<String> {
    let map = with_progress("Reading", |progress| read_heightmap_unfilled(file, hints, progress))?;
    let [columns, rows] = map.values.size();
    for [column, row] in probes {
        ensure!(
            *column < columns && *row < rows,
            "--probe {column},{row} is outside {}, whose last sample is {},{}",
            file.display(),
            columns - 1,
            rows - 1
        );
    }
    Ok(if *json { format!("{:#}", as_json(&map, probes)) } else { as_text(&map, probes) })
}

fn as_json(map: &Heightmap, probes: &[[u32; 2]]) -> Value {
    let field = &map.values;
    let ([width, height], [min, max]) = (field.size(), field.height_range());
    let probe = |&[column, row]: &[u32; 2]| json!({ "column": column, "row": row, "value": real_height(field, column, row) });
    json!({
        "width": width,
        "height": height,
        "unit": match map.unit { Unit::Fraction => "fraction", Unit::Metres => "metres" },
        "min": min,
        "max": max,
        "mean": mean(field),
        "nodata_count": field.missing_count(),
        "cell_size_m": map.cell_size_m.map(|cell| json!({ "east_west": cell.x, "north_south": cell.y })),
        "probes": probes.iter().map(probe).collect::<Value>(),
        "notes": map.notes,
    })
}

fn as_text(map: &Heightmap, probes: &[[u32; 2]]) -> String {
    let field = &map.values;
    let ([columns, rows], [min, max]) = (field.size(), field.height_range());
    let unit = match map.unit {
        Unit::Fraction => "of full scale",
        Unit::Metres => "m",
    };
    let cells = map.cell_size_m.map_or("not given".to_owned(), |cell| {
        format!("{} m east to west, {} m north to south", cell.x, cell.y)
    });
    let mut lines = vec![
        format!("Size     {columns} × {rows} samples"),
        format!("Heights  {min} to {max} {unit}, mean {}", mean(field) as f32),
        format!("Cells    {cells}"),
        format!("Missing  {}", field.missing_count()),
    ];
    lines.extend(probes.iter().map(|&[column, row]| match real_height(field, column, row) {
        Some(height) => format!("Probe    {column},{row} is {height} {unit}"),
        None => format!("Probe    {column},{row} is missing"),
    }));
    lines.extend(map.notes.iter().map(|note| format!("Note     {note}")));
    lines.join("\n")
}

fn real_height(field: &Heightfield, column: u32, row: u32) -> Option<f32> {
    (!field.is_missing(column, row)).then(|| field.height(column, row))
}

/// Of the real samples, of which a heightfield has at least one.
fn mean(field: &Heightfield) -> f64 {
    let [columns, rows] = field.size();
    let row = |row| (0..columns).filter_map(move |column| real_height(field, column, row));
    let sum: f64 = (0..rows).flat_map(row).map(f64::from).sum();
    sum / (f64::from(columns) * f64::from(rows) - field.missing_count() as f64)
}

fn parse_probe(text: &str) -> Result<[u32; 2], &'static str> {
    text.split_once(',')
        .and_then(|(column, row)| Some([column.trim().parse().ok()?, row.trim().parse().ok()?]))
        .ok_or("give a column and a row, such as 120,45")
}
