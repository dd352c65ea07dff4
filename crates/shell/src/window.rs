//! A real window: winit's events go in, and the app's frames come out.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use fogline_render::Gpu;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use crate::faults::Faults;
use crate::flags::Launch;
use crate::surface::Surface;
use crate::{App, Scene};

/// egui's wish for a frame at a certain time. It can come from any thread.
struct Repaint {
    at: Instant,
    after_frame: u64,
}

/// Shows the sample until its window is closed.
pub(crate) fn run(launch: Launch) -> Result<()> {
    let advice = "Run it on a desktop or under xvfb-run, or pass --screenshot OUT.png to draw without a window";
    let event_loop = (EventLoop::with_user_event().build())
        .map_err(|_| anyhow!("there is no display to open a window on. {advice}"))?;
    let mut handler = Handler {
        launch: Some(launch),
        proxy: event_loop.create_proxy(),
        open: None,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut handler)?;
    handler.outcome
}

struct Handler {
    launch: Option<Launch>,
    proxy: EventLoopProxy<Repaint>,
    open: Option<OpenWindow>,
    outcome: Result<()>,
}

struct OpenWindow {
    app: App,
    surface: Surface,
    input: egui_winit::State,
    faults: Faults,
    window: Arc<Window>,
}

impl OpenWindow {
    // ANCHOR: open
    async fn new(
        event_loop: &ActiveEventLoop,
        launch: Launch,
        proxy: EventLoopProxy<Repaint>,
    ) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(format!("{} – Fogline", launch.settings.about.name))
            .with_inner_size(winit::dpi::LogicalSize::<u32>::from(launch.size));
        let window =
            Arc::new(event_loop.create_window(attributes).context("the window would not open")?);

        // OpenGL finds no adapter unless the instance knows the display.
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let (surface, gpu) = Surface::open(instance, &window).await?;
        let faults = Faults::watch(&gpu);

        let context = egui::Context::default();
        wake_on_repaint(&context, proxy);
        let settings = if gpu.is_software() { launch.lighter_settings } else { launch.settings };
        let scene = Scene::new(&gpu, launch.starter, settings)?;
        let app = App::live(scene, &context, surface.format()).with_preset_name(launch.preset);
        Ok(Self { app, surface, input: egui_input(context, &window, &gpu), faults, window })
    }
    // ANCHOR_END: open

    // ANCHOR: redraw
    fn redraw(&mut self) -> Result<()> {
        let context = self.input.egui_ctx().clone();
        let mut output =
            context.run_ui(self.input.take_egui_input(&self.window), |ui| self.app.ui(ui));
        self.input
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        for viewport in std::mem::take(&mut output.viewport_output).into_values() {
            let (info, actions) = (&mut Default::default(), &mut Default::default());
            egui_winit::process_viewport_commands(
                &context,
                info,
                viewport.commands,
                &self.window,
                actions,
            );
        }

        let frame = self.surface.next_frame()?;
        let view = frame.as_ref().map(|frame| frame.texture.create_view(&Default::default()));
        self.app.gui.paint(&context, output, view.as_ref());
        if let Some(frame) = frame {
            self.window.pre_present_notify();
            self.app.scene.gpu.queue.present(frame);
        }
        self.faults.check()
    }
    // ANCHOR_END: redraw
}

fn wake_on_repaint(context: &egui::Context, proxy: EventLoopProxy<Repaint>) {
    context.set_request_repaint_callback(move |request| {
        if let Some(at) = Instant::now().checked_add(request.delay) {
            // This fails only once the window has closed.
            proxy.send_event(Repaint { at, after_frame: request.current_cumulative_pass_nr }).ok();
        }
    });
}

fn egui_input(context: egui::Context, window: &Window, gpu: &Gpu) -> egui_winit::State {
    let (scale, max_side) = (window.scale_factor() as f32, gpu.max_texture_side() as usize);
    egui_winit::State::new(
        context,
        egui::ViewportId::ROOT,
        window,
        Some(scale),
        None,
        Some(max_side),
    )
}

impl Handler {
    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        self.outcome = outcome;
        event_loop.exit();
    }
}

impl ApplicationHandler<Repaint> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(launch) = self.launch.take() else { return };
        match pollster::block_on(OpenWindow::new(event_loop, launch, self.proxy.clone())) {
            Ok(open) => self.open.insert(open).window.request_redraw(),
            Err(error) => self.stop(event_loop, Err(error)),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if open.surface.is_hidden() => {}
            WindowEvent::RedrawRequested => {
                if let Err(error) = open.redraw() {
                    self.stop(event_loop, Err(error));
                }
            }
            event => {
                if open.input.on_window_event(&open.window, &event).repaint {
                    open.window.request_redraw();
                }
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(open), DeviceEvent::MouseMotion { delta }) = (&mut self.open, event)
            && open.app.has_captured_mouse()
            && open.input.on_mouse_motion(delta)
        {
            open.window.request_redraw();
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, repaint: Repaint) {
        let Some(open) = &self.open else { return };
        let already_answered = open.input.egui_ctx().cumulative_pass_nr() > repaint.after_frame + 1;
        let sooner_one_due =
            matches!(event_loop.control_flow(), ControlFlow::WaitUntil(at) if at < repaint.at);
        if !already_answered && !sooner_one_due {
            event_loop.set_control_flow(ControlFlow::WaitUntil(repaint.at));
        }
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, _: StartCause) {
        if let (Some(open), ControlFlow::WaitUntil(at)) = (&self.open, event_loop.control_flow())
            && at <= Instant::now()
        {
            event_loop.set_control_flow(ControlFlow::Wait);
            open.window.request_redraw();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface and the clipboard must go while the display is still there.
        self.open = None;
    }
}
