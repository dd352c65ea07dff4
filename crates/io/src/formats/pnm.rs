//! PGM and its relatives. `image` reads the header; the samples are read here, because it would
//! round them to a full scale of 255 or 65535 whatever the file's own maximum.

use std::io::Read;

use image::ImageDecoder;
use image::codecs::pnm::{PnmDecoder, PnmSubtype, SampleEncoding};

use super::pixels::Pixels;
use crate::Cause;
use crate::limits::{check_holds, count_within};
use crate::source::Source;

pub(super) fn decode(mut source: Source, limit: u64) -> Result<Pixels, Cause> {
    let decoder = PnmDecoder::new(&mut source.stream)?;
    let (size, channels) = (decoder.dimensions().into(), decoder.color_type().channel_count());
    let count = count_within(size, limit)? as u64 * u64::from(channels);
    let header = decoder.into_inner().1;
    if matches!(header.subtype(), PnmSubtype::Bitmap(_)) {
        return Err(Cause::Unsupported("it has one bit a pixel; save it as a PGM".to_owned()));
    }
    let full_scale = u16::try_from(header.maximal_sample()).ok().filter(|&maximum| maximum > 0);
    let full_scale = full_scale.ok_or(Cause::damaged("its maxval is not within 1 to 65535"))?;
    let start = source.stream.stream_position()?;
    let left = source.len - start;

    if header.subtype().sample_encoding() == SampleEncoding::Ascii {
        check_holds(left, 2 * count - 1)?;
        let mut pixels = Pixels::blank(size, channels.into(), full_scale)?;
        read_text(source, &mut pixels, count as usize, full_scale)?;
        return Ok(pixels);
    }

    let needed = if full_scale > 255 { 2 * count } else { count };
    check_holds(left, needed)?;
    // One byte ends the header. If it is a CR and a byte is left over, the line ended in CR LF.
    let ends_in_crlf = left > needed && &source.array_at(start - 1)? == b"\r\n";
    source.stream.seek(std::io::SeekFrom::Start(start + u64::from(ends_in_crlf)))?;
    let mut pixels = Pixels::blank(size, channels.into(), full_scale)?;
    // In pieces, so that each is still in the cache when its bytes are swapped.
    let read_piece = |piece: &mut [u8]| -> Result<(), Cause> {
        source.stream.read_exact(piece)?;
        if full_scale > 255 {
            bytemuck::cast_slice_mut(piece).iter_mut().for_each(|v| *v = u16::from_be(*v));
        }
        Ok(())
    };
    pixels.fill(|bytes| bytes.chunks_mut(1 << 17).try_for_each(read_piece))?;
    Ok(pixels)
}

fn read_text(source: Source, pixels: &mut Pixels, count: usize, most: u16) -> Result<(), Cause> {
    let mut filled = 0;
    for line in std::io::BufRead::split(source.stream, b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        let before_comment = line.split('#').next().unwrap_or_default();
        for word in before_comment.split_ascii_whitespace().take(count - filled) {
            let value = word.parse().ok().filter(|&value| value <= most);
            let bad = || Cause::damaged(format!("{word:.20} is not a number from 0 to {most}"));
            pixels.set(filled, value.ok_or_else(bad)?);
            filled += 1;
        }
    }
    check_holds(filled as u64, count as u64)
}
