//! From heights to a mesh and its edges. None of this needs a GPU.

use egui::{Color32, ColorImage};
use fogline_core::{Bounds, Diagonal, Edges, Heightfield, Mesh};
use fogline_shell::{Progress, SimplifySettings, thumbnail};

/// All that the mesh depends on.
#[derive(Clone, PartialEq)]
pub struct Recipe {
    pub terrain: Heightfield,
    pub resolution: u32,
    pub smoothing: u32,
    pub diagonal: Diagonal,
    pub simplify: SimplifySettings,
    pub off_centre: bool,
}

#[derive(Default)]
pub struct Model {
    /// The heights that the vertices were made from.
    pub field: Option<Heightfield>,
    pub mesh: Mesh,
    pub bounds: Bounds,
    pub edges: Edges,
    /// The furthest that a sample is from the mesh.
    pub error: f32,
    pub picture: ColorImage,
}

impl Model {
    // ANCHOR: rebuild
    pub fn rebuild(&mut self, recipe: &Recipe, progress: &Progress) {
        let field = recipe.terrain.reduced(recipe.resolution).smoothed(recipe.smoothing);
        // Unless it is asked to simplify, this is `Grid::fill`: a vertex for every sample.
        self.error = recipe.simplify.fill(&field, recipe.diagonal, &mut self.mesh, progress);
        self.bounds = self.mesh.bounds().unwrap_or_default();
        if recipe.off_centre {
            crate::mistakes::move_off_centre(&mut self.mesh, field.cell_size());
        }
        self.edges.fill(&self.mesh);
        self.picture = grey_picture(&field);
        self.field = Some(field);
    }
    // ANCHOR_END: rebuild
}

/// The heights as a picture again: black for the lowest, white for the highest.
fn grey_picture(field: &Heightfield) -> ColorImage {
    let [low, high] = field.height_range();
    thumbnail(field, 257, |field, column, row| {
        Color32::from_gray((255.0 * (field.height(column, row) - low) / (high - low)) as u8)
    })
}
