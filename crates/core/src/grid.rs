//! From a heightfield to a mesh: a vertex for each sample and two triangles for each cell.

use glam::{Vec2, vec2, vec3};

use crate::heightfield::with_samples;
use crate::indices::{Index, IndexSliceMut};
use crate::mesh::resize_for_overwrite;
use crate::parallel::for_each_chunk;
use crate::{Heightfield, Indices, Mesh, Vertex};

/// Which way a cell is cut into two triangles, seen from above with north at the top.
///
/// ```text
///   Anti      Main
///   a───b     a───b
///   │ ╱ │     │ ╲ │
///   c───d     c───d
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Diagonal {
    /// From the north-east corner to the south-west.
    #[default]
    Anti,
    /// From the north-west corner to the south-east.
    Main,
}

impl Diagonal {
    // ANCHOR: cell
    /// The two triangles of a cell with the given corners, counter-clockwise from above.
    #[inline]
    pub fn triangles<T: Copy>(self, [a, b, c, d]: [T; 4]) -> [[T; 3]; 2] {
        match self {
            Self::Anti => [[a, c, b], [b, c, d]],
            Self::Main => [[a, c, d], [a, d, b]],
        }
    }
    // ANCHOR_END: cell
}

/// The order in which cells are listed. The picture is the same; the GPU's work is not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CellOrder {
    /// North to south in narrow stripes, so that the vertices a row shares with the one before
    /// it are still in the GPU's cache.
    #[default]
    Stripes,
    /// Whole rows, west to east. On a wide grid nearly every vertex is shaded twice.
    Rows,
}

/// The widest stripe whose two rows of vertices stay in a 16-entry first-in, first-out cache.
const STRIPE_CELLS: usize = 6;

/// Vertices are worked out this many at a time, in loops simple enough to be vectorised.
const BATCH: usize = 64;

/// How to turn a [`Heightfield`] into a [`Mesh`].
///
/// ```
/// use fogline_core::{Grid, Heightfield};
///
/// let mesh = Grid::default().build(&Heightfield::from_f32([2, 2], vec![0.0; 4])?);
/// assert_eq!(mesh.triangles().collect::<Vec<_>>(), [[0, 2, 1], [1, 2, 3]]);
/// # Ok::<(), fogline_core::HeightfieldError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grid {
    /// How each cell is cut.
    pub diagonal: Diagonal,
    /// How the cells are ordered.
    pub order: CellOrder,
}

impl Grid {
    /// The terrain as a new mesh. UVs run from (0, 0) in the north-west to (1, 1).
    pub fn build(&self, field: &Heightfield) -> Mesh {
        let mut mesh = Mesh::default();
        self.fill(field, &mut mesh);
        mesh
    }

    /// Replaces the contents of `mesh` with the terrain, reusing its buffers.
    pub fn fill(&self, field: &Heightfield, mesh: &mut Mesh) {
        let [columns, rows] = field.size().map(|side| side as usize);
        self.fill_indices(field.size(), &mut mesh.indices);
        resize_for_overwrite(&mut mesh.vertices, columns * rows);
        for_each_chunk(&mut mesh.vertices, columns, |row, vertices| {
            with_samples!(field, |samples| write_row(field, samples, row, vertices));
        });
    }

    /// Replaces `indices` with the triangles of a grid of `size` vertices, at least 2 × 2.
    pub fn fill_indices(&self, size: [u32; 2], indices: &mut Indices) {
        let [columns, rows] = size.map(|side| side as usize);
        match indices.overwrite(columns * rows, 6 * (columns - 1) * (rows - 1)) {
            IndexSliceMut::U16(indices) => self.write_cells(columns, rows, indices),
            IndexSliceMut::U32(indices) => self.write_cells(columns, rows, indices),
        }
    }

    fn write_cells<I: Index>(&self, columns: usize, rows: usize, indices: &mut [I]) {
        let stripe_cells = match self.order {
            CellOrder::Stripes => STRIPE_CELLS,
            CellOrder::Rows => columns - 1,
        };
        let south = columns as u32;
        let first_cell = self.diagonal.triangles([0, 1, south, south + 1]);
        for_each_chunk(indices, 6 * stripe_cells * (rows - 1), |stripe, indices| {
            let (top_row, other_rows) = indices.split_at_mut(indices.len() / (rows - 1));
            let corners = first_cell.as_flattened();
            for (i, index) in top_row.iter_mut().enumerate() {
                *index = I::narrow((stripe * stripe_cells + i / 6) as u32 + corners[i % 6]);
            }
            // Every other row of the stripe is the top one, further down the vertex list.
            for (row, indices) in (1..).zip(other_rows.chunks_exact_mut(top_row.len())) {
                for (index, &above) in indices.iter_mut().zip(&*top_row) {
                    *index = I::narrow(above.into() + row * south);
                }
            }
        });
    }
}

/// One row of vertices. Normals come from the slope between the neighbours on either side
/// (central differences), or between the vertex and its only neighbour at a border.
fn write_row<T: Copy + Into<f32>>(
    field: &Heightfield,
    samples: &[T],
    row: usize,
    out: &mut [Vertex],
) {
    let [columns, rows] = field.size().map(|side| side as usize);
    let (north_row, south_row) = (row.saturating_sub(1), (row + 1).min(rows - 1));
    let [north, here, south] =
        [north_row, row, south_row].map(|r| &samples[r * columns..][..columns]);
    let slope_per_step = field.scale() / field.cell_size();
    let central = slope_per_step / vec2(2.0, (south_row - north_row) as f32);
    let cells = field.cells();

    // ANCHOR: vertex
    let vertex = |column: f32, stored: f32, slope: Vec2| {
        let column_row = vec2(column, row as f32);
        let ground = field.grid_to_world(column_row);
        Vertex {
            position: vec3(ground.x, field.height_of(stored), ground.y),
            normal: vec3(-slope.x, 1.0, -slope.y).normalize(),
            uv: column_row / cells,
        }
    };
    // ANCHOR_END: vertex

    let rise = |from: T, to: T| to.into() - from.into();
    for (column, west) in [(0, 0), (columns - 1, columns - 2)] {
        let rises = vec2(rise(here[west], here[west + 1]), rise(north[column], south[column]));
        let slope = rises * vec2(slope_per_step.x, central.y);
        out[column] = vertex(column as f32, here[column].into(), slope);
    }
    for (start, out) in (1..).step_by(BATCH).zip(out[1..columns - 1].chunks_mut(BATCH)) {
        let len = out.len();
        let (west, east) = (&here[start - 1..][..len], &here[start + 1..][..len]);
        let [north, here, south] = [north, here, south].map(|line| &line[start..][..len]);
        for i in 0..len {
            let slope = vec2(rise(west[i], east[i]), rise(north[i], south[i])) * central;
            out[i] = vertex((start as i32 + i as i32) as f32, here[i].into(), slope);
        }
    }
}
