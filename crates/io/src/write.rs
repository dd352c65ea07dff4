//! Writing files so that a failure leaves the old one whole.

use std::io::{BufWriter, Write};
use std::path::Path;

use fogline_core::{Heightfield, Picture};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::error::{Error, about};

/// Has `write` fill a new file beside `path`, and renames it to `path` only if all went well.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> Result<(), Error> {
    about(path, || {
        let folder = path.parent().unwrap_or(Path::new("."));
        let mut file =
            tempfile::Builder::new().make_in(folder, |p| std::fs::File::create_new(p))?;
        let mut writer = BufWriter::new(&mut file);
        write(&mut writer)?;
        writer.flush()?;
        drop(writer);
        file.persist(path).map_err(|error| error.error)?;
        Ok(())
    })
}

/// Saves a picture as a PNG.
pub fn write_png(path: &Path, picture: &Picture) -> Result<(), Error> {
    write_pixels(path, picture.pixels().as_flattened(), picture.size(), ExtendedColorType::Rgba8)
}

/// Saves heights in 0..1 as a 16-bit grey PNG.
pub fn write_heightmap_png(path: &Path, field: &Heightfield) -> Result<(), Error> {
    let [columns, rows] = field.size();
    let samples: Vec<u16> = (0..rows)
        .flat_map(|row| (0..columns).map(move |column| field.height(column, row)))
        .map(|height| (height * f32::from(u16::MAX)).round() as u16)
        .collect();
    write_pixels(path, bytemuck::cast_slice(&samples), field.size(), ExtendedColorType::L16)
}

fn write_pixels(
    path: &Path,
    bytes: &[u8],
    size: [u32; 2],
    kind: ExtendedColorType,
) -> Result<(), Error> {
    replace_file(path, |file| {
        PngEncoder::new(file)
            .write_image(bytes, size[0], size[1], kind)
            .map_err(std::io::Error::other)
    })
}
