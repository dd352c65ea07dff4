use fogline_core::{Diagonal, Heightfield};
use glam::{FloatExt, Vec2, vec2};

use crate::marking::{Question, Value, Verdict, ask};

const HEIGHTS: [[f32; 4]; 3] = [[5.0, 1.0, 7.0, 2.0], [3.0, 2.0, 6.0, 9.0], [8.0, 4.0, 24.0, 1.0]];

pub fn check(answer: fn(&Heightfield, Vec2) -> f32) -> Verdict {
    let field = Heightfield::from_f32([4, 3], HEIGHTS.as_flattened().into());
    let field = field.expect("the size is valid").with_cell_size(vec2(10.0, 20.0));
    let [a, b, c, d] = [(1, 1), (2, 1), (1, 2), (2, 2)].map(|(x, z)| field.height(x, z));
    let stairs = "That is one corner's height, so the ground is a staircase. Use the fractions.";
    let other_triangle = "That is the other triangle's plane. Choose by whether s + t ≤ 1.";

    for (s, t) in [(0.4, 0.2), (0.7, 0.9), (0.1, 0.6)] {
        let place = field.grid_to_world(vec2(1.0 + s, 1.0 + t));
        let case =
            format!("At s = {s} and t = {t}, in a cell whose a, b, c, d are {a}, {b}, {c}, {d}");
        let question = Question {
            what: format!("{case}, the height"),
            right: field.height_at(place, Diagonal::Anti),
            slips: &[
                (a, stairs),
                (
                    a.lerp(b, s).lerp(c.lerp(d, s), t),
                    "That blends all four corners into a curve. Use the three of the flat triangle.",
                ),
                (a + s * (b - a) + t * (c - a), other_triangle),
                (d + (1.0 - s) * (c - d) + (1.0 - t) * (b - d), other_triangle),
                (
                    field.height_at(place, Diagonal::Main),
                    "That cuts the cell from a to d, not from b to c.",
                ),
                (
                    field.height_at(field.grid_to_world(vec2(1.0 + t, 1.0 + s)), Diagonal::Anti),
                    "s and t are swapped: s goes east, from a to b.",
                ),
            ],
            hint: "Start at the triangle's right-angled corner, and add the rise along each leg.",
        };
        question.mark(ask(&case, || answer(&field, place))?)?;
    }

    let hint = "Clamp the column and row to the map, and the cell to the last one.";
    for (name, place) in [
        ("On the south-east corner", vec2(15.0, 20.0)),
        ("Off the map", vec2(-40.0, 5.0)),
        ("Off the map", vec2(2.0, 90.0)),
    ] {
        let case = format!("{name}, at {}", place.show());
        let given =
            ask(&case, || answer(&field, place)).map_err(|panic| format!("{panic}\n{hint}"))?;
        let right = field.height_at(place, Diagonal::Anti);
        Question { what: format!("{case}, the height"), right, slips: &[], hint }.mark(given)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::assert_says;

    #[test]
    fn slips_are_named() {
        assert_says(check(|field, place| field.height_at(place, Diagonal::Main)), "from a to d");
        let bilinear = |field: &Heightfield, place: Vec2| {
            let on_row = |z| field.height_at(place.with_y(z), Diagonal::Anti);
            on_row(0.0).lerp(on_row(20.0), place.y / 20.0)
        };
        assert_says(check(bilinear), "all four corners");
        let unclamped = |field: &Heightfield, place| {
            assert!(field.contains(place));
            field.height_at(place, Diagonal::Anti)
        };
        assert_says(check(unclamped), "Clamp the column and row");
    }
}
