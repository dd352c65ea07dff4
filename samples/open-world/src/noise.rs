//! Smooth random patterns, for where the woods grow and for the shaders' texture of detail.

use fogline_core::Picture;
use fogline_core::landscape::random;
use glam::{FloatExt, IVec2, Vec2, ivec2, vec2};

const TEXTURE_SIDE: u32 = 256;
const TEXTURE_HUMPS: i32 = 8;

/// About 0.5, with humps a unit apart and `octaves` of finer ones. It repeats every `period`,
/// which must be a power of two.
pub fn fractal(place: Vec2, octaves: u32, period: Option<i32>, seed: u32) -> f32 {
    let (mut sum, mut weight) = (0.5, 0.55);
    for octave in 0..octaves {
        let place = place * (1 << octave) as f32 + 0.37 * octave as f32;
        // A cast rounds towards zero, so step down from negative places.
        let square = place.as_ivec2() - IVec2::from(place.cmplt(Vec2::ZERO));
        let corner = |step: IVec2| {
            let at = (square + step) & period.map_or(-1, |period| (period << octave) - 1);
            random(at.x as u32, at.y as u32, seed + 31 * octave)
        };
        let t = place - square.as_vec2();
        let t = t * t * (3.0 - 2.0 * t);
        let row = |z| corner(ivec2(0, z)).lerp(corner(ivec2(1, z)), t.x);
        sum += weight * (row(0).lerp(row(1), t.y) - 0.5);
        weight *= 0.58;
    }
    sum
}

/// Two unrelated patterns in red and green, and the slope of the first in blue and alpha.
pub fn texture() -> Picture {
    let texel = TEXTURE_HUMPS as f32 / TEXTURE_SIDE as f32;
    Picture::from_fn([TEXTURE_SIDE; 2], |x, y| {
        let at = |step: Vec2, seed| {
            fractal((vec2(x as f32, y as f32) + step) * texel, 5, Some(TEXTURE_HUMPS), seed)
        };
        let slope = |way: Vec2| 0.5 + 4.5 * (at(0.5 * way, 1) - at(-0.5 * way, 1));
        [at(Vec2::ZERO, 1), at(Vec2::ZERO, 500), slope(Vec2::X), slope(Vec2::Y)]
            .map(|share| (255.0 * share + 0.5) as u8)
    })
}
