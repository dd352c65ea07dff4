//! SRTM tiles: one degree square, as bare big-endian 16-bit metres. The name says where.

use std::io::Read;
use std::path::Path;

use fogline_core::Samples;
use glam::dvec2;

use crate::ground::{MapUnits, Placement};
use crate::limits::{sample_count, zeroed};
use crate::raster::{Raster, SIGNED_BIAS};
use crate::{ByteOrder, Cause, Hints};

const ARC_SECONDS: u64 = 3600;

pub(super) fn read(
    name: &Path,
    len: u64,
    mut stream: impl Read,
    hints: &Hints,
) -> Result<Raster, Cause> {
    let size = tile_size(len).ok_or_else(|| {
        Cause::damaged(format!(
            "truncated, or no SRTM tile: it has {len} bytes, where a tile of 1201 × 1201 has \
             2884802 and one of 3601 × 3601 has 25934402"
        ))
    })?;
    let mut samples: Vec<u16> = zeroed(sample_count(size)? as u64)?;
    // In pieces, so that each is still in the cache when it is converted.
    for piece in samples.chunks_mut(1 << 16) {
        stream.read_exact(bytemuck::cast_slice_mut(piece))?;
        match hints.byte_order {
            Some(ByteOrder::Little) => piece.iter_mut().for_each(|v| *v = v.to_le() ^ 0x8000),
            _ => piece.iter_mut().for_each(|v| *v = v.to_be() ^ 0x8000),
        }
    }
    if hints.byte_order.is_none() && !is_earthly(&samples) {
        return Err(Cause::NeedsHint(
            "its heights are beyond any on Earth; if it is an SRTM tile, try --byte-order little"
                .to_owned(),
        ));
    }

    // A void is −32768, which is zero once the sign is gone.
    let mut raster = Raster::of_metres(size, Samples::U16(samples));
    (raster.offset, raster.void) = (-SIGNED_BIAS, Some(0.0));
    let south_edge = latitude_in(name).unwrap_or_else(|| {
        raster.notes.push(
            "The name gives no latitude, as N42E001.hgt does, so cells are as at the equator."
                .to_owned(),
        );
        -0.5
    });
    raster.placement = Some(Placement {
        cell: 1.0 / dvec2((size[0] - 1).into(), (size[1] - 1).into()),
        centre: dvec2(0.0, south_edge + 0.5),
        units: Some(MapUnits::DEGREES),
    });
    Ok(raster)
}

/// Samples are a whole number of arc-seconds apart. Far north, some tiles have half the columns.
fn tile_size(len: u64) -> Option<[u32; 2]> {
    let side = (len / 2).isqrt();
    let is_square = side > 1 && 2 * side * side == len && ARC_SECONDS.is_multiple_of(side - 1);
    is_square.then_some([side as u32; 2]).or((len == 2 * 1801 * 3601).then_some([1801, 3601]))
}

fn is_earthly(samples: &[u16]) -> bool {
    let probes = samples.iter().step_by(samples.len() / 1000 + 1).filter(|&&sample| sample != 0);
    let wild = probes.clone().filter(|&&sample| sample.abs_diff(0x8000) > 12_000);
    4 * wild.count() <= probes.count()
}

/// Finds a corner such as `N42E001` anywhere in the file's name.
fn latitude_in(name: &Path) -> Option<f64> {
    let name = name.file_name()?.to_string_lossy().to_ascii_uppercase().replace('_', "");
    name.as_bytes().windows(5).find_map(|window| match *window {
        [
            side @ (b'N' | b'S'),
            tens @ b'0'..=b'9',
            ones @ b'0'..=b'9',
            b'E' | b'W',
            b'0' | b'1',
        ] => {
            let degrees = f64::from(10 * (tens - b'0') + (ones - b'0'));
            Some(if side == b'N' { degrees } else { -degrees })
                .filter(|d| (-90.0..90.0).contains(d))
        }
        _ => None,
    })
}
