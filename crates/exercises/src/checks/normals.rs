use fogline_core::{Mesh, Vertex};
use glam::{Vec3, vec3};

use crate::marking::{Question, Verdict, ask};

/// A roof with a short, steep side and a long, gentle one. Its ridge is vertices 0 and 1.
const ROOF: [Vec3; 4] =
    [vec3(0.0, 3.0, 0.0), vec3(0.0, 3.0, 2.0), vec3(-1.0, 0.0, 0.0), vec3(4.0, 0.0, 1.0)];
const FACES: [[u32; 3]; 2] = [[0, 2, 1], [0, 1, 3]];

pub fn check(answer: fn(&[Vec3], &[[usize; 3]]) -> Vec<Vec3>) -> Verdict {
    let vertices = ROOF.map(|position| Vertex { position, ..Vertex::default() });
    let mut mesh = Mesh::new(vertices.into(), &FACES);
    mesh.smooth_normals();
    let [steep, gentle] = [2, 3].map(|eave| mesh.vertices[eave].normal);

    let case = "On a roof of two triangles";
    let given = ask(case, || answer(&ROOF, &FACES.map(|face| face.map(|index| index as usize))))?;
    if given.len() != ROOF.len() {
        return Err(format!(
            "{case} and 4 vertices, you give {} normals.\nEach vertex needs one, however many triangles there are.",
            given.len()
        ));
    }
    let one_face = "That is one face's normal. Add each face to what its corners have so far.";
    for (index, place) in [(2, "an eave"), (3, "an eave"), (0, "the ridge"), (1, "the ridge")] {
        let (right, given) = (mesh.vertices[index].normal, given[index]);
        let question = Question {
            what: format!("{case}, the normal of vertex {index}, on {place},"),
            right,
            slips: &[
                (Vec3::Y, "It points straight up, so every slope is lit alike. Cross two edges."),
                (Vec3::ZERO, "It was left out. Add each face's normal to all three corners."),
                (
                    -right * given.length(),
                    "It points into the roof. Swap the edges in the cross product.",
                ),
                (right * given.length(), "The direction is right, but its length must be 1."),
                (
                    (steep + gentle).normalize(),
                    "The small face counts as much as the large. Normalise only at the end.",
                ),
                (steep, one_face),
                (gentle, one_face),
            ],
            hint: "Add (b − a) × (c − a) to each corner of each triangle, and then normalise.",
        };
        question.mark(given)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::assert_says;
    use crate::solutions::normals::smooth_normals;

    #[test]
    fn slips_are_named() {
        assert_says(
            check(|p, t| smooth_normals(p, t).iter().map(|n| -n).collect()),
            "into the roof",
        );
        assert_says(
            check(|p, t| smooth_normals(p, t).iter().map(|n| n * 6.0).collect()),
            "length must be 1",
        );
        assert_says(check(|_, t| vec![Vec3::Y; t.len()]), "Each vertex needs one");
        let unweighted = |positions: &[Vec3], triangles: &[[usize; 3]]| {
            let mut normals = smooth_normals(positions, triangles);
            normals[0] = (normals[2] + normals[3]).normalize();
            normals
        };
        assert_says(check(unweighted), "Normalise only at the end");
    }
}
