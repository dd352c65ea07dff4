//! Terrain-RGB and Terrarium tiles: pictures whose red, green and blue are the digits of a height.

use fogline_core::Samples;

use crate::limits::zeroed;
use crate::raster::Raster;
use crate::{Cause, Encoding, Hints};

/// Tiles use black for "no data". It would be 10 km or more below the sea.
const BLACK: [u8; 3] = [0; 3];

/// The heights in `bytes`, at `channels` a pixel with red first, or `None` for a plain picture.
pub(super) fn read(
    size: [u32; 2],
    bytes: &[u8],
    channels: usize,
    hints: &Hints,
) -> Result<Option<Raster>, Cause> {
    let (name, steps_per_metre, lowest) =
        match hints.encoding.unwrap_or_else(|| guess(bytes, channels)) {
            Encoding::Plain => return Ok(None),
            Encoding::TerrainRgb => ("Terrain-RGB", 10, -10_000),
            Encoding::Terrarium => ("Terrarium", 256, -32_768),
        };
    let mut samples = zeroed((bytes.len() / channels) as u64)?;
    for (sample, pixel) in samples.iter_mut().zip(bytes.chunks_exact(channels)) {
        let steps = i32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]);
        let metres = (steps + lowest * steps_per_metre) as f32 / steps_per_metre as f32;
        *sample = if pixel[..3] == BLACK { f32::NAN } else { metres };
    }
    let mut raster = Raster::of_metres(size, Samples::F32(samples));
    if hints.encoding.is_none() {
        raster.notes.push(format!(
            "The colours look like a {name} tile and were read as one; --encoding says otherwise."
        ));
    }
    Ok(Some(raster))
}

/// For a picture that cannot be a tile: fails if it was said to be one.
pub(super) fn refuse_hint(hints: &Hints) -> Result<(), Cause> {
    match hints.encoding {
        None | Some(Encoding::Plain) => Ok(()),
        Some(_) => Err(Cause::NeedsHint(
            "it is not an 8-bit colour picture, so it is no elevation tile; leave out --encoding"
                .to_owned(),
        )),
    }
}

/// In a tile, red is the slowest digit: it keeps to the few values that Earth's heights give
/// it, and hardly changes from pixel to pixel while green and blue spin.
fn guess(bytes: &[u8], channels: usize) -> Encoding {
    let count = bytes.len() / channels;
    let pixel = |index: usize| -> [u8; 3] { std::array::from_fn(|i| bytes[index * channels + i]) };
    // An odd stride does not keep to the same columns of a tile, whose width is even.
    let pairs = (1..count).step_by((count / 50_000) | 1).map(|i| (pixel(i - 1), pixel(i)));
    let (mut lowest_red, mut highest_red) = (u8::MAX, 0);
    let (mut red_change, mut other_change) = (0, 0);
    for (a, b) in pairs.filter(|&(a, b)| a != BLACK && b != BLACK) {
        (lowest_red, highest_red) = (lowest_red.min(a[0]), highest_red.max(a[0]));
        red_change += u64::from(a[0].abs_diff(b[0]));
        other_change += u64::from(a[1].abs_diff(b[1])) + u64::from(a[2].abs_diff(b[2]));
    }
    match (lowest_red, highest_red) {
        _ if other_change <= 20 * red_change => Encoding::Plain,
        (_, 1..=2) => Encoding::TerrainRgb,
        (85.., ..=162) => Encoding::Terrarium,
        _ => Encoding::Plain,
    }
}
