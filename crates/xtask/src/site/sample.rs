//! What the site says about a sample, all of which comes from running it.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use anyhow::{Context, Result};
use image::codecs::jpeg::JpegEncoder;
use serde::Serialize;

use crate::book::{Call, Programs};

/// Twice the size of a card in the gallery, for dense screens.
pub const PICTURE_SIZE: [u32; 2] = [800, 500];
const PICTURE_QUALITY: u8 = 85;

#[derive(Serialize)]
pub struct Sample {
    name: String,
    summary: String,
    /// The name of its page in the book, with no extension.
    pub chapter: String,
    presets: Vec<Preset>,
}

#[derive(Serialize)]
struct Preset {
    name: String,
    about: String,
    address: String,
}

impl Sample {
    pub fn ask(programs: &Programs, name: &str) -> Result<Self> {
        let help = programs.run(&Call::new(name, &["--help"]))?;
        let chapter =
            help.lines().find_map(|line| line.strip_prefix("Tutorial: docs/")?.strip_suffix(".md"));
        let presets = programs.run(&Call::new(name, &["--list-presets"]))?;
        let preset = |(preset, about): (&str, &str)| Preset {
            name: preset.into(),
            about: about.trim().into(),
            address: super::address(name, preset, []),
        };
        Ok(Self {
            name: name.into(),
            summary: help.lines().take(1).collect(),
            chapter: chapter.with_context(|| format!("{name} --help names no chapter"))?.into(),
            presets: presets.lines().filter_map(|line| line.split_once(' ')).map(preset).collect(),
        })
    }

    /// Saves its first view as a JPEG.
    pub fn draw(&self, programs: &Programs, path: &Path) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let screenshot = folder.path().join("picture.png");
        let size = format!("{}x{}", PICTURE_SIZE[0], PICTURE_SIZE[1]);
        let flags = ["--size", &size, "--screenshot", &screenshot.to_string_lossy()];
        programs.run(&Call::new(&self.name, &flags))?;
        let file = BufWriter::new(File::create(path)?);
        let encoder = JpegEncoder::new_with_quality(file, PICTURE_QUALITY);
        Ok(image::open(screenshot)?.into_rgb8().write_with_encoder(encoder)?)
    }
}
