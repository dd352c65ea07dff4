//! Opening a picture to put on a mesh.

use std::path::Path;

use fogline_core::Picture;

use crate::error::{Cause, Error, about};
use crate::formats::{Format, dds, picture, tiff};
use crate::limits::MAX_TEXTURE_PIXELS;
use crate::source::Source;

/// Opens a picture to use as a texture, the way up that a viewer shows it. Colours are as
/// stored, whatever the gamma or profile. Of a DDS, this is the largest mipmap level.
pub fn read_texture(path: &Path) -> Result<Picture, Error> {
    about(path, || decode(Source::open(path, &|_| {})?))
}

/// Decodes the contents of a file called `name` as a texture.
pub fn decode_texture(name: &Path, bytes: &[u8]) -> Result<Picture, Error> {
    about(name, || decode(Source::in_memory(name, bytes)))
}

fn decode(mut source: Source) -> Result<Picture, Cause> {
    match Format::of(&mut source)? {
        Some(Format::Dds) => dds::read(source),
        Some(Format::Tiff) => tiff::read_texture(source),
        Some(Format::Picture(format)) => {
            Ok(picture::decode(source, format, MAX_TEXTURE_PIXELS)?.into_picture())
        }
        _ => Err(Cause::Foreign("a PNG, JPEG, BMP, TGA, WebP, PGM, TIFF or DDS picture")),
    }
}
