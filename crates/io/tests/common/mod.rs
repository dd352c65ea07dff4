//! Fixtures, which the tests write for themselves, and ways to read them back.

#![allow(dead_code, reason = "each test file uses its own part of this")]

pub mod tiff;

use std::io::{Cursor, Write};

use fastrand::Rng;
use fogline_io::{Error, Heightmap, Hints, decode_heightmap};
use image::{DynamicImage, ImageFormat};

pub fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    (0..count).map(Rng::with_seed)
}

/// Rolling ground in 0..1, with no symmetry, row by row.
pub fn hills([columns, rows]: [u32; 2], rng: &mut Rng) -> Vec<f32> {
    let (a, b) = (6.0 * rng.f32(), 6.0 * rng.f32());
    let height = |x: f32, z: f32| {
        0.5 + 0.3 * (x / 11.0 + z / 29.0 + a).sin() + 0.19 * (z / 7.0 - x / 23.0 + b).cos()
    };
    (0..columns * rows).map(|i| height((i % columns) as f32, (i / columns) as f32)).collect()
}

pub fn decode_with(name: &str, bytes: &[u8], hints: &Hints) -> Result<Heightmap, Error> {
    decode_heightmap(name.as_ref(), bytes, hints)
}

pub fn decode(name: &str, bytes: &[u8]) -> Heightmap {
    decode_with(name, bytes, &Hints::default()).unwrap_or_else(|error| panic!("{error}"))
}

/// The message for a file that must not open. It must be one line that starts with the name.
pub fn refusal(name: &str, bytes: &[u8]) -> String {
    let Err(error) = decode_with(name, bytes, &Hints::default()) else {
        panic!("{name} opened at {} bytes", bytes.len());
    };
    let message = error.to_string();
    assert!(message.starts_with(name) && !message.contains('\n'), "{message}");
    message
}

/// Row by row, with `None` for a missing sample.
pub fn heights(map: &Heightmap) -> Vec<Option<f32>> {
    let (field, [columns, rows]) = (&map.values, map.values.size());
    let height = |x, z| (!field.is_missing(x, z)).then(|| field.height(x, z));
    (0..columns * rows).map(|i| height(i % columns, i / columns)).collect()
}

#[track_caller]
pub fn assert_heights(map: &Heightmap, expected: impl IntoIterator<Item = f32>, tolerance: f32) {
    let (found, expected) = (heights(map), Vec::from_iter(expected));
    assert_eq!(found.len(), expected.len());
    for (index, (found, expected)) in found.into_iter().zip(expected).enumerate() {
        let agrees = found.map_or(expected.is_nan(), |found| (found - expected).abs() <= tolerance);
        assert!(agrees, "sample {index} is {found:?}, not {expected}");
    }
}

#[track_caller]
pub fn assert_cell(map: &Heightmap, expected: [f32; 2]) {
    let cell = map.cell_size_m.unwrap();
    let is_near = |axis: usize| (cell[axis] / expected[axis] - 1.0).abs() < 1e-3;
    assert!(is_near(0) && is_near(1), "{cell}, not {expected:?}");
}

pub fn has_note(map: &Heightmap, words: &str) -> bool {
    map.notes.iter().any(|note| note.contains(words))
}

pub fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

/// An EXR with each of `channels`, which are names and samples.
pub fn exr(size: [u32; 2], channels: &[(&str, exr::prelude::FlatSamples)]) -> Vec<u8> {
    use exr::prelude::*;
    let channels = channels.iter().map(|(name, samples)| AnyChannel::new(*name, samples.clone()));
    let size = (size[0] as usize, size[1] as usize);
    let mut file = Cursor::new(Vec::new());
    let image = Image::from_channels(size, AnyChannels::sort(channels.collect()));
    image.write().to_buffered(&mut file).unwrap();
    file.into_inner()
}

/// A DDS whose pixel format is `format`: flags, four-character code, bit count and four masks.
pub fn dds(size: [u32; 2], levels: u32, format: [u32; 7], data: &[u8]) -> Vec<u8> {
    let mut header = [0; 32];
    header[..8].copy_from_slice(&[0x2053_4444, 124, 0x2_1007, size[1], size[0], 0, 0, levels]);
    header[19] = 32;
    header[20..27].copy_from_slice(&format);
    [header.map(u32::to_le_bytes).as_flattened(), data].concat()
}
