//! Choosing the patches for one picture.

use glam::{DVec2, UVec2, Vec3, Vec3Swizzles};

use super::horizon::Horizon;
use super::ranges::SPLIT_AT;
use super::viewer::Lens;
use super::{DetailTree, PATCH_CELLS, Patch, SIDES, Viewer};
use crate::table::QUARTERS;
use crate::{Bounds, Diagonal};

/// The patches for one picture. Keep it from frame to frame, and choosing allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Nearer ones come before those that they may cover.
    pub patches: Vec<Patch>,
    horizon: Horizon,
}

impl DetailTree {
    /// Replaces `selection` with the patches that `viewer` needs.
    pub fn select(&mut self, viewer: &Viewer, selection: &mut Selection) {
        let lens = Lens::new(viewer);
        self.update_ranges(lens.range_per_height);
        selection.patches.clear();
        selection.horizon.clear(lens.heading);

        // From under the ground or beyond its edge, one can see in beneath the hills.
        let (field, eye) = (self.ground.field(), viewer.eye.as_vec3());
        let is_over_map =
            field.contains(eye.xz()) && eye.y > field.height_at(eye.xz(), Diagonal::default());
        let eye_cell = field.world_to_grid(viewer.eye.xz());
        let mut walk = Walk {
            tree: self,
            viewer,
            lens,
            eye_cell,
            skip_hidden: viewer.skip_hidden && is_over_map,
            selection,
        };
        walk.visit(self.top_level(), UVec2::ZERO, 1.0, [1.0; 4]);
    }
}

struct Walk<'a> {
    tree: &'a DetailTree,
    viewer: &'a Viewer,
    lens: Lens,
    eye_cell: DVec2,
    skip_hidden: bool,
    selection: &'a mut Selection,
}

impl Walk<'_> {
    // ANCHOR: visit
    fn visit(&mut self, level: u32, node: UVec2, morph: f32, edge_morphs: [f32; 4]) {
        let Some(bounds) = self.bounds(level, node).filter(|&bounds| self.may_show(bounds)) else {
            return;
        };
        let split = self.split(level, node, bounds);
        if split == 0.0 {
            let corner = node * (PATCH_CELLS << level);
            return self.keep(node, Patch { corner, level, morph, edge_morphs });
        }

        // An edge moves no faster than the slower of the two nodes that share it.
        let [west, east, north, south] = SIDES.map(|side| {
            let neighbour = node.wrapping_add(side);
            self.bounds(level, neighbour)
                .map_or(split, |theirs| split.min(self.split(level, neighbour, theirs)))
        });
        let middle = (2 * node + 1) * (PATCH_CELLS << (level - 1));
        let nearest = UVec2::from(self.eye_cell.cmpge(middle.as_dvec2()));
        for quarter in QUARTERS {
            let quarter = quarter ^ nearest;
            let [west, east] = if quarter.x == 0 { [west, split] } else { [split, east] };
            let [north, south] = if quarter.y == 0 { [north, split] } else { [split, south] };
            self.visit(level - 1, 2 * node + quarter, split, [west, east, north, south]);
        }
    }

    /// 0 while a node is drawn whole, rising to 1 as its quarters take their own shape.
    #[inline]
    fn split(&self, level: u32, node: UVec2, bounds: Bounds) -> f32 {
        match self.tree.ranges[level as usize].get(node) {
            Some(range) if range > 0.0 => {
                ((SPLIT_AT - self.lens.depth(bounds) / range) / (SPLIT_AT - 1.0)).clamp(0.0, 1.0)
            }
            _ => 0.0,
        }
    }
    // ANCHOR_END: visit

    #[inline]
    fn bounds(&self, level: u32, node: UVec2) -> Option<Bounds> {
        self.tree.node_bounds(level, node, self.eye_cell).map(|bounds| self.lowered(bounds))
    }

    /// Makes heights relative to the eye, as X and Z already are.
    #[inline]
    fn lowered(&self, Bounds { min, max }: Bounds) -> Bounds {
        let eye_height = Vec3::Y * self.viewer.eye.y as f32;
        Bounds { min: min - eye_height, max: max - eye_height }
    }

    #[inline]
    fn may_show(&self, mut bounds: Bounds) -> bool {
        if bounds.distance_to(Vec3::ZERO) < self.viewer.headroom_range {
            let sideways = Vec3::new(0.25, 0.0, 0.25) * self.viewer.headroom;
            bounds = Bounds {
                min: bounds.min - sideways,
                max: bounds.max + sideways + Vec3::Y * self.viewer.headroom,
            };
        }
        self.lens.sees(bounds) && !(self.skip_hidden && self.selection.horizon.hides(bounds))
    }

    /// Adds `patch` if it may show. This goes by its quarters, whose boxes fit more closely than
    /// its own: they are more easily hidden, and they hide more.
    fn keep(&mut self, node: UVec2, patch: Patch) {
        let mut quarters = [None; 4];
        for (bounds, quarter) in quarters.iter_mut().zip(QUARTERS) {
            let (square, cells) = (2 * node + quarter, patch.cells() / 2);
            *bounds = self.tree.ground.height_range(patch.level, square).map(|heights| {
                self.lowered(self.tree.bounds(square * cells, cells, heights, self.eye_cell))
            });
        }
        if quarters.iter().flatten().any(|&bounds| self.may_show(bounds)) {
            self.selection.patches.push(patch);
            for &bounds in quarters.iter().flatten().filter(|_| self.skip_hidden) {
                self.selection.horizon.add(bounds);
            }
        }
    }
}
