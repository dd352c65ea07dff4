//! What the benchmarks share. Each is a binary, which `scripts/bench NAME` runs.

pub mod world;

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, ensure};

/// The seconds that `work` takes, and its result. Dropping the result is not timed.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// The least of `runs` times for each of two rivals, which say how long they took. They take
/// turns, so that a busy spell on the machine falls on both.
pub fn best_of(
    runs: u32,
    mut first: impl FnMut() -> anyhow::Result<f64>,
    mut second: impl FnMut() -> anyhow::Result<f64>,
) -> anyhow::Result<[f64; 2]> {
    (0..runs).try_fold([f64::INFINITY; 2], |[a, b], _| Ok([a.min(first()?), b.min(second()?)]))
}

/// A sample's name and arguments, as a command for the binary that was built beside this one.
pub fn sample(line: &str) -> anyhow::Result<Command> {
    let mut words = line.split(' ');
    let name = format!("{}{}", words.next().unwrap_or_default(), std::env::consts::EXE_SUFFIX);
    let program = std::env::current_exe()?.with_file_name(name);
    ensure!(program.exists(), "there is no {}; run scripts/bench", program.display());
    let mut command = Command::new(program);
    command.args(words);
    Ok(command)
}

/// The JSON that a [`sample`] prints.
pub fn figures_of(line: &str) -> anyhow::Result<serde_json::Value> {
    let output = sample(line)?.output()?;
    ensure!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).context(line.to_owned())
}

/// Each sample, as a window on a software adapter starts it.
pub const SAMPLES: [&str; 6] = [
    "heightmap-wireframe",
    "textured-terrain",
    "lit-torus",
    "index-buffers",
    "shared-geometry",
    "open-world --set quality=low",
];
