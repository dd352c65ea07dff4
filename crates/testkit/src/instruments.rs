//! What must be true of the instruments in any sample that has them.

use fogline_core::glam::{Vec3, vec2};
use fogline_render::{Reading, Terms};
use fogline_shell::Sample;
use fogline_shell::settings::{Settings, leaves};

use crate::{Difference, for_each_gpu, scene};

/// Probes pixels all over `S`, on each backend. At each, the point must be under the pixel, and
/// the terms must add up to its colour in an ordinary picture.
pub fn assert_terms_add_up<S: Sample>(assignments: &[&str]) {
    let size = [161, 103];
    for_each_gpu(|gpu| {
        let mut scene = scene::<S>(gpu, &[&["msaa=1"], assignments].concat());
        let (picture, camera) = (scene.screenshot(size).unwrap(), scene.camera(size).unwrap());
        let mut found = 0;
        for [x, y] in (0..20).map(|i| [30 + i % 5 * 23, 25 + i / 5 * 15]) {
            let Some(reading) = scene.probe(size, [x, y]).unwrap() else { continue };
            let place = camera.project(reading.position).unwrap() * vec2(161.0, 103.0) - 0.5;
            assert!(place.distance(vec2(x as f32, y as f32)) < 0.05, "{x}, {y}: {place}");

            let [r, g, b, _] = picture.pixel(x, y).map(f32::from);
            let sum = 255.0 * add_up(&reading).saturate();
            assert!(sum.abs_diff_eq(Vec3::new(r, g, b), 1.0), "{x}, {y}: {sum}, not {r} {g} {b}");
            found += 1;
        }
        assert!(found >= 6, "only {found} pixels were on the surface");
        assert_eq!(scene.probe(size, [0, 0]).unwrap(), None);
    });
}

/// The lighting equation, from the smallest parts that the probe gives.
fn add_up(Reading { normal, terms, .. }: &Reading) -> Vec3 {
    let terms = terms.as_ref().unwrap();
    let Terms { diffuse, specular, .. } = *terms;
    if terms.per_pixel {
        let [mut matt, mut shiny] = [terms.everywhere, Vec3::ZERO];
        for light in terms.lights.iter().flatten() {
            let n_dot_l = normal.dot(light.to_light);
            let n_dot_h = normal.dot((light.to_light + terms.to_eye).normalize());
            let highlight = n_dot_h.max(0.0).powf(terms.specular_power) * f32::from(n_dot_l >= 0.0);
            for (term, cosine, factor) in
                [(light.diffuse, n_dot_l, n_dot_l.max(0.0)), (light.specular, n_dot_h, highlight)]
            {
                assert!((term.cosine - cosine).abs().max((term.factor - factor).abs()) < 1e-3);
                assert!(term.added.abs_diff_eq(term.colour * factor, 1e-3), "{term:?}");
            }
            matt += light.diffuse.added;
            shiny += light.specular.added;
        }
        assert!(matt.abs_diff_eq(diffuse, 1e-4) && shiny.abs_diff_eq(specular, 1e-4));
    }
    let colour = (terms.texel * diffuse + specular).lerp(terms.fog_colour, terms.fog);
    assert!(colour.abs_diff_eq(terms.colour, 1e-4));
    colour
}

/// Makes each of the mistakes of `S` in turn, under the settings that `needs` gives for its name.
/// Each must change the picture, and give its cure.
pub fn assert_each_mistake_shows<S: Sample>(needs: impl Fn(&str) -> Vec<&'static str>) {
    let (gpu, mut settings) = (crate::gpu(), Settings::of::<S>());
    let mut mistakes = leaves(&mut settings);
    mistakes.retain(|leaf| leaf.key.starts_with("break."));
    assert!(!mistakes.is_empty());
    for mistake in mistakes {
        let [right, wrong] = [false, true].map(|on| {
            let switch = format!("{}={on}", mistake.key);
            let changes =
                [&needs(&mistake.key["break.".len()..])[..], &["msaa=1", &switch]].concat();
            scene::<S>(&gpu, &changes).screenshot([200, 120]).unwrap()
        });
        let difference = Difference::between(&right, &wrong);
        assert!(difference.agreeing < 0.995, "{}: {difference:?}", mistake.key);
        assert!(mistake.help.contains(" Cure: "), "{}", mistake.key);
    }
}
