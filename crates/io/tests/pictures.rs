//! Heights from pictures, elevation tiles and EXR.

mod common;

use common::*;
use exr::prelude::{FlatSamples, f16};
use fastrand::Rng;
use fogline_io::{Encoding, Hints, Unit};
use image::{ImageBuffer, ImageEncoder, ImageFormat, Luma, LumaA, Rgb, RgbImage, Rgba};

/// Odd, and more pixels than are converted at a time.
const SIZE: [u32; 2] = [91, 67];

fn picture<P: image::Pixel>(
    heights: &[f32],
    pixel: impl Fn(f32) -> P,
) -> ImageBuffer<P, Vec<P::Subpixel>> {
    ImageBuffer::from_fn(SIZE[0], SIZE[1], |x, y| pixel(heights[(y * SIZE[0] + x) as usize]))
}

#[test]
fn red_is_the_height_in_every_format_whatever_the_name() {
    use ImageFormat::*;
    let ground = hills(SIZE, &mut Rng::with_seed(1));
    let (byte, word) = (|h: f32| (h * 255.0).round() as u8, |h: f32| (h * 65535.0).round() as u16);
    for format in [Png, Bmp, Tga, WebP, Tiff, Pnm] {
        let name = if format == Tga { "MAP.TGA" } else { "misnamed.jpg" };
        for file in [
            encoded(picture(&ground, |h| Luma([byte(h)])), format),
            encoded(picture(&ground, |h| Rgb([byte(h), byte(1.0 - h), 9])), format),
            encoded(picture(&ground, |h| Rgba([byte(h), 200, 9, byte(1.0 - h)])), format),
        ] {
            let map = decode(name, &file);
            assert_eq!(
                (map.unit, map.values.size(), map.cell_size_m),
                (Unit::Fraction, SIZE, None)
            );
            assert_heights(&map, ground.clone(), 0.51 / 255.0);
        }
    }
    for file in [
        encoded(picture(&ground, |h| Luma([word(h)])), Png),
        encoded(picture(&ground, |h| LumaA([word(h), 0])), Png),
        encoded(picture(&ground, |h| Rgba([word(h), 1, 2, 3])), Png),
        encoded(picture(&ground, |h| Rgb([word(h), 1, 2])), Tiff),
    ] {
        assert_heights(&decode("map", &file), ground.clone(), 0.51 / 65535.0);
    }
    let jpeg = encoded(picture(&ground, |h| Luma([byte(h)])), Jpeg);
    assert_heights(&decode("map.png", &[&jpeg[..], b"trailing"].concat()), ground, 0.03);
}

#[test]
fn a_pgm_is_exact_at_any_maxval_and_with_any_line_ends() {
    for mut rng in seeds(200) {
        let maxval = if rng.bool() { rng.u16(1..256) } else { rng.u16(256..) };
        let [columns, rows] = [rng.u32(2..9), rng.u32(2..9)];
        let values: Vec<u16> = (0..columns * rows).map(|_| rng.u16(..=maxval)).collect();
        let end = rng.choice(["\n", "\r\n"]).unwrap();
        let header = |magic| format!("{magic}{end}# note{end}{columns} {rows}{end}{maxval}{end}");
        let bytes =
            values.iter().flat_map(|v| v.to_be_bytes()[usize::from(maxval < 256)..].to_vec());
        let text = values.iter().flat_map(|value| format!("{value}{end}").into_bytes());
        for file in [
            Vec::from_iter(header("P5").bytes().chain(bytes)),
            Vec::from_iter(header("P2").bytes().chain(text)),
        ] {
            let expected = values.iter().map(|&value| f32::from(value) / f32::from(maxval));
            assert_heights(&decode("map.pgm", &file), expected, 2e-7);
        }
    }
}

#[test]
fn each_exif_orientation_turns_the_map_as_a_viewer_would() {
    let image = ImageBuffer::from_fn(3, 2, |x, y| Luma([(10 * x + 100 * y) as u8]));
    for tag in 1..=8 {
        let exif =
            [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[tag, 0, 0, 0, 0, 0, 0, 0][..]];
        let mut file = Vec::new();
        let mut encoder = image::codecs::png::PngEncoder::new(&mut file);
        encoder.set_exif_metadata(exif.concat()).unwrap();
        encoder.write_image(&image, 3, 2, image::ExtendedColorType::L8).unwrap();

        let mut shown = image::DynamicImage::from(image.clone());
        shown.apply_orientation(image::metadata::Orientation::from_exif(tag).unwrap());
        let map = decode("photo.png", &file);
        assert_eq!(map.values.size(), [shown.width(), shown.height()]);
        assert_heights(&map, shown.as_bytes().iter().map(|&grey| f32::from(grey) / 255.0), 1e-6);
    }
}

#[test]
fn rows_can_be_flipped() {
    let hints = Hints { flip_rows: true, ..Hints::default() };
    let map = decode_with("map.pgm", b"P2 2 2 4 1 2 3 4", &hints).unwrap();
    assert_heights(&map, [0.75, 1.0, 0.25, 0.5], 0.0);
}

fn tile(metres: &[f32], encoding: Encoding) -> RgbImage {
    picture(metres, |height| {
        let steps = match encoding {
            Encoding::TerrainRgb => (f64::from(height) + 10_000.0) * 10.0,
            _ => (f64::from(height) + 32_768.0) * 256.0,
        };
        let [_, red, green, blue] = (steps.round() as u32).to_be_bytes();
        Rgb([red, green, blue])
    })
}

#[test]
fn elevation_tiles_are_recognised_and_black_is_missing() {
    for (mut rng, encoding) in seeds(30).zip([Encoding::TerrainRgb, Encoding::Terrarium].repeat(15))
    {
        let (lowest, relief) = (rng.f32() * 7000.0 - 3000.0, 5.0 + rng.f32().powi(3) * 3000.0);
        let mut metres: Vec<f32> =
            hills(SIZE, &mut rng).iter().map(|h| lowest + relief * h).collect();
        metres[100] = f32::NAN;
        let file = encoded(tile(&metres, encoding), ImageFormat::Png);
        let map = decode("tile.png", &file);
        assert!(map.unit == Unit::Metres && has_note(&map, "--encoding"));
        assert_heights(&map, metres, 0.051);

        let plain = Hints { encoding: Some(Encoding::Plain), ..Hints::default() };
        assert_eq!(decode_with("tile.png", &file, &plain).unwrap().unit, Unit::Fraction);
    }
}

#[test]
fn a_tinted_picture_is_no_tile_and_a_grey_one_cannot_be() {
    let ground = hills(SIZE, &mut Rng::with_seed(2));
    let tinted = picture(&ground, |h| Rgb([100 + (50.0 * h) as u8, (255.0 * h) as u8, 0]));
    assert_eq!(decode("map.png", &encoded(tinted, ImageFormat::Png)).unit, Unit::Fraction);
    let green = picture(&ground, |h| Rgb([0, (255.0 * h) as u8, 0]));
    assert!(has_note(&decode("map.png", &encoded(green, ImageFormat::Png)), "Only red"));

    let hints = Hints { encoding: Some(Encoding::Terrarium), ..Hints::default() };
    let error = decode_with("map.pgm", b"P2 2 2 4 1 2 3 4", &hints).unwrap_err();
    assert!(error.to_string().contains("--encoding"));
}

#[test]
fn a_tile_that_was_saved_lossily_is_warned_of_and_a_grey_jpeg_is_not() {
    let ground = hills(SIZE, &mut Rng::with_seed(4));
    let metres: Vec<f32> = ground.iter().map(|h| 200.0 + 900.0 * h).collect();
    for encoding in [Encoding::TerrainRgb, Encoding::Terrarium] {
        let map = decode("tile.jpg", &encoded(tile(&metres, encoding), ImageFormat::Jpeg));
        assert!(has_note(&map, "lossless"), "{:?}", map.notes);
    }
    let grey = picture(&ground, |h| Rgb([(255.0 * h) as u8; 3]));
    assert_eq!(decode("map.jpg", &encoded(grey, ImageFormat::Jpeg)).notes, [""; 0]);
}

#[test]
fn a_bmp_is_read_through_its_palette() {
    let indices = [0, 1, 2, 2, 1, 0];
    for palette in [[[204; 3], [0; 3], [51; 3]], [[204, 1, 2], [0, 9, 9], [51, 0, 7]]] {
        let mut file = Vec::new();
        image::codecs::bmp::BmpEncoder::new(&mut file)
            .encode_with_palette(&indices, 3, 2, image::ExtendedColorType::L8, Some(&palette))
            .unwrap();
        assert_heights(&decode("map.bmp", &file), [0.8, 0.0, 0.2, 0.2, 0.0, 0.8], 1e-6);
        let texture = fogline_io::decode_texture("map.bmp".as_ref(), &file).unwrap();
        assert_eq!(texture.pixel(2, 0)[..3], palette[2]);
    }
}

#[test]
fn an_exr_gives_r_else_y_and_a_scale_that_looks_like_hills() {
    let ground = hills(SIZE, &mut Rng::with_seed(3));
    let floats = |factor: f32| FlatSamples::F32(ground.iter().map(|h| factor * h).collect());
    let halves = FlatSamples::F16(ground.iter().copied().map(f16::from_f32).collect());

    let metres = decode(
        "a.exr",
        &exr(SIZE, &[("G", floats(1.0)), ("R", floats(900.0)), ("Y", floats(2.0))]),
    );
    assert_heights(&metres, ground.iter().map(|h| 900.0 * h), 0.0);
    let normalised = decode("b.exr", &exr(SIZE, &[("A", floats(0.0)), ("Y", halves)]));
    assert_heights(&normalised, ground.clone(), 3e-4);

    assert_eq!(metres.default_scale().max_height, None);
    for map in [metres, normalised] {
        let size = map.terrain(map.default_scale()).bounds().size();
        assert!(map.unit == Unit::Metres && (0.08..0.2).contains(&(size.y / size.x)), "{size}");
    }
}
