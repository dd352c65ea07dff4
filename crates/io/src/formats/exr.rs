//! OpenEXR. Only the channel with the heights is kept, so a colour file needs no more memory.

use std::io::Read;

use exr::block::lines::LineRef;
use exr::meta::MetaData;
use exr::meta::attribute::{ChannelDescription, SampleType};
use exr::prelude::{Vec2, f16};
use fogline_core::Samples;

use crate::Cause;
use crate::limits::{check_holds, sample_count, zeroed};
use crate::raster::Raster;
use crate::source::Source;

pub(super) fn read(mut source: Source) -> Result<Raster, Cause> {
    let meta = MetaData::read_from_buffered(&mut source.stream, false).map_err(cause)?;
    let header = meta.headers.first().ok_or(Cause::Truncated)?;
    let size = [header.layer_size.0, header.layer_size.1].map(|side| side as u32);
    let count = sample_count(size)?;
    // The headers are followed by the offset of each block.
    for _ in 0..header.chunk_count {
        let mut offset = [0; 8];
        source.stream.read_exact(&mut offset)?;
        check_holds(source.len, u64::from_le_bytes(offset).saturating_add(8))?;
    }
    source.stream.rewind()?;

    let channels = &header.channels.list;
    let chosen = height_channel(channels);
    let blocks = exr::block::read(source.stream, false)
        .and_then(|file| {
            file.filter_chunks(false, |_, _, block| block.layer == 0 && block.level == Vec2(0, 0))
        })
        .map_err(cause)?;

    let (mut samples, mut written) = (zeroed::<f32>(count as u64)?, 0);
    exr::block::reader::ChunksReader::decompress_sequential(blocks, false, |_, block| {
        for line in block.lines(&header.channels).filter(|line| line.location.channel == chosen) {
            let Vec2(column, row) = line.location.position;
            let start = row * size[0] as usize + column;
            let out = samples.get_mut(start..start + line.location.sample_count);
            let out = out.ok_or(exr::error::Error::Invalid("block position".into()))?;
            written += out.len();
            convert(line, channels[chosen].sample_type, out);
        }
        Ok(())
    })
    .map_err(cause)?;
    check_holds(written as u64, count as u64)?;

    let mut raster = Raster::of_metres(size, Samples::F32(samples));
    let name = channels[chosen].name.to_string();
    if channels.len() > 1 && name != "R" && name != "Y" {
        raster.notes.push(format!("There is no channel R or Y, so {name} was read."));
    }
    Ok(raster)
}

/// R, else Y, else the same within a layer (as in `Image.R`), else the first that is not alpha.
fn height_channel(channels: &[ChannelDescription]) -> usize {
    let rank = |index: &usize| match channels[*index].name.to_string().as_str() {
        "R" => 0,
        "Y" => 1,
        name if name.ends_with(".R") || name.ends_with(".Y") => 2,
        "A" => 4,
        _ => 3,
    };
    (0..channels.len()).min_by_key(rank).unwrap_or(0)
}

/// Decompressed blocks are in this machine's byte order.
fn convert(line: LineRef, sample_type: SampleType, out: &mut [f32]) {
    fn each<const N: usize>(bytes: &[u8], out: &mut [f32], value: impl Fn([u8; N]) -> f32) {
        out.iter_mut().zip(bytes.as_chunks().0).for_each(|(out, &bytes)| *out = value(bytes));
    }
    match sample_type {
        SampleType::F16 => each(line.value, out, |b| f16::from_ne_bytes(b).to_f32_const()),
        SampleType::F32 => each(line.value, out, f32::from_ne_bytes),
        SampleType::U32 => each(line.value, out, |b| u32::from_ne_bytes(b) as f32),
    }
}

fn cause(error: exr::error::Error) -> Cause {
    match error {
        exr::error::Error::Io(error) => error.into(),
        exr::error::Error::Invalid(what) if what.contains("missing bytes") => Cause::Truncated,
        exr::error::Error::NotSupported(what) => Cause::Unsupported(format!(
            "this kind of EXR is not supported ({what}); save it as a flat image with ZIP compression"
        )),
        other => Cause::damaged(other),
    }
}
