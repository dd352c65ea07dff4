//! A TIFF that is a picture, from any of its colour models to grey or RGB.

use fogline_core::Samples;
use tiff::tags::Tag;

use super::bands::read_band;
use super::layout::{Colour, Layout};
use super::{Decoder, tagged_orientation};
use crate::Cause;
use crate::formats::pixels::Pixels;

/// How much Cb and Cr add to red, green and blue, by the JFIF standard.
const CHROMA_WEIGHTS: [[f32; 2]; 3] = [[0.0, 1.402], [-0.344_136, -0.714_136], [1.772, 0.0]];

pub(super) fn read_pixels(decoder: &mut Decoder, layout: &Layout) -> Result<Pixels, Cause> {
    let mut pixels = match layout.colour {
        Colour::Palette => look_up_palette(decoder, layout)?,
        colour => {
            let channels = colour.channels().min(3) + usize::from(layout.has_alpha);
            Pixels::from_planes(layout.size, channels, layout.full_scale() as u16, |channel| {
                read_channel(decoder, layout, channel)
            })?
        }
    };
    pixels.orientation = tagged_orientation(decoder);
    Ok(pixels)
}

fn read_channel(decoder: &mut Decoder, layout: &Layout, channel: usize) -> Result<Vec<u16>, Cause> {
    let white = layout.full_scale() as u16;
    let mut band = |band| read_whole_numbers(decoder, layout, band);
    Ok(match (layout.colour, channel) {
        (Colour::WhiteIsZero, 0) => band(0)?.into_iter().map(|value| white - value).collect(),
        (Colour::YCbCr, 0..3) => {
            let [per_cb, per_cr] = CHROMA_WEIGHTS[channel];
            let chroma = |value: u16| f32::from(value) - 128.0;
            let mix = |((y, cb), cr): ((u16, u16), u16)| {
                let value = f32::from(y) + per_cb * chroma(cb) + per_cr * chroma(cr);
                u16::from((value + 0.5) as u8)
            };
            band(0)?.into_iter().zip(band(1)?).zip(band(2)?).map(mix).collect()
        }
        (Colour::Cmyk, 0..3) => {
            let light = |(ink, black): (u16, u16)| {
                (u32::from(white - ink) * u32::from(white - black) / u32::from(white)) as u16
            };
            band(channel)?.into_iter().zip(band(3)?).map(light).collect()
        }
        (Colour::Cmyk, _) => band(4)?,
        _ => band(channel)?,
    })
}

fn look_up_palette(decoder: &mut Decoder, layout: &Layout) -> Result<Pixels, Cause> {
    // All the reds come first, then the greens, then the blues.
    let palette = decoder.get_tag_u16_vec(Tag::ColorMap)?;
    let colours = palette.len() / 3;
    if colours as u64 <= layout.full_scale() {
        return Err(Cause::damaged("its palette is too short"));
    }
    let indices = read_whole_numbers(decoder, layout, 0)?;
    // Most palettes are 8-bit colours, widened by either 256 or 257.
    let is_narrow = palette.iter().all(|value| value % 256 == 0 || value % 257 == 0);
    let (shift, white) = if is_narrow { (8, 255) } else { (0, u16::MAX) };
    Pixels::from_planes(layout.size, 3, white, |channel| {
        let colour = |&index: &u16| palette[channel * colours + usize::from(index)] >> shift;
        Ok(indices.iter().map(colour).collect())
    })
}

fn read_whole_numbers(
    decoder: &mut Decoder,
    layout: &Layout,
    band: usize,
) -> Result<Vec<u16>, Cause> {
    match read_band(decoder, layout, band, None)? {
        Samples::U16(values) => Ok(values),
        Samples::F32(_) => unreachable!("a picture has at most 16 bits"),
    }
}
