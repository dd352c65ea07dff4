//! TIFF, BigTIFF and GeoTIFF. With georeferencing, a file holds elevations. Without, it is a
//! picture, unless its samples are signed or floats.

mod bands;
mod geo;
mod layout;
mod unpack;

use fogline_core::{Picture, Samples};
use image::ImageFormat;
use tiff::TiffError;
use tiff::decoder::Limits;
use tiff::tags::Tag;

use super::picture;
use super::pixels::Pixels;
use super::rgb_tile;
use crate::limits::{MAX_SAMPLES, MAX_TEXTURE_PIXELS, count_within};
use crate::orientation::Orientation;
use crate::raster::{Raster, SIGNED_BIAS};
use crate::source::{Source, Stream};
use crate::{Cause, Hints, Unit};
use bands::read_band;
use geo::Geo;
use layout::{Colour, Kind, Layout};

type Decoder<'a> = tiff::decoder::Decoder<Box<dyn Stream + 'a>>;

pub(super) fn read(source: Source, hints: &Hints) -> Result<Raster, Cause> {
    let (name, len) = (source.name, source.len);
    let (mut decoder, layout) = open(source, MAX_SAMPLES)?;
    let geo = Geo::read(&mut decoder, layout.size)?;
    // A palette on elevations only tints them.
    let is_picture = layout.is_picture()
        && (geo.placement.is_none() || matches!(layout.colour, Colour::Rgb | Colour::Other));

    let mut raster = if is_picture {
        let mut raster = read_pixels(&mut decoder, &layout, name, len)?.into_raster(hints)?;
        if raster.unit == Unit::Fraction && layout.colour == Colour::Grey {
            raster.void = geo.void.map(|void| void as f32);
        }
        raster
    } else {
        rgb_tile::refuse_hint(hints)?;
        read_elevations(&mut decoder, &layout, &geo)?
    };
    if geo.placement.is_some() {
        (raster.placement, raster.orientation) = (geo.placement, geo.orientation);
    }
    raster.notes.extend(geo.notes);
    apply_mask(&mut decoder, len, &mut raster)?;
    Ok(raster)
}

pub(crate) fn read_texture(source: Source) -> Result<Picture, Cause> {
    let (name, len) = (source.name, source.len);
    let (mut decoder, layout) = open(source, MAX_TEXTURE_PIXELS)?;
    if !layout.is_picture() {
        let why = "its samples are not 8-bit or 16-bit colours; save it as a PNG";
        return Err(Cause::Unsupported(why.to_owned()));
    }
    Ok(read_pixels(&mut decoder, &layout, name, len)?.into_picture())
}

fn open(source: Source, limit: u64) -> Result<(Decoder, Layout), Cause> {
    // The crate's limits on pixels are too low for large maps. `Layout` has its own.
    let mut limits = Limits::default();
    limits.intermediate_buffer_size = usize::MAX;
    let mut decoder = Decoder::new(source.stream)?.with_limits(limits);
    count_within(decoder.dimensions()?.into(), limit)?;
    let layout = Layout::read(&mut decoder, source.len)?;
    Ok((decoder, layout))
}

fn read_elevations(decoder: &mut Decoder, layout: &Layout, geo: &Geo) -> Result<Raster, Cause> {
    let samples = read_band(decoder, layout, 0, geo.void)?;
    let is_biased = layout.kind == Kind::Signed && matches!(samples, Samples::U16(_));
    let bias = if is_biased { f64::from(SIGNED_BIAS) } else { 0.0 };
    let mut raster = Raster::of_metres(layout.size, samples);
    raster.void = geo.void.map(|void| (void + bias) as f32);
    (raster.scale, raster.offset) = (geo.scale as f32, (geo.offset - bias * geo.scale) as f32);
    if geo.placement.is_none() {
        raster.turn_as_tagged(tagged_orientation(decoder));
        // Paint programs save 32-bit pictures over the whole range, far beyond any real height.
        if let Samples::F32(values) = &raster.samples
            && layout.kind == Kind::Unsigned
            && values.iter().any(|&value| value > 1e6 && Some(value) != raster.void)
        {
            (raster.unit, raster.scale) = (Unit::Fraction, 1.0 / (layout.full_scale() as f32));
        }
    }
    if layout.bands > 1 {
        raster.notes.push(format!("The first of {} bands was read.", layout.bands));
    }
    Ok(raster)
}

fn read_pixels(
    decoder: &mut Decoder,
    layout: &Layout,
    name: &std::path::Path,
    len: u64,
) -> Result<Pixels, Cause> {
    let full_scale = layout.full_scale() as u16;
    let mut band = |band| match read_band(decoder, layout, band, None)? {
        Samples::U16(values) => Ok(values),
        Samples::F32(_) => Err(Cause::damaged("its colours are not whole numbers")),
    };
    let mut pixels = match layout.colour {
        Colour::Other => {
            // `image` knows how to turn YCbCr and CMYK into RGB.
            decoder.goto_offset(0)?;
            let source = Source { name, len, stream: Box::new(decoder.inner()), prj: None };
            return picture::decode(source, ImageFormat::Tiff, MAX_SAMPLES);
        }
        Colour::Palette => {
            let indices = band(0)?;
            let palette = decoder.get_tag_u16_vec(Tag::ColorMap)?;
            let colours = palette.len() / 3;
            if colours <= full_scale.into() {
                return Err(Cause::damaged("its palette is too short"));
            }
            // Most palettes are 8-bit colours, widened by either 256 or 257.
            let is_narrow = palette.iter().all(|value| value % 256 == 0 || value % 257 == 0);
            let (shift, white) = if is_narrow { (8, 255) } else { (0, u16::MAX) };
            Pixels::from_planes(layout.size, 3, white, |channel| {
                let colour = |&index: &u16| palette[channel * colours + usize::from(index)] >> shift;
                Ok(indices.iter().map(colour).collect())
            })?
        }
        Colour::Grey | Colour::WhiteIsZero | Colour::Rgb => {
            let colours = if layout.colour == Colour::Rgb { 3 } else { 1 };
            let channels = (colours + usize::from(layout.has_alpha)).min(layout.bands);
            Pixels::from_planes(layout.size, channels, full_scale, |channel| {
                let mut values = band(channel)?;
                if layout.colour == Colour::WhiteIsZero && channel == 0 {
                    values.iter_mut().for_each(|value| *value = full_scale - *value);
                }
                Ok(values)
            })?
        }
    };
    pixels.orientation = tagged_orientation(decoder);
    Ok(pixels)
}

fn tagged_orientation(decoder: &mut Decoder) -> Orientation {
    Orientation::from_tag(decoder.get_tag_unsigned(Tag::Orientation).unwrap_or(1))
}

/// GDAL can mark missing samples in a one-bit image that follows the first.
fn apply_mask(decoder: &mut Decoder, file_len: u64, raster: &mut Raster) -> Result<(), Cause> {
    const FULL_SIZE_MASK: u32 = 4;
    let is_mask = decoder.more_images()
        && decoder.next_image().is_ok()
        && decoder.get_tag_u32(Tag::NewSubfileType).ok() == Some(FULL_SIZE_MASK)
        && decoder.dimensions().ok() == Some(raster.size.into());
    if !is_mask {
        return Ok(());
    }
    let layout = Layout::read(decoder, file_len)?;
    if let Samples::U16(mask) = read_band(decoder, &layout, 0, None)? {
        let masked = |(value, &kept): (f32, &u16)| if kept == 0 { f32::NAN } else { value };
        raster.samples = Samples::F32(match &raster.samples {
            Samples::U16(values) => values.iter().map(|&v| v.into()).zip(&mask).map(masked).collect(),
            Samples::F32(values) => values.iter().copied().zip(&mask).map(masked).collect(),
        });
    }
    Ok(())
}

impl From<TiffError> for Cause {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::IoError(error) => error.into(),
            TiffError::UnsupportedError(what) => unsupported(what),
            other => Self::damaged(other),
        }
    }
}

fn unsupported(what: impl std::fmt::Display) -> Cause {
    Cause::Unsupported(format!(
        "this kind of TIFF is not supported ({what}); \
         convert it, for instance with gdal_translate -co COMPRESS=DEFLATE"
    ))
}
