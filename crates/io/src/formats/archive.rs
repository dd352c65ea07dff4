//! A heightmap inside a zip or gzip file, which is how elevation tiles are handed out.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use super::{Format, HEAD_LEN, HEIGHTMAP_EXTENSIONS, UNKNOWN_HEIGHTMAP, hgt, read_unpacked};
use crate::limits::{BEST_DEFLATE_RATIO, MAX_SAMPLES, check_holds};
use crate::raster::Raster;
use crate::source::{Source, extension, first_text};
use crate::{Cause, Hints};

/// The largest heightmap, at four bytes a sample.
const MAX_UNPACKED_LEN: u64 = 4 * MAX_SAMPLES;

pub(super) fn read_zip(source: Source, hints: &Hints) -> Result<Raster, Cause> {
    // The list of contents comes last, so it is the first thing that a short download loses.
    let mut archive = ZipArchive::new(source.stream).map_err(|error| match error {
        ZipError::InvalidArchive(_) => Cause::Truncated,
        other => cause(other),
    })?;
    let names = archive.file_names().map(|name| name.map(|name| PathBuf::from(&*name)));
    let names: Vec<PathBuf> = names.collect::<Result<_, _>>().map_err(cause)?;
    let chosen = choose(&names)?;
    let name = &names[chosen];

    let is_prj =
        |other: &PathBuf| extension(other) == "prj" && other.file_stem() == name.file_stem();
    let prj = match names.iter().position(is_prj) {
        Some(index) => Some(first_text(archive.by_index(index).map_err(cause)?)?),
        None => None,
    };
    let mut entry = archive.by_index(chosen).map_err(cause)?;
    let len = entry.size();
    check_holds(source.len, len / BEST_DEFLATE_RATIO)?;
    if extension(name) != "hgt" {
        return unpack_and_read(name, entry, prj, hints);
    }
    let raster = hgt::read(name, len, &mut entry, hints)?;
    // The checksum is tested on reaching the end.
    io::copy(&mut entry.take(1), &mut io::sink())?;
    Ok(raster)
}

pub(super) fn read_gzip(source: Source, hints: &Hints) -> Result<Raster, Cause> {
    let name = match extension(source.name).as_str() {
        "gz" => source.name.with_extension(""),
        _ => source.name.to_owned(),
    };
    unpack_and_read(&name, MultiGzDecoder::new(source.stream), source.prj, hints)
}

/// The one heightmap among `names`. Elevation formats come before pictures, often previews.
fn choose(names: &[PathBuf]) -> Result<usize, Cause> {
    // macOS adds a hidden twin of each file.
    let is_hidden = |name: &Path| name.file_name().is_some_and(|n| n.as_encoded_bytes()[0] == b'.');
    for extensions in [&["hgt", "asc", "tif", "tiff"], HEIGHTMAP_EXTENSIONS] {
        let fits = |name| !is_hidden(name) && extensions.contains(&extension(name).as_str());
        match (0..names.len()).filter(|&index| fits(&names[index])).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return Ok(only),
            [first, second, ..] => {
                return Err(Cause::Unsupported(format!(
                    "the archive holds several heightmaps, such as {} and {}; unpack it and open one",
                    names[first].display(),
                    names[second].display()
                )));
            }
        }
    }
    Err(Cause::Unsupported("the archive holds no heightmap of a known format".to_owned()))
}

fn unpack_and_read(
    name: &Path,
    mut packed: impl Read,
    prj: Option<String>,
    hints: &Hints,
) -> Result<Raster, Cause> {
    let mut bytes = Vec::new();
    packed.by_ref().take(HEAD_LEN).read_to_end(&mut bytes)?;
    if Format::of(&mut Source::in_memory(name, &bytes))?.is_none() && hints.raw_size.is_none() {
        return Err(UNKNOWN_HEIGHTMAP);
    }
    if packed.take(MAX_UNPACKED_LEN).read_to_end(&mut bytes)? as u64 == MAX_UNPACKED_LEN {
        return Err(Cause::Unsupported("it holds more than 8 GiB; unpack it first".to_owned()));
    }
    read_unpacked(Source { prj, ..Source::in_memory(name, &bytes) }, hints)
}

fn cause(error: ZipError) -> Cause {
    match error {
        ZipError::Io(error) => error.into(),
        ZipError::InvalidArchive(_) => Cause::damaged(error),
        _ => Cause::Unsupported(format!("{error}; unpack it first")),
    }
}
