//! Empty, foreign, truncated, damaged and boastful files.

mod common;

use common::tiff::{Tiff, Value};
use common::*;
use exr::prelude::FlatSamples;
use fastrand::Rng;
use fogline_io::{HEIGHTMAP_EXTENSIONS, Hints, decode_texture};
use image::{GrayImage, ImageFormat};

/// A sound file of each format.
fn files() -> Vec<(&'static str, Vec<u8>)> {
    let ground = hills([21, 21], &mut Rng::with_seed(1));
    let bytes: Vec<u8> = ground.iter().map(|height| (height * 255.0) as u8).collect();
    let picture = |format| encoded(GrayImage::from_raw(21, 21, bytes.clone()).unwrap(), format);
    let tiff = Tiff::new([21, 21], 2, 16, bytes.iter().map(|&byte| byte.into()).collect()).placed(
        [9.0, 60.0],
        [0.01; 2],
        &[(1024, 2)],
    );
    let bands = vec![tiff.bands[0].clone(); 2];
    let hgt: Vec<u8> = bytes.iter().flat_map(|&byte| [1, byte]).collect();
    vec![
        ("a.png", picture(ImageFormat::Png)),
        ("a.jpg", picture(ImageFormat::Jpeg)),
        ("a.bmp", picture(ImageFormat::Bmp)),
        ("a.tga", picture(ImageFormat::Tga)),
        ("a.webp", picture(ImageFormat::WebP)),
        ("a.pgm", [b"P5 21 21 255\n", &bytes[..]].concat()),
        ("text.pgm", b"P2 2 2 9 1 2 3 4".to_vec()),
        ("a.tif", tiff.bytes()),
        (
            "lzw.tif",
            Tiff { compression: 5, tile: Some([16, 16]), predictor: 2, ..tiff.clone() }.bytes(),
        ),
        (
            "runs.tif",
            Tiff { compression: 32773, bands, format: 1, bits: 12, ..tiff.clone() }.bytes(),
        ),
        ("zstd.tif", Tiff { compression: 50000, ..tiff }.bytes()),
        ("a.exr", exr([21, 21], &[("Y", FlatSamples::F32(ground))])),
        ("a.asc", b"ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n3 4".to_vec()),
        ("a.zip", zipped(&[("N00E000.hgt", &hgt)])),
        ("N00E000.hgt.gz", gzipped(&hgt)),
    ]
}

#[test]
fn empty_and_foreign_files_are_refused_under_any_name() {
    for extension in HEIGHTMAP_EXTENSIONS {
        let name = format!("map.{extension}");
        assert!(refusal(&name, b"").contains("empty"));
        refusal(&name, b"<!DOCTYPE html><title>404 Not Found</title>");
    }
    assert!(refusal("a.zip", &zipped(&[("notes.txt", b"hello")])).contains("no heightmap"));
    assert!(refusal("a.pgm", b"P2 1 3 9 1 2 3").contains("at least 2 × 2"));
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for (name, file) in files() {
        decode(name, &file);
        // The last four bytes of a PNG are the checksum of an empty chunk.
        let needed = file.len() - if name == "a.png" { 4 } else { 0 };
        (1..needed).for_each(|len| drop(refusal(name, &file[..len])));
        let message = refusal(name, &file[..file.len() * 9 / 10]);
        assert!(message.contains("truncated"), "{message}");
    }
}

#[test]
fn damage_gives_a_message_or_a_usable_map_and_never_a_panic() {
    for (name, sound) in files() {
        for mut rng in seeds(400) {
            let mut file = sound.clone();
            for _ in 0..rng.u8(1..4) {
                // Headers are at the start, and a TIFF's is at the end.
                let depth = rng.usize(..file.len().min(400));
                let at = if rng.bool() { depth } else { file.len() - 1 - depth };
                file[at] = if rng.bool() { rng.u8(..) } else { rng.choice([0, 1, 0xFF]).unwrap() };
            }
            if let Ok(map) = decode_with(name, &file, &Hints::default()) {
                assert!(map.terrain(map.default_scale()).bounds().size().is_finite());
            }
            let _ = decode_texture(name.as_ref(), &file);
        }
    }
}

/// A small file of each format whose header says that it is `side` samples square.
fn boasts(side: u16) -> Vec<(&'static str, Vec<u8>)> {
    let files = files();
    let patched = |name: &'static str, at: &dyn Fn(&[u8]) -> usize, bytes: &[u8]| {
        let mut file = files.iter().find(|file| file.0 == name).unwrap().1.clone();
        let at = at(&file);
        file[at..][..bytes.len()].copy_from_slice(bytes);
        (name, file)
    };
    let after = |key: &'static [u8], gap: usize| {
        move |file: &[u8]| file.windows(key.len()).position(|w| w == key).unwrap() + key.len() + gap
    };
    let (wide, long) = (u32::from(side), Value::Longs(vec![side.into()]));
    let tiff = Tiff { compression: 8, ..Tiff::new([2, 2], 1, 16, vec![0; 4]) };
    vec![
        patched("a.png", &|_| 16, &wide.to_be_bytes().repeat(2)),
        patched("a.jpg", &after(b"\xFF\xC0", 3), &side.to_be_bytes().repeat(2)),
        patched("a.bmp", &|_| 18, &wide.to_le_bytes().repeat(2)),
        patched("a.tga", &|_| 12, &side.to_le_bytes().repeat(2)),
        patched("a.exr", &after(b"dataWindow\0box2i\0", 12), &(wide - 1).to_le_bytes().repeat(2)),
        ("a.tif", tiff.with(256, long.clone()).with(257, long.clone()).with(278, long).bytes()),
        ("a.pgm", format!("P5 {side} {side} 255 ....").into_bytes()),
        ("a.asc", format!("ncols {side} nrows {side} cellsize 1 1 2 3").into_bytes()),
    ]
}

#[test]
fn a_boastful_header_is_refused_before_any_large_allocation() {
    for (side, cause) in [(60_000, "too large"), (32_769, "truncated")] {
        for (name, file) in boasts(side) {
            let mut message = String::new();
            let allocated = allocation_counter::measure(|| message = refusal(name, &file));
            assert!(message.contains(cause), "{message}");
            assert!(allocated.bytes_max < 1 << 20, "{name}: {}", allocated.bytes_max);
        }
    }
}
