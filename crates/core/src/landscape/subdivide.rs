//! Detail finer than the rivers: a smooth curve between samples, roughened where it is steep.

use super::random;
use crate::parallel::for_each_chunk;

/// How far a new sample may stray, as a share of the rise across its cell.
const ROUGHNESS: f32 = 0.16;

/// `samples`, `side` square, with a new one between each two. The old ones keep their heights.
pub(super) fn subdivide(samples: &[u16], side: usize, seed: u32) -> Vec<u16> {
    let fine_side = 2 * side - 1;
    let seed = seed ^ fine_side as u32;
    let mut fine = bytemuck::zeroed_vec(fine_side * fine_side);
    for_each_chunk(&mut fine, fine_side, |z, out: &mut [u16]| {
        let [far_north, north, south, far_south] = [0, 1, 2, 3]
            .map(|i| &samples[(z / 2 + i).clamp(1, side).saturating_sub(1) * side..][..side]);

        // This row at the old columns, with each end repeated so that every cell has four.
        let mut line = Vec::with_capacity(side + 2);
        line.push(0.0);
        line.extend((0..side).map(|x| match z % 2 {
            0 => f32::from(north[x]),
            _ => midpoint([far_north[x], north[x], south[x], far_south[x]].map(f32::from)),
        }));
        line[0] = line[1];
        line.push(line[side]);

        let (pairs, last) = out.as_chunks_mut::<2>();
        for (x, (pair, four)) in pairs.iter_mut().zip(line.array_windows::<4>()).enumerate() {
            let rise = (four[2] - four[1]).abs() + f32::from(south[x].abs_diff(north[x]));
            let stray = |x: usize| ROUGHNESS * rise * (random(x as u32, z as u32, seed) - 0.5);
            let on_old_column = four[1] + if z % 2 == 0 { 0.0 } else { stray(2 * x) };
            *pair = [on_old_column, midpoint(*four) + stray(2 * x + 1)].map(|h| (h + 0.5) as u16);
        }
        last[0] = (line[side] + 0.5) as u16;
    });
    fine
}

/// Halfway between the middle two of four heights, on the cubic through all of them.
#[inline]
fn midpoint([a, b, c, d]: [f32; 4]) -> f32 {
    (9.0 * (b + c) - (a + d)) / 16.0
}
