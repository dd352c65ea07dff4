use fogline_core::{Torus, Vertex};
use glam::{Vec2, vec2, vec3};

use crate::marking::{Question, Verdict, ask};

pub fn check(answer: fn(&Torus, u32, u32) -> Vertex) -> Verdict {
    let torus = Torus {
        ring_radius: 3.0,
        tube_radius: 0.5,
        ring_segments: 8,
        tube_segments: 6,
        ..Torus::default()
    };
    let mesh = torus.build();
    let vertex = |i: u32, j: u32| mesh.vertices[(i * (torus.tube_segments + 1) + j) as usize];
    for (i, j) in [(0, 0), (0, 1), (1, 0), (3, 2), (5, 4), (8, 6)] {
        let case = format!("With radii of 3 and 0.5, at i = {i} of 8 and j = {j} of 6");
        let (given, right) = (ask(&case, || answer(&torus, i, j))?, vertex(i, j));
        let centre = right.position - torus.tube_radius * right.normal;
        let position = Question {
            what: format!("{case}, the position"),
            right: right.position,
            slips: &[
                (centre, "That is the middle of the tube. Step out from it along the normal."),
                (centre + right.normal, "Multiply the step outwards by the tube's radius."),
                (vertex(0, 0).position, "An angle is stuck at 0. Divide as f32, not as u32."),
                (
                    centre + torus.tube_radius * vertex(0, j).normal,
                    "The tube's circle must turn with the ring. Build it on `outwards`, not on X.",
                ),
                (right.position * vec3(1.0, -1.0, 1.0), "The tube goes up first, not down."),
                (right.position * vec3(1.0, 1.0, -1.0), "The ring goes from +X towards +Z."),
            ],
            hint: "Go out to the middle of the tube, and then along the normal.",
        };
        position.mark(given.position)?;
        let normal = Question {
            what: format!("{case}, the normal"),
            right: right.normal,
            slips: &[
                (
                    right.position.normalize(),
                    "That is a sphere's. Start from the middle of the tube.",
                ),
                (
                    right.normal * torus.tube_radius,
                    "The direction is right, but its length must be 1.",
                ),
                (-right.normal, "It points into the tube."),
            ],
            hint: "It points from the middle of the tube to the vertex.",
        };
        normal.mark(given.normal)?;
        let uv = Question {
            what: format!("{case}, the UV"),
            right: right.uv,
            slips: &[
                (vec2(right.uv.y, right.uv.x), "u goes round the ring, and v round the tube."),
                (Vec2::ZERO, "Each goes from 0 to 1 in one turn, and ends at 1, not 0."),
            ],
            hint: "Each is the share of a whole turn, from 0 to 1.",
        };
        uv.mark(given.uv)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::assert_says;
    use crate::solutions::torus_vertex::vertex;

    #[test]
    fn slips_are_named() {
        let like_a_sphere = |torus: &Torus, i, j| {
            let right = vertex(torus, i, j);
            Vertex { normal: right.position.normalize(), ..right }
        };
        assert_says(check(like_a_sphere), "a sphere's");
        assert_says(check(|t, i, j| vertex(t, i % 8, j % 6)), "ends at 1");
        assert_says(check(|t, i, j| vertex(t, i / 8, j / 6)), "Divide as f32");
        assert_says(
            check(|t, i, j| vertex(&Torus { tube_radius: 1.0, ..*t }, i, j)),
            "tube's radius",
        );
    }
}
