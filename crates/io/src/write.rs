//! Writing files so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use fogline_core::{Heightfield, Picture};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::error::{Cause, Error, about};

/// Fails if `output` is the same file as `input`, by whatever path or link.
pub fn check_not_input(output: &Path, input: &Path) -> Result<(), Error> {
    // Comparing opens both, and opening a pipe would wait for its other end.
    let same = output.is_file() && same_file::is_same_file(output, input).unwrap_or(false);
    about(output, || if same { Err(Cause::OutputIsInput) } else { Ok(()) })
}

/// Fails unless the name of `output` says that it is a PNG.
pub fn check_png_name(output: &Path) -> Result<(), Error> {
    let is_png = output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    let advice = "it would be a PNG; try a name that ends in .png";
    about(output, || if is_png { Ok(()) } else { Err(Cause::Unsupported(advice.to_owned())) })
}

/// Has `write` fill a new file beside `path`, and renames it to `path` only if all went well.
///
/// A symbolic link stays, and the file it names is replaced. That file's permissions are kept,
/// and a read-only one is refused. A device or pipe is simply written to.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    about(path, || replace(path, write).map_err(Cause::Io))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut writer = BufWriter::with_capacity(1 << 16, file);
        write(&mut writer)?;
        writer.flush()
    };
    let old = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return fill(&File::create(path)?),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(old) => Some(old),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };

    let target = follow_links(path);
    let folder = target.parent().unwrap_or(Path::new("."));
    let new =
        tempfile::Builder::new().make_in(folder, |p| File::create_new(p)).map_err(|error| {
            match error.kind() {
                ErrorKind::NotFound => io::Error::new(error.kind(), "its folder does not exist"),
                _ => error,
            }
        })?;
    if let Some(old) = &old {
        new.as_file().set_permissions(old.permissions())?;
    }
    fill(new.as_file())?;
    if old.is_some() {
        // Some disks report that they are full only now, and the old file is about to go.
        new.as_file().sync_data()?;
    }
    new.persist(target).map(drop).map_err(|error| error.error)
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
/// The caller has already had the system rule out a loop.
fn follow_links(path: &Path) -> PathBuf {
    match fs::read_link(path) {
        Ok(target) => follow_links(&path.with_file_name("").join(target)),
        Err(_) => path.to_owned(),
    }
}

/// Saves a picture as a PNG.
pub fn write_png(path: &Path, picture: &Picture) -> Result<(), Error> {
    replace_file(path, |file| encode_png(file, picture))
}

/// Writes what [`write_png`] would save to `out`.
pub fn encode_png(out: &mut dyn Write, picture: &Picture) -> io::Result<()> {
    encode(out, picture.pixels().as_flattened(), picture.size(), ExtendedColorType::Rgba8)
}

/// Saves heights as a 16-bit grey PNG. Heights within 0..1 are kept as they are. Any others are
/// stretched, so that the lowest is black and the highest white.
pub fn write_heightmap_png(path: &Path, field: &Heightfield) -> Result<(), Error> {
    replace_file(path, |file| encode_heightmap_png(file, field))
}

/// Writes what [`write_heightmap_png`] would save to `out`.
pub fn encode_heightmap_png(out: &mut dyn Write, field: &Heightfield) -> io::Result<()> {
    let [black, white] = match field.height_range() {
        [low, high] if low >= 0.0 && high <= 1.0 + f32::EPSILON => [0.0, 1.0],
        range => range.map(f64::from),
    };
    let steps_per_unit = f64::from(u16::MAX) / (white - black).max(f64::MIN_POSITIVE);
    let step = |height: f32| ((f64::from(height) - black) * steps_per_unit + 0.5) as u16;
    let [columns, rows] = field.size();
    let mut samples = Vec::with_capacity(columns as usize * rows as usize);
    for row in 0..rows {
        samples.extend((0..columns).map(|column| step(field.height(column, row))));
    }
    encode(out, bytemuck::cast_slice(&samples), field.size(), ExtendedColorType::L16)
}

fn encode(
    out: &mut dyn Write,
    bytes: &[u8],
    [width, height]: [u32; 2],
    kind: ExtendedColorType,
) -> io::Result<()> {
    PngEncoder::new(out).write_image(bytes, width, height, kind).map_err(io::Error::other)
}
