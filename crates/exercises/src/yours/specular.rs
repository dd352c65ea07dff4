//! Put a highlight on a surface. Check it with `cargo exercise specular`.

use glam::Vec3;

/// How bright the highlight is, from 0 to 1, by the halfway vector. A light behind the surface
/// gives none.
///
/// All three vectors have length 1. `light_direction` is the way that the light travels.
pub fn specular_term(normal: Vec3, light_direction: Vec3, to_eye: Vec3, power: f32) -> f32 {
    normal.dot(-light_direction).max(0.0)
}
