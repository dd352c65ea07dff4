//! A torus: a circle (the tube) swept round a larger one (the ring).

use std::f32::consts::TAU;

use glam::{Vec2, vec2, vec3};

use crate::indices::{Index, IndexSliceMut};
use crate::mesh::resize_for_overwrite;
use crate::parallel::for_each_chunk;
use crate::{Bounds, Mesh, Vertex};

/// What happens where the surface comes round and meets itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seam {
    /// The first vertices are repeated with u = 1 or v = 1, so a texture joins up.
    #[default]
    Split,
    /// The last triangles reuse the first vertices. The mesh is closed, but the strip at each
    /// seam runs from nearly 1 back to 0, and so shows the whole texture, reversed.
    Wrapped,
}

/// A torus lying flat, centred on the origin. U runs round the ring and V round the tube.
///
/// ```
/// use fogline_core::{Seam, Torus};
///
/// let torus = Torus { ring_segments: 24, tube_segments: 12, ..Torus::default() };
/// assert_eq!(torus.build().vertices.len(), 25 * 13);
/// assert_eq!(Torus { seam: Seam::Wrapped, ..torus }.build().vertices.len(), 24 * 12);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Torus {
    /// From the origin to the middle of the tube.
    pub ring_radius: f32,
    /// From the middle of the tube to its surface.
    pub tube_radius: f32,
    /// Steps round the ring. Fewer than 3 enclose nothing.
    pub ring_segments: u32,
    /// Steps round the tube. Fewer than 3 enclose nothing.
    pub tube_segments: u32,
    /// How the ends are joined.
    pub seam: Seam,
}

impl Default for Torus {
    fn default() -> Self {
        let seam = Seam::default();
        Self { ring_radius: 2.0, tube_radius: 0.8, ring_segments: 48, tube_segments: 24, seam }
    }
}

impl Torus {
    /// The torus as a new mesh.
    pub fn build(&self) -> Mesh {
        let mut mesh = Mesh::default();
        self.fill(&mut mesh);
        mesh
    }

    /// Replaces the contents of `mesh` with the torus, reusing its buffers.
    ///
    /// # Panics
    /// If a segment count is zero.
    pub fn fill(&self, mesh: &mut Mesh) {
        assert!(self.ring_segments > 0 && self.tube_segments > 0, "a torus needs segments");
        let [circles, circle_len] = self.vertex_counts().map(|count| count as usize);
        let index_count = 6 * self.ring_segments as usize * self.tube_segments as usize;
        match mesh.indices.overwrite(circles * circle_len, index_count) {
            IndexSliceMut::U16(indices) => self.write_indices(indices),
            IndexSliceMut::U32(indices) => self.write_indices(indices),
        }
        resize_for_overwrite(&mut mesh.vertices, circles * circle_len);
        self.write_vertices(&mut mesh.vertices, circle_len);
    }

    /// The box around the smooth shape, which holds the mesh at any segment counts.
    pub fn bounds(&self) -> Bounds {
        let reach = self.ring_radius + self.tube_radius;
        let max = vec3(reach, self.tube_radius, reach);
        Bounds { min: -max, max }
    }

    /// Vertices round the ring and round the tube.
    fn vertex_counts(&self) -> [u32; 2] {
        let repeated = u32::from(self.seam == Seam::Split);
        [self.ring_segments + repeated, self.tube_segments + repeated]
    }

    // ANCHOR: vertices
    fn write_vertices(&self, vertices: &mut [Vertex], circle_len: usize) {
        // One circle round the tube, standing in the XY plane...
        let (first_circle, other_circles) = vertices.split_at_mut(circle_len);
        for (j, vertex) in (0..).zip(first_circle.iter_mut()) {
            let normal = round_circle(j, self.tube_segments).extend(0.0);
            let position = vec3(self.ring_radius, 0.0, 0.0) + self.tube_radius * normal;
            let uv = vec2(0.0, j as f32 / self.tube_segments as f32);
            *vertex = Vertex { position, normal, uv };
        }
        // ...and a copy of it, turned about Y, for each step round the ring.
        for_each_chunk(other_circles, circle_len, |number, circle| {
            let i = number as u32 + 1;
            let Vec2 { x: cos, y: sin } = round_circle(i, self.ring_segments);
            let u = i as f32 / self.ring_segments as f32;
            for (vertex, Vertex { position, normal, uv }) in circle.iter_mut().zip(&*first_circle) {
                *vertex = Vertex {
                    position: vec3(position.x * cos, position.y, position.x * sin),
                    normal: vec3(normal.x * cos, normal.y, normal.x * sin),
                    uv: vec2(u, uv.y),
                };
            }
        });
    }
    // ANCHOR_END: vertices

    // ANCHOR: indices
    fn write_indices<I: Index>(&self, indices: &mut [I]) {
        let [circles, circle_len] = self.vertex_counts();
        let quads = indices.as_chunks_mut::<6>().0;
        for_each_chunk(quads, self.tube_segments as usize, |i, band| {
            // With a split seam there is one more circle than bands, so `%` never wraps.
            let this = i as u32 * circle_len;
            let next = (i as u32 + 1) % circles * circle_len;
            for (j, quad) in (0..).zip(band) {
                let k = if j + 1 == circle_len { 0 } else { j + 1 };
                *quad = [this + j, this + k, next + k, next + k, next + j, this + j].map(I::narrow);
            }
        });
    }
    // ANCHOR_END: indices
}

// ANCHOR: circle
/// The cosine and sine after `step` of `steps`. A whole turn gives exactly what none does,
/// so the two sides of a split seam leave no crack.
pub(crate) fn round_circle(step: u32, steps: u32) -> Vec2 {
    Vec2::from_angle(TAU * (step % steps) as f32 / steps as f32)
}
// ANCHOR_END: circle
