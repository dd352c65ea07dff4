//! What a sample shows, as a file for another program.

use std::path::Path;

use anyhow::{Result, ensure};
use fogline_core::{Diagonal, Grid, Heightfield, Mesh, Simplify};
use fogline_io::{MESH_EXTENSIONS, MeshFormat, check_png_name, encode_heightmap_png, encode_mesh};

use crate::settings::*;
use crate::widgets::count;
use crate::{Progress, platform};

/// With every sample a vertex, this many make a file of about 230 MB.
const MOST_SAMPLES_WHOLE: f32 = 2049.0 * 2049.0;
/// What a larger map is thinned to, if the settings ask for nothing else.
const USUAL_BUDGET: u32 = 1_000_000;

settings! {
    /// How a terrain's mesh is thinned and closed.
    pub struct SimplifySettings {
        /// Leave out vertices for as long as no sample is further than this above or below the
        /// mesh. 0 sets no bound.
        max_error: f32 => number(0.0..=1e7).slider(0..=100).unit("m").logarithmic(),
        /// Make the best mesh of at most this many triangles. 0 sets no budget.
        max_triangles: u32 => number(0..=50_000_000).slider(0..=1_000_000).logarithmic(),
        /// Close the mesh into a solid for printing, this thick under its lowest point. 0 leaves
        /// it open.
        base: f32 => number(0.0..=1e7).slider(0..=1000).unit("m").logarithmic(),
    }
}

impl SimplifySettings {
    /// Replaces `mesh` with the terrain, and returns the furthest that a sample is from it.
    pub fn fill(
        &self,
        field: &Heightfield,
        diagonal: Diagonal,
        mesh: &mut Mesh,
        progress: &Progress,
    ) -> f32 {
        if self.thins() {
            let simplified = self.limits().build(field, |share| progress.set(share));
            *mesh = simplified.mesh;
            return simplified.error;
        }
        Grid { diagonal, ..Grid::default() }.fill(field, mesh);
        if let Some(thickness) = self.limits().base {
            *mesh = std::mem::take(mesh).with_base(thickness);
        }
        0.0
    }

    /// Whether vertices are to be left out.
    pub fn thins(&self) -> bool {
        self.max_error > 0.0 || self.max_triangles > 0
    }

    fn limits(&self) -> Simplify {
        Simplify {
            max_error: self.max_error,
            max_triangles: Some(self.max_triangles as usize).filter(|&budget| budget > 0),
            base: Some(self.base).filter(|&thickness| thickness > 0.0),
        }
    }

    /// The mesh for a file, and what there is to say of how true it is.
    fn for_export(
        mut self,
        field: &Heightfield,
        diagonal: Diagonal,
        progress: &Progress,
    ) -> Result<(Mesh, String)> {
        let ([columns, rows], fewest) = (field.size(), self.limits().fewest_triangles());
        let is_possible = self.limits().max_triangles.is_none_or(|budget| budget >= fewest);
        ensure!(is_possible, "simplify.max_triangles must be at least {fewest}");
        if !self.thins() && columns as f32 * rows as f32 > MOST_SAMPLES_WHOLE {
            self.max_triangles = USUAL_BUDGET;
        }
        let mut mesh = Mesh::default();
        let error = self.fill(field, diagonal, &mut mesh, progress);
        let mut account = format!(" from {columns} × {rows} samples");
        if self.thins() {
            account += &format!(", greatest error {error:.3} m");
        }
        if self.max_triangles > 0 && self.max_error > 0.0 && error > self.max_error * 1.0001 {
            account += "; simplify.max_triangles ran out before simplify.max_error was met";
        }
        Ok((mesh, account))
    }
}

/// What [`Sample::export`](crate::Sample::export) offers.
#[derive(Clone, Debug, PartialEq)]
pub enum Export {
    /// A finished mesh.
    Mesh(Mesh),
    /// A terrain, which can be saved as a mesh or as a 16-bit PNG.
    Terrain(Heightfield, Diagonal, SimplifySettings),
}

impl Export {
    /// The kinds of file that it can be saved as, the usual one first.
    pub(crate) fn extensions(&self) -> Vec<&'static str> {
        let heights = matches!(self, Self::Terrain(..)).then_some("png");
        MESH_EXTENSIONS.iter().copied().chain(heights).collect()
    }

    /// Saves it in the format that the extension of `path` asks for, and says what is in the file.
    pub(crate) fn write(self, path: &Path, progress: &Progress) -> Result<String> {
        if let (Self::Terrain(field, ..), Ok(())) = (&self, check_png_name(path)) {
            platform::save(path, |file| encode_heightmap_png(file, field))?;
            let [columns, rows] = field.size();
            return Ok(format!("{columns} × {rows} samples"));
        }
        let format = MeshFormat::of(path)?;
        let (mesh, account) = match self {
            Self::Mesh(mesh) => (mesh, String::new()),
            Self::Terrain(field, diagonal, simplify) => {
                simplify.for_export(&field, diagonal, progress)?
            }
        };
        platform::save(path, |file| encode_mesh(file, format, &mesh))?;
        Ok(format!("{} triangles{account}", count(mesh.triangle_count() as u64)))
    }
}
