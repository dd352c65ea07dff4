//! Everything around a Fogline sample that no lesson is about: the window, the panel, the
//! camera's controls, the command line and settings files.
//!
//! Implement [`Sample`], and call [`run`] from `main`.
//!
//! ```
//! use fogline_core::{Torus, glam::Vec3};
//! use fogline_render::{DrawCounts, Gpu};
//! use fogline_shell::settings::*;
//! use fogline_shell::{About, Frame, Sample, Scene, Stage, Starter, Update, widgets};
//!
//! settings! {
//!     pub struct Look {
//!         /// The colour behind everything.
//!         background: Vec3 = Vec3::Z => colour(),
//!     }
//! }
//!
//! /// The least that a sample can be: a background, and a control for it.
//! struct Blank;
//!
//! impl Sample for Blank {
//!     const ABOUT: &About = &About { name: "blank", summary: "", chapter: "", presets: "" };
//!     type Settings = Look;
//!
//!     fn new(_: &Gpu) -> anyhow::Result<Self> {
//!         Ok(Self)
//!     }
//!     fn update(&mut self, _: &mut Update, look: &mut Look) -> anyhow::Result<Option<Stage>> {
//!         Ok(Some(Stage::around(Torus::default().bounds(), look.background)))
//!     }
//!     fn draw(
//!         &mut self,
//!         _: &Frame,
//!         _: &mut Look,
//!         _: &mut wgpu::RenderPass,
//!     ) -> anyhow::Result<DrawCounts> {
//!         Ok(DrawCounts::default())
//!     }
//!     fn panel(&mut self, ui: &mut egui::Ui, look: &mut Look) {
//!         widgets::controls(ui, look);
//!     }
//!     fn gpu_bytes(&self) -> u64 {
//!         0
//!     }
//! }
//!
//! // `fogline_shell::run::<Blank>()` would open its window. A test can draw it like this:
//! let gpu = pollster::block_on(Gpu::headless())?;
//! let mut scene = Scene::new(&gpu, Starter::of::<Blank>(), Settings::of::<Blank>())?;
//! assert_eq!(scene.screenshot([8, 8])?.pixel(0, 0), [0, 0, 255, 255]);
//! # anyhow::Ok(())
//! ```

mod app;
mod camera;
pub mod charts;
mod dialog;
mod export;
mod faults;
mod gui;
mod inset;
mod instruments;
mod job;
mod platform;
mod sample;
mod scene;
pub mod settings;
pub mod sources;
mod steps;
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
