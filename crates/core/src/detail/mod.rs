//! Detail levels: drawing a huge terrain with few triangles, and a bound on the error.
//!
//! The map is a quadtree of [`Patch`]es. Every patch is 8 × 8 cells, and each level up uses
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
//! assert!((1..256).contains(&selection.patches.len()), "of 1024 at full detail");
//! # Ok::<(), fogline_core::HeightfieldError>(())
//! ```

mod errors;
mod horizon;
mod patch;
mod ranges;
mod select;
mod slabs;
mod viewer;

pub use patch::{PATCH_CELLS, Patch};
pub use select::Selection;
pub use viewer::Viewer;

use std::sync::Arc;

use glam::UVec2;

use crate::table::{QUARTERS, Table};
use crate::{HeightPyramid, Heightfield};
use errors::NodeError;
use ranges::Node;
use slabs::Planes;

/// The step to the neighbour on each side: west, east, north and south.
const SIDES: [UVec2; 4] = [UVec2::new(u32::MAX, 0), UVec2::X, UVec2::new(0, u32::MAX), UVec2::Y];

// So a node is a square of the pyramid, at the same level.
const _: () = assert!(PATCH_CELLS == crate::pyramid::LEAF_CELLS);

/// The eight nodes of the level below that touch `node`'s sides, each with its side's number.
#[inline]
fn finer_neighbours(node: UVec2) -> impl Iterator<Item = (usize, UVec2)> {
    let quarters_on_sides = [(0, 0), (0, 2), (1, 1), (1, 3), (2, 0), (2, 1), (3, 2), (3, 3)];
    quarters_on_sides.into_iter().map(move |(side, quarter)| {
        (side, (2 * node + QUARTERS[quarter]).wrapping_add(SIDES[side]))
    })
}

/// The measured error of every possible patch of a terrain. Clones share the measurements.
#[derive(Clone, Debug)]
pub struct DetailTree {
    ground: HeightPyramid,
    /// By level. Level 0 is exact and is never split, so its tables are empty.
    errors: Arc<[Table<NodeError>]>,
    /// By level, with the four quarters of each node of the level above together.
    planes: Arc<[Table<Planes>]>,
    nodes: Arc<[Table<Node>]>,
    /// The lens and the scale that `nodes` were worked out for.
    nodes_for: Option<(f32, Heightfield)>,
}

impl DetailTree {
    /// Measures the terrain, looking at each sample once for each level.
    pub fn new(ground: HeightPyramid) -> Self {
        let (errors, planes) = (errors::measure(&ground).into(), slabs::fit(&ground).into());
        Self { ground, errors, planes, nodes: Arc::default(), nodes_for: None }
    }

    /// The terrain, ready for rays.
    pub fn ground(&self) -> &HeightPyramid {
        &self.ground
    }

    /// Changes to the same samples at another scale: see [`HeightPyramid::rescale`].
    pub fn rescale(&mut self, field: &Heightfield) {
        self.ground.rescale(field);
    }
}
