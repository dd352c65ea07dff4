//! Mend the seams of a torus. Check it with `cargo exercise seam`.

use glam::{Vec2, vec2};

/// The UV of each vertex of a torus, and its triangles. Positions follow from the UVs, and are
/// left out.
///
/// This works, but it has a scar at each seam. Change it so that the texture joins up.
pub fn unrolled_torus(ring_segments: u32, tube_segments: u32) -> (Vec<Vec2>, Vec<[u32; 3]>) {
    let (across, down) = (ring_segments, tube_segments);
    let (mut uvs, mut triangles) = (Vec::new(), Vec::new());
    for j in 0..down {
        for i in 0..across {
            uvs.push(vec2(i as f32 / ring_segments as f32, j as f32 / tube_segments as f32));
        }
    }
    let index = |i: u32, j: u32| (j % tube_segments) * across + i % ring_segments;
    for j in 0..tube_segments {
        for i in 0..ring_segments {
            let [a, b, c, d] = [index(i, j), index(i + 1, j), index(i, j + 1), index(i + 1, j + 1)];
            triangles.extend([[a, c, b], [b, c, d]]);
        }
    }
    (uvs, triangles)
}
