use glam::{Vec3, vec3};

use crate::marking::{Question, Value, Verdict, ask};

const SURFACE: Vec3 = vec3(0.2, 0.6, 0.0);
const FOG: Vec3 = vec3(0.8, 0.8, 1.0);

pub fn check(answer: fn(Vec3, Vec3, f32, f32, f32) -> Vec3) -> Verdict {
    let (start, end) = (100.0, 500.0);
    let blend = |amount| SURFACE.lerp(FOG, amount);
    for (depth, amount) in [(200.0, 0.25), (420.0, 0.8), (900.0, 1.0), (20.0, 0.0)] {
        let case = format!("At a depth of {depth}, in fog from {start} to {end}");
        let question = Question {
            what: format!("{case}, {} fading to {}", SURFACE.show(), FOG.show()),
            right: blend(amount),
            slips: &[
                (SURFACE, "There is no fog in it. Find the amount, and blend by that."),
                (blend(1.0 - amount), "The blend is backwards: near things are the foggy ones."),
                (
                    blend((depth - start) / (end - start)),
                    "It overshoots. Clamp the amount to 0..1.",
                ),
                (blend(depth / end), "This fog begins at the eye. Measure from `start`."),
                (blend((depth - start) / end), "Divide by the depth of the band, end − start."),
                (SURFACE + amount * FOG, "Fog also hides the surface. Scale that by 1 − amount."),
            ],
            hint: "The amount is how far the depth is from `start` to `end`, from 0 to 1.",
        };
        question.mark(ask(&case, || answer(SURFACE, FOG, depth, start, end))?)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::assert_says;
    use crate::solutions::fog::fogged;

    #[test]
    fn slips_are_named() {
        assert_says(check(|s, f, d, start, end| fogged(f, s, d, start, end)), "backwards");
        assert_says(check(|s, f, d, _, end| fogged(s, f, d, 0.0, end)), "begins at the eye");
        assert_says(check(|s, f, d, start, end| s.lerp(f, (d - start) / (end - start))), "Clamp");
        assert_says(check(|s, f, _, _, _| s + f * f32::NAN), "division by zero");
    }
}
