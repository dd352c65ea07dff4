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
mod bench;
mod camera;
pub mod charts;
mod dialog;
mod export;
mod faults;
mod flags;
mod gui;
mod headless;
mod inset;
mod instruments;
mod job;
mod sample;
mod scene;
pub mod settings;
pub mod sources;
mod steps;
mod surface;
mod viewport;
mod watch;
pub mod widgets;
mod window;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use fogline_render::Gpu;
use web_time::Instant;

pub use app::App;
pub use export::{Export, SimplifySettings};
pub use inset::{Inset, thumbnail};
pub use job::{Job, Progress};
pub use sample::{About, Frame, Ground, Movement, Sample, Stage, Update};
pub use scene::{Scene, Starter};
pub use viewport::Viewport;
pub use watch::Edition;

use faults::Faults;
use flags::{Flags, Launch};
use settings::Settings;

/// Runs the sample `S` as its command line asks.
pub fn run<S: Sample>() -> ExitCode {
    match obey_flags(Starter::of::<S>(), Settings::of::<S>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn obey_flags(starter: Starter, defaults: Settings) -> Result<()> {
    let process_start = Instant::now();
    let flags = Flags::read(defaults.about);
    let mut launch = flags.launch(starter, defaults)?;
    if flags.list_presets {
        let presets = launch.settings.presets();
        return print(
            &presets.iter().map(|p| format!("{:<18} {}\n", p.name, p.about)).collect::<String>(),
        );
    }
    if flags.list_settings {
        let describe = |leaf: settings::Leaf<'_>| {
            format!(
                "{} = {}\n    {}\n    It takes {}.\n",
                leaf.key,
                leaf.setting.get(),
                leaf.help,
                leaf.setting.expects()
            )
        };
        return print(
            &settings::leaves(&mut launch.settings).into_iter().map(describe).collect::<String>(),
        );
    }
    if flags.print_settings {
        print(&launch.settings.to_text())?;
    }
    if flags.bench.is_some() || flags.screenshot.is_some() || flags.export.is_some() {
        let gpu = pollster::block_on(Gpu::headless())?;
        let faults = Faults::watch(&gpu);
        let outcome = run_headless(&gpu, &faults, &flags, launch, process_start);
        faults.check().and(outcome)
    } else if flags.print_settings {
        Ok(())
    } else {
        window::run(launch)
    }
}

fn run_headless(
    gpu: &Gpu,
    faults: &Faults,
    flags: &Flags,
    launch: Launch,
    process_start: Instant,
) -> Result<()> {
    let mut scene = Scene::new(gpu, launch.starter, launch.settings)?;
    if let Some(frames) = flags.bench {
        let figures = bench::run(&mut scene, launch.size, frames, process_start)?;
        faults.check()?;
        print(&(serde_json::to_string(&figures)? + "\n"))?;
    }
    if let Some(path) = &flags.export {
        scene.update_fully(0.0)?;
        scene.export(path)?.write(path, &Progress::default())?;
    }
    if let Some(path) = &flags.screenshot {
        let picture = match flags.with_panel {
            true => headless::screenshot_with_panel(scene, launch.preset, launch.size)?,
            false => scene.screenshot(launch.size)?,
        };
        faults.check()?;
        fogline_io::write_png(path, &picture)?;
    }
    Ok(())
}

/// Prints to standard output. A reader that has had enough, such as `head`, is no error.
fn print(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
