//! The picture formats that the `image` crate decodes.

use image::codecs::bmp::BmpDecoder;
use image::{ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::pixels::Pixels;
use super::{pnm, truncation};
use crate::Cause;
use crate::limits::count_within;
use crate::orientation::Orientation;
use crate::source::Source;

/// Decodes a picture of at most `limit` pixels.
pub(crate) fn decode(mut source: Source, format: ImageFormat, limit: u64) -> Result<Pixels, Cause> {
    if format == ImageFormat::Pnm {
        return pnm::decode(source, limit);
    }
    // Some decoders make up what is missing, and the others notice only after allocating.
    truncation::check(&mut source, format, limit)?;

    if format == ImageFormat::Bmp {
        return decode_bmp(source, limit);
    }
    read_pixels(ImageReader::with_format(source.stream, format).into_decoder()?, limit)
}

/// A grey BMP is bytes with a palette. Left to itself, the decoder makes three bytes of each.
fn decode_bmp(mut source: Source, limit: u64) -> Result<Pixels, Cause> {
    // Bits a pixel, then compression. The decoder can give only plain bytes as they are.
    let is_plain_bytes = source.peek(28, 6)? == [8, 0, 0, 0, 0, 0] && source.array_at(14)? >= [40];
    let mut decoder = BmpDecoder::new(source.stream)?;
    let is_own_grey = |(index, colour): (usize, &[u8; 3])| *colour == [index as u8; 3];
    let is_ramp = decoder.get_palette().is_some_and(|all| all.iter().enumerate().all(is_own_grey));
    decoder.set_indexed_color(is_plain_bytes && is_ramp);
    read_pixels(decoder, limit)
}

fn read_pixels(mut decoder: impl ImageDecoder, limit: u64) -> Result<Pixels, Cause> {
    let size = decoder.dimensions().into();
    count_within(size, limit)?;
    let colour = decoder.color_type();
    let full_scale = match colour.bytes_per_pixel() / colour.channel_count() {
        1 => u8::MAX.into(),
        2 => u16::MAX,
        _ => return Err(Cause::Unsupported("its colours are floats; save it as a PNG".to_owned())),
    };
    let mut pixels = Pixels::blank(size, colour.channel_count().into(), full_scale)?;
    // A broken EXIF block is no reason to refuse the picture.
    pixels.orientation = Orientation::from_tag(decoder.orientation().map_or(1, |o| o.to_exif()));
    pixels.fill(|bytes| decoder.read_image(bytes))?;
    Ok(pixels)
}

impl From<ImageError> for Cause {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) => error.into(),
            ImageError::Unsupported(_) | ImageError::Limits(_) => {
                Self::Unsupported(format!("{error}; save it as a PNG"))
            }
            _ => Self::damaged(error),
        }
    }
}
