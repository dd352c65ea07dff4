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
use crate::platform::{self, Surroundings};
use crate::settings::Settings;
use crate::surface::Surface;
use crate::{App, Scene, Starter};

/// What to run, once the flags or the link have been read.
pub(crate) struct Launch {
    pub starter: Starter,
    pub settings: Settings,
    /// The same changes, made to the lighter defaults of a software adapter.
    pub lighter_settings: Settings,
    pub preset: Option<String>,
    pub size: [u32; 2],
    /// Why these are not the settings that were asked for.
    pub complaint: Option<anyhow::Error>,
}

/// What wakes the event loop, besides the user. It can come from any thread.
enum Wake {
    /// The search for a GPU is over.
    Gpu(Arc<Window>, Box<Result<(Surface, Gpu)>>),
    /// egui wishes for a frame at a certain time.
    Repaint { at: Instant, after_frame: u64 },
}

/// Shows the sample until its window is closed.
pub(crate) fn run(launch: Launch) -> Result<()> {
    let advice = "Run it on a desktop or under xvfb-run, or pass --screenshot OUT.png to draw without a window";
    let event_loop = (EventLoop::with_user_event().build())
        .map_err(|_| anyhow!("there is no display to open a window on. {advice}"))?;
    let handler = Handler { launch: Some(launch), proxy: event_loop.create_proxy(), open: None };
    platform::run_event_loop(event_loop, handler)
}

struct Handler {
    launch: Option<Launch>,
    proxy: EventLoopProxy<Wake>,
    open: Option<OpenWindow>,
}

struct OpenWindow {
    app: App,
    surface: Surface,
    input: egui_winit::State,
    surroundings: Surroundings,
    faults: Faults,
    window: Arc<Window>,
}

impl OpenWindow {
    fn new(
        window: Arc<Window>,
        (surface, gpu): (Surface, Gpu),
        launch: Launch,
        proxy: EventLoopProxy<Wake>,
    ) -> Result<Self> {
        let faults = Faults::watch(&gpu);
        let context = egui::Context::default();
        wake_on_repaint(&context, proxy);
        let settings = if gpu.is_software() { launch.lighter_settings } else { launch.settings };
        let scene = Scene::new(&gpu, launch.starter, settings)?;
        let mut app = App::live(scene, &context, surface.format()).with_preset_name(launch.preset);
        if let Some(complaint) = launch.complaint {
            app.tell(Err(complaint));
        }
        let surroundings = Surroundings::new(&context);
        let input = egui_input(context, &window, &gpu);
        Ok(Self { app, surface, input, surroundings, faults, window })
    }

    fn redraw(&mut self) -> Result<()> {
        let context = self.input.egui_ctx().clone();
        let mut input = self.input.take_egui_input(&self.window);
        self.surroundings.before_frame(&mut input);
        let mut output = context.run_ui(input, |ui| self.app.ui(ui));
        self.surroundings.after_frame(&mut self.app, &output.platform_output);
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
}

fn wake_on_repaint(context: &egui::Context, proxy: EventLoopProxy<Wake>) {
    context.set_request_repaint_callback(move |request| {
        if let Some(at) = Instant::now().checked_add(request.delay) {
            let after_frame = request.current_cumulative_pass_nr;
            // This fails only once the window has closed.
            proxy.send_event(Wake::Repaint { at, after_frame }).ok();
        }
    });
}

fn egui_input(context: egui::Context, window: &Window, gpu: &Gpu) -> egui_winit::State {
    let (scale, max_side) = (window.scale_factor() as f32, gpu.max_texture_side() as usize);
    let mut input = egui_winit::State::new(
        context,
        egui::ViewportId::ROOT,
        window,
        Some(scale),
        None,
        Some(max_side),
    );
    // The focus may have come while the GPU was being looked for.
    input.egui_input_mut().focused = window.has_focus();
    input
}

impl Handler {
    /// Opens the window and starts to look for a GPU, which in a browser answers only later.
    fn open_window(&self, event_loop: &ActiveEventLoop, launch: &Launch) -> Result<()> {
        let attributes = platform::window_attributes(&launch.settings, launch.size);
        let window =
            Arc::new(event_loop.create_window(attributes).context("the window would not open")?);

        // OpenGL finds no adapter unless the instance knows the display.
        let display = Box::new(event_loop.owned_display_handle());
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(display);
        let proxy = self.proxy.clone();
        platform::spawn_here(async move {
            let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
            let found = Surface::open(instance, &window).await;
            proxy.send_event(Wake::Gpu(window, Box::new(found))).ok();
        });
        Ok(())
    }

    fn schedule_repaint(&self, event_loop: &ActiveEventLoop, at: Instant, after_frame: u64) {
        let Some(open) = &self.open else { return };
        let already_answered = open.input.egui_ctx().cumulative_pass_nr() > after_frame + 1;
        let sooner_one_due =
            matches!(event_loop.control_flow(), ControlFlow::WaitUntil(due) if due < at);
        if !already_answered && !sooner_one_due {
            event_loop.set_control_flow(ControlFlow::WaitUntil(at));
        }
    }

    fn stop(&mut self, event_loop: &ActiveEventLoop, error: &anyhow::Error) {
        self.open = None;
        event_loop.exit();
        platform::give_up(error);
    }
}

impl ApplicationHandler<Wake> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(launch) = &self.launch
            && let Err(error) = self.open_window(event_loop, launch)
        {
            self.stop(event_loop, &error);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if open.surface.is_hidden() => {}
            WindowEvent::RedrawRequested => {
                if let Err(error) = open.redraw() {
                    self.stop(event_loop, &error);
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

    fn user_event(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        match wake {
            Wake::Repaint { at, after_frame } => self.schedule_repaint(event_loop, at, after_frame),
            Wake::Gpu(window, found) => {
                let Some(launch) = self.launch.take() else { return };
                let proxy = self.proxy.clone();
                match found.and_then(|found| OpenWindow::new(window, found, launch, proxy)) {
                    Ok(open) => self.open.insert(open).window.request_redraw(),
                    Err(error) => self.stop(event_loop, &error),
                }
            }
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
