//! Results go to standard output, and everything else to standard error.

use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints a result. A reader that has stopped listening, as `head` does, is not an error.
pub fn print(report: &str) -> anyhow::Result<()> {
    match writeln!(io::stdout(), "{report}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("standard output"),
    }
}

/// Prints a note or an error. If that fails, there is nowhere left to say so.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Runs `work` under a bar that it moves from 0 to 1. Only a terminal shows the bar.
pub fn with_progress<T>(doing: &'static str, work: impl FnOnce(&dyn Fn(f32)) -> T) -> T {
    let bar = start(doing, "{spinner} {msg:12} {bar:30} {percent:>3} %");
    work(&|share| bar.set_position((share * 100.0) as u64))
}

/// Runs `work`, which cannot say how far it is, under a spinner.
pub fn with_spinner<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    let _spinner = start(doing, "{spinner} {msg}");
    work()
}

fn start(doing: &'static str, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    let bar = ProgressBar::new(100).with_style(style).with_message(doing);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar.with_finish(ProgressFinish::AndClear)
}
