//! The checks that come between a header's claims and an allocation.

use bytemuck::Zeroable;
use fogline_core::HeightfieldError;

use crate::Cause;

/// The most samples a heightmap may have, memory allowing: a square of 46,340 a side.
pub const MAX_SAMPLES: u64 = (1 << 31) - 1;

/// The most pixels a texture may have: a square of 16,384 a side, the most that GPUs take.
pub const MAX_TEXTURE_PIXELS: u64 = 1 << 28;

/// Deflate cannot pack more bytes than this into one.
pub(crate) const BEST_DEFLATE_RATIO: u64 = 1032;

/// The number of samples in `size`, if it is within `limit`.
pub(crate) fn count_within(size: [u32; 2], limit: u64) -> Result<usize, Cause> {
    match u64::from(size[0]) * u64::from(size[1]) {
        0 => Err(Cause::damaged(format!("its size is {} × {}", size[0], size[1]))),
        count if count > limit => Err(Cause::TooLarge { size, limit }),
        count => Ok(count as usize),
    }
}

/// The number of samples in `size`, if a heightmap can be that size.
pub(crate) fn sample_count(size: [u32; 2]) -> Result<usize, Cause> {
    if size[0] < 2 || size[1] < 2 {
        return Err(HeightfieldError::TooSmall(size[0], size[1]).into());
    }
    count_within(size, MAX_SAMPLES)
}

/// Fails if a file that is `len` bytes long cannot hold `needed`.
pub(crate) fn check_holds(len: u64, needed: u64) -> Result<(), Cause> {
    if len < needed { Err(Cause::Truncated) } else { Ok(()) }
}

/// `len` zeros, or an error where `vec!` would end the process.
pub(crate) fn zeroed<T: Zeroable>(len: u64) -> Result<Vec<T>, Cause> {
    let values = usize::try_from(len).ok().and_then(|len| bytemuck::try_zeroed_vec(len).ok());
    values.ok_or(Cause::OutOfMemory(len.saturating_mul(size_of::<T>() as u64)))
}
