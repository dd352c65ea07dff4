//! One file for each format, and how to tell them apart.

mod archive;
mod ascii_grid;
pub(crate) mod dds;
mod exr;
mod hgt;
pub(crate) mod picture;
mod pixels;
mod pnm;
mod raw;
mod raw_layout;
mod rgb_tile;
pub(crate) mod tiff;
mod truncation;

use std::path::Path;

use image::ImageFormat;

use crate::raster::Raster;
use crate::source::{Source, extension};
use crate::{Cause, Hints, MAX_SAMPLES};

/// The extensions that heightmaps usually have, in lower case, for a file dialog.
pub const HEIGHTMAP_EXTENSIONS: &[&str] = &[
    "png", "bmp", "jpg", "jpeg", "tga", "webp", "pgm", "ppm", "pnm", "tif", "tiff", "geotiff",
    "exr", "hgt", "asc", "raw", "r8", "r16", "r32", "zip", "gz",
];

/// The extensions that textures usually have, in lower case, for a file dialog.
pub const TEXTURE_EXTENSIONS: &[&str] =
    &["png", "bmp", "jpg", "jpeg", "tga", "webp", "pgm", "ppm", "pnm", "tif", "tiff", "dds"];

const UNKNOWN_HEIGHTMAP: Cause = Cause::Foreign(
    "a picture (PNG, BMP, JPEG, TGA, WebP, PGM, TIFF), GeoTIFF, EXR, SRTM .hgt or ESRI ASCII \
     grid, or give --raw-size for bare samples",
);

/// Enough of a file to know its format by.
const HEAD_LEN: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Picture(ImageFormat),
    Tiff,
    Exr,
    Dds,
    AsciiGrid,
    Hgt,
    Raw,
    Zip,
    Gzip,
}

impl Format {
    pub fn of(source: &mut Source) -> Result<Option<Self>, Cause> {
        match source.peek(0, HEAD_LEN)? {
            head if head.is_empty() => Err(Cause::Empty),
            head => Ok(Self::by_signature(&head).or(Self::by_name(source.name))),
        }
    }

    /// Short signatures are checked along with what must follow them, or RAW heights would now
    /// and then start with one by chance.
    fn by_signature(head: &[u8]) -> Option<Self> {
        let is_bmp_header_len = |len| matches!(len, 12 | 16 | 40 | 52 | 56 | 64 | 108 | 124);
        Some(match *head {
            [0x89, b'P', b'N', b'G', ..] => Self::Picture(ImageFormat::Png),
            [0xFF, 0xD8, 0xFF, 0xC4 | 0xDB | 0xE0..=0xEF | 0xFE, ..] => {
                Self::Picture(ImageFormat::Jpeg)
            }
            [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, len, 0, 0, 0, ..]
                if is_bmp_header_len(len) =>
            {
                Self::Picture(ImageFormat::Bmp)
            }
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
                Self::Picture(ImageFormat::WebP)
            }
            [b'P', b'1'..=b'7', b' ' | b'\t' | b'\r' | b'\n', next, ..]
                if next.is_ascii_alphanumeric() || b"# \t\r\n".contains(&next) =>
            {
                Self::Picture(ImageFormat::Pnm)
            }
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Self::Tiff,
            [0x76, 0x2F, 0x31, 0x01, ..] => Self::Exr,
            [b'D', b'D', b'S', b' ', ..] => Self::Dds,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [0x1F, 0x8B, 8, 0..32, ..] => Self::Gzip,
            _ if ascii_grid::starts_like_one(head) => Self::AsciiGrid,
            _ => return None,
        })
    }

    fn by_name(name: &Path) -> Option<Self> {
        match extension(name).as_str() {
            "tga" => Some(Self::Picture(ImageFormat::Tga)),
            "hgt" => Some(Self::Hgt),
            "asc" => Some(Self::AsciiGrid),
            "raw" | "r8" | "r16" | "r32" | "f32" => Some(Self::Raw),
            _ => None,
        }
    }
}

/// Decodes a heightmap of any format.
pub(crate) fn read_raster(mut source: Source, hints: &Hints) -> Result<Raster, Cause> {
    match Format::of(&mut source)? {
        Some(Format::Zip) => archive::read_zip(source, hints),
        Some(Format::Gzip) => archive::read_gzip(source, hints),
        _ => read_unpacked(source, hints),
    }
}

fn read_unpacked(mut source: Source, hints: &Hints) -> Result<Raster, Cause> {
    let said_to_be_raw = hints.raw_size.is_some() || hints.raw_sample.is_some();
    match Format::of(&mut source)?.or(said_to_be_raw.then_some(Format::Raw)) {
        Some(Format::Picture(format)) => {
            picture::decode(source, format, MAX_SAMPLES)?.into_raster(hints)
        }
        Some(Format::Tiff) => tiff::read(source, hints),
        Some(Format::Exr) => exr::read(source),
        Some(Format::AsciiGrid) => ascii_grid::read(source),
        Some(Format::Hgt) => hgt::read(source.name, source.len, source.stream, hints),
        Some(Format::Raw) => raw::read(source, hints),
        Some(Format::Dds) => Err(Cause::Unsupported(
            "DDS is read only as a texture; save the heights as a 16-bit PNG".to_owned(),
        )),
        Some(Format::Zip | Format::Gzip) => {
            Err(Cause::Unsupported("it is an archive in an archive; unpack it first".to_owned()))
        }
        None => Err(UNKNOWN_HEIGHTMAP),
    }
}
