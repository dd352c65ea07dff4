//! A heightmap as bytes, for the trip from a worker to the page.
//!
//! First comes the length of a [`Label`], then the label, then the samples as they lie in memory.

use std::ops::Range;

use anyhow::Result;
use fogline_core::{Heightfield, Samples};
use fogline_io::{Heightmap, Unit};
use serde::{Deserialize, Serialize};
use web_sys::js_sys::Uint8Array;

const LENGTH_BYTES: u32 = u32::BITS / 8;

#[derive(Serialize, Deserialize)]
struct Label {
    size: [u32; 2],
    is_float: bool,
    scale: f32,
    offset: f32,
    missing: Vec<Range<usize>>,
    unit: Unit,
    is_normalised: bool,
    cell_size_m: Option<[f32; 2]>,
    notes: Vec<String>,
}

pub fn pack(map: &Heightmap) -> Result<Vec<u8>> {
    let Heightmap { values, unit, is_normalised, cell_size_m, notes } = map;
    let (is_float, samples) = match values.samples() {
        Samples::U16(samples) => (false, bytemuck::cast_slice(samples)),
        Samples::F32(samples) => (true, bytemuck::cast_slice(samples)),
    };
    let label = postcard::to_allocvec(&Label {
        size: values.size(),
        is_float,
        scale: values.scale(),
        offset: values.offset(),
        missing: values.missing_runs().collect(),
        unit: *unit,
        is_normalised: *is_normalised,
        cell_size_m: cell_size_m.map(Into::into),
        notes: notes.clone(),
    })?;
    Ok([&(label.len() as u32).to_le_bytes(), label.as_slice(), samples].concat())
}

pub fn unpack(parcel: &Uint8Array) -> Result<Heightmap> {
    let label_end = LENGTH_BYTES + copy_out::<u32>(parcel, 0..LENGTH_BYTES)?[0];
    let label: Label = postcard::from_bytes(&copy_out(parcel, LENGTH_BYTES..label_end)?)?;
    let samples = label_end..parcel.length();
    let values = match label.is_float {
        true => Heightfield::from_f32(label.size, copy_out(parcel, samples)?),
        false => Heightfield::from_u16(label.size, copy_out(parcel, samples)?),
    }?;
    Ok(Heightmap {
        values: values.scaled(label.scale).raised(label.offset).with_missing(label.missing),
        unit: label.unit,
        is_normalised: label.is_normalised,
        cell_size_m: label.cell_size_m.map(Into::into),
        notes: label.notes,
    })
}

/// Straight into their final place, because this program's memory never shrinks again.
fn copy_out<T: bytemuck::Pod>(parcel: &Uint8Array, bytes: Range<u32>) -> Result<Vec<T>> {
    let mut values = bytemuck::try_zeroed_vec(bytes.len() / size_of::<T>())
        .map_err(|()| anyhow::anyhow!("the map is too large for a browser; crop or shrink it"))?;
    parcel.subarray(bytes.start, bytes.end).copy_to(bytemuck::cast_slice_mut(&mut values));
    Ok(values)
}
