use fogline_core::Picture;

use crate::marking::{Question, Verdict, ask};

/// Each block of four has a whole mean, so that any way of rounding is right.
const TEXELS: [[u8; 6]; 4] = [
    [3, 11, 255, 251, 0, 40],
    [23, 43, 243, 203, 8, 100],
    [90, 10, 7, 1, 200, 0],
    [30, 70, 2, 30, 100, 20],
];

pub fn check(answer: fn(&[u8], usize, usize) -> Vec<u8>) -> Verdict {
    let case = "For a picture of 6 × 4";
    let given = ask(case, || answer(TEXELS.as_flattened(), 6, 4)).map_err(|panic| {
        panic + "\nA sum of texels needs more than a u8, and a row is `width` texels long."
    })?;
    let halved = Picture::from_fn([6, 4], |x, y| [TEXELS[y as usize][x as usize]; 4]).halved();
    if given.len() != halved.pixels().len() {
        return Err(format!(
            "{case}, you give {} texels.\nHalf each way is 3 × 2, or 6.",
            given.len()
        ));
    }
    for (index, (given, right)) in given.into_iter().zip(halved.pixels()).enumerate() {
        let (x, y) = (index % 3 * 2, index / 3 * 2);
        let four = [TEXELS[y][x], TEXELS[y][x + 1], TEXELS[y + 1][x], TEXELS[y + 1][x + 1]];
        let [a, b, c, d] = four.map(f32::from);
        let question = Question {
            what: format!("{case}, texel {index} covers {four:?}, and"),
            right: right[0].into(),
            slips: &[
                (a, "That picks one texel, and will sparkle as before. Average all four."),
                ((a + b) / 2.0, "That averages one row. The other starts `width` texels later."),
                (((a + b + c + d) % 256.0 / 4.0).floor(), "The sum overflowed. Add them as u32."),
                (
                    four.map(|texel| f32::from(texel / 4)).iter().sum(),
                    "Dividing each by 4 loses the remainders, and darkens it. Add them first.",
                ),
            ],
            hint: "Add the texel, the one to its right and the two below, and divide by 4.",
        };
        question.mark(given.into())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marking::assert_says;

    fn halve_by(texels: &[u8], blend: fn([u8; 4]) -> u8) -> Vec<u8> {
        [0, 2, 4, 12, 14, 16]
            .map(|first| blend([0, 1, 6, 7].map(|step| texels[first + step])))
            .into()
    }

    #[test]
    fn slips_are_named() {
        assert_says(check(|t, _, _| halve_by(t, |[a, b, ..]| a.midpoint(b))), "one row");
        assert_says(
            check(|t, _, _| halve_by(t, |four| four.iter().map(|t| t / 4).sum())),
            "darkens",
        );
        assert_says(
            check(|t, _, _| halve_by(t, |four| four.into_iter().fold(0, u8::wrapping_add) / 4)),
            "overflowed",
        );
        assert_says(check(|t, _, _| t[..12].into()), "Half each way");
    }
}
