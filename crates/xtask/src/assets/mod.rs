//! The pictures in `assets/`.

mod grass;
mod tiles;

use std::path::Path;

use fogline_assets::{MOUNTAINS_SEED, MOUNTAINS_SIDE};
use fogline_core::{Picture, landscape};
use glam::Vec3;
use image::codecs::jpeg::JpegEncoder;

const JPEG_QUALITY: u8 = 88;

pub fn write(folder: &Path) -> anyhow::Result<()> {
    let mountains = landscape::mountains(MOUNTAINS_SIDE, MOUNTAINS_SEED, |_| {})?;
    fogline_io::write_heightmap_png(&folder.join("mountains.png"), &mountains)?;
    std::fs::write(folder.join("grass.jpg"), to_jpeg(&grass::paint())?)?;
    fogline_io::write_png(&folder.join("tiles.png"), &tiles::paint())?;
    Ok(())
}

/// A busy picture is four times as large as a PNG, and a browser has to download it.
fn to_jpeg(picture: &Picture) -> anyhow::Result<Vec<u8>> {
    let ([width, height], mut bytes) = (picture.size(), Vec::new());
    let colours: Vec<u8> = picture.pixels().iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    encoder.encode(&colours, width, height, image::ExtendedColorType::Rgb8)?;
    Ok(bytes)
}

fn to_pixel(colour: Vec3) -> [u8; 4] {
    (colour.extend(1.0) * 255.0).round().to_array().map(|channel| channel as u8)
}

#[cfg(test)]
mod tests {
    use fogline_assets::{GRASS, MOUNTAINS, TILES};
    use fogline_io::{decode_heightmap, decode_texture};
    use fogline_testkit::assert_alike;

    use super::*;

    #[test]
    fn the_assets_are_what_this_code_makes() {
        let name = Path::new("asset.png");
        let mountains = landscape::mountains(MOUNTAINS_SIDE, MOUNTAINS_SEED, |_| {}).unwrap();
        assert!(
            decode_heightmap(name, MOUNTAINS, &Default::default()).unwrap().values.samples()
                == mountains.samples()
        );
        // Sines differ in their last bit from one system to another.
        let grass = decode_texture(name, &to_jpeg(&grass::paint()).unwrap()).unwrap();
        assert_alike(&decode_texture(name, GRASS).unwrap(), &grass, 0.99);
        assert_alike(&decode_texture(name, TILES).unwrap(), &tiles::paint(), 0.99);
    }

    #[test]
    fn from_afar_the_grass_is_one_colour() {
        let mut level = grass::paint();
        while level.size()[0] > 4 {
            level = level.halved();
        }
        let greens = || level.pixels().iter().map(|pixel| pixel[1]);
        assert!(greens().max().unwrap() - greens().min().unwrap() <= 3);
    }
}
