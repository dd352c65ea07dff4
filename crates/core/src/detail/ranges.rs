//! From each node's error to the depth at which it must be split.

use bytemuck::Zeroable;
use glam::{UVec2, vec2};

use super::errors::larger;
use super::{DetailTree, PATCH_CELLS, finer_neighbours};
use crate::table::{QUARTERS, Table};

/// A node splits at this multiple of its range, and its quarters have their own shape by 1.
pub(super) const SPLIT_AT: f32 = 1.04;

/// All that deciding whether to split a node takes, in one place so that it is read at one go.
#[derive(Clone, Copy, Debug, Zeroable)]
pub(super) struct Node {
    /// The depth within which it must have given way to its quarters.
    pub range: f32,
    /// Its lowest and highest ground.
    pub heights: [f32; 2],
}

impl DetailTree {
    /// `range_per_height` is the depth at which an error of 1 is just allowed.
    pub(super) fn update_ranges(&mut self, range_per_height: f32) {
        let wanted = Some((range_per_height, self.ground.field().clone()));
        if self.nodes_for == wanted {
            return;
        }
        let mut levels = vec![Table::empty()];
        for (level, errors) in (0..).zip(self.errors.iter()).skip(1) {
            let node = |node| Node {
                range: self.range(level, node, &levels[level as usize - 1], range_per_height),
                heights: self.ground.height_range(level, node).expect("a node of this level"),
            };
            levels.push(Table::from_fn(errors.size, node));
        }
        (self.nodes, self.nodes_for) = (levels.into(), wanted);
    }

    #[inline]
    fn range(&self, level: u32, node: UVec2, finer: &Table<Node>, range_per_height: f32) -> f32 {
        let field = self.ground.field();
        let error = self.errors[level as usize].get(node).expect("a node of this level");
        let range_per_error = range_per_height * field.scale().abs();
        let with_split =
            |range: f32, at| larger(range, finer.get(at).map_or(0.0, |it| SPLIT_AT * it.range));

        // Its own error must not show, and it must finish splitting before a quarter begins to.
        let quarters = QUARTERS.into_iter().map(|quarter| 2 * node + quarter);
        let within = quarters.fold(error.surface * range_per_error, with_split);

        // The same goes for the finer nodes along its sides, whose edges it holds in its shape.
        // That keeps neighbours within one level of each other.
        let neighbours = finer_neighbours(node).map(|(_, at)| at);
        let beside = neighbours.fold(error.beside * range_per_error, with_split);
        // They may be this much nearer to the camera than it is.
        let sideways = (PATCH_CELLS << (level - 1)) as f32 * field.cell_size().max_element();
        let nearer = vec2(sideways, error.overhang * field.scale()).length();
        if beside > 0.0 { larger(within, beside + nearer) } else { within }
    }
}
