//! Put a pixel of a heightmap in its place. Check it with `cargo exercise grid-vertex`.

use glam::{Vec2, Vec3, vec3};

/// The vertex for the pixel at (column, row), in a picture of `size` (width, length) pixels.
///
/// Columns run along X and rows along Z, `cell_size` apart, and the middle of the map is at the
/// origin. A `grey` of 0 is at height 0, and one of 255 at `max_height`.
pub fn position(pixel: Vec2, grey: u8, size: Vec2, cell_size: f32, max_height: f32) -> Vec3 {
    vec3(pixel.x, 0.0, pixel.y)
}
