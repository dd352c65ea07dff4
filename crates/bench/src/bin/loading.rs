//! Loading a heightmap, against its decoder's own time and the size of its heights.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use clap::Parser;
use exr::prelude::{Image, ReadChannels, ReadLayers, SpecificChannels, Vec2, WritableImage};
use fogline_bench::{best_of, timed};
use fogline_core::{Samples, landscape};
use fogline_io::{Heightmap, Hints, read_heightmap_unfilled, write_heightmap_png};
use tiff::encoder::{Compression, DeflateLevel, TiffEncoder, colortype};

/// Times loading, before voids are filled, against the decoding crate alone.
#[derive(Parser)]
struct Arguments {
    /// Single-channel heightmaps to time [default: a generated one, in each format]
    files: Vec<PathBuf>,
    /// Samples along each side of the generated map
    #[arg(long, default_value_t = 4097)]
    size: u32,
    /// The best of this many runs counts
    #[arg(long, default_value_t = 9)]
    runs: u32,
    /// Loads one file and prints the bytes by which that grew the process
    #[arg(long, hide = true)]
    peak_of: Option<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    let Arguments { mut files, size, runs, peak_of } = Arguments::parse();
    if let Some(path) = peak_of {
        let before = peak_resident_bytes()?;
        load(&path)?;
        println!("{}", peak_resident_bytes()? - before);
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    if files.is_empty() {
        files = write_each_format(folder.path(), size)?;
    }

    println!("{:26} decoder ms  Fogline ms  time ratio  peak / heights  filling ms", "file");
    for path in &files {
        let ours = || {
            let (seconds, map) = timed(|| load(path));
            map.map(|_| seconds)
        };
        let [decoder, fogline] = best_of(runs, || decoder_seconds(path), ours)?;
        let field = load(path)?.values;
        let heights_len = match field.samples() {
            Samples::U16(values) => size_of_val(values.as_slice()),
            Samples::F32(values) => size_of_val(values.as_slice()),
        };
        let peak = peak_in_fresh_process(path).map(|peak| peak / heights_len as f64);
        println!(
            "{:26} {:10.1} {:11.1} {:11.2} {:>15} {:11.1}",
            path.file_name().unwrap_or_default().to_string_lossy(),
            1e3 * decoder,
            1e3 * fogline,
            fogline / decoder,
            peak.map_or("unknown".to_owned(), |peak| format!("{peak:.2}")),
            1e3 * timed(|| field.filled()).0,
        );
    }
    Ok(())
}

fn load(path: &Path) -> anyhow::Result<Heightmap> {
    Ok(read_heightmap_unfilled(path, &Hints::default(), &|_| {})?)
}

/// From a path to the decoder's own buffer. Bare samples have no decoder: they are only read.
fn decoder_seconds(path: &Path) -> anyhow::Result<f64> {
    fn seconds<T>(decode: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<f64> {
        let (seconds, result) = timed(decode);
        result.map(|_| seconds)
    }
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "tif" | "tiff" => seconds(|| {
            let decoder = tiff::decoder::Decoder::new(std::io::BufReader::new(File::open(path)?))?;
            Ok(decoder.with_limits(tiff::decoder::Limits::unlimited()).read_image()?)
        }),
        "exr" => seconds(|| {
            let channels = exr::prelude::read().no_deep_data().largest_resolution_level();
            Ok(channels.all_channels().first_valid_layer().all_attributes().from_file(path)?)
        }),
        "zip" => seconds(|| {
            let mut archive = zip::ZipArchive::new(File::open(path)?)?;
            let mut entry = archive.by_index(0)?;
            let mut bytes = vec![0; entry.size() as usize];
            std::io::Read::read_exact(&mut entry, &mut bytes)?;
            Ok(bytes)
        }),
        "hgt" | "raw" | "r16" | "r32" => seconds(|| Ok(std::fs::read(path)?)),
        _ => seconds(|| Ok(image::open(path)?)),
    }
}

fn peak_in_fresh_process(path: &Path) -> Option<f64> {
    let mut command = Command::new(std::env::current_exe().ok()?);
    let output = command.arg("--peak-of").arg(path).output().ok()?;
    String::from_utf8(output.stdout).ok()?.trim().parse().ok()
}

/// Only Linux tells.
fn peak_resident_bytes() -> anyhow::Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let kib = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    Ok(1024 * kib.context("no VmHWM")?.parse::<u64>()?)
}

fn write_each_format(folder: &Path, side: u32) -> anyhow::Result<Vec<PathBuf>> {
    let field = landscape::mountains(side, 1, |_| {})?;
    let fractions = || (0..side * side).map(|i| field.height(i % side, i / side));
    let words: Vec<u16> = fractions().map(|height| (height * 65535.0) as u16).collect();
    let bytes: Vec<u8> = fractions().map(|height| (height * 255.0) as u8).collect();
    let metres: Vec<f32> = fractions().map(|height| height * 1500.0).collect();
    let whole_metres: Vec<i16> = metres.iter().map(|&height| height as i16).collect();

    let mut paths = Vec::new();
    let mut path = |name: &str| {
        paths.push(folder.join(name));
        folder.join(name)
    };
    write_heightmap_png(&path("u16.png"), &field)?;
    for name in ["u8.png", "u8.jpg", "u8.bmp", "u8.tga"] {
        image::save_buffer(path(name), &bytes, side, side, image::ColorType::L8)?;
    }
    let header = format!("P5 {side} {side} 65535\n").into_bytes();
    let big_endian = words.iter().flat_map(|word| word.to_be_bytes());
    std::fs::write(path("u16.pgm"), header.into_iter().chain(big_endian).collect::<Vec<_>>())?;

    let mut tiff = |name, compression| -> anyhow::Result<_> {
        let file = BufWriter::new(File::create(path(name))?);
        Ok(TiffEncoder::new(file)?.with_compression(compression))
    };
    tiff("u16-lzw.tif", Compression::Lzw)?.write_image::<colortype::Gray16>(side, side, &words)?;
    (tiff("i16-deflate.tif", Compression::Deflate(DeflateLevel::Fast))?)
        .write_image::<colortype::GrayI16>(side, side, &whole_metres)?;
    (tiff("f32-uncompressed.tif", Compression::Uncompressed)?)
        .write_image::<colortype::Gray32Float>(side, side, &metres)?;

    let height = |Vec2(x, y): Vec2<usize>| (metres[y * side as usize + x],);
    let channel = SpecificChannels::build().with_channel("Y").with_pixel_fn(height);
    Image::from_channels((side as usize, side as usize), channel)
        .write()
        .to_file(path("f32.exr"))?;
    std::fs::write(path("u16.r16"), bytemuck::cast_slice(&words))?;
    std::fs::write(path("f32.r32"), bytemuck::cast_slice(&metres))?;
    Ok(paths)
}
