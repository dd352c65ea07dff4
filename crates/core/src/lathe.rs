//! Surfaces of revolution: an outline, turned about the Y axis.

use glam::{Vec2, vec2, vec3};

use crate::torus::round_circle;
use crate::{Mesh, Vertex};

/// Where an outline bends by more than this cosine (about 40°), the edge is shaded sharp.
const CREASE_COSINE: f32 = 0.77;

/// The shape that a lathe would turn from an outline. U runs round it and V along the outline.
///
/// ```
/// use fogline_core::{Lathe, glam::vec2};
///
/// // A cone: out along the floor, and up to the tip.
/// let outline = &[vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 2.0)];
/// assert_eq!(Lathe { outline, segments: 16 }.build().triangle_count(), 2 * 16);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lathe<'a> {
    /// Points of (radius, height), from the bottom up, with no point repeated.
    /// Start and end at radius 0 to close the shape.
    pub outline: &'a [Vec2],
    /// Steps round the axis; at least 3.
    pub segments: u32,
}

impl Lathe<'_> {
    /// The shape as a new mesh.
    pub fn build(&self) -> Mesh {
        let circle_len = self.segments + 1;
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        let outwards = |span: usize| {
            let [from, to] = self.outline.get(span..span.checked_add(2)?)? else { return None };
            Some(-(*to - *from).perp().normalize_or_zero())
        };
        for (i, &point) in self.outline.iter().enumerate() {
            let v = 1.0 - i as f32 / (self.outline.len() - 1) as f32;
            let below = vertices.len() as u32;
            match (outwards(i.wrapping_sub(1)), outwards(i)) {
                (Some(before), Some(after)) if before.dot(after) < CREASE_COSINE => {
                    vertices.extend(self.circle(point, before, v));
                    vertices.extend(self.circle(point, after, v));
                }
                (before, after) => {
                    let normal = before.unwrap_or_default() + after.unwrap_or_default();
                    vertices.extend(self.circle(point, normal.normalize_or(Vec2::Y), v));
                }
            }
            if i == 0 {
                continue;
            }
            // Join this point's first circle to the last one before it. On the axis, half of
            // the triangles would have no area.
            for above in below..below + self.segments {
                let under = above - circle_len;
                if point.x > 0.0 {
                    triangles.push([under, above, above + 1]);
                }
                if self.outline[i - 1].x > 0.0 {
                    triangles.push([above + 1, under + 1, under]);
                }
            }
        }
        Mesh::new(vertices, &triangles)
    }

    fn circle(&self, point: Vec2, normal: Vec2, v: f32) -> impl Iterator<Item = Vertex> {
        (0..=self.segments).map(move |step| {
            let turn = round_circle(step, self.segments);
            Vertex {
                position: vec3(point.x * turn.x, point.y, point.x * turn.y),
                normal: vec3(normal.x * turn.x, normal.y, normal.x * turn.y),
                uv: vec2(step as f32 / self.segments as f32, v),
            }
        })
    }
}
