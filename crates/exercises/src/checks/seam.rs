use glam::{UVec2, Vec2, uvec2};

use super::grid_indices::check_cover;
use crate::marking::{Value, Verdict, ask};

type Unrolled = (Vec<Vec2>, Vec<[u32; 3]>);

pub fn check(answer: fn(u32, u32) -> Unrolled) -> Verdict {
    for segments in [uvec2(4, 3), uvec2(5, 8)] {
        let case = format!("With {} × {} segments", segments.x, segments.y);
        let unrolled = ask(&case, || answer(segments.x, segments.y))?;
        check_unrolled(segments, &unrolled).map_err(|fault| format!("{case}, {fault}"))?;
    }
    Ok(())
}

/// On the texture, a torus with split seams is a plain grid, however its vertices are numbered.
fn check_unrolled(segments: UVec2, (uvs, triangles): &Unrolled) -> Verdict {
    let steps = segments.as_vec2();
    let is_on_grid =
        |uv: Vec2| uv.is_near((uv.clamp(Vec2::ZERO, Vec2::ONE) * steps).round() / steps);
    if let Some(uv) = uvs.iter().find(|&&uv| !is_on_grid(uv)) {
        return Err(format!(
            "a vertex has the UV {}.\nUVs go from 0 to 1, in steps of one segment.",
            uv.show()
        ));
    }
    let mut on_grid = Vec::new();
    for (number, triangle) in triangles.iter().enumerate() {
        if let Some(index) = triangle.iter().find(|&&index| index as usize >= uvs.len()) {
            return Err(format!(
                "triangle {number} names vertex {index}, and there are only {}.\nThe last cells need one more row and column of vertices.",
                uvs.len()
            ));
        }
        let [a, b, c] = triangle.map(|index| (uvs[index as usize] * steps).round().as_uvec2());
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        for (axis, name) in ["u", "v"].into_iter().enumerate() {
            if low[axis] == 0 && high[axis] == segments[axis] - 1 {
                let last = (high[axis] as f32 / steps[axis]).show();
                return Err(format!(
                    "triangle {number} runs from {name} = {last} back to 0.\nIt will show nearly the whole texture, backwards. It needs vertices at {name} = 1."
                ));
            }
        }
        on_grid.push([a, b, c].map(|corner| corner.y * (segments.x + 1) + corner.x));
    }
    check_cover((segments + 1).into(), &on_grid)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::assert_says;
    use crate::solutions::seam::unrolled_torus;

    fn with_uvs(ring: u32, tube: u32, change: fn(Vec2) -> Vec2) -> Unrolled {
        let (uvs, triangles) = unrolled_torus(ring, tube);
        (uvs.into_iter().map(change).collect(), triangles)
    }

    #[test]
    fn slips_are_named() {
        assert_says(
            check(|r, t| with_uvs(r, t, |uv| uv.with_y(uv.y.fract()))),
            "vertices at v = 1",
        );
        assert_says(check(|r, t| unrolled_torus(r + 1, t + 1)), "steps of one segment");
        assert_says(
            check(|r, t| (unrolled_torus(r, t).0[..12].into(), unrolled_torus(r, t).1)),
            "one more row",
        );
        assert_says(check(|r, t| (unrolled_torus(r, t).0, unrolled_torus(r, t - 1).1)), "hole");
    }
}
