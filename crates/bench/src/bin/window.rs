//! What a window costs: while a slider is dragged, and while nothing happens. Needs Linux and X.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fogline_bench::{SAMPLES, figures_of, sample};

const STARTING: Duration = Duration::from_secs(5);
const WATCHED: Duration = Duration::from_secs(10);

fn main() -> Result<()> {
    println!("| Sample | Sliders | Typical | Slowest two | Idle |\n|---|---|---|---|---|");
    for line in SAMPLES {
        let figures = figures_of(&format!("{line} --bench-sliders"))?;
        let mut sliders: Vec<_> = (figures.as_object().into_iter().flatten())
            .map(|(key, times)| (times["median"].as_f64().unwrap_or(f64::NAN), key))
            .collect();
        sliders.sort_by(|a, b| b.0.total_cmp(&a.0));
        let slowest: Vec<_> =
            sliders.iter().take(2).map(|(ms, key)| format!("`{key}` {ms:.1} ms")).collect();
        println!(
            "| `{line}` | {} | {:.1} ms | {} | {:.1} % |",
            sliders.len(),
            sliders[sliders.len() / 2].0,
            slowest.join(", "),
            100.0 * idle_share_of_a_core(line)?
        );
    }
    Ok(())
}

fn idle_share_of_a_core(line: &str) -> Result<f64> {
    let mut command = sample(line)?;
    if line == "shared-geometry" {
        command.args(["--set", "moving=false"]);
    }
    let mut window = command.spawn()?;
    let [before, after] = [STARTING, WATCHED].map(|pause| {
        std::thread::sleep(pause);
        seconds_used(window.id())
    });
    ensure!(window.try_wait()?.is_none(), "{line} opened no window");
    window.kill()?;
    window.wait()?;
    Ok((after? - before?) / WATCHED.as_secs_f64())
}

/// The 14th and 15th fields are the process's own time and the kernel's, in hundredths of a second.
fn seconds_used(process: u32) -> Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/stat"))?;
    let (_, from_third) = status.rsplit_once(") ").context("no name in /proc/PID/stat")?;
    from_third.split(' ').skip(11).take(2).map(|ticks| Ok(ticks.parse::<f64>()? / 100.0)).sum()
}
