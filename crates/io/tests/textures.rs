//! Textures: pictures and DDS.

mod common;

use std::path::Path;

use common::*;
use fogline_core::Picture;
use fogline_io::{decode_texture, read_texture};
use image::{ImageFormat, Rgba, RgbaImage};

fn texture(name: &str, bytes: &[u8]) -> Picture {
    decode_texture(name.as_ref(), bytes).unwrap()
}

#[test]
fn pictures_keep_their_colours_and_alpha() {
    let image =
        RgbaImage::from_fn(5, 3, |x, y| Rgba([50 * x as u8, 99 * y as u8, 7, 255 - x as u8]));
    for format in
        [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Tga, ImageFormat::WebP, ImageFormat::Tiff]
    {
        let picture = texture("a.tga", &encoded(image.clone(), format));
        assert_eq!(
            (picture.size(), picture.pixels().as_flattened()),
            ([5, 3], &image.as_raw()[..])
        );
    }
    assert_eq!(texture("a.pgm", b"P2 1 1 1000 200").pixels(), [[51, 51, 51, 255]]);
}

#[test]
fn uncompressed_dds_follows_its_masks() {
    let pixel = |format, data: &[u8]| texture("a.dds", &dds([1, 1], 1, format, data)).pixel(0, 0);
    let argb = |flags, bits| [flags, 0, bits, 0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000];
    assert_eq!(pixel(argb(0x41, 32), &[1, 2, 3, 4]), [3, 2, 1, 4]);
    assert_eq!(pixel(argb(0x40, 32), &[1, 2, 3, 4]), [3, 2, 1, 255]);
    assert_eq!(pixel(argb(0x40, 24), &[1, 2, 3]), [3, 2, 1, 255]);
    assert_eq!(pixel([0x40, 0, 16, 0xF800, 0x7E0, 0x1F, 0], &[0x10, 0xF8]), [255, 0, 132, 255]);
    assert_eq!(pixel([0x2_0001, 0, 16, 0xFF, 0, 0, 0xFF00], &[9, 7]), [9, 9, 9, 7]);
}

#[test]
fn compressed_dds_gives_its_largest_level() {
    // Red and blue, of which the first pixel takes the second and the others the first.
    let colours = [0x00, 0xF8, 0x1F, 0x00, 1, 0, 0, 0];
    for (code, alpha_block, alpha) in [
        (b"DXT1", &[][..], 255),
        (b"DXT3", &[0x33; 8], 0x33),
        (b"DXT5", &[90, 0, 0, 0, 0, 0, 0, 0], 90),
    ] {
        let format = [4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0];
        let file = dds([6, 3], 3, format, &[alpha_block, &colours].concat().repeat(4));
        let picture = texture("a.png", &file);
        assert_eq!(picture.size(), [6, 3]);
        assert_eq!(
            [picture.pixel(4, 0), picture.pixel(5, 2)],
            [[0, 0, 255, alpha], [255, 0, 0, alpha]]
        );
        for len in 0..file.len() {
            assert!(decode_texture("a.dds".as_ref(), &file[..len]).is_err());
        }
    }
}

#[test]
fn a_damaged_or_vast_dds_is_no_panic() {
    let format = [4, u32::from_le_bytes(*b"DXT1"), 32, 0xFF, 0xFF00, 0, 0];
    let vast = decode_texture("a.dds".as_ref(), &dds([60_000; 2], 1, format, &[0; 8]));
    assert!(vast.unwrap_err().to_string().contains("too large"));
    for mut rng in seeds(3000) {
        let mut file = dds([8, 8], 2, format, &[7; 400]);
        (0..4).for_each(|_| file[rng.usize(4..128)] = rng.choice([0, 1, 0x40, 0xFF]).unwrap());
        let _ = decode_texture("a.dds".as_ref(), &file);
    }
}

#[test]
#[ignore = "needs ../shared/textures"]
fn the_reference_dds_files_match_their_pictures() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/textures");
    let expected = std::fs::read(folder.join("expected.json")).unwrap();
    let expected: serde_json::Value = serde_json::from_slice(&expected).unwrap();
    for entry in expected["files"].as_array().unwrap() {
        let path = |key: &str| folder.join(entry[key].as_str().unwrap());
        let picture = read_texture(&path("file")).unwrap();
        let answer = image::open(path("expected_png")).unwrap().into_rgba8();
        assert_eq!(picture.size(), [answer.width(), answer.height()]);
        let pairs = picture.pixels().as_flattened().iter().zip(answer.as_raw());
        let worst = pairs.map(|(a, b)| u64::from(a.abs_diff(*b))).max();
        assert!(worst <= entry["tolerance"].as_u64(), "{entry}: off by {worst:?}");
    }
}
