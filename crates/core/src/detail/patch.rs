//! One square of the terrain, at one level of detail.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2, uvec2};

use crate::Heightfield;

/// The cells along each side of a patch.
pub const PATCH_CELLS: u32 = 8;

/// A square of the terrain to draw, laid out as the GPU reads it.
///
/// A vertex that the level above lacks lies at `morph` of the way from that level's surface to
/// its own sample. One that is past the map's far edges takes the height of the edge.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Patch {
    /// The column and row of its north-west corner.
    pub corner: UVec2,
    /// Its vertices are 2 to this power samples apart.
    pub level: u32,
    /// From 0, in the shape of the level above, to 1, in its own.
    pub morph: f32,
    /// What takes the place of `morph` along its west, east, north and south edges, where it has
    /// to agree with a neighbour. At 0, the neighbour is a level coarser.
    pub edge_morphs: [f32; 4],
}

impl Patch {
    /// The columns and rows that it spans.
    pub fn cells(&self) -> u32 {
        PATCH_CELLS << self.level
    }

    /// Whether a column and row are on it. Its south and east edges belong to its neighbours.
    #[inline]
    pub fn contains(&self, column_row: DVec2) -> bool {
        let within = column_row - self.corner.as_dvec2();
        (within.cmpge(DVec2::ZERO) & within.cmplt(DVec2::splat(self.cells().into()))).all()
    }

    /// The height at which it is drawn, at a column and row on it. Things that are stood at
    /// this height stay on the ground that is seen, however coarse that is.
    #[inline]
    pub fn drawn_height(&self, field: &Heightfield, column_row: DVec2) -> f32 {
        let within = (column_row - self.corner.as_dvec2()).as_vec2() / (1 << self.level) as f32;
        let cell = within.as_uvec2().min(UVec2::splat(PATCH_CELLS - 1));
        let mut t = within - cell.as_vec2();
        let [east, south] = [UVec2::X, UVec2::Y].map(|step| self.vertex_height(field, cell + step));
        let (right_angle, along_x, along_z) = if t.x + t.y <= 1.0 {
            (self.vertex_height(field, cell), east, south)
        } else {
            t = 1.0 - t;
            (self.vertex_height(field, cell + 1), south, east)
        };
        right_angle + t.x * (along_x - right_angle) + t.y * (along_z - right_angle)
    }

    /// The twin of `patch_vertex` in the renderer's `terrain.wgsl`.
    #[inline]
    fn vertex_height(&self, field: &Heightfield, vertex: UVec2) -> f32 {
        let height = |vertex: UVec2| {
            let sample = (self.corner + (vertex << self.level)).min(UVec2::from(field.size()) - 1);
            field.height(sample.x, sample.y)
        };
        let morph = match (vertex.x, vertex.y) {
            (0, _) => self.edge_morphs[0],
            (PATCH_CELLS, _) => self.edge_morphs[1],
            (_, 0) => self.edge_morphs[2],
            (_, PATCH_CELLS) => self.edge_morphs[3],
            _ => self.morph,
        };
        let own = height(vertex);
        if morph == 1.0 {
            return own;
        }
        let odd = vertex & 1;
        let ends =
            [uvec2(vertex.x + odd.x, vertex.y - odd.y), uvec2(vertex.x - odd.x, vertex.y + odd.y)];
        own + (1.0 - morph) * (0.5 * (height(ends[0]) + height(ends[1])) - own)
    }
}
