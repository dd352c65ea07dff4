//! Everything around a Fogline sample that no lesson is about: the window, the panel, the
//! camera's controls, the command line and settings files.
//!
//! Implement [`Sample`], and call [`run`] from `main`.

mod app;
mod camera;
pub mod charts;
mod dialog;
mod export;
mod faults;
mod gui;
mod inset;
mod job;
mod platform;
mod sample;
mod scene;
pub mod settings;
pub mod sources;
mod surface;
mod viewport;
pub mod widgets;
mod window;

use std::process::ExitCode;

pub use app::App;
pub use export::{Export, SimplifySettings};
pub use inset::{Inset, thumbnail};
pub use job::{Job, Progress};
pub use platform::Edition;
pub use sample::{About, Frame, Ground, Movement, Sample, Stage, Update};
pub use scene::{Scene, Starter};
pub use viewport::Viewport;

use settings::Settings;

/// Runs the sample `S` as its command line asks or, in a browser, as the page's address does.
pub fn run<S: Sample>() -> ExitCode {
    match platform::start(Starter::of::<S>(), Settings::of::<S>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            platform::give_up(&error);
            ExitCode::FAILURE
        }
    }
}
