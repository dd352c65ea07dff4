//! Make one vertex of a torus. Check it with `cargo exercise torus-vertex`.

use std::f32::consts::TAU;

use fogline_core::{Torus, Vertex};
use glam::{Vec3, vec2, vec3};

/// The vertex `i` steps round the ring, from +X towards +Z, and `j` steps round the tube, from the
/// outside towards the top. `TAU` is a whole turn.
///
/// `torus` has a `ring_radius`, a `tube_radius`, `ring_segments` and `tube_segments`.
pub fn vertex(torus: &Torus, i: u32, j: u32) -> Vertex {
    let phi = TAU * i as f32 / torus.ring_segments as f32;
    let outwards = vec3(phi.cos(), 0.0, phi.sin());
    Vertex { position: torus.ring_radius * outwards, normal: Vec3::Y, uv: vec2(0.0, 0.0) }
}
