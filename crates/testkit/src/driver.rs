//! Driving a sample from a test: by its settings, or through its panel.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use fogline_core::Picture;
use fogline_render::{Gpu, TargetFormat};
use fogline_shell::settings::{Settings, assign, leaves};
use fogline_shell::{App, Sample, Scene, Starter};

/// The sample `S` with `assignments`, as `--set` takes them, made to its defaults.
pub fn scene<S: Sample>(gpu: &Gpu, assignments: &[&str]) -> Scene {
    let mut settings = Settings::of::<S>();
    assignments.iter().for_each(|assignment| assign(&mut settings, assignment).unwrap());
    Scene::new(gpu, Starter::of::<S>(), settings).unwrap()
}

/// A sample and its panel in a pretend window.
pub struct Driver {
    /// For anything that the methods here do not cover.
    pub harness: Harness<'static, Option<App>>,
}

impl Driver {
    /// A point in the picture, clear of the panel and of any inset.
    pub const IN_PICTURE: egui::Pos2 = egui::pos2(520.0, 420.0);
    /// A point on the panel where there is no widget.
    pub const ON_PANEL: egui::Pos2 = egui::pos2(300.0, 24.0);

    /// Opens `S` with `assignments`, and waits for its first picture.
    pub fn open<S: Sample>(assignments: &[&str]) -> Self {
        Self::open_at_rate::<S>(assignments, 30.0)
    }

    /// The same, with each step lasting one `frames_a_second`th of a second.
    pub fn open_at_rate<S: Sample>(assignments: &[&str], frames_a_second: f32) -> Self {
        let mut scene = Some(scene::<S>(&crate::gpu(), &[&["msaa=1"], assignments].concat()));
        let show = move |ui: &mut egui::Ui, app: &mut Option<App>| {
            let start =
                || App::live(scene.take().unwrap(), ui.ctx(), TargetFormat::OFFSCREEN.colour);
            app.get_or_insert_with(start).ui(ui);
        };
        let builder =
            Harness::builder().with_size([720.0, 900.0]).with_step_dt(1.0 / frames_a_second);
        let mut driver = Self { harness: builder.build_ui_state(show, None) };
        driver.settle();
        driver
    }

    /// The app under test.
    pub fn app(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    /// Runs frames until background work is done and shown.
    pub fn settle(&mut self) {
        self.harness.run_steps(2);
        self.run_until("the work to finish", |driver| !driver.app().is_busy());
        self.harness.run_steps(3);
    }

    /// Runs frames until `done`, and fails after a minute.
    pub fn run_until(&mut self, awaited: &str, mut done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {awaited}");
            std::thread::sleep(Duration::from_millis(5));
            self.harness.step();
        }
    }

    /// The scene as it was last drawn.
    pub fn picture(&mut self) -> Picture {
        self.app().scene.picture().unwrap()
    }

    /// Where the top left corner of the picture is: past the panel and the harness's margin.
    pub fn picture_corner(&self) -> egui::Pos2 {
        egui::pos2(328.0, 8.0)
    }

    /// The value of the setting `key`, as TOML.
    pub fn setting(&mut self, key: &str) -> String {
        let leaves = leaves(&mut self.app().scene.settings);
        leaves.iter().find(|leaf| leaf.key == key).expect(key).setting.get().to_string()
    }

    /// Clicks the last widget that has `label`: for a row, that is its control.
    pub fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    /// Clicks the button that has `label`, and returns what that puts on the clipboard.
    pub fn copy_with(&mut self, label: &str) -> String {
        self.harness.get_by_label(label).click_accesskit();
        self.harness.step();
        let copied = |command: &egui::OutputCommand| match command {
            egui::OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        };
        self.harness.output().platform_output.commands.iter().find_map(copied).unwrap()
    }

    /// Moves the slider in the row called `label`.
    pub fn slide(&mut self, label: &str, value: f64) {
        self.harness.get_by_role_and_label(egui::Role::Slider, label).set_value_accesskit(value);
        self.settle();
    }

    /// Picks `option` from the drop-down list that now shows `current`.
    pub fn choose(&mut self, current: &str, option: &str) {
        self.harness.get_all_by_value(current).next().unwrap().click();
        self.settle();
        self.click(option);
    }

    /// Drags the left mouse button in a straight line. With no distance, it is a click.
    pub fn drag(&mut self, from: egui::Pos2, by: egui::Vec2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        (1..=4).for_each(|step| self.harness.hover_at(from + by * step as f32 / 4.0));
        self.harness.drop_at(from + by);
        self.settle();
    }

    /// Holds `key` down for `frames`, with the pointer at `pointer`.
    pub fn hold(&mut self, key: egui::Key, frames: usize, pointer: egui::Pos2) {
        self.harness.hover_at(pointer);
        self.harness.run_steps(2);
        self.harness.key_down(key);
        self.harness.run_steps(frames);
        self.harness.key_up(key);
        self.settle();
    }

    /// Drops a file on the window.
    pub fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.settle();
    }

    /// Whether the panel shows `text` anywhere.
    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}
