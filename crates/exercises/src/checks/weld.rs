use fogline_core::{Cube, Torus, Vertex};

use crate::marking::{Value, Verdict, ask};

type Welded = (Vec<Vertex>, Vec<usize>);

pub fn check(answer: fn(&[Vertex]) -> Welded) -> Verdict {
    let torus = Torus { ring_segments: 4, tube_segments: 3, ..Torus::default() };
    for (case, mesh) in [("For a cube", Cube { size: 2.0 }.build()), ("For a torus", torus.build())]
    {
        let corners: Vec<_> =
            mesh.triangles().flat_map(|triangle| mesh.corners(triangle)).collect();
        let welded = ask(case, || answer(&corners))?;
        compare(&corners, &welded, mesh.vertices.len())
            .map_err(|fault| format!("{case}, {fault}"))?;
    }
    Ok(())
}

fn compare(corners: &[Vertex], (vertices, indices): &Welded, fewest: usize) -> Verdict {
    if indices.len() != corners.len() {
        let (given, wanted) = (indices.len(), corners.len());
        return Err(format!(
            "there are {given} indices for {wanted} corners.\nA repeated corner needs no new vertex, but it still needs an index."
        ));
    }
    for (number, (corner, &index)) in corners.iter().zip(indices).enumerate() {
        let fault = match vertices.get(index) {
            Some(vertex) if vertex == corner => continue,
            None => "is past the end of your list.\nAn index counts vertices from 0, not corners".into(),
            Some(vertex) if vertex.position != corner.position => {
                format!("is at {}, not {}", vertex.position.show(), corner.position.show())
            }
            Some(vertex) if vertex.normal != corner.normal => {
                "has another face's normal.\nThe sharp edge would be lit as if round. Compare whole vertices".into()
            }
            Some(_) => "has the UV from across the seam.\nCompare whole vertices".into(),
        };
        return Err(format!("corner {number} names vertex {index}, which {fault}."));
    }
    let advice = match vertices.len() {
        count if count == fewest => return Ok(()),
        count if count == corners.len() => {
            "Nothing is shared. Before adding a vertex, look for it in the list."
        }
        _ => "Some are repeats, or unused. Search the whole list so far.",
    };
    Err(format!("you have {} vertices, where {fewest} would do.\n{advice}", vertices.len()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::assert_says;
    use crate::solutions::weld::weld;

    fn weld_where(corners: &[Vertex], same: fn(&Vertex, &Vertex) -> bool) -> Welded {
        let first_like = |corner| *corners.iter().find(|other| same(corner, other)).unwrap();
        weld(&corners.iter().map(first_like).collect::<Vec<_>>())
    }

    #[test]
    fn slips_are_named() {
        assert_says(check(|c| weld_where(c, |a, b| a.position == b.position)), "face's normal");
        assert_says(
            check(|c| weld_where(c, |a, b| (a.position, a.normal) == (b.position, b.normal))),
            "across the seam",
        );
        assert_says(check(|c| (weld(c).0, (0..24).collect())), "still needs an index");
        assert_says(check(|c| (weld(c).0, vec![24; c.len()])), "past the end");
    }
}
