use std::collections::BTreeMap;

use glam::{IVec2, ivec2};

use crate::marking::{Verdict, ask};

pub fn check(answer: fn(u32, u32) -> Vec<[u32; 3]>) -> Verdict {
    for size @ [columns, rows] in [[2, 2], [3, 3], [5, 3], [2, 4]] {
        let case = format!("In a grid of {columns} columns and {rows} rows");
        let triangles = ask(&case, || answer(columns, rows))?;
        check_cover(size, &triangles).map_err(|fault| format!("{case}, {fault}"))?;
    }
    Ok(())
}

/// Whether `triangles` cover each cell of a grid of vertices exactly once, facing up.
pub fn check_cover([columns, rows]: [u32; 2], triangles: &[[u32; 3]]) -> Verdict {
    // For each cell, the corner that each of its triangles leaves out.
    let mut cells: BTreeMap<[i32; 2], Vec<IVec2>> = BTreeMap::new();
    for (number, triangle) in triangles.iter().enumerate() {
        let name = format!("triangle {number}, {triangle:?},");
        if let Some(index) = triangle.iter().find(|&&index| index >= columns * rows) {
            return Err(format!(
                "{name} names vertex {index}, and the last is {}.\nThere is one cell fewer than \
                 there are vertices each way, and a row is {columns} vertices long.",
                columns * rows - 1
            ));
        }
        let [a, b, c] = triangle.map(|i| ivec2((i % columns) as i32, (i / columns) as i32));
        let cell = a.min(b).min(c);
        if (a.max(b).max(c) - cell).max_element() > 1 {
            return Err(format!(
                "{name} stretches beyond one cell.\nNo cell starts at the last vertex of a row, \
                 and the vertex to the south is {columns} further on."
            ));
        }
        // Rows count downwards, which reverses the usual sign.
        match (b - a).perp_dot(c - a) {
            0 => return Err(format!("{name} has no area. It needs three different corners.")),
            1.. => {
                return Err(format!(
                    "{name} winds clockwise, so it will be culled.\nSwap two of its corners."
                ));
            }
            _ => cells.entry(cell.into()).or_default().push(2 - (a + b + c - 3 * cell)),
        }
    }
    for (row, column) in (0..rows - 1).flat_map(|row| (0..columns - 1).map(move |c| (row, c))) {
        let fault = match cells.get(&[column as i32, row as i32]).map_or(&[][..], Vec::as_slice) {
            [first, second] if first + second == IVec2::ONE => continue,
            [] => "has no triangles, so there is a hole in the ground",
            [_] => "has only one triangle, so half of it is a hole",
            [_, _] => "has two triangles that overlap. They must share a diagonal",
            _ => "has more than two triangles",
        };
        return Err(format!("the cell at column {column}, row {row} {fault}."));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::assert_says;
    use crate::solutions::grid_indices::triangles;

    #[test]
    fn slips_are_named() {
        let flip_the_fourth = |columns, rows| {
            let mut all = triangles(columns, rows);
            all.iter_mut().skip(3).take(1).for_each(|triangle| triangle.reverse());
            all
        };
        assert_says(check(flip_the_fourth), "triangle 3, [5, 4, 2], winds clockwise");
        assert_says(check(|columns, rows| triangles(columns, rows + 1)), "the last is 3");
        assert_says(check(|columns, rows| triangles(rows, columns)), "beyond one cell");
        assert_says(check(|c, r| triangles(c, r).into_iter().step_by(2).collect()), "only one");
        assert_says(check(|_, _| vec![[0, 2, 1], [0, 2, 3]]), "overlap");
        assert_says(check(|_, _| vec![[0, 2, 2]]), "no area");
        assert_says(check(|columns, rows| vec![triangles(columns, rows)[9]]), "stopped");
    }

    #[test]
    fn the_other_diagonal_is_right_too() {
        use fogline_core::{Diagonal, Grid, Mesh};
        let by_the_library = |columns, rows| {
            let mut mesh = Mesh::default();
            let grid = Grid { diagonal: Diagonal::Main, ..Grid::default() };
            grid.fill_indices([columns, rows], &mut mesh.indices);
            mesh.triangles().collect()
        };
        assert_eq!(check(by_the_library), Ok(()));
    }
}
