//! Which of a mesh's triangles lie along a line of sight.

use glam::Vec3;

use crate::Mesh;

/// How far past its edges a triangle still counts, as a share of its size, so that rounding
/// leaves no cracks between neighbours.
const MARGIN: f64 = 1e-4;

impl Mesh {
    /// The number of each triangle that a ray crosses, from either side, and how many times
    /// `direction` away it is. Every triangle is tried: this is for clicks, not for every frame.
    ///
    /// The test is Möller and Trumbore's (1997).
    pub fn crossings(&self, origin: Vec3, direction: Vec3) -> impl Iterator<Item = (usize, f32)> {
        let (origin, direction) = (origin.as_dvec3(), direction.as_dvec3());
        self.triangles().enumerate().filter_map(move |(number, triangle)| {
            let [a, b, c] = self.corners(triangle).map(|corner| corner.position.as_dvec3());
            let (normal, sweep) = ((b - a).cross(c - a), (origin - a).cross(direction));
            let [u, v, distance] = [sweep.dot(c - a), sweep.dot(a - b), normal.dot(origin - a)]
                .map(|volume| volume / -normal.dot(direction));
            let inside = u >= -MARGIN && v >= -MARGIN && u + v <= 1.0 + MARGIN;
            (inside && distance >= 0.0).then_some((number, distance as f32))
        })
    }
}
