//! Find where a point lands on the screen. Check it with `cargo exercise project`.

use glam::{Vec2, Vec3, vec2};

/// The pixel at which `point` appears, in a picture of `size` whose top left corner is (0, 0).
///
/// The point is in view space: X is right, Y is up, and the eye looks along −Z.
pub fn pixel(point: Vec3, fov_y_degrees: f32, size: Vec2) -> Vec2 {
    vec2(1.0 + point.x, 1.0 - point.y) / 2.0 * size
}
