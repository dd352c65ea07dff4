//! A canvas, and the page around it.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;

use anyhow::Result;
use fogline_render::Gpu;
use wasm_bindgen::closure::Closure;
use winit::application::ApplicationHandler;
use winit::event_loop::EventLoop;
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::WindowAttributes;

use super::{files, host, tasks};
use crate::settings::Settings;
use crate::window::Launch;
use crate::{App, Starter};

pub const CAN_BE_INSTALLED: bool = false;

pub const FRAME_TIME: (&str, &str) =
    ("CPU time", "Spent on sending the last picture to the GPU, which a page may not wait for.");

pub fn start(starter: Starter, defaults: Settings) -> Result<()> {
    // Left alone, a panic would show only as "unreachable executed", in the console.
    std::panic::set_hook(Box::new(|panic| {
        host::show_failure(&format!("this is a bug in Fogline: {panic}"));
    }));
    if host::is_worker() {
        tasks::serve();
        return Ok(());
    }
    crate::window::run(launch(&host::link(), starter, &defaults))
}

/// What `link` asks for or, if it is malformed, the defaults and a complaint.
fn launch(link: &str, starter: Starter, defaults: &Settings) -> Launch {
    let bases = || [defaults.defaults(), defaults.lighter_defaults()];
    let ([settings, lighter_settings], preset, complaint) =
        match bases().map(|base| base.with_link(link)) {
            [Ok((usual, preset)), Ok((lighter, _))] => ([usual, lighter], preset, None),
            [Err(error), _] | [_, Err(error)] => {
                (bases(), None, Some(error.context("This link is faulty, so these are the defaults")))
            }
        };
    Launch { starter, settings, lighter_settings, preset, size: [0, 0], complaint }
}

pub fn let_gpu_finish(_: &Gpu) -> Result<()> {
    Ok(())
}

/// The page's style sets the size, and its script says which events are kept from the browser.
pub fn window_attributes(_: &Settings, _: [u32; 2]) -> WindowAttributes {
    WindowAttributes::default().with_canvas(Some(host::canvas())).with_prevent_default(false)
}

/// Returns at once: the loop is the browser's.
pub fn run_event_loop<T>(
    event_loop: EventLoop<T>,
    handler: impl ApplicationHandler<T> + 'static,
) -> Result<()> {
    event_loop.spawn_app(handler);
    Ok(())
}

pub fn give_up(error: &anyhow::Error) {
    match error.downcast_ref() {
        Some(fogline_render::Error::NoAdapter(_)) => host::show_no_graphics(),
        _ => host::show_failure(&format!("{error:#}")),
    }
}

/// The page: it brings drops and pastes, and shows the app's state and its link.
pub struct Surroundings {
    /// The picture that the link was last made for.
    linked: u64,
}

impl Surroundings {
    pub fn new(context: &egui::Context) -> Self {
        let context = context.clone();
        host::on_input(Closure::<dyn Fn()>::new(move || context.request_repaint()).into_js_value());
        Self { linked: 0 }
    }

    pub fn before_frame(&mut self, input: &mut egui::RawInput) {
        while let Some(name) = host::take_dropped() {
            input.dropped_files.push(Arc::new(Dropped(name.into())));
        }
        // winit calls each finger a device of its own, and egui pinches only with those of one.
        for event in &mut input.events {
            if let egui::Event::Touch { device_id, .. } = event {
                *device_id = egui::TouchDeviceId(0);
            }
        }
        input.events.extend(host::take_pasted().map(egui::Event::Paste));
    }

    pub fn after_frame(&mut self, app: &mut App, output: &egui::PlatformOutput) {
        for command in &output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                host::copy(text);
            }
        }
        if std::mem::replace(&mut self.linked, app.scenes_drawn()) != app.scenes_drawn() {
            host::show_link(&app.link());
        }
        let backend = match app.scene.gpu.device.adapter_info().backend {
            wgpu::Backend::BrowserWebGpu => "WebGPU",
            _ => "WebGL2",
        };
        host::show_state(backend, app.is_busy(), &app.problems().join("\n"));
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes_async(&self) -> Pin<Box<dyn Future<Output = Result<Vec<u8>, String>> + '_>> {
        Box::pin(async { files::bytes(&self.0).map_err(|error| error.to_string()) })
    }
}
