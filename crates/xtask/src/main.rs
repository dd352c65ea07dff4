//! Chores for contributors.

mod assets;
mod book;
mod new;
mod site;
mod workspace;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(about)]
enum Chore {
    /// Make the heightmap and textures in assets/ again
    Assets,
    /// Refresh the listings, pictures and reference in docs/, and check its links and commands
    Book(book::Options),
    /// Build the web site in target/site: a gallery, the book, and every sample
    Site(site::Options),
    /// Copy a sample out as a project of your own
    New(new::Options),
}

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let outcome = match Chore::parse() {
        Chore::Assets => assets::write(&root.join("assets")),
        Chore::Book(options) => book::run(&root, &options),
        Chore::Site(options) => site::run(&root, &options),
        Chore::New(options) => new::run(&root, &options),
    };
    outcome
        .inspect_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
