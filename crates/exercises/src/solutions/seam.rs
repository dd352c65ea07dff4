use glam::{Vec2, vec2};

pub fn unrolled_torus(ring_segments: u32, tube_segments: u32) -> (Vec<Vec2>, Vec<[u32; 3]>) {
    // One more vertex each way, for u = 1 and v = 1, and so no need to wrap.
    let (across, down) = (ring_segments + 1, tube_segments + 1);
    let (mut uvs, mut triangles) = (Vec::new(), Vec::new());
    for j in 0..down {
        for i in 0..across {
            uvs.push(vec2(i as f32 / ring_segments as f32, j as f32 / tube_segments as f32));
        }
    }
    let index = |i: u32, j: u32| j * across + i;
    for j in 0..tube_segments {
        for i in 0..ring_segments {
            let [a, b, c, d] = [index(i, j), index(i + 1, j), index(i, j + 1), index(i + 1, j + 1)];
            triangles.extend([[a, c, b], [b, c, d]]);
        }
    }
    (uvs, triangles)
}
