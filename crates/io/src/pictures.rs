//! The picture formats.

use std::io::Cursor;
use std::path::Path;

use fogline_core::{Heightfield, Picture};
use image::{DynamicImage, ImageFormat, ImageReader};

use crate::error::{Cause, Error, about};

/// Opens a picture to use as a texture.
pub fn read_texture(path: &Path) -> Result<Picture, Error> {
    decode_texture(path, &about(path, || Ok(std::fs::read(path)?))?)
}

/// Decodes the contents of a file called `name` as a texture.
pub fn decode_texture(name: &Path, bytes: &[u8]) -> Result<Picture, Error> {
    about(name, || {
        let image = decode(name, bytes)?.into_rgba8();
        Ok(Picture::new(image.dimensions().into(), image.as_chunks().0.to_vec()))
    })
}

/// The red channel, as fractions of full scale.
pub(crate) fn decode_heights(name: &Path, bytes: &[u8]) -> Result<Heightfield, Cause> {
    let image = decode(name, bytes)?;
    let size = [image.width(), image.height()];
    let samples = match image {
        DynamicImage::ImageLuma16(grey) => grey.into_raw(),
        colour => colour.into_rgb16().pixels().map(|pixel| pixel[0]).collect(),
    };
    Ok(Heightfield::from_u16(size, samples)?.scaled(1.0 / f32::from(u16::MAX)))
}

fn decode(name: &Path, bytes: &[u8]) -> Result<DynamicImage, Cause> {
    let mut reader = ImageReader::new(Cursor::new(bytes));
    if let Ok(format) = ImageFormat::from_path(name) {
        reader.set_format(format);
    }
    Ok(reader.with_guessed_format()?.decode()?)
}
