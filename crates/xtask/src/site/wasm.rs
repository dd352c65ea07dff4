//! Compiling the samples for a browser.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::workspace::output_of;

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "web";

/// Fails, saying what to install, unless the target and the right wasm-bindgen are there.
pub fn check_tools(root: &Path) -> Result<()> {
    let ask = ["--print", "target-libdir", "--target", TARGET];
    let libraries = output_of(Command::new(rustc()).args(ask).current_dir(root))?;
    ensure!(
        Path::new(libraries.trim()).is_dir(),
        "Rust cannot build for a browser yet; run `rustup target add {TARGET}`"
    );

    // The tool works only with the very version of the library that the samples use.
    let id =
        output_of(Command::new(env!("CARGO")).args(["pkgid", "wasm-bindgen"]).current_dir(root))?;
    let (_, version) = id.trim().rsplit_once('@').context("cargo pkgid gave no version")?;
    let installed = output_of(Command::new("wasm-bindgen").arg("--version")).unwrap_or_default();
    ensure!(
        installed.split_whitespace().nth(1) == Some(version),
        "the site needs wasm-bindgen {version}; run `cargo install wasm-bindgen-cli --version {version}`"
    );
    Ok(())
}

pub fn compile(root: &Path, samples: &[&str]) -> Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--profile", PROFILE, "--target", TARGET]);
    cargo.args(samples.iter().flat_map(|name| ["--package", name]));
    let status = cargo.env("RUSTC", rustc()).current_dir(root).status()?;
    ensure!(status.success(), "the samples did not compile for {TARGET}");
    Ok(())
}

/// Puts a compiled sample in `folder` with the script that loads it, and returns its size in bytes.
pub fn bind(target: &Path, sample: &str, folder: &Path) -> Result<u64> {
    let mut bindgen = Command::new("wasm-bindgen");
    bindgen.arg(target.join(TARGET).join(PROFILE).join(sample).with_extension("wasm"));
    bindgen.args(["--target", "web", "--no-typescript", "--remove-name-section"]);
    output_of(bindgen.args(["--out-name", "sample", "--out-dir"]).arg(folder))?;
    Ok(folder.join("sample_bg.wasm").metadata()?.len())
}

/// Where rustup cannot add the target, another installation of Rust may stand in.
fn rustc() -> OsString {
    std::env::var_os("FOGLINE_WASM_RUSTC").unwrap_or_else(|| "rustc".into())
}
