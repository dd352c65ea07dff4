//! Seeded terrain: mountains carved by their own rivers, and plain random spikes.
//!
//! Noise alone gives blobs, because nothing in it knows where water goes. [`mountains`] starts
//! from a map of how fast the land is rising, lets rivers cut it on a coarse grid, then doubles
//! the grid and lets them cut again. Only arithmetic that IEEE 754 fixes exactly is used, so a
//! seed gives the same landscape on every machine.

mod erosion;
mod subdivide;
mod uplift;

use glam::dvec2;

use crate::parallel::tabulate;
use crate::{Heightfield, HeightfieldError};
use erosion::Land;
use subdivide::subdivide;
use uplift::Uplift;

const COARSEST_SIDE: usize = 33;
/// Finer grids are not eroded, only roughened: they would add gullies too small to see.
const FINEST_ERODED_SIDE: usize = 1025;

/// A landscape from [`mountains`] looks natural when a height of 1 is this share of its width.
pub const RELIEF: f32 = 0.135;

/// A range of mountains around a wide valley, `side` samples square, with heights in 0..1.
///
/// The seed fixes the landscape and `side` only its detail. `progress` hears what share of the
/// work is done.
pub fn mountains(
    side: u32,
    seed: u32,
    progress: impl Fn(f32),
) -> Result<Heightfield, HeightfieldError> {
    if side < 2 {
        return Err(HeightfieldError::TooSmall(side, side));
    }
    check_room(side)?;
    let wanted = side as usize;
    let uplift = Uplift::new(seed);
    let mut land = Land::new(COARSEST_SIDE, &uplift, seed);
    land.erode();
    while land.side() < wanted.min(FINEST_ERODED_SIDE) {
        land = land.doubled(&uplift);
        land.erode();
        progress(0.7 * land.side() as f32 / wanted.min(FINEST_ERODED_SIDE).max(land.side()) as f32);
    }

    let (mut samples, mut reached) = (land.to_samples(), land.side());
    while reached < wanted {
        samples = subdivide(&samples, reached, seed);
        reached = 2 * reached - 1;
        progress(0.7 + 0.3 * (reached as f32 / wanted as f32).min(1.0));
    }
    let mut field = Heightfield::from_u16([reached as u32; 2], samples)?;
    if reached > wanted {
        let step = (reached - 1) as f64 / (wanted - 1) as f64;
        let samples = tabulate([wanted; 2], |x, z| {
            (field.height_on_grid(dvec2(x as f64, z as f64) * step) + 0.5) as u16
        });
        field = Heightfield::from_u16([side; 2], samples)?;
    }
    Ok(field.scaled(1.0 / f32::from(u16::MAX)))
}

/// Fails at once where an allocation would otherwise fail after all the work.
fn check_room(side: u32) -> Result<(), HeightfieldError> {
    // The finest grid is held beside the one before it, or beside the one that is taken from it.
    // Each sample is two bytes, and a third allows for the threads and the smaller grids.
    let finest = u64::from(side - 1).next_power_of_two() + 1;
    let beside = if finest == side.into() { finest / 2 + 1 } else { side.into() };
    let bytes = finest.saturating_pow(2).saturating_add(beside.pow(2)).saturating_mul(3);
    let mut trial = Vec::<u8>::new();
    let fits = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    std::hint::black_box(trial);
    fits.then_some(()).ok_or(HeightfieldError::OutOfMemory { side, megabytes: bytes / 1_000_000 })
}

/// A random height in 0..1 for each of `side` × `side` samples, with no regard to its neighbours.
pub fn spikes(side: u32, seed: u32) -> Result<Heightfield, HeightfieldError> {
    let heights = tabulate([side as usize; 2], |x, z| random(x as u32, z as u32, seed));
    Heightfield::from_f32([side; 2], heights)
}

/// A number in 0..1 that depends only on its arguments, so rows can be made in any order.
#[inline]
pub fn random(x: u32, z: u32, seed: u32) -> f32 {
    let mut bits =
        x.wrapping_mul(0x9E37_79B1) ^ z.wrapping_mul(0x85EB_CA77) ^ seed.wrapping_mul(0xC2B2_AE3D);
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7FEB_352D);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846C_A68B);
    (bits >> 8) as f32 / (1 << 24) as f32
}
