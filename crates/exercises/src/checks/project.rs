use glam::camera::rh::proj::directx::perspective;
use glam::{Vec2, Vec3, vec2, vec3};

use crate::marking::{Question, Value, Verdict, ask};

pub fn check(answer: fn(Vec3, f32, Vec2) -> Vec2) -> Verdict {
    // Each case brings in one more thing: the depth, the aspect ratio, and then the lens.
    let cases = [
        (vec3(30.0, 10.0, -50.0), 90.0_f32, vec2(400.0, 400.0)),
        (vec3(30.0, 10.0, -50.0), 90.0, vec2(800.0, 400.0)),
        (vec3(-2.0, -1.0, -8.0), 40.0, vec2(1280.0, 720.0)),
    ];
    for (point, degrees, size) in cases {
        let case =
            format!("In a {} × {} picture with a field of view of {degrees}°", size.x, size.y);
        let (fov, aspect) = (degrees.to_radians(), size.x / size.y);
        let seen = perspective(fov, aspect, 1.0, 100.0).project_point3(point).truncate();
        let to_pixel = |seen: Vec2| vec2(1.0 + seen.x, 1.0 - seen.y) / 2.0 * size;
        let with_tangent = |tangent: f32| to_pixel(seen * (fov / 2.0).tan() / tangent);
        let question = Question {
            what: format!("{case}, the pixel of {}", point.show()),
            right: to_pixel(seen),
            slips: &[
                (to_pixel(seen * -point.z), "Far things do not shrink. Divide by the depth."),
                (to_pixel(-seen), "It is turned half round. The depth is −z, not z."),
                (to_pixel(seen * vec2(1.0, -1.0)), "It is upside down. Rows count downwards."),
                (
                    to_pixel(seen * vec2(aspect, 1.0)),
                    "It is stretched. Divide x by the aspect ratio.",
                ),
                (seen, "That runs from −1 to 1. Now scale it to pixels."),
                (with_tangent((degrees / 2.0).tan()), "`tan` takes radians, not degrees."),
                (with_tangent(fov.tan()), "Take the tangent of half the field of view."),
                (with_tangent(1.0), "The lens does nothing. Multiply x and y by f."),
            ],
            hint: "Find clip x and y, divide them by the depth, and then scale to pixels.",
        };
        question.mark(ask(&case, || answer(point, degrees, size))?)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::assert_says;
    use crate::solutions::project::pixel;

    #[test]
    fn slips_are_named() {
        assert_says(check(|p, fov, size| pixel(p.with_z(-p.z), fov, size)), "depth is −z");
        assert_says(check(|p, fov, size| pixel(p.with_y(-p.y), fov, size)), "upside down");
        assert_says(check(|p, fov, size| pixel(p, fov, Vec2::ONE) * size), "aspect ratio");
        assert_says(check(|p, fov, size| pixel(p, fov.to_degrees(), size)), "radians");
        assert_says(check(|p, _, size| pixel(p, 90.0, size)), "lens does nothing");
    }
}
