use std::f32::consts::TAU;

use fogline_core::{Torus, Vertex};
use glam::{Vec3, vec2, vec3};

pub fn vertex(torus: &Torus, i: u32, j: u32) -> Vertex {
    let uv = vec2(i as f32 / torus.ring_segments as f32, j as f32 / torus.tube_segments as f32);
    let (phi, theta) = (TAU * uv.x, TAU * uv.y);
    let outwards = vec3(phi.cos(), 0.0, phi.sin());
    let normal = theta.cos() * outwards + theta.sin() * Vec3::Y;
    Vertex { position: torus.ring_radius * outwards + torus.tube_radius * normal, normal, uv }
}
