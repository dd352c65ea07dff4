//! Fade a colour into fog. Check it with `cargo exercise fog`.

use glam::Vec3;

/// The colour of a surface at `depth`, seen through fog that thickens evenly from none at `start`
/// to nothing else at `end`. `start` is less than `end`.
pub fn fogged(surface: Vec3, fog: Vec3, depth: f32, start: f32, end: f32) -> Vec3 {
    surface
}
