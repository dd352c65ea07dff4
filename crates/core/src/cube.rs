//! A cube with a normal and a whole texture on each face.

use glam::{Vec2, Vec3};

use crate::{Mesh, Vertex};

/// A cube centred on the origin. Faces share no vertices, since their normals differ: 24 in all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cube {
    /// The length of an edge.
    pub size: f32,
}

/// Each face's normal, and the way that is up in its texture.
const FACES: [(Vec3, Vec3); 6] = [
    (Vec3::X, Vec3::Y),
    (Vec3::NEG_X, Vec3::Y),
    (Vec3::Y, Vec3::NEG_Z),
    (Vec3::NEG_Y, Vec3::Z),
    (Vec3::Z, Vec3::Y),
    (Vec3::NEG_Z, Vec3::Y),
];
const CORNER_UVS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
const FACE_INDICES: [u32; 6] = [0, 2, 1, 1, 2, 3];

impl Cube {
    /// The cube as a new mesh.
    pub fn build(&self) -> Mesh {
        let mut mesh = Mesh::default();
        self.fill(&mut mesh);
        mesh
    }

    /// Replaces the contents of `mesh` with the cube, reusing its buffers.
    pub fn fill(&self, mesh: &mut Mesh) {
        mesh.vertices.clear();
        mesh.vertices.extend(FACES.into_iter().flat_map(|(normal, up)| {
            let right = up.cross(normal);
            CORNER_UVS.map(|uv| {
                let position = normal / 2.0 + (uv.x - 0.5) * right + (0.5 - uv.y) * up;
                Vertex { position: position * self.size, normal, uv }
            })
        }));
        let indices = (0..36).map(|i| i / 6 * 4 + FACE_INDICES[i as usize % 6]);
        mesh.indices.refill(mesh.vertices.len(), indices);
    }
}
