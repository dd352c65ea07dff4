//! TIFF, BigTIFF and GeoTIFF. With georeferencing, a file holds elevations. Without, it is a
//! picture, unless its samples are signed or floats.

mod bands;
mod colours;
mod geo;
mod layout;
mod unpack;

use fogline_core::{Picture, Samples};

use tiff::TiffError;
use tiff::decoder::Limits;
use tiff::tags::Tag;

use crate::limits::{MAX_SAMPLES, MAX_TEXTURE_PIXELS, count_within};
use crate::orientation::Orientation;
use crate::raster::Raster;
use crate::source::{Source, Stream};
use crate::{Cause, Hints, Unit};
use bands::read_band;
use colours::read_pixels;
use geo::Geo;
use layout::{Colour, Kind, Layout};

type Decoder<'a> = tiff::decoder::Decoder<Box<dyn Stream + 'a>>;

pub(super) fn read(source: Source, hints: &Hints) -> Result<Raster, Cause> {
    let file_len = source.len;
    let (mut decoder, layout) = open(source, MAX_SAMPLES)?;
    let geo = Geo::read(&mut decoder, layout.size)?;
    // A palette on elevations only tints them.
    let is_picture =
        layout.is_picture() && (geo.placement.is_none() || layout.colour.channels() > 1);

    let mut raster = if is_picture {
        let mut raster = read_pixels(&mut decoder, &layout)?.into_raster(hints)?;
        if raster.unit == Unit::Fraction && layout.colour == Colour::Grey {
            raster.void = geo.void.map(|void| void as f32);
        }
        raster
    } else {
        read_elevations(&mut decoder, &layout, &geo)?
    };
    if geo.placement.is_some() {
        (raster.placement, raster.orientation) = (geo.placement, geo.orientation);
    }
    raster.notes.extend(geo.notes);
    // Alpha means nothing in a picture, but GDAL uses it to mark where elevations end.
    if layout.has_alpha && !is_picture {
        let alpha = read_band(&mut decoder, &layout, layout.colour.channels(), None)?;
        hide(&mut raster, alpha, layout.bias());
    }
    if let Some(mask) = read_mask(&mut decoder, layout.size, file_len)? {
        hide(&mut raster, mask, 0.0);
    }
    Ok(raster)
}

pub(crate) fn read_texture(source: Source) -> Result<Picture, Cause> {
    let (mut decoder, layout) = open(source, MAX_TEXTURE_PIXELS)?;
    if !layout.is_picture() {
        let why = "its samples are not 8-bit or 16-bit colours; save it as a PNG";
        return Err(Cause::Unsupported(why.to_owned()));
    }
    Ok(read_pixels(&mut decoder, &layout)?.into_picture())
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
    let bias = f64::from(layout.bias());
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
    if layout.bands > 1 + usize::from(layout.has_alpha) {
        raster.notes.push(format!("The first of {} bands was read.", layout.bands));
    }
    Ok(raster)
}

fn tagged_orientation(decoder: &mut Decoder) -> Orientation {
    Orientation::from_tag(decoder.get_tag_unsigned(Tag::Orientation).unwrap_or(1))
}

/// GDAL can mark missing samples in a one-bit image that follows the first.
fn read_mask(
    decoder: &mut Decoder,
    size: [u32; 2],
    file_len: u64,
) -> Result<Option<Samples>, Cause> {
    const FULL_SIZE_MASK: u32 = 4;
    let is_mask = decoder.more_images()
        && decoder.next_image().is_ok()
        && decoder.get_tag_u32(Tag::NewSubfileType).ok() == Some(FULL_SIZE_MASK)
        && decoder.dimensions().ok() == Some(size.into());
    if !is_mask {
        return Ok(None);
    }
    let layout = Layout::read(decoder, file_len)?;
    read_band(decoder, &layout, 0, None).map(Some)
}

/// Makes each sample missing where `mask` is `clear`.
fn hide(raster: &mut Raster, mask: Samples, clear: f32) {
    let floats = |samples| match samples {
        Samples::U16(values) => values.into_iter().map(f32::from).collect(),
        Samples::F32(values) => values,
    };
    let mut values = floats(std::mem::replace(&mut raster.samples, Samples::U16(Vec::new())));
    for (value, _) in values.iter_mut().zip(floats(mask)).filter(|&(_, kept)| kept == clear) {
        *value = f32::NAN;
    }
    raster.samples = Samples::F32(values);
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
