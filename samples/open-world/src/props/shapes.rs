//! The meshes of trees, rocks and flags, each one unit high.
//!
//! A vertex's U names its material, as `props.wgsl` numbers them, and its V says how exposed it
//! is: 0 deep in the branches and 1 at their tips.

use std::f32::consts::TAU;

use fogline_core::landscape::random;
use fogline_core::{Lathe, Mesh, Vertex};
use glam::{Vec2, Vec3, vec2, vec3};

const BARK: f32 = 0.0;
const NEEDLES: f32 = 1.0;
const STONE: f32 = 2.0;
const CLOTH: f32 = 3.0;
/// How far the lowest branches reach, as a share of the tree's height.
pub const CROWN_RADIUS: f32 = 0.21;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    NearTree,
    MiddleTree,
    FarTree,
    Rock,
    Flag,
}

impl Shape {
    pub const ALL: [Self; 5] =
        [Self::NearTree, Self::MiddleTree, Self::FarTree, Self::Rock, Self::Flag];

    pub fn mesh(self) -> Mesh {
        let mut builder = Builder::default();
        match self {
            Self::NearTree => builder.conifer(22, 8, 3),
            Self::MiddleTree => builder.conifer(9, 6, 1),
            Self::FarTree => builder.cones(),
            Self::Rock => return rock(),
            Self::Flag => builder.flag(),
        }
        Mesh::new(builder.vertices, &builder.triangles)
    }
}

#[derive(Default)]
struct Builder {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
}

impl Builder {
    /// Whorls of drooping branches, each of which is a few `sprays` of needles.
    fn conifer(&mut self, whorls: u32, branches: u32, sprays: u32) {
        // The trunk goes on below the ground, so that on a slope its downhill side is in it too.
        self.turned(&[vec2(0.018, -0.04), vec2(0.0, 0.9)], 2 + 2 * sprays, BARK);
        for (whorl, branch) in
            (0..whorls).flat_map(|whorl| (0..branches).map(move |branch| (whorl, branch)))
        {
            let chance = |salt| random(whorl, branch, salt) - 0.5;
            let up = (whorl as f32 + 1.0 + 0.6 * chance(1).min(0.0)) / whorls as f32;
            let reach = (0.02 + CROWN_RADIUS * (1.0 - up).powf(0.85)) * (1.0 + 0.45 * chance(2));
            let bearing =
                TAU * (branch as f32 + 0.6 * chance(3)) / branches as f32 + 2.4 * whorl as f32;
            let root = Vec3::Y * (0.2 + 0.8 * up);
            let droop = 0.35 * reach + 0.9 / whorls as f32;
            for spray in 0..sprays {
                // The first runs along the branch, and the others fan out to its sides.
                let (turn, length) = [(0.0, 1.0), (0.42, 0.74), (-0.42, 0.74)][spray as usize];
                let out = Vec2::from_angle(bearing + turn).extend(0.0);
                let tip = root
                    + length
                        * (vec3(out.x, 0.0, out.y) * reach - Vec3::Y * droop * (1.0 + turn.abs()));
                self.spray(root, tip, reach * 0.42 / (sprays as f32).powf(0.9));
            }
        }
    }

    /// A kite, folded down along its spine.
    fn spray(&mut self, root: Vec3, tip: Vec3, half_width: f32) {
        let side = (tip - root).cross(Vec3::Y).normalize() * half_width;
        let waist = root.lerp(tip, 0.66) - Vec3::Y * 0.8 * half_width;
        let first = self.vertices.len() as u32;
        // Normals point out of the whole crown, so it is lit as one soft shape.
        let crown = (tip - root).with_y(0.0).normalize() + 0.6 * Vec3::Y;
        for (position, exposure) in
            [(root, 0.0), (waist + side, 0.5), (tip, 1.0), (waist - side, 0.5)]
        {
            let normal = (crown
                + 0.35 * (position - waist).dot(side) / half_width.powi(2) * side / half_width)
                .normalize();
            self.vertices.push(Vertex { position, normal, uv: vec2(NEEDLES, exposure) });
        }
        self.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }

    fn cones(&mut self) {
        self.turned(&[vec2(CROWN_RADIUS, 0.02), vec2(0.0, 0.8)], 4, NEEDLES);
        self.turned(&[vec2(0.6 * CROWN_RADIUS, 0.45), vec2(0.0, 1.0)], 4, NEEDLES);
    }

    fn flag(&mut self) {
        self.turned(
            &[vec2(0.012, -0.1), vec2(0.01, 1.0), vec2(0.02, 1.01), vec2(0.0, 1.03)],
            8,
            STONE,
        );
        let first = self.vertices.len() as u32;
        for step in 0..=8 {
            let along = step as f32 / 8.0;
            let (wave, half_height) = (Vec2::from_angle(7.0 * along), 0.13 * (1.0 - along));
            for edge in [-half_height, half_height] {
                let position = vec3(0.5 * along, 0.85 + edge - 0.05 * along, 0.035 * wave.y);
                self.vertices.push(Vertex {
                    position,
                    normal: vec3(-0.5 * wave.x, 0.3, 1.0).normalize(),
                    uv: vec2(CLOTH, 1.0),
                });
            }
        }
        self.triangles.extend((first..first + 16).map(|i| [i, i + 1, i + 2]));
    }

    fn turned(&mut self, outline: &[Vec2], segments: u32, material: f32) {
        let (mesh, first) = (Lathe { outline, segments }.build(), self.vertices.len() as u32);
        let exposure = |vertex: &Vertex| 0.35 + 0.3 * vertex.position.y;
        self.vertices
            .extend(mesh.vertices.iter().map(|v| Vertex { uv: vec2(material, exposure(v)), ..*v }));
        self.triangles.extend(mesh.triangles().map(|triangle| triangle.map(|index| index + first)));
    }
}

/// A dented ball, centred on the ground so that half of it is buried whatever the slope.
fn rock() -> Mesh {
    let outline = [-90.0, -45.0, -10.0, 25.0, 58.0, 90.0_f32]
        .map(|degrees| Vec2::from_angle(degrees.to_radians()));
    let mut mesh =
        Lathe { outline: &outline.map(|point| point.with_x(point.x.max(0.0))), segments: 7 }
            .build();
    for vertex in &mut mesh.vertices {
        // By position, so that the two sides of a seam move together.
        let [x, y, z] = (vertex.position * 20.0).round().as_ivec3().as_uvec3().to_array();
        let dent = Vec3::from([1, 2, 3].map(|salt| random(x, z, y.wrapping_add(salt * 99)) - 0.5));
        vertex.position = (vertex.position + 0.45 * dent) * vec3(1.25, 0.85, 0.95);
        vertex.uv = vec2(STONE, 0.55 + 0.45 * vertex.position.y);
    }
    mesh.flat_shaded()
}
