//! Awkward terrains, for the tests of rays and detail levels.

use fastrand::Rng;
use fogline_core::glam::vec2;
use fogline_core::{Heightfield, landscape};

/// Rolling ground of any size and aspect, perhaps with a cliff and some lone spikes, or flat.
pub fn awkward(rng: &mut Rng, max_side: u32) -> Heightfield {
    let mut side = || match rng.u8(..6) {
        0 => rng.u32(2..5),
        1 => (max_side / 2).next_power_of_two() / 2 + 1,
        _ => rng.u32(2..max_side),
    };
    let [columns, rows] = [side(), side()];
    let (seed, waves, grit) = (
        rng.u32(..),
        *rng.choice(&[0.0, 2.0, 9.0]).unwrap(),
        *rng.choice(&[0.0, 0.02, 0.3]).unwrap(),
    );
    let (cliff, cliff_at) = (*rng.choice(&[0.0, 12.0]).unwrap(), rng.f32() * columns as f32);
    let mut heights: Vec<f32> = (0..columns * rows)
        .map(|i| {
            let (x, z) = ((i % columns) as f32, (i / columns) as f32);
            waves * (x * 0.05).sin() * (z * 0.07).cos()
                + grit * landscape::random(i, 0, seed)
                + cliff * f32::from(x + 0.3 * z > cliff_at)
        })
        .collect();
    for _ in 0..rng.u8(..4) {
        heights[rng.usize(..(columns * rows) as usize)] += 30.0 * (rng.f32() - 0.3);
    }
    let field = match rng.bool() {
        true => Heightfield::from_f32([columns, rows], heights).unwrap(),
        false => {
            let steps = heights.iter().map(|height| ((height + 30.0) * 500.0) as u16).collect();
            Heightfield::from_u16([columns, rows], steps).unwrap().scaled(0.002).raised(-30.0)
        }
    };
    field.with_cell_size(vec2(*rng.choice(&[1.0, 0.7]).unwrap(), *rng.choice(&[1.0, 2.5]).unwrap()))
}
