//! The chunks that the `tiff` crate does not give as they are stored: those with a palette,
//! inverted grey, several bands or an odd bit width, and Zstandard, for which it needs C.

use std::io::Read;

use tiff::tags::ByteOrder;

use super::Decoder;
use super::layout::{Colour, Compression, Layout};
use crate::Cause;
use crate::limits::{check_holds, zeroed};

const HORIZONTAL_PREDICTOR: u16 = 2;
const FLOAT_PREDICTOR: u16 = 3;

pub(super) fn is_needed(layout: &Layout) -> bool {
    let is_plain = layout.colour == Colour::Grey && layout.bands == 1 && is_whole_words(layout);
    match layout.compression {
        Compression::Jpeg => false,
        Compression::Zstd => true,
        _ => !is_plain,
    }
}

fn is_whole_words(layout: &Layout) -> bool {
    matches!(layout.bits, 8 | 16 | 32 | 64)
}

/// Fills `out` with `rows` rows of `width` pixels. Each value takes 1, 2, 4 or 8 bytes, low first.
pub(super) fn read_chunk(
    decoder: &mut Decoder,
    layout: &Layout,
    chunk: usize,
    [width, rows]: [usize; 2],
    out: &mut [u8],
) -> Result<(), Cause> {
    let (start, len) = layout.chunks[chunk];
    let mut packed = zeroed(len)?;
    decoder.goto_offset_u64(start)?;
    decoder.inner().read_exact(&mut packed)?;
    let mut bytes = zeroed(layout.chunk_row_len() * rows as u64)?;
    decompress(layout.compression, &packed, &mut bytes)?;

    let stride = layout.values_per_pixel();
    let (row_len, out_row_len) = (bytes.len() / rows, out.len() / rows);
    let word = out_row_len / (width * stride);
    for (row, out) in bytes.chunks_mut(row_len).zip(out.chunks_mut(out_row_len)) {
        if !is_whole_words(layout) {
            if layout.bits == 24 && decoder.byte_order() == ByteOrder::BigEndian {
                // GDAL packs these as a stream of bits, and libtiff then swaps each three bytes.
                row.chunks_mut(3).for_each(<[u8]>::reverse);
            }
            spread_bits(row, layout.bits, out, word);
        } else if layout.predictor == FLOAT_PREDICTOR {
            // The row holds the top byte of every value, then the next byte of each, and so on.
            add_previous(row, 1, stride);
            for (i, byte) in out.iter_mut().enumerate() {
                *byte = row[(word - 1 - i % word) * (row_len / word) + i / word];
            }
        } else {
            out.copy_from_slice(&row[..out_row_len]);
            if decoder.byte_order() == ByteOrder::BigEndian {
                out.chunks_mut(word).for_each(<[u8]>::reverse);
            }
            if layout.predictor == HORIZONTAL_PREDICTOR {
                add_previous(out, word, stride);
            }
        }
    }
    Ok(())
}

fn decompress(compression: Compression, mut packed: &[u8], out: &mut [u8]) -> Result<(), Cause> {
    match compression {
        Compression::None => packed.read_exact(out)?,
        Compression::Deflate => flate2::bufread::ZlibDecoder::new(packed).read_exact(out)?,
        Compression::Zstd => {
            let stream = ruzstd::decoding::StreamingDecoder::new(packed);
            stream.map_err(Cause::damaged)?.read_exact(out)?;
        }
        Compression::Lzw => {
            let mut lzw = weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
            let mut filled = 0;
            while filled < out.len() {
                let step = lzw.decode_bytes(packed, &mut out[filled..]);
                (packed, filled) = (&packed[step.consumed_in..], filled + step.consumed_out);
                if filled < out.len() {
                    step.status.map_err(Cause::damaged)?;
                    check_holds((step.consumed_in + step.consumed_out) as u64, 1)?;
                }
            }
        }
        Compression::PackBits => unpack_runs(packed, out)?,
        Compression::Jpeg => unreachable!("the crate decodes every JPEG chunk"),
    }
    Ok(())
}

/// PackBits: a count n from 0 up is followed by n + 1 bytes, and one below 0 by a byte to repeat.
fn unpack_runs(mut packed: &[u8], mut out: &mut [u8]) -> Result<(), Cause> {
    while !out.is_empty() {
        let count = packed.split_off_first().ok_or(Cause::Truncated)?.cast_signed();
        let len = if count == i8::MIN { 0 } else { usize::from(count.unsigned_abs()) + 1 };
        let (run, rest) = out.split_at_mut(len.min(out.len()));
        match count {
            i8::MIN => {}
            0.. => packed.read_exact(run)?,
            _ => run.fill(*packed.split_off_first().ok_or(Cause::Truncated)?),
        }
        out = rest;
    }
    Ok(())
}

/// Turns differences back into values, each of `word` bytes and `stride` values after its like.
fn add_previous(row: &mut [u8], word: usize, stride: usize) {
    for start in (word * stride..row.len()).step_by(word) {
        let mut carry = 0;
        for at in start..start + word {
            let sum = u16::from(row[at]) + u16::from(row[at - word * stride]) + carry;
            (row[at], carry) = (sum as u8, sum >> 8);
        }
    }
}

/// Gives each value of `bits` bits, packed from the top bit down, `word` bytes of its own.
fn spread_bits(row: &[u8], bits: u32, out: &mut [u8], word: usize) {
    let (mut bytes, mut waiting, mut waiting_bits) = (row.iter(), 0_u64, 0);
    for out in out.chunks_mut(word) {
        while waiting_bits < bits {
            waiting = waiting << 8 | u64::from(bytes.next().copied().unwrap_or(0));
            waiting_bits += 8;
        }
        waiting_bits -= bits;
        let value = waiting >> waiting_bits & ((1 << bits) - 1);
        out.copy_from_slice(&value.to_le_bytes()[..word]);
    }
}
