//! Directions as a surveyor gives them.

use glam::{Vec2, Vec3, vec3};

/// The unit vector at a bearing clockwise from north (−Z), and an angle above the horizon.
pub fn compass(azimuth_degrees: f32, elevation_degrees: f32) -> Vec3 {
    let bearing = Vec2::from_angle(azimuth_degrees.to_radians());
    let Vec2 { x: level, y: up } = Vec2::from_angle(elevation_degrees.to_radians());
    vec3(level * bearing.y, up, -level * bearing.x)
}
