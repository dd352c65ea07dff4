//! What a sample shows, as a file for another program.

use std::path::Path;

use anyhow::{Result, bail};
use fogline_core::{Diagonal, Grid, Heightfield, Mesh, Simplify};
use fogline_io::{MESH_EXTENSIONS, MeshFormat, encode_heightmap_png, encode_mesh};

use crate::settings::*;
use crate::{Progress, platform};

/// With every sample a vertex, this many make a file of about 230 MB.
const MOST_SAMPLES_WHOLE: f32 = 2049.0 * 2049.0;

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
        let base = Some(self.base).filter(|&thickness| thickness > 0.0);
        if self.thins() {
            let max_triangles = Some(self.max_triangles as usize).filter(|&budget| budget > 0);
            let simplify = Simplify { max_error: self.max_error, max_triangles, base };
            let simplified = simplify.build(field, |share| progress.set(share));
            *mesh = simplified.mesh;
            return simplified.error;
        }
        Grid { diagonal, ..Grid::default() }.fill(field, mesh);
        if let Some(thickness) = base {
            *mesh = std::mem::take(mesh).with_base(thickness);
        }
        0.0
    }

    /// Whether vertices are to be left out.
    pub fn thins(&self) -> bool {
        self.max_error > 0.0 || self.max_triangles > 0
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

    /// Saves it in the format that the extension of `path` asks for.
    pub(crate) fn write(self, path: &Path, progress: &Progress) -> Result<()> {
        let wants_png =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        let mesh = match self {
            Self::Mesh(mesh) => mesh,
            Self::Terrain(field, ..) if wants_png => {
                return Ok(platform::save(path, |file| encode_heightmap_png(file, &field))?);
            }
            Self::Terrain(field, diagonal, simplify) => {
                MeshFormat::of(path)?;
                let [columns, rows] = field.size();
                if !simplify.thins() && columns as f32 * rows as f32 > MOST_SAMPLES_WHOLE {
                    bail!(
                        "{columns} × {rows} samples are too many to export whole; set simplify.max_error or simplify.max_triangles"
                    );
                }
                let mut mesh = Mesh::default();
                simplify.fill(&field, diagonal, &mut mesh, progress);
                mesh
            }
        };
        let format = MeshFormat::of(path)?;
        Ok(platform::save(path, |file| encode_mesh(file, format, &mesh))?)
    }
}
