//! RAW, R16 and R32: bare samples, with no word on their size, type or byte order.

use std::io::Read;

use bytemuck::Pod;
use fogline_core::Samples;

use super::raw_layout::{Layout, choose};
use crate::limits::{sample_count, zeroed};
use crate::raster::{Raster, SIGNED_BIAS};
use crate::source::{Source, extension};
use crate::{ByteOrder, Cause, Hints, RawSample};

const SIGN: u16 = 0x8000;

pub(super) fn read(source: Source, hints: &Hints) -> Result<Raster, Cause> {
    let layouts = layouts_that_fit(&source, hints)?;
    let notes_for = |layout: Layout| {
        let is_all_given = hints.raw_size.is_some()
            && (hints.byte_order.is_some() || layout.sample == RawSample::U8);
        let note =
            format!("Read as {layout}; --raw-size, --raw-sample and --byte-order say otherwise.");
        if is_all_given { Vec::new() } else { vec![note] }
    };

    // The file goes straight into a list of the widest type that it may hold. A length that
    // suits 16-bit samples never suits the others: twice a square is not a square.
    let (raster, layout) = if layouts.iter().any(|layout| layout.sample == RawSample::F32) {
        let (mut words, layout) = load::<u32>(source, &layouts, hints)?;
        if layout.sample == RawSample::U8 {
            (from_bytes(layout, bytemuck::cast_slice(&words)), layout)
        } else {
            if layout.order == ByteOrder::Big {
                words.iter_mut().for_each(|word| *word = u32::from_be(*word));
            }
            (Raster::of_metres(layout.size, Samples::F32(bytemuck::cast_vec(words))), layout)
        }
    } else if layouts[0].sample == RawSample::U16 {
        let (mut words, layout) = load::<u16>(source, &layouts, hints)?;
        if layout.order == ByteOrder::Big {
            words.iter_mut().for_each(|word| *word = u16::from_be(*word));
        }
        if hints.raw_sample.is_none() && is_signed(&words) {
            words.iter_mut().for_each(|word| *word ^= SIGN);
            let mut notes = notes_for(layout);
            notes.push("The samples wrap round past zero, so they were taken as signed metres; --raw-sample u16 says otherwise.".to_owned());
            let metres = Raster::of_metres(layout.size, Samples::U16(words));
            return Ok(Raster { offset: -SIGNED_BIAS, notes, ..metres });
        }
        (Raster::of_fractions(layout.size, words, u16::MAX), layout)
    } else {
        let (bytes, layout) = load::<u8>(source, &layouts, hints)?;
        (from_bytes(layout, &bytes), layout)
    };
    Ok(Raster { notes: notes_for(layout), ..raster })
}

fn load<T: Pod>(
    mut source: Source,
    layouts: &[Layout],
    hints: &Hints,
) -> Result<(Vec<T>, Layout), Cause> {
    let mut words: Vec<T> = zeroed(source.len / size_of::<T>() as u64)?;
    source.stream.read_exact(bytemuck::cast_slice_mut(&mut words))?;
    let layout = choose(bytemuck::cast_slice(&words), layouts, hints)?;
    Ok((words, layout))
}

/// Whether these are heights on Earth, above the sea and below it. Without their signs they would
/// be the lowest of ground and the highest, with nothing between.
fn is_signed(words: &[u16]) -> bool {
    let heights = words.iter().step_by((words.len() / 20_000) | 1).filter(|&&word| word != SIGN);
    let (low, high) = heights
        .map(|word| word.cast_signed())
        .fold((0, 0), |(low, high), height| (height.min(low), height.max(high)));
    // Black and white alone would be 0 and −1.
    (-11_000..-1).contains(&low) && (1..9000).contains(&high)
}

fn from_bytes(layout: Layout, bytes: &[u8]) -> Raster {
    Raster::of_fractions(layout.size, bytes.iter().map(|&byte| byte.into()).collect(), 255)
}

/// Every reading that the hints, the extension and the length allow: at least one, the more
/// usual first. With no size given, only squares are tried.
fn layouts_that_fit(source: &Source, hints: &Hints) -> Result<Vec<Layout>, Cause> {
    let len = source.len;
    let samples = match (hints.raw_sample, extension(source.name).as_str()) {
        (Some(sample), _) => vec![sample],
        (None, "r8") => vec![RawSample::U8],
        (None, "r16") => vec![RawSample::U16],
        (None, "r32" | "f32") => vec![RawSample::F32],
        (None, _) => vec![RawSample::U16, RawSample::U8, RawSample::F32],
    };
    hints.raw_size.map(sample_count).transpose()?;

    let mut layouts = Vec::new();
    for &sample in &samples {
        let side = u32::try_from((len / sample.bytes() as u64).isqrt()).unwrap_or(u32::MAX);
        let size = hints.raw_size.unwrap_or([side; 2]);
        if u64::from(size[0]) * u64::from(size[1]) * sample.bytes() as u64 == len {
            sample_count(size)?;
            let orders = [ByteOrder::Little, ByteOrder::Big].into_iter();
            let allowed = orders.filter(|&order| hints.byte_order.is_none_or(|hint| hint == order));
            layouts.extend(allowed.map(|order| Layout { size, sample, order }));
        }
    }
    if !layouts.is_empty() {
        return Ok(layouts);
    }
    let names: Vec<_> = samples.iter().map(|sample| sample.name()).collect();
    let names = names.join(" or ");
    Err(Cause::NeedsHint(match hints.raw_size {
        Some([columns, rows]) => format!(
            "its {len} bytes are not {columns} × {rows} samples of {names}; \
             check --raw-size and --raw-sample, and that it is not truncated"
        ),
        None => format!(
            "its {len} bytes are not a square of {names} samples; \
             unless it is truncated, give --raw-size WxH"
        ),
    }))
}
