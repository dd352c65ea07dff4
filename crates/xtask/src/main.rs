//! Chores for contributors.

mod assets;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
#[command(about)]
enum Chore {
    /// Make the heightmap and textures in assets/ again
    Assets,
}

fn main() -> anyhow::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    match Chore::parse() {
        Chore::Assets => assets::write(&root.join("assets")),
    }
}
