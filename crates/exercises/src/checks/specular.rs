use glam::{Quat, Vec3};

use crate::marking::{Question, Verdict, ask};
use crate::solutions::specular::specular_term;

pub fn check(answer: fn(Vec3, Vec3, Vec3, f32) -> f32) -> Verdict {
    let normal = Vec3::new(0.6, 0.8, 0.0);
    let leaning = |degrees: f32| Quat::from_rotation_z(degrees.to_radians()) * normal;
    // The last two have the light, and then the eye, behind the surface.
    for (light, eye, power) in
        [(50.0, -20.0, 8.0), (10.0, 30.0, 2.5), (100.0, -60.0, 4.0), (80.0, 140.0, 2.0)]
    {
        let case = format!(
            "With the light {light}° from the normal, the eye {eye}° and a power of {power}"
        );
        let (to_light, to_eye) = (leaning(light), leaning(eye));
        let n_dot_h = normal.dot((to_light + to_eye).normalize());
        let unguarded = match n_dot_h > 0.0 {
            true => "The light is shining through from behind. Return 0 if N · L < 0.",
            false => "N · H is negative here. Raise it to 0 before you take the power.",
        };
        let backwards = "The light may be the wrong way round: L is minus its direction.";
        let question = Question {
            what: format!("{case}, the term"),
            right: specular_term(normal, -to_light, to_eye, power),
            slips: &[
                (
                    normal.dot(to_light),
                    "That is the diffuse term. A highlight depends on the eye too.",
                ),
                (n_dot_h, "That is N · H. Now raise it to the power."),
                (n_dot_h.powf(power), unguarded),
                (normal.dot(to_light + to_eye).powf(power), "H is too long. Normalise L + V."),
                (
                    normal.dot(to_light.midpoint(to_eye)).powf(power),
                    "H is too short. Normalise it.",
                ),
                (
                    (-to_light).reflect(normal).dot(to_eye).powf(power),
                    "That is Phong's highlight, by the reflected ray. Use the halfway vector.",
                ),
                (normal.dot((to_eye - to_light).normalize()).powf(power), backwards),
                (0.0, backwards),
            ],
            hint: "Normalise L + V, take its dot product with N, and raise that to the power.",
        };
        question.mark(ask(&case, || answer(normal, -to_light, to_eye, power))?)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::assert_says;

    #[test]
    fn slips_are_named() {
        assert_says(check(|n, d, v, power| specular_term(n, -d, v, power)), "wrong way round");
        assert_says(check(|n, d, v, _| specular_term(n, d, v, 1.0)), "raise it to the power");
        assert_says(check(|n, d, v, power| n.dot(v - d).powf(power)), "Normalise L + V");
        assert_says(check(|n, d, v, power| n.dot((v - d).normalize()).powf(power)), "from behind");
        assert_says(check(|n, d, v, power| d.reflect(n).dot(v).powf(power)), "Phong");
    }

    #[test]
    fn the_solution_gives_the_cosine_to_the_power() {
        // The light is 90° from the eye, which is on the normal: H is at 45°.
        let term = specular_term(Vec3::Y, Vec3::X, Vec3::Y, 4.0);
        assert!((term - 0.25).abs() < 1e-6);
    }
}
