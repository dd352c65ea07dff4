//! What is in the window: the panel, and the picture beside it.

mod actions;
mod exporting;
mod instruments;
mod panel;
mod picture;

use std::time::Duration;

use anyhow::Result;
use fogline_render::DrawCounts;

use crate::Scene;
use crate::camera::{Pose, Steering};
use crate::gui::{self, Gui};
use crate::instruments::{LiveShaders, Probing};
use crate::platform::Watcher;
use crate::sample::{Live, Report};
use crate::settings::{Preset, Settings};

const PANEL_WIDTH: f32 = 320.0;

/// A [`Scene`] with its panel. It knows nothing of windows, so tests can drive it too.
pub struct App {
    /// What is being shown.
    pub scene: Scene,
    pub(crate) gui: Gui,
    /// `None` in a screenshot, where jobs are waited for and time stands still.
    live: Option<Live>,
    steering: Steering,
    presets: Vec<Preset>,
    preset_name: Option<String>,
    report: Report,
    message: Option<Message>,
    drawn: Option<Drawn>,
    scenes_drawn: u64,
    /// All the time that has been spent waiting for the GPU.
    pub(crate) waited: Duration,
    probing: Probing,
    /// `None` in a screenshot, and in a program that has been installed.
    shaders: Option<LiveShaders>,
    exports: Vec<exporting::Exporting>,
}

/// The outcome of the last thing that the user asked for.
#[derive(Clone, Debug, PartialEq)]
enum Message {
    Done(String),
    Failed(String),
}

/// What the picture on screen was made from, and what it cost.
struct Drawn {
    settings: toml::Table,
    size: [u32; 2],
    shader_version: u64,
    outcome: Result<(DrawCounts, Duration)>,
}

impl App {
    /// An app that someone is watching through `context`, painting to targets of `format`.
    pub fn live(scene: Scene, context: &egui::Context, format: wgpu::TextureFormat) -> Self {
        let watcher = Watcher::new(context.clone());
        let live = Live { context: context.clone(), watcher, keep_settings: true };
        Self {
            live: Some(live),
            shaders: LiveShaders::in_checkout(),
            ..Self::still(scene, context, format)
        }
    }

    pub(crate) fn still(
        scene: Scene,
        context: &egui::Context,
        format: wgpu::TextureFormat,
    ) -> Self {
        gui::style(context);
        Self {
            gui: Gui::new(&scene.gpu, format),
            live: None,
            steering: Steering::default(),
            presets: scene.settings.presets(),
            preset_name: None,
            report: Report::default(),
            message: None,
            drawn: None,
            scenes_drawn: 0,
            waited: Duration::ZERO,
            probing: Probing::default(),
            shaders: None,
            exports: Vec::new(),
            scene,
        }
    }

    /// Names the preset that the settings began as.
    pub(crate) fn with_preset_name(self, preset_name: Option<String>) -> Self {
        Self { preset_name, ..self }
    }

    // ANCHOR: ui
    /// Lays out one frame, answering the input in it, and draws the scene if it has changed.
    pub fn ui(&mut self, ui: &mut egui::Ui) {
        self.answer_shortcuts_and_files(ui.ctx());
        // A captured pointer may be anywhere, and must not press what it cannot see.
        let enabled = !self.steering.captured;
        panel_for(ui.available_size()).resizable(false).show(ui, |ui| {
            ui.add_enabled_ui(enabled, |ui| self.panel(ui));
        });
        self.with_live_shaders(&ui.ctx().clone(), |app| {
            app.update(ui.ctx());
            egui::CentralPanel::no_frame().show(ui, |ui| app.picture(ui));
        });
    }
    // ANCHOR_END: ui

    /// Whether work is going on in the background.
    pub fn is_busy(&self) -> bool {
        self.report.activity.is_some() || self.probing.is_busy()
    }

    pub(crate) fn has_captured_mouse(&self) -> bool {
        self.steering.captured
    }

    /// How many times the scene has been drawn.
    pub fn scenes_drawn(&self) -> u64 {
        self.scenes_drawn
    }

    /// The errors that the panel is showing.
    pub fn problems(&self) -> Vec<String> {
        let mut problems = self.report.problems.clone();
        problems.extend(
            self.drawn.iter().filter_map(|d| d.outcome.as_ref().err()).map(|e| format!("{e:#}")),
        );
        problems.extend(self.shaders.as_ref().and_then(|shaders| shaders.problem.clone()));
        problems.extend(self.probing.problem.clone());
        if let Some(Message::Failed(problem)) = &self.message {
            problems.push(problem.clone());
        }
        problems
    }

    fn update(&mut self, context: &egui::Context) {
        let seconds = if self.live.is_some() { context.input(|input| input.time) } else { 0.0 };
        let orbiting =
            |scene: &Scene| scene.stage.as_ref().map(|s| s.movement == crate::Movement::Orbit);
        let was_orbiting = orbiting(&self.scene);
        let before = std::mem::take(&mut self.report);
        match self.scene.update(self.live.as_mut(), seconds) {
            Ok(report) => self.report = report,
            Err(error) => self.tell(Err(error)),
        }
        if let Some(live) = &mut self.live {
            // A good place to orbit from is a bad one to stand, and the other way round.
            if !live.keep_settings && (self.report.reframe || was_orbiting != orbiting(&self.scene))
            {
                self.scene.settings.camera().reframe();
            } else if self.report.hold_camera {
                let camera = self.scene.settings.camera();
                Pose { eye: camera.eye.value(), target: camera.target.value() }.store(camera);
            }
            live.keep_settings &= self.report.activity.is_some();
        }
        // The panel has already been laid out, from the report before this one.
        let news = before.problems != self.report.problems
            || before.activity.is_some() != self.report.activity.is_some();
        if news || self.report.moving {
            context.request_repaint();
        } else if self.is_busy() {
            context.request_repaint_after(Duration::from_millis(100));
        }
    }

    /// Changes every setting at once, the camera's among them.
    fn replace_settings(&mut self, settings: Settings, preset_name: Option<String>) {
        // A pin outlasts a change of preset, unless the new settings compare something themselves.
        self.scene.comparing.pinned.take_if(|_| settings.common.compare.is_set());
        (self.scene.settings, self.preset_name, self.message) = (settings, preset_name, None);
        if let Some(live) = &mut self.live {
            live.keep_settings = true;
        }
    }

    pub(crate) fn tell(&mut self, outcome: Result<String>) {
        self.message =
            Some(outcome.map_or_else(|error| Message::Failed(format!("{error:#}")), Message::Done));
    }
}

/// Beside the picture or, on a phone that is held upright, under it.
fn panel_for(window: egui::Vec2) -> egui::Panel {
    match window.x < 2.0 * PANEL_WIDTH && window.x < window.y {
        true => egui::Panel::bottom("panel").exact_size((window.y / 2.0).round()),
        false => egui::Panel::left("panel").exact_size(PANEL_WIDTH),
    }
}
