//! The open world's landscape, and seeded places and directions in it.

use fogline_core::glam::{Vec2, Vec3, vec2, vec3};
use fogline_core::landscape::{self, random};
use fogline_core::{Diagonal, Heightfield, compass};

/// Metres from edge to edge.
pub const WIDTH: f32 = 10_240.0;

/// The default landscape, with `side` samples each way.
pub fn mountains(side: u32) -> anyhow::Result<Heightfield> {
    let field = landscape::mountains(side, 1, |_| {})?.scaled(WIDTH * landscape::RELIEF);
    Ok(field.with_cell_size(Vec2::splat(WIDTH / (side - 1) as f32)))
}

/// The X and Z of place number `i`.
pub fn place(i: u32) -> Vec2 {
    (vec2(random(i, 0, 0), random(i, 1, 0)) - 0.5) * 0.9 * WIDTH
}

/// A point over that place.
pub fn above(field: &Heightfield, i: u32, clearance: f32) -> Vec3 {
    vec3(place(i).x, field.height_at(place(i), Diagonal::default()) + clearance, place(i).y)
}

/// A direction to look in from there.
pub fn bearing(i: u32, elevation_degrees: f32) -> Vec3 {
    compass(360.0 * random(i, 2, 0), elevation_degrees)
}
