//! Draws a scene that was written for XNA, with the real `BasicEffect` code.
//!
//!     cargo run --example xna_scene -- crates/render/tests/xna/default_lighting.json out.png

mod draw;
mod format;

use std::path::PathBuf;
use std::process::ExitCode;

use fogline_render::{Gpu, TargetFormat};

fn run() -> anyhow::Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [scene, output] = arguments.as_slice() else {
        anyhow::bail!("expected two arguments: xna_scene SCENE.json OUT.png");
    };
    let gpu = pollster::block_on(Gpu::headless())?;
    let picture = draw::draw_file(&gpu, scene, TargetFormat::OFFSCREEN)?;
    Ok(fogline_io::write_png(output, &picture)?)
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
