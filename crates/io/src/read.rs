//! Opening a heightmap: find its format, decode it, and fill its voids.

use std::fs::File;
use std::path::Path;

use crate::error::{Error, about};
use crate::source::{Source, first_text};
use crate::{Heightmap, Hints, formats};

/// The share of the work that is done when the file has been read.
const DECODED: f32 = 0.9;

/// Opens a heightmap. `progress` hears what share of the work is done.
///
/// An ASCII grid takes its units from a `.prj` file of the same name, if there is one.
pub fn read_heightmap(
    path: &Path,
    hints: &Hints,
    progress: &dyn Fn(f32),
) -> Result<Heightmap, Error> {
    let map = filled(read_heightmap_unfilled(path, hints, &|share| progress(DECODED * share))?);
    progress(1.0);
    Ok(map)
}

/// [`read_heightmap`] for those who will look only at real samples: the missing ones are marked,
/// and left level with the lowest.
pub fn read_heightmap_unfilled(
    path: &Path,
    hints: &Hints,
    progress: &dyn Fn(f32),
) -> Result<Heightmap, Error> {
    about(path, || {
        let mut source = Source::open(path, progress)?;
        let beside = ["prj", "PRJ"].map(|extension| path.with_extension(extension));
        if let Some(prj) = beside.iter().find(|prj| prj.is_file()) {
            source.prj = File::open(prj).and_then(first_text).ok();
        }
        formats::read_raster(source, hints)?.finish(hints)
    })
}

/// Decodes the contents of a file called `name` as a heightmap. The name matters only for
/// formats that have no signature: TGA, `.hgt` and RAW.
pub fn decode_heightmap(name: &Path, bytes: &[u8], hints: &Hints) -> Result<Heightmap, Error> {
    about(name, || formats::read_raster(Source::in_memory(name, bytes), hints)?.finish(hints))
        .map(filled)
}

fn filled(mut map: Heightmap) -> Heightmap {
    let count = map.values.missing_count();
    if count > 0 {
        let [columns, rows] = map.values.size().map(f64::from);
        let percent = 100.0 * count as f64 / (columns * rows);
        let samples = if count == 1 { "sample" } else { "samples" };
        map.notes.push(format!("Filled {count} missing {samples} ({percent:.2} % of the map)."));
        map.values = map.values.filled();
    }
    map
}
