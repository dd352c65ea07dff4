use glam::camera::rh::proj::directx::perspective;
use glam::vec3;

use crate::marking::{Value, Verdict, ask};

const ERRORS: [f32; 7] = [0.0, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

pub fn check(answer: fn(&[f32], f32, f32, f32, f32) -> usize) -> Verdict {
    // Distance, field of view, height and bound. The last two want the first level and the last.
    let cases = [
        (1200.0, 90.0_f32, 1000.0, 2.0),
        (1200.0, 20.0, 1000.0, 2.0),
        (3000.0, 45.0, 720.0, 0.5),
        (10.0, 45.0, 720.0, 2.0),
        (90_000.0, 45.0, 720.0, 2.0),
    ];
    for (distance, fov, height, bound) in cases {
        let case = format!("At {distance} m, with {fov}° across {height} pixels");
        let level = ask(&case, || answer(&ERRORS, distance, fov, height, bound))?;
        let lens = perspective(fov.to_radians(), 1.0, 1.0, 1e6);
        let pixels =
            |&error: &f32| lens.project_point3(vec3(0.0, error, -distance)).y * height / 2.0;
        let fault = match [level, level.saturating_add(1)]
            .map(|level| ERRORS.get(level).map(pixels))
        {
            [None, _] => format!("and the last is {}.", ERRORS.len() - 1),
            [Some(own), _] if own > bound => format!(
                "whose error covers {} pixels.\nThat is over the bound of {bound}, so hills would visibly change shape.",
                own.show()
            ),
            [_, Some(next)] if next <= bound => format!(
                "but a coarser level would do.\nThe next one's error covers {} pixels, within the bound of {bound}, with a quarter of the triangles.",
                next.show()
            ),
            _ => continue,
        };
        return Err(format!("{case}, you choose level {level}, {fault}"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::assert_says;
    use crate::solutions::detail_level::coarsest_level;

    #[test]
    fn slips_are_named() {
        assert_says(
            check(|e, d, fov, h, max| coarsest_level(e, d, fov, h, max) + 1),
            "over the bound",
        );
        assert_says(check(|e, d, _, h, max| coarsest_level(e, d, 90.0, h, max)), "with 20°");
        assert_says(check(|e, d, fov, h, max| coarsest_level(e, d, fov, 2.0 * h, max)), "would do");
        assert_says(check(|errors, _, _, _, _| errors.len()), "the last is 6");
    }
}
