//! `fogline generate`: a new landscape from a seed.

use std::path::PathBuf;

use clap::value_parser;
use fogline_core::landscape;
use fogline_io::{check_png_name, write_heightmap_png};

use crate::terminal::{with_progress, with_spinner};

pub const EXAMPLES: &str = "Examples:
  fogline generate -o mountains.png --size 1025
  fogline generate -o other.png --size 4097 --seed 7";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Samples along each side, from 2 to 32769; more give the same land in finer detail
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=32769))]
    size: u32,
    /// Chooses the landscape; a seed gives the same one on every machine
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u32,
}

pub fn run(Arguments { output, size, seed }: &Arguments) -> anyhow::Result<String> {
    check_png_name(output)?;
    let field = with_progress("Eroding", |progress| landscape::mountains(*size, *seed, progress))?;
    with_spinner("Writing", || write_heightmap_png(output, &field))?;
    Ok(format!("{}: {size} × {size} samples from seed {seed}", output.display()))
}
