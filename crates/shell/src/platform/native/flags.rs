//! The command line that every sample shares.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::{CommandFactory, FromArgMatches, Parser};
use fogline_io::Hints;

use crate::Starter;
use crate::settings::{Settings, assign, leaves};
use crate::sources::HintSettings;
use crate::window::Launch;

/// Settings are taken in this order, the later winning: preset, settings file, FILE, --set.
#[derive(Debug, Parser)]
#[command(version, about = None, long_about = None)]
pub(crate) struct Flags {
    /// A heightmap to open or, where the sample shows none, a texture
    file: Option<PathBuf>,
    /// Start from a preset
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Print the presets, one a line
    #[arg(long)]
    pub list_presets: bool,
    /// Load settings from a file
    #[arg(long, value_name = "FILE.toml")]
    settings: Option<PathBuf>,
    /// Change one setting to a TOML value or a bare word; repeatable, and applied last
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print the settings in force as TOML
    #[arg(long, conflicts_with = "bench")]
    pub print_settings: bool,
    /// Print what each setting is for and may be
    #[arg(long)]
    pub list_settings: bool,
    /// Save a picture, and open no window
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
    /// Put the panel in the screenshot
    #[arg(long, requires = "screenshot")]
    pub with_panel: bool,
    /// Time this many frames, print the figures as JSON, and open no window
    #[arg(long, value_name = "FRAMES", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub bench: Option<u32>,
    /// Drag each slider from end to end, print what that costs the window's thread as JSON, and open no window
    #[arg(long, conflicts_with_all = ["bench", "print_settings", "screenshot", "export"])]
    pub bench_sliders: bool,
    /// The size of the window, screenshot or benchmark
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: [u32; 2],
    /// Save the mesh as .glb, .obj or .stl, or the heights as .png, and open no window
    #[arg(long, value_name = "OUT")]
    pub export: Option<PathBuf>,
    #[command(flatten)]
    hints: Hints,
}

impl Flags {
    /// Reads the process's arguments. Exits after `--help`, or with status 2 on a bad flag.
    pub fn read(about: &crate::About) -> Self {
        let command = Self::command().name(about.name).about(about.summary);
        let matches = command.after_help(format!("Tutorial: {}", about.chapter)).get_matches();
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }

    pub fn launch(&self, starter: Starter, defaults: Settings) -> Result<Launch> {
        let lighter_settings = self.applied_to(defaults.lighter_defaults())?;
        let mut settings = self.applied_to(defaults)?;
        self.screenshot.as_deref().map_or(Ok(()), fogline_io::check_png_name)?;
        for output in self.screenshot.iter().chain(&self.export) {
            settings.check_not_open(output)?;
            self.settings
                .iter()
                .try_for_each(|input| fogline_io::check_not_input(output, input))?;
        }
        Ok(Launch {
            starter,
            settings,
            lighter_settings,
            preset: self.preset.clone(),
            size: self.size,
            complaint: None,
        })
    }

    fn applied_to(&self, mut settings: Settings) -> Result<Settings> {
        if let Some(name) = &self.preset {
            // A preset leaves out what would not suit the user's own map.
            self.file.iter().try_for_each(|path| settings.open(path))?;
            settings.apply_preset(name)?;
        }
        if let Some(path) = &self.settings {
            settings.apply_file(path)?;
        }
        if let Some(path) = &self.file {
            path.metadata().with_context(|| path.display().to_string())?;
            settings.open(path)?;
        }
        for hint in hint_assignments(&self.hints) {
            let name = settings.about.name;
            assign(&mut settings, &hint)
                .map_err(|_| anyhow!("{name} opens no heightmap, so it takes no hints"))?;
        }
        for assignment in &self.set {
            assign(&mut settings, assignment)?;
        }
        Ok(settings)
    }
}

fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|side| (1..=32_768).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("expected a width and a height from 1 to 32768, such as 1280x720")
}

/// The assignments that say what the flags in `hints` do.
fn hint_assignments(hints: &Hints) -> Vec<String> {
    let Hints { encoding, raw_size, raw_sample, byte_order, cell_units, flip_rows } = *hints;
    let [raw_columns, raw_rows] = raw_size.unwrap_or_default();
    let mut given = HintSettings {
        encoding,
        raw_columns,
        raw_rows,
        raw_sample,
        byte_order,
        cell_units,
        flip_rows,
    };
    let mut none = HintSettings::default();
    let pairs = leaves(&mut given).into_iter().zip(leaves(&mut none));
    let changed = pairs.filter(|(given, none)| given.setting.get() != none.setting.get());
    changed.map(|(leaf, _)| format!("terrain.hints.{}={}", leaf.key, leaf.setting.get())).collect()
}
