//! The `fogline` command: look into a heightmap, turn it into a mesh, or generate a new one.

mod generate;
mod info;
mod mesh;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

/// Inspects heightmaps, turns them into meshes and generates new ones. It needs no GPU.
///
/// A heightmap is a picture (PNG, BMP, JPEG, TGA, WebP, PGM, TIFF), a GeoTIFF, an EXR, an SRTM
/// .hgt tile, an ESRI ASCII grid, a Terrain-RGB or Terrarium tile, or RAW samples.
#[derive(Parser)]
#[command(name = "fogline", version)]
enum Command {
    /// Print a heightmap's size, range of heights and cell size
    #[command(after_help = info::EXAMPLES)]
    Info(info::Arguments),
    /// Save a heightmap as a glTF, OBJ or STL mesh, whole or simplified
    #[command(after_help = mesh::EXAMPLES)]
    Mesh(mesh::Arguments),
    /// Make a landscape of eroded mountains, and save it as a 16-bit PNG
    #[command(after_help = generate::EXAMPLES)]
    Generate(generate::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Info(arguments) => info::run(&arguments),
        Command::Mesh(arguments) => mesh::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments),
    };
    match outcome.and_then(|report| terminal::print(&report)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::tell(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
