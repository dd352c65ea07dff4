//! Normals worked out from a mesh's triangles, for shapes that have no formula for them.

use glam::Vec3;

use crate::{IndexSlice, Mesh, Vertex};

impl Mesh {
    // ANCHOR: smooth
    /// Gives each vertex the average normal of the triangles around it, weighted by their area.
    ///
    /// A vertex that no triangle with any area touches gets +Y.
    pub fn smooth_normals(&mut self) {
        self.vertices.iter_mut().for_each(|vertex| vertex.normal = Vec3::ZERO);
        match self.indices.as_slice() {
            IndexSlice::U16(indices) => add_face_normals(&mut self.vertices, indices),
            IndexSlice::U32(indices) => add_face_normals(&mut self.vertices, indices),
        }
        for vertex in &mut self.vertices {
            vertex.normal = vertex.normal.normalize_or(Vec3::Y);
        }
    }
    // ANCHOR_END: smooth

    /// The same triangles as facets: each has three vertices of its own, with its own normal.
    pub fn flat_shaded(&self) -> Mesh {
        let mut facets = Mesh::default();
        self.fill_flat_shaded(&mut facets);
        facets
    }

    /// [`Mesh::flat_shaded`], into the buffers that `facets` already has.
    pub fn fill_flat_shaded(&self, facets: &mut Mesh) {
        facets.vertices.clear();
        facets.vertices.extend(self.triangles().flat_map(|triangle| {
            let corners = self.corners(triangle);
            let normal = face_normal(corners.map(|corner| corner.position)).normalize_or(Vec3::Y);
            corners.map(|corner| Vertex { normal, ..corner })
        }));
        facets.indices.refill(facets.vertices.len(), 0..facets.vertices.len() as u32);
    }
}

// ANCHOR: faces
/// Points out of the triangle's front. Its length is twice the triangle's area.
pub(crate) fn face_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

fn add_face_normals<I: Copy + Into<u32>>(vertices: &mut [Vertex], indices: &[I]) {
    for triangle in indices.as_chunks::<3>().0 {
        let corners = triangle.map(|index| index.into() as usize);
        let normal = face_normal(corners.map(|corner| vertices[corner].position));
        for corner in corners {
            vertices[corner].normal += normal;
        }
    }
}
// ANCHOR_END: faces
