//! Building one mesh out of several.

use glam::Mat4;

use crate::{Mesh, Vertex};

impl Mesh {
    /// Adds a copy of `part`, moved by `placement`, which must not flatten or mirror it.
    pub fn append(&mut self, part: &Mesh, placement: Mat4) {
        let first = self.vertices.len() as u32;
        let for_normals = placement.inverse().transpose();
        self.vertices.extend(part.vertices.iter().map(|vertex| Vertex {
            position: placement.transform_point3(vertex.position),
            normal: for_normals.transform_vector3(vertex.normal).normalize_or_zero(),
            uv: vertex.uv,
        }));
        let indices: Vec<_> =
            self.indices.iter().chain(part.indices.iter().map(|index| first + index)).collect();
        self.indices.refill(self.vertices.len(), indices.into_iter());
    }
}
