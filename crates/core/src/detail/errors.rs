//! How far each node's surface is from the true one, measured at every sample.
//!
//! A coarse triangle is made up of whole fine ones, so the gap between the two surfaces is
//! greatest at a sample, and nothing between samples needs to be looked at.

use bytemuck::Zeroable;
use glam::{UVec2, uvec2};

use super::{PATCH_CELLS, finer_neighbours};
use crate::HeightPyramid;
use crate::heightfield::with_samples;
use crate::table::Table;

/// In stored units, so that it holds at any scale.
#[derive(Clone, Copy, Debug, Zeroable)]
pub(super) struct NodeError {
    /// The furthest that a sample is above or below the node's triangles.
    pub surface: f32,
    /// The same for the nearest cells of finer neighbours, whose edges it holds in its own shape.
    pub beside: f32,
    /// The furthest that those neighbours reach above its highest ground or below its lowest.
    pub overhang: f32,
}

/// How far a node's own triangles are from the samples.
#[derive(Clone, Copy, Zeroable)]
struct Gaps {
    surface: f32,
    /// In just the row of cells along each side: west, east, north and south.
    borders: [f32; 4],
    /// At the vertices that a finer neighbour has along each side.
    edges: [f32; 4],
}

/// A table for each level. That of level 0, which is exact, is empty.
pub(super) fn measure(ground: &HeightPyramid) -> Vec<Table<NodeError>> {
    let size = UVec2::from(ground.field().size());
    let mut levels = vec![Table::empty()];
    let mut finer_gaps = Table::<Gaps>::empty();
    for (level, [finer_heights, heights]) in (1..).zip(ground.levels.array_windows()) {
        let gaps = with_samples!(ground.field(), |samples| {
            Level { samples, size, stride: 1 << level }.measure(heights.size)
        });
        levels.push(Table::from_fn(heights.size, |node| {
            let (own, [low, high]) = gaps.get(node).zip(heights.get(node)).expect("a node");
            let mut error = NodeError { surface: own.surface, beside: 0.0, overhang: 0.0 };
            for (side, at) in finer_neighbours(node) {
                let Some([their_low, their_high]) = finer_heights.get(at) else { continue };
                let their_gap = finer_gaps.get(at).map_or(0.0, |gaps| gaps.borders[side ^ 1]);
                error.beside = error.beside.max(their_gap + own.edges[side]);
                error.overhang = error.overhang.max(low - their_low).max(their_high - high);
            }
            error
        }));
        finer_gaps = gaps;
    }
    levels
}

struct Level<'a, T> {
    samples: &'a [T],
    size: UVec2,
    stride: u32,
}

impl<T: Copy + Into<f32> + Sync> Level<'_, T> {
    fn measure(&self, nodes: UVec2) -> Table<Gaps> {
        let node_cells = PATCH_CELLS * self.stride;
        Table::from_rows(nodes, self.samples.len(), |band, row| {
            let first_row = band * node_cells;
            let [north, middle, south] = [0..1, 1..PATCH_CELLS - 1, PATCH_CELLS - 1..PATCH_CELLS]
                .map(|cells| {
                    self.gaps_by_column(first_row + cells.start * self.stride, cells.len() as u32)
                });
            for (x, gaps) in (0..).zip(row) {
                let worst = |by_column: &[f32], first_cell: u32, cells: u32| {
                    let columns = by_column
                        .iter()
                        .skip(((x * PATCH_CELLS + first_cell) * self.stride) as usize);
                    columns.take((cells * self.stride) as usize + 1).copied().fold(0.0, larger)
                };
                let in_all_rows = |first_cell, cells| {
                    [&north, &middle, &south]
                        .map(|rows| worst(rows, first_cell, cells))
                        .into_iter()
                        .fold(0.0, larger)
                };
                let corner = uvec2(x, band) * node_cells;
                let starts = [UVec2::ZERO, UVec2::X, UVec2::ZERO, UVec2::Y]
                    .map(|start| corner + start * node_cells);
                let ways = [UVec2::Y, UVec2::Y, UVec2::X, UVec2::X];
                *gaps = Gaps {
                    surface: in_all_rows(0, PATCH_CELLS),
                    borders: [
                        in_all_rows(0, 1),
                        in_all_rows(PATCH_CELLS - 1, 1),
                        worst(&north, 0, PATCH_CELLS),
                        worst(&south, 0, PATCH_CELLS),
                    ],
                    edges: std::array::from_fn(|side| self.edge_gap(starts[side], ways[side])),
                };
            }
        })
    }

    fn sample(&self, at: UVec2) -> f32 {
        let at = at.min(self.size - 1);
        self.samples[at.y as usize * self.size.x as usize + at.x as usize].into()
    }

    /// The worst gap in each column, over `cells` rows of cells from `first_row`.
    fn gaps_by_column(&self, first_row: u32, cells: u32) -> Vec<f32> {
        let (columns, stride) = (self.size.x as usize, self.stride);
        let east: Vec<f32> =
            (0..self.size.x).map(|x| (x & (stride - 1)) as f32 / stride as f32).collect();
        let [mut gaps, mut north_edge, mut southward, mut fold] =
            [(); 4].map(|()| vec![0.0_f32; columns]);
        let last_row = (first_row + cells * stride).min(self.size.y - 1);
        for top in (first_row..last_row).step_by(stride as usize) {
            // With these three spelt out for each column, the loop below has no branches.
            for left in (0..self.size.x).step_by(stride as usize) {
                let corner = |x, z| self.sample(uvec2(left + x * stride, top + z * stride));
                let (a, b, c, d) = (corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1));
                for x in left as usize..columns.min((left + stride) as usize) {
                    (north_edge[x], southward[x], fold[x]) =
                        (a + east[x] * (b - a), c - a, a - b - c + d);
                }
            }
            for row in top + u32::from(top != first_row)..=last_row.min(top + stride) {
                let south = (row - top) as f32 / stride as f32;
                let samples = &self.samples[row as usize * columns..][..columns];
                for x in 0..columns {
                    let past_diagonal = larger(east[x] + south - 1.0, 0.0);
                    let surface = north_edge[x] + south * southward[x] + past_diagonal * fold[x];
                    gaps[x] = larger(gaps[x], (samples[x].into() - surface).abs());
                }
            }
        }
        gaps
    }

    fn edge_gap(&self, start: UVec2, way: UVec2) -> f32 {
        let along = |halves: u32| self.sample(start + way * halves * (self.stride / 2));
        let gap =
            |cell: u32| (along(2 * cell + 1) - 0.5 * (along(2 * cell) + along(2 * cell + 2))).abs();
        (0..PATCH_CELLS).map(gap).fold(0.0, f32::max)
    }
}

/// Unlike `f32::max` this need not look out for NaN, so it is one vector instruction.
#[inline]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
