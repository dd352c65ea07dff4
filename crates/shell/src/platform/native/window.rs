//! A window of the system's own.

use anyhow::Result;
use fogline_render::Gpu;
use winit::application::ApplicationHandler;
use winit::event_loop::EventLoop;
use winit::window::WindowAttributes;

use crate::App;
use crate::settings::Settings;

pub use super::command_line::obey as start;

/// Whether the user may have the sample as a command of its own, with no `cargo run`.
pub const CAN_BE_INSTALLED: bool = true;

/// The name of the time that the panel gives for a picture, and what it covers.
pub const FRAME_TIME: (&str, &str) =
    ("Frame time", "From the start of the last picture until the GPU had finished it.");

/// Waiting keeps input from queueing behind frames, and makes the frame time a true one.
pub fn let_gpu_finish(gpu: &Gpu) -> Result<()> {
    Ok(gpu.wait()?)
}

pub fn window_attributes(settings: &Settings, size: [u32; 2]) -> WindowAttributes {
    WindowAttributes::default()
        .with_title(format!("{} – Fogline", settings.about.name))
        .with_inner_size(winit::dpi::LogicalSize::<u32>::from(size))
}

/// Returns when the window has closed.
pub fn run_event_loop<T>(
    event_loop: EventLoop<T>,
    mut handler: impl ApplicationHandler<T> + 'static,
) -> Result<()> {
    Ok(event_loop.run_app(&mut handler)?)
}

/// Ends the program, saying why.
pub fn give_up(error: &anyhow::Error) {
    eprintln!("error: {error:#}");
    std::process::exit(1);
}

/// What surrounds the window. On a desktop, winit and egui already pass on all that there is.
pub struct Surroundings;

impl Surroundings {
    pub fn new(_: &egui::Context) -> Self {
        Self
    }

    pub fn before_frame(&mut self, _: &mut egui::RawInput) {}

    pub fn after_frame(&mut self, _: &mut App, _: &egui::PlatformOutput) {}
}
