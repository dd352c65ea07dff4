//! A decoded picture, on its way to being heights or a texture.

use std::thread;

use bytemuck::Pod;
use fogline_core::Picture;
use rayon::prelude::*;

use super::rgb_tile;
use crate::limits::zeroed;
use crate::orientation::Orientation;
use crate::raster::Raster;
use crate::{Cause, Hints};

const ONLY_RED: &str = "Only red counts in a colour picture. If this is an elevation tile, give \
    --encoding, or find a lossless copy: JPEG and lossy WebP scramble a tile's heights.";

/// Grey, grey and alpha, RGB or RGBA, at one byte a value or two.
pub(crate) struct Pixels {
    size: [u32; 2],
    channels: usize,
    full_scale: u16,
    /// Whether a value takes two bytes.
    is_wide: bool,
    /// The pixels are at the end. There is room for a height each, so that they can become
    /// heights where they are, and a large map is never in memory twice.
    words: Vec<u16>,
    pub(super) orientation: Orientation,
}

impl Pixels {
    pub(super) fn blank(size: [u32; 2], channels: usize, full_scale: u16) -> Result<Self, Cause> {
        let (words, orientation) = (Vec::new(), Orientation::default());
        let blank =
            Self { size, channels, full_scale, is_wide: full_scale > 255, words, orientation };
        let words = zeroed((blank.count() as u64 * blank.pixel_len().max(2) as u64).div_ceil(2))?;
        Ok(Self { words, ..blank })
    }

    /// Weaves together the values that `plane` gives for each channel.
    pub(super) fn from_planes(
        size: [u32; 2],
        channels: usize,
        full_scale: u16,
        mut plane: impl FnMut(usize) -> Result<Vec<u16>, Cause>,
    ) -> Result<Self, Cause> {
        if channels == 1 {
            let (words, orientation) = (plane(0)?, Orientation::default());
            return Ok(Self { size, channels, full_scale, is_wide: true, words, orientation });
        }
        let mut pixels = Self::blank(size, channels, full_scale)?;
        for channel in 0..channels {
            for (pixel, value) in plane(channel)?.into_iter().enumerate() {
                pixels.set(pixel * channels + channel, value);
            }
        }
        Ok(pixels)
    }

    /// Has `decode` write the pixels, in this machine's byte order.
    pub(super) fn fill<T>(&mut self, decode: impl FnOnce(&mut [u8]) -> T) -> T {
        let start = self.first_byte();
        let (spare, pixels) = bytemuck::cast_slice_mut(&mut self.words).split_at_mut(start);
        if spare.len() < 1 << 20 || cfg!(target_family = "wasm") {
            return decode(pixels);
        }
        // Fresh memory is slow to write the first time, and another core can get that over with.
        thread::scope(|scope| {
            let touch = || spare.iter_mut().step_by(4096).for_each(|byte| *byte = 1);
            let _optional = thread::Builder::new().spawn_scoped(scope, touch);
            decode(pixels)
        })
    }

    /// Sets one value, counting through the channels of each pixel in turn.
    pub(super) fn set(&mut self, index: usize, value: u16) {
        if self.is_wide {
            self.words[index] = value;
        } else {
            let start = self.first_byte();
            bytemuck::cast_slice_mut(&mut self.words)[start + index] = value as u8;
        }
    }

    /// Heights from the red values or, for an elevation tile, from all three.
    pub(super) fn into_raster(self, hints: &Hints) -> Result<Raster, Cause> {
        let (size, full_scale, orientation) = (self.size, self.full_scale, self.orientation);
        let tile = if self.channels >= 3 && full_scale == 255 {
            let bytes = &bytemuck::cast_slice(&self.words)[self.first_byte()..];
            rgb_tile::read(size, bytes, self.channels, hints)?
        } else {
            rgb_tile::refuse_hint(hints)?;
            None
        };
        let mut raster = tile.unwrap_or_else(|| {
            let is_doubtful = hints.encoding.is_none() && self.is_colourful();
            let mut raster = Raster::of_fractions(size, self.into_reds(), full_scale);
            raster.notes.extend(is_doubtful.then(|| ONLY_RED.to_owned()));
            raster
        });
        raster.turn_as_tagged(orientation);
        Ok(raster)
    }

    pub fn into_picture(self) -> Picture {
        let full_scale = u32::from(self.full_scale);
        let byte = |value: u32| ((255 * value + full_scale / 2) / full_scale).min(255) as u8;
        let to_byte: Vec<u8> = (0..=if self.is_wide { 65535 } else { 255 }).map(byte).collect();
        let rgba = |pixel: usize| {
            let value = |channel| to_byte[usize::from(self.get(pixel, channel))];
            match self.channels {
                1 => [value(0), value(0), value(0), 255],
                2 => [value(0), value(0), value(0), value(1)],
                3 => [value(0), value(1), value(2), 255],
                _ => [value(0), value(1), value(2), value(3)],
            }
        };
        let mut pixels = (0..self.count()).map(rgba).collect();
        let size = self.orientation.apply(&mut pixels, self.size);
        Picture::new(size, pixels)
    }

    fn into_reds(mut self) -> Vec<u16> {
        /// Pixels are copied aside this many at a time, before heights overwrite them.
        const BATCH: usize = 4096;
        let (count, pixel_len, first_byte) = (self.count(), self.pixel_len(), self.first_byte());
        let reds = match (self.is_wide, self.channels) {
            (false, 1) => return widened(self.words),
            (false, 2) => first_of_each::<u8, 2>,
            (false, 3) => first_of_each::<u8, 3>,
            (false, _) => first_of_each::<u8, 4>,
            (true, 1) => return self.words,
            (true, 2) => first_of_each::<u16, 2>,
            (true, 3) => first_of_each::<u16, 3>,
            (true, _) => first_of_each::<u16, 4>,
        };
        let mut aside = Vec::<u8>::new();
        for start in (0..count).step_by(BATCH) {
            let end = (start + BATCH).min(count);
            let bytes = &bytemuck::cast_slice(&self.words)[first_byte..];
            bytes[start * pixel_len..end * pixel_len].clone_into(&mut aside);
            reds(&aside, &mut self.words[start..end]);
        }
        self.words.truncate(count);
        self.words.shrink_to_fit();
        self.words
    }

    /// Whether it is further from grey than compression would leave it, by a spread of pixels.
    fn is_colourful(&self) -> bool {
        let is_grey = |pixel| {
            let off_red = |channel| self.get(pixel, channel).abs_diff(self.get(pixel, 0));
            off_red(1).max(off_red(2)) <= self.full_scale / 16
        };
        self.channels >= 3 && !(0..self.count()).step_by((self.count() / 5000) | 1).all(is_grey)
    }

    fn get(&self, pixel: usize, channel: usize) -> u16 {
        let index = pixel * self.channels + channel;
        if self.is_wide {
            self.words[index]
        } else {
            bytemuck::cast_slice::<u16, u8>(&self.words)[self.first_byte() + index].into()
        }
    }

    fn count(&self) -> usize {
        self.size[0] as usize * self.size[1] as usize
    }

    fn pixel_len(&self) -> usize {
        self.channels * if self.is_wide { 2 } else { 1 }
    }

    fn first_byte(&self) -> usize {
        2 * self.words.len() - self.count() * self.pixel_len()
    }
}

/// Gives each byte in the second half of `words` a word of its own.
fn widened(mut words: Vec<u16>) -> Vec<u16> {
    const CHUNK: usize = 1 << 18;
    // The first half is free to write. What is left is then the same problem at half the size.
    let mut rest = words.as_mut_slice();
    while rest.len() > 1 {
        let is_odd = rest.len() % 2;
        let (free, later) = rest.split_at_mut(rest.len() / 2);
        let bytes = &bytemuck::cast_slice(later)[is_odd..];
        let chunks = free.par_chunks_mut(CHUNK).zip(bytes.par_chunks(CHUNK));
        chunks.for_each(|(out, bytes)| first_of_each::<u8, 1>(bytes, out));
        rest = later;
    }
    rest[0] = rest[0].to_ne_bytes()[1].into();
    words
}

/// Compiled for each kind of pixel, so that the loop can be unrolled or vectorised.
fn first_of_each<T: Pod + Into<u16>, const CHANNELS: usize>(bytes: &[u8], out: &mut [u16]) {
    for (out, pixel) in out.iter_mut().zip(bytes.chunks_exact(CHANNELS * size_of::<T>())) {
        *out = bytemuck::pod_read_unaligned::<T>(&pixel[..size_of::<T>()]).into();
    }
}
