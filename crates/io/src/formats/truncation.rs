//! Tells whether a picture's file can hold what its header claims, without decoding it.

use std::io::{BufRead, Read, Seek};

use image::ImageFormat;

use crate::Cause;
use crate::limits::{BEST_DEFLATE_RATIO, check_holds, count_within};
use crate::source::Source;

/// Run-length coding, in BMP and TGA, cannot pack more pixels than this into a byte.
const BEST_RLE_RATIO: u64 = 128;

/// Fails if the picture is cut short, or claims more than `limit` pixels.
pub(super) fn check(source: &mut Source, format: ImageFormat, limit: u64) -> Result<(), Cause> {
    let pixels = |size| count_within(size, limit).map(|count| count as u64);
    let least_len = match format {
        ImageFormat::Png => png(source, pixels)?,
        ImageFormat::Jpeg => jpeg(source, pixels)?,
        ImageFormat::Bmp => bmp(source, pixels)?,
        ImageFormat::Tga => tga(source, pixels)?,
        ImageFormat::WebP => 8 + u64::from(u32::from_le_bytes(source.array_at(4)?)),
        _ => 0,
    };
    source.stream.rewind()?;
    check_holds(source.len, least_len)
}

/// Counts the pixels of a size, and fails if they are too many.
trait Count: Fn([u32; 2]) -> Result<u64, Cause> {}
impl<F: Fn([u32; 2]) -> Result<u64, Cause>> Count for F {}

fn png(source: &mut Source, pixels: impl Count) -> Result<u64, Cause> {
    let size = [source.array_at(16)?, source.array_at(20)?].map(u32::from_be_bytes);
    let [bit_depth] = source.array_at(24)?;
    let least_len = pixels(size)? * u64::from(bit_depth) / 8 / BEST_DEFLATE_RATIO;
    if &source.array_at(source.len - 8)? != b"IEND" {
        // Either the end is missing, or something follows it. Walk the chunks to see which.
        source.stream.seek_relative(8)?;
        while let (len, kind) = (next(source)?, next(source)?)
            && &kind != b"IEND"
        {
            source.stream.seek_relative(i64::from(u32::from_be_bytes(len)) + 4)?;
        }
    }
    Ok(least_len)
}

fn jpeg(source: &mut Source, pixels: impl Count) -> Result<u64, Cause> {
    const END_OF_IMAGE: u8 = 0xD9;
    let mut least_len = 0;
    loop {
        // Within the compressed data, 0xFF is always followed by zero or a restart marker.
        source.stream.skip_until(0xFF)?;
        let marker = match next(source)? {
            [END_OF_IMAGE] => return Ok(least_len),
            [0x00 | 0x01 | 0xD0..=0xD8] => continue,
            [0xFF] => {
                source.stream.seek_relative(-1)?;
                continue;
            }
            [marker] => marker,
        };
        // Segments are stepped over, since one may hold a thumbnail with an end of its own.
        let mut left = i64::from(u16::from_be_bytes(next(source)?)) - 2;
        if matches!(marker, 0xC0..=0xC2) {
            let [_, h0, h1, w0, w1] = next(source)?;
            let size = [[w0, w1], [h0, h1]].map(|side| u16::from_be_bytes(side).into());
            // Each block of 8 × 8 takes at least one bit.
            least_len = pixels(size)? / 64 / 8;
            left -= 5;
        }
        source.stream.seek_relative(left.max(0))?;
    }
}

fn bmp(source: &mut Source, pixels: impl Count) -> Result<u64, Cause> {
    let [data_start, header_len] =
        [source.array_at(10)?, source.array_at(14)?].map(u32::from_le_bytes);
    let (size, bits, compression) = if header_len == 12 {
        let size = [source.array_at(18)?, source.array_at(20)?];
        (size.map(|side| u16::from_le_bytes(side).into()), source.array_at(24)?, [0])
    } else {
        let size = [source.array_at(18)?, source.array_at(22)?];
        let size = size.map(|side| i32::from_le_bytes(side).unsigned_abs());
        (size, source.array_at(28)?, source.array_at(30)?)
    };
    let data_len = match compression {
        [1 | 2] => pixels(size)? / BEST_RLE_RATIO,
        _ => pixels(size)? * u64::from(u16::from_le_bytes(bits).max(1)) / 8,
    };
    Ok(u64::from(data_start) + data_len)
}

fn tga(source: &mut Source, pixels: impl Count) -> Result<u64, Cause> {
    let [_, has_palette, kind, .., w0, w1, h0, h1, bits, _]: [u8; 18] = source.array_at(0)?;
    let size = [[w0, w1], [h0, h1]].map(|side| u16::from_le_bytes(side).into());
    match (has_palette, kind) {
        (0 | 1, 1..=3) => Ok(pixels(size)? * u64::from(bits) / 8),
        (0 | 1, 9..=11) => Ok(pixels(size)? / BEST_RLE_RATIO),
        _ => Err(Cause::damaged("it does not start as a TGA does")),
    }
}

fn next<const N: usize>(source: &mut Source) -> Result<[u8; N], Cause> {
    let mut bytes = [0; N];
    source.stream.read_exact(&mut bytes)?;
    Ok(bytes)
}
