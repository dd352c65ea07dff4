//! Detail levels: drawing a huge terrain with few triangles, and a bound on the error.
//!
//! The map is a quadtree of [`Patch`]es. Every patch is 16 × 16 cells, and each level up uses
//! every second sample of the one below, so it covers four times the ground. A patch is split
//! once the camera is near enough for its *own measured* error to show. Flat ground therefore
//! stays coarse, and one spike refines only its own neighbourhood.
//!
//! The four quarters of a split patch start out in its exact shape and slide to their own as
//! the camera closes in, so nothing jumps.
//!
//! ```
//! use fogline_core::detail::{DetailTree, Selection, Viewer};
//! use fogline_core::glam::{DVec3, Vec3};
//! use fogline_core::{HeightPyramid, landscape};
//!
//! let field = landscape::mountains(257, 1, |_| {})?.scaled(40.0);
//! let mut tree = DetailTree::new(HeightPyramid::new(&field));
//! let viewer = Viewer::new(DVec3::new(0.0, 900.0, 2000.0), -Vec3::new(0.0, 0.9, 2.0), 45.0, [1280, 720]);
//! let mut selection = Selection::default();
//! tree.select(&viewer, &mut selection);
//! assert!((1..64).contains(&selection.patches.len()), "of 256 at full detail");
//! # Ok::<(), fogline_core::HeightfieldError>(())
//! ```

mod errors;
mod horizon;
mod patch;
mod ranges;
mod select;
mod viewer;

pub use patch::{PATCH_CELLS, Patch};
pub use select::Selection;
pub use viewer::Viewer;

use glam::{UVec2, Vec2, Vec3, vec3};

use crate::table::Table;
use crate::{Bounds, HeightPyramid, Heightfield};
use errors::NodeError;

/// The step to the neighbour on each side: west, east, north and south.
const SIDES: [UVec2; 4] = [UVec2::new(u32::MAX, 0), UVec2::X, UVec2::new(0, u32::MAX), UVec2::Y];

/// The measured error of every possible patch of a terrain.
#[derive(Clone, Debug)]
pub struct DetailTree {
    ground: HeightPyramid,
    /// By level. Level 0 is exact and is never split, so its tables are empty.
    errors: Vec<Table<NodeError>>,
    /// The depth within which each node must have given way to its quarters.
    ranges: Vec<Table<f32>>,
    /// The lens, cell size and scale that `ranges` were worked out for.
    ranges_for: Option<(f32, Vec2, f32)>,
}

impl DetailTree {
    /// Measures the terrain, looking at each sample once for each level.
    pub fn new(ground: HeightPyramid) -> Self {
        Self { errors: errors::measure(&ground), ground, ranges: Vec::new(), ranges_for: None }
    }

    /// The terrain, ready for rays.
    pub fn ground(&self) -> &HeightPyramid {
        &self.ground
    }

    /// Changes to the same samples at another scale: see [`HeightPyramid::rescale`].
    pub fn rescale(&mut self, field: &Heightfield) {
        self.ground.rescale(field);
    }

    fn top_level(&self) -> u32 {
        self.errors.len() as u32 - 1
    }

    /// The box round a square of `cells` a side, as seen from column and row `origin` and height 0.
    #[inline]
    fn bounds(
        &self,
        first: UVec2,
        cells: u32,
        [low, high]: [f32; 2],
        origin: glam::DVec2,
    ) -> Bounds {
        let field = self.ground.field();
        let last = (first + cells).min(UVec2::from(field.size()) - 1);
        let [min, max] =
            [first, last].map(|corner| (corner.as_dvec2() - origin).as_vec2() * field.cell_size());
        Bounds { min: vec3(min.x, low, min.y), max: Vec3::new(max.x, high, max.y) }
    }

    /// The box round a node, unless it is off the map. A node is one level up in the pyramid.
    #[inline]
    fn node_bounds(&self, level: u32, node: UVec2, origin: glam::DVec2) -> Option<Bounds> {
        let (heights, cells) = (self.ground.height_range(level + 1, node)?, PATCH_CELLS << level);
        Some(self.bounds(node * cells, cells, heights, origin))
    }
}
