//! The shapes, each as it is stored with indices and without. None of this needs a GPU.

use fogline_core::{CellOrder, Cube, Grid, Mesh, Torus, Vertex};
use glam::{Vec3, vec3};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shape {
    #[default]
    Cube,
    ColouredCube,
    Grid,
    Torus,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Storage {
    Plain,
    #[default]
    Indexed16,
    Indexed32,
}

// ANCHOR: cube
/// Two triangles for each face. Bits 0, 1 and 2 of a corner's number are its x, y and z.
///
/// ```text
///      2─────3
///     6─┼───7│      y
///     │ 0───┼1      └ x
///     4─────5      z
/// ```
#[rustfmt::skip]
const CUBE_TRIANGLES: [[u32; 3]; 12] = [
    [4, 5, 6], [6, 5, 7], // front
    [5, 1, 7], [7, 1, 3], // right
    [6, 7, 2], [2, 7, 3], // top
    [1, 0, 3], [3, 0, 2], // back
    [0, 4, 2], [2, 4, 6], // left
    [0, 1, 4], [4, 1, 5], // bottom
];
// ANCHOR_END: cube

const FACE_COLOURS: [[u8; 4]; 6] = [
    [226, 84, 76, 255],
    [72, 190, 200, 255],
    [104, 196, 104, 255],
    [200, 104, 200, 255],
    [84, 132, 232, 255],
    [232, 232, 232, 255],
];

/// A mesh, of whose vertices only the positions are used.
#[derive(Default)]
pub struct Model {
    pub mesh: Mesh,
    /// One for each vertex, or none at all.
    pub colours: Vec<[u8; 4]>,
}

impl Model {
    pub fn new(shape: Shape, cells: u32, order: CellOrder) -> Self {
        let mut colours = Vec::new();
        let mesh = match shape {
            Shape::Cube => {
                let corner = |n: u32| Vec3::from([0, 1, 2].map(|bit| (n >> bit & 1) as f32));
                Mesh::new((0..8).map(|n| at(2.0 * corner(n) - 1.0)).collect(), &CUBE_TRIANGLES)
            }
            Shape::ColouredCube => {
                colours.extend(FACE_COLOURS.iter().flat_map(|&colour| [colour; 4]));
                Cube { size: 2.0 }.build()
            }
            Shape::Grid => grid(cells, order),
            Shape::Torus => {
                Torus { ring_segments: 2 * cells, tube_segments: cells, ..Torus::default() }.build()
            }
        };
        Self { mesh, colours }
    }

    /// The same triangles with nothing shared: a vertex is written out each time it is used.
    pub fn unshared(&self) -> Self {
        let used = self.mesh.indices.iter().map(|index| index as usize);
        let vertices = used.clone().map(|index| self.mesh.vertices[index]).collect();
        let colours = used.filter_map(|index| self.colours.get(index).copied()).collect();
        let in_turn: Vec<_> = (0..self.mesh.indices.len() as u32).collect();
        Self { mesh: Mesh::new(vertices, in_turn.as_chunks().0), colours }
    }

    /// The vertex numbers of one triangle.
    pub fn triangle(&self, number: u32) -> [u32; 3] {
        [0, 1, 2].map(|corner| self.mesh.indices.get(3 * number as usize + corner))
    }

    pub fn position(&self, vertex: u32) -> Vec3 {
        self.mesh.vertices[vertex as usize].position
    }
}

/// A gentle hill, four units wide.
fn grid(cells: u32, order: CellOrder) -> Mesh {
    let side = cells + 1;
    let mut mesh = Mesh::default();
    mesh.vertices.extend((0..side * side).map(|n| {
        let [x, z] = [n % side, n / side].map(|step| 4.0 * step as f32 / cells as f32 - 2.0);
        at(vec3(x, 0.6 * (-0.7 * (x * x + z * z)).exp(), z))
    }));
    Grid { order, ..Grid::default() }.fill_indices([side, side], &mut mesh.indices);
    mesh
}

fn at(position: Vec3) -> Vertex {
    Vertex { position, ..Vertex::default() }
}
