//! Work out normals from triangles. Check it with `cargo exercise normals`.

use glam::Vec3;

/// A unit normal for each position: the average of the triangles round it, weighted by their area.
/// Triangles wind counter-clockwise from the front.
///
/// `Vec3` has `cross` and `normalize`.
pub fn smooth_normals(positions: &[Vec3], triangles: &[[usize; 3]]) -> Vec<Vec3> {
    vec![Vec3::Y; positions.len()]
}
