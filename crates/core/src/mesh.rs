//! The vertex and the indexed triangle mesh that every builder fills.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::{Bounds, Indices};

// ANCHOR: vertex
/// One corner of a mesh: 32 bytes, laid out as the GPU reads it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    /// Where the corner is, in the mesh's own space.
    pub position: Vec3,
    /// The unit vector that points out of the surface.
    pub normal: Vec3,
    /// The texture coordinate: (0, 0) is the texture's top-left corner, (1, 1) its bottom-right.
    pub uv: Vec2,
}
// ANCHOR_END: vertex

/// Triangles that share their vertices. Seen from the front, each winds counter-clockwise.
///
/// ```
/// use fogline_core::{Mesh, Vertex, glam::Vec3};
///
/// let corners = [Vec3::ZERO, Vec3::X, Vec3::Y];
/// let vertices = corners.map(|position| Vertex { position, ..Vertex::default() });
/// let mut mesh = Mesh::new(vertices.into(), &[[0, 1, 2]]);
/// mesh.smooth_normals();
/// assert_eq!(mesh.vertices[0].normal, Vec3::Z);
/// assert_eq!((mesh.indices.bits(), mesh.byte_len()), (16, 3 * 32 + 3 * 2));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Each corner, once.
    pub vertices: Vec<Vertex>,
    /// Three vertex numbers for each triangle.
    pub indices: Indices,
}

impl Mesh {
    /// A mesh of `triangles`, each of which is three positions in `vertices`.
    ///
    /// # Panics
    /// If a triangle names a vertex that is not there.
    pub fn new(vertices: Vec<Vertex>, triangles: &[[u32; 3]]) -> Self {
        let mut indices = Indices::default();
        indices.refill(vertices.len(), triangles.as_flattened().iter().copied());
        Self { vertices, indices }
    }

    /// How many triangles there are.
    pub fn triangle_count(&self) -> usize {
        self.indices.len() / 3
    }

    /// The vertex numbers of each triangle.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [u32; 3]> + Clone {
        (0..self.triangle_count()).map(|t| std::array::from_fn(|i| self.indices.get(3 * t + i)))
    }

    /// The three vertices that `triangle` names.
    pub fn corners(&self, triangle: [u32; 3]) -> [Vertex; 3] {
        triangle.map(|index| self.vertices[index as usize])
    }

    /// The box around the vertices, or `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.vertices.iter().map(|vertex| vertex.position))
    }

    /// The bytes that the vertices and indices take together.
    pub fn byte_len(&self) -> usize {
        size_of_val(self.vertices.as_slice()) + self.indices.byte_len()
    }

    /// Swaps the front and back of every triangle. Normals stay as they are.
    pub fn reverse_winding(&mut self) {
        self.indices.reverse_each(3);
    }
}

/// Makes `buffer` `len` long for a builder that will overwrite all of it.
pub(crate) fn resize_for_overwrite<T: Pod>(buffer: &mut Vec<T>, len: usize) {
    if len > buffer.capacity() {
        // Zeroed pages cost nothing until written; `resize` would copy and then write them twice.
        // The spare room lets a slider that is dragged upwards go on without allocating.
        *buffer = bytemuck::zeroed_vec(len.max(2 * buffer.capacity()));
    }
    buffer.resize(len, T::zeroed());
}
