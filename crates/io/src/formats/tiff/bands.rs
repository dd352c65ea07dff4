//! One band of a TIFF, put together chunk by chunk so that no other band is ever held whole.

use bytemuck::Pod;
use exr::prelude::f16;
use fogline_core::Samples;

use super::layout::{Compression, Kind, Layout};
use super::{Decoder, unpack};
use crate::Cause;
use crate::limits::zeroed;

/// Integers of up to 16 bits stay so, with signed ones raised by 32768. Others become floats.
/// Chunks that the file leaves out are given the value `void`, or zero, as GDAL does.
pub(super) fn read_band(
    decoder: &mut Decoder,
    layout: &Layout,
    band: usize,
    void: Option<f64>,
) -> Result<Samples, Cause> {
    let absent = void.unwrap_or(0.0);
    let (float, unsigned, signed) =
        (absent as f32, absent as u16, (absent as f32 + layout.bias()) as u16);
    let biased = |value: i16| value.cast_unsigned() ^ 0x8000;
    let mut band = Band { decoder, layout, band };
    Ok(match (layout.kind, layout.bits) {
        (Kind::Unsigned, ..=8) => Samples::U16(band.read(unsigned, |v: u8| v.into())?),
        (Kind::Unsigned, ..=16) => Samples::U16(band.read(unsigned, |v: u16| v)?),
        (Kind::Unsigned, ..=32) => Samples::F32(band.read(float, |v: u32| v as f32)?),
        (Kind::Unsigned, _) => Samples::F32(band.read(float, |v: u64| v as f32)?),
        (Kind::Signed, 8) => Samples::U16(band.read(signed, |v: i8| biased(v.into()))?),
        (Kind::Signed, 16) => Samples::U16(band.read(signed, biased)?),
        (Kind::Signed, 32) => Samples::F32(band.read(float, |v: i32| v as f32)?),
        (Kind::Signed, _) => Samples::F32(band.read(float, |v: i64| v as f32)?),
        (Kind::Float, 16) => Samples::F32(band.read(float, |v| f16::from_bits(v).to_f32_const())?),
        (Kind::Float, 32) => Samples::F32(band.read(float, |v: f32| v)?),
        (Kind::Float, _) => Samples::F32(band.read(float, |v: f64| v as f32)?),
    })
}

struct Band<'a, 'file> {
    decoder: &'a mut Decoder<'file>,
    layout: &'a Layout,
    band: usize,
}

impl Band<'_, '_> {
    fn read<Stored: Pod, Out: Pod>(
        &mut self,
        absent: Out,
        convert: impl Fn(Stored) -> Out,
    ) -> Result<Vec<Out>, Cause> {
        let layout = self.layout;
        let (columns, stride) = (layout.size[0] as usize, layout.values_per_pixel());
        let (first_chunk, first_value) = match layout.is_planar {
            true => (self.band * layout.chunks.len() / layout.bands, 0),
            false => (0, self.band),
        };
        let mut samples: Vec<Out> = zeroed(columns as u64 * u64::from(layout.size[1]))?;
        let mut scratch: Vec<Stored> = Vec::new();

        for (chunk, ([column, row], [width, length])) in (first_chunk..).zip(layout.rectangles()) {
            let out = &mut samples[row * columns + column..];
            if layout.chunks[chunk].1 == 0 {
                out.chunks_mut(columns).take(length).for_each(|row| row[..width].fill(absent));
            } else if width == columns && stride == 1 && size_of::<Stored>() == size_of::<Out>() {
                // A strip is already the right shape, and can be decoded where it belongs.
                let out = &mut out[..width * length];
                self.read_chunk(
                    chunk,
                    [width, length],
                    bytemuck::cast_slice_mut::<_, Stored>(out),
                )?;
                out.iter_mut().for_each(|value| *value = convert(bytemuck::cast(*value)));
            } else {
                let len = (width * length) as u64 * stride as u64;
                if (scratch.len() as u64) < len {
                    scratch = zeroed(len)?;
                }
                let stored = &mut scratch[..len as usize];
                self.read_chunk(chunk, [width, length], stored)?;
                for (out, stored) in out.chunks_mut(columns).zip(stored.chunks(width * stride)) {
                    if stride == 1 {
                        out.iter_mut().zip(stored).for_each(|(out, &v)| *out = convert(v));
                    } else {
                        let values = stored[first_value..].iter().step_by(stride);
                        out.iter_mut().zip(values).for_each(|(out, &v)| *out = convert(v));
                    }
                }
            }
        }
        Ok(samples)
    }

    /// Fills `out` with the part of a chunk that is on the map, which is `size` pixels.
    fn read_chunk<T: Pod>(
        &mut self,
        chunk: usize,
        size: [usize; 2],
        out: &mut [T],
    ) -> Result<(), Cause> {
        let bytes = bytemuck::cast_slice_mut(out);
        if !unpack::is_needed(self.layout) {
            match self.decoder.read_chunk_bytes(chunk as u32, bytes) {
                // The crate's LZW reader gives up just short of the end of some sound tiles.
                Err(_) if self.layout.compression == Compression::Lzw => {}
                outcome => return Ok(outcome?),
            }
        }
        unpack::read_chunk(self.decoder, self.layout, chunk, size, bytes)
    }
}
