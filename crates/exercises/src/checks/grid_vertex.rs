use fogline_core::Heightfield;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use crate::marking::{Question, Value, Verdict, ask};

const CELL_SIZE: f32 = 30.0;
const MAX_HEIGHT: f32 = 4800.0;

pub fn check(answer: fn(Vec2, u8, Vec2, f32, f32) -> Vec3) -> Verdict {
    for ([column, row], grey, [width, length]) in
        [([1, 4], 51, [5, 7]), ([3, 0], 255, [4, 2]), ([0, 0], 0, [2, 2])]
    {
        let greys = vec![u16::from(grey); (width * length) as usize];
        let field = Heightfield::from_u16([width, length], greys).expect("the size is valid");
        let field = field.scaled(MAX_HEIGHT / 255.0).with_cell_size(Vec2::splat(CELL_SIZE));
        let right = field.position(column, row);
        let (pixel, size) = (vec2(column as f32, row as f32), field.cells() + 1.0);
        let case = format!("For pixel {} of a {width} × {length} map", pixel.show());
        let given = ask(&case, || answer(pixel, grey, size, CELL_SIZE, MAX_HEIGHT))?;

        let height = Question {
            what: format!("With a max height of {MAX_HEIGHT}, the height of grey {grey}"),
            right: right.y,
            slips: &[
                (0.0, "The ground is flat. Make the grey an f32, and then divide it by 255."),
                (-right.y, "Peaks have become valleys. Y points up, and white is high."),
                (right.y * 255.0 / 256.0, "White is 255, not 256, and must reach the top."),
                (right.y * 255.0, "Divide the grey by 255, to get a share of the max height."),
                (right.y / MAX_HEIGHT, "That is the share. Multiply it by the max height."),
            ],
            hint: "The height is the grey's share of 255, times the max height.",
        };
        height.mark(given.y)?;

        let right = right.xz();
        let uncentred = "The map starts at the origin. Subtract half its size to centre it.";
        let ground = Question {
            what: format!("{case} with cells of {CELL_SIZE}, (x, z)"),
            right,
            slips: &[
                (pixel, uncentred),
                (pixel * CELL_SIZE, uncentred),
                (right - CELL_SIZE / 2.0, "It is half a cell out: W samples span W − 1 cells."),
                (right / CELL_SIZE, "That is in cells. Multiply it by the cell size."),
                (right * vec2(1.0, -1.0), "The map is mirrored. Rows run south, along +Z."),
                (vec2(right.y, right.x), "Columns give X, and rows give Z."),
            ],
            hint: "Subtract half the number of cells, and then multiply by the cell size.",
        };
        ground.mark(given.xz())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::assert_says;
    use crate::solutions::grid_vertex::position;

    #[test]
    fn slips_are_named() {
        assert_says(check(|p, g, size, c, h| position(p, g, size + 1.0, c, h)), "half a cell");
        assert_says(check(|p, g, _, c, h| position(p, g, Vec2::ONE, c, h)), "centre it");
        assert_says(check(|p, g, s, c, h| position(p, g, s, c, -h)), "become valleys");
        assert_says(check(|p, g, s, c, h| position(p, g, s, c, h * 255.0 / 256.0)), "not 256");
    }
}
