//! From each node's error to the depth at which it must be split.

use glam::{DVec2, UVec2, Vec3};

use super::{DetailTree, SIDES};
use crate::table::{QUARTERS, Table};

/// A node splits at this multiple of its range, and its quarters have their own shape by 1.
pub(super) const SPLIT_AT: f32 = 1.04;

impl DetailTree {
    /// `range_per_height` is the depth at which an error of 1 is just allowed.
    pub(super) fn update_ranges(&mut self, range_per_height: f32) {
        let field = self.ground.field();
        let inputs = (range_per_height, field.cell_size(), field.scale());
        if self.ranges_for.replace(inputs) == Some(inputs) {
            return;
        }
        let range_per_error = range_per_height * field.scale().abs();
        self.ranges.clear();
        for level in 0..=self.top_level() {
            let ranges = Table::from_fn(self.errors[level as usize].size, |node| {
                self.range(level, node, range_per_error)
            });
            self.ranges.push(ranges);
        }
    }

    fn range(&self, level: u32, node: UVec2, range_per_error: f32) -> f32 {
        let own = self.errors[level as usize].get(node).expect("a node of this level");
        let bounds = self.node_bounds(level, node, DVec2::ZERO).expect("a node of this level");
        let below = level as usize - 1;
        let splits_at = |finer: UVec2| SPLIT_AT * self.ranges[below].get(finer).unwrap_or(0.0);

        // Its own error must not show, and it must finish splitting before a quarter begins to.
        let quarters = QUARTERS.map(|quarter| 2 * node + quarter);
        let mut range =
            quarters.map(splits_at).into_iter().fold(own.surface * range_per_error, f32::max);

        // The same goes for the finer nodes along its sides, whose edges it holds in its shape.
        // That keeps neighbours within one level of each other.
        for (side, touching) in [[0, 2], [1, 3], [0, 1], [2, 3]].into_iter().enumerate() {
            for finer in touching.map(|quarter| quarters[quarter].wrapping_add(SIDES[side])) {
                let Some(theirs) = self.node_bounds(level - 1, finer, DVec2::ZERO) else {
                    continue;
                };
                let their_error =
                    self.errors[below].get(finer).map_or(0.0, |error| error.borders[side ^ 1]);
                let needed =
                    splits_at(finer).max((their_error + own.edges[side]) * range_per_error);
                // They may be this much nearer to the camera than it is.
                let overhang =
                    (bounds.min - theirs.min).max(theirs.max - bounds.max).max(Vec3::ZERO);
                if needed > 0.0 {
                    range = range.max(needed + overhang.length());
                }
            }
        }
        range
    }
}
