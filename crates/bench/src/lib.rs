//! What the benchmarks share. Each is a binary: `cargo run --release -p fogline-bench --bin NAME`.

use std::hint::black_box;
use std::time::Instant;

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
