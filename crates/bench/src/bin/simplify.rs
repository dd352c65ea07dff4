//! `fogline mesh --max-error`, from file to file, against pydelatin's simplification alone.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use clap::Parser;
use fogline_bench::{best_of, timed};
use fogline_core::{Heightfield, landscape};
use fogline_io::{Hints, read_heightmap, write_heightmap_png};

/// The relief of the generated maps, in metres.
const MAX_HEIGHT: f32 = 1500.0;

/// Times `fogline mesh` against pydelatin. First run: pip install pydelatin
#[derive(Parser)]
struct Arguments {
    /// Heightmaps to time [default: generated ones, as 16-bit PNGs 1500 m high]
    files: Vec<PathBuf>,
    /// Samples along each side of the generated maps
    #[arg(long, value_delimiter = ',', default_value = "2049,4097")]
    sizes: Vec<u32>,
    /// The errors to allow, in metres
    #[arg(long, value_delimiter = ',', default_value = "1,10")]
    errors: Vec<f32>,
    /// The best of this many runs counts
    #[arg(long, default_value_t = 3)]
    runs: u32,
    /// The Python that has pydelatin
    #[arg(long, default_value = "python3")]
    python: PathBuf,
}

fn main() -> anyhow::Result<()> {
    let Arguments { mut files, sizes, errors, runs, python } = Arguments::parse();
    let fogline = build_fogline()?;
    let folder = tempfile::tempdir()?;
    if files.is_empty() {
        for size in sizes {
            let path = folder.path().join(format!("{size}.png"));
            write_heightmap_png(&path, &landscape::mountains(size, 1, |_| {})?)?;
            files.push(path);
        }
    }

    println!(
        "{:24} error  pydelatin s  Fogline s  speed ratio  pydelatin tris  Fogline tris  ratio",
        "map"
    );
    let (heights, mesh) = (folder.path().join("heights.f32"), folder.path().join("mesh.glb"));
    for path in &files {
        let map = read_heightmap(path, &Hints::default(), &|_| {})?;
        let max_height = map.default_scale().max_height.map(|_| MAX_HEIGHT);
        write_floats(&heights, &map.values.clone().scaled(max_height.unwrap_or(1.0)))?;

        for error in &errors {
            let mut peer = Command::new(&python);
            peer.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/peers/delatin.py")).arg(&heights);
            peer.args([map.values.size()[0].to_string(), error.to_string()]);
            let mut ours = Command::new(&fogline);
            ours.arg("mesh").arg(path).arg("-o").arg(&mesh).arg(format!("--max-error={error}"));
            ours.args(max_height.map(|height| format!("--max-height={height}")));

            let (mut peer_triangles, mut our_triangles) = (0.0, 0.0);
            let run_peer = || {
                let report = output_of(&mut peer)?;
                peer_triangles = number_before("triangles", &report)?;
                number_before("seconds", &report)
            };
            let run_ours = || {
                let (seconds, report) = timed(|| output_of(&mut ours));
                our_triangles = number_before("triangles", &report?)?;
                std::fs::remove_file(&mesh)?;
                Ok(seconds)
            };
            let [peer_seconds, our_seconds] = best_of(runs, run_peer, run_ours)?;
            println!(
                "{:24} {error:5} {peer_seconds:12.2} {our_seconds:10.2} {:12.2} \
                 {peer_triangles:15} {our_triangles:13} {:6.3}",
                path.file_name().unwrap_or_default().to_string_lossy(),
                peer_seconds / our_seconds,
                our_triangles / peer_triangles,
            );
        }
    }
    Ok(())
}

/// Builds the command, which lands beside this benchmark.
fn build_fogline() -> anyhow::Result<PathBuf> {
    ensure!(!cfg!(debug_assertions), "run benchmarks with --release");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    output_of(cargo.args(["build", "--release", "--package", "fogline"]))?;
    Ok(std::env::current_exe()?.with_file_name("fogline"))
}

fn write_floats(path: &Path, field: &Heightfield) -> anyhow::Result<()> {
    let [columns, rows] = field.size();
    let heights: Vec<f32> =
        (0..columns * rows).map(|i| field.height(i % columns, i / columns)).collect();
    Ok(std::fs::write(path, bytemuck::cast_slice(&heights))?)
}

fn output_of(command: &mut Command) -> anyhow::Result<String> {
    let output = command.output().with_context(|| format!("{command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn number_before(word: &str, report: &str) -> anyhow::Result<f64> {
    let number = report.split_once(word).and_then(|(before, _)| before.split_whitespace().last());
    Ok(number.with_context(|| format!("no {word} in {report:?}"))?.parse()?)
}
