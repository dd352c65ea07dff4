//! The scene's part of the window.

use egui::{Color32, Key, Rect, Sense, Ui, pos2};
use glam::Vec3Swizzles;
use web_time::Instant;

use super::{App, Drawn};
use crate::camera::Pose;
use crate::{Viewport, platform};

impl App {
    pub(super) fn picture(&mut self, ui: &mut Ui) {
        let rect = egui::emath::GuiRounding::round_to_pixels(ui.max_rect(), ui.pixels_per_point());
        let pixels = rect.size() * ui.pixels_per_point();
        let size = [pixels.x, pixels.y]
            .map(|side| (side.round() as u32).min(self.scene.gpu.max_texture_side()));
        if size.contains(&0) {
            return;
        }
        // Not focusable: Tab goes through the panel, and keys reach the picture when it leaves.
        let response = ui.interact(rect, ui.scope_id().with("picture"), Sense::CLICK | Sense::DRAG);
        if response.is_pointer_button_down_on() {
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        if self.live.is_some() {
            self.steer(&response, size);
        }
        let Some(camera) = self.scene.camera(size) else {
            return self.waiting_screen(ui, rect);
        };
        self.draw_if_stale(ui.ctx(), size);
        if let Err(error) = self.scene.join_pictures() {
            self.tell(Err(error));
        }
        if let Some(target) = self.scene.shown() {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter().image(self.gui.texture_id(target.colour()), rect, whole, Color32::WHITE);
        }

        let mut click = response.interact_pointer_pos().filter(|_| response.clicked());
        if self.steering.captured {
            ui.painter().circle(rect.center(), 2.0, Color32::WHITE, (1.0, Color32::BLACK));
            click = ui.input(|input| input.pointer.primary_pressed()).then_some(rect.center());
        }
        let mut viewport = Viewport { ui, camera, rect, click, destination: None };
        self.scene.sample.overlay(&mut viewport, &mut self.scene.settings);
        self.instrument_overlays(&mut viewport);
        if let Some(place) = viewport.destination {
            self.go_to(place, size);
        }
        if self.is_stale(size) {
            ui.ctx().request_repaint();
        }
    }

    fn steer(&mut self, picture: &egui::Response, size: [u32; 2]) {
        if self.steering.has_keyboard(picture)
            && picture.ctx.input(|input| input.key_pressed(Key::F))
        {
            self.scene.settings.camera().reframe();
        }
        let (Some((pose, camera)), Some(stage)) = (self.scene.aim(size), &self.scene.stage) else {
            return;
        };
        // While a preset's terrain loads, its camera must not be stood on the old one.
        if self.live.as_ref().is_some_and(|live| live.keep_settings) {
            return;
        }
        let steered = self.steering.steer(pose, picture, stage, camera.fov_y_degrees);
        if steered != pose {
            steered.store(self.scene.settings.camera());
        }
    }

    fn go_to(&mut self, place: glam::Vec2, size: [u32; 2]) {
        let (Some((pose, _)), Some(stage)) = (self.scene.aim(size), &self.scene.stage) else {
            return;
        };
        let Some(ground) = &stage.ground else { return };
        let anchor = if stage.movement == crate::Movement::Orbit { pose.target } else { pose.eye };
        let step = ground.eye_at(place.as_dvec2()) - ground.eye_at(anchor.xz());
        Pose { eye: pose.eye + step, target: pose.target + step }
            .store(self.scene.settings.camera());
    }

    /// The settings, less those that can change without the scene being drawn again.
    fn drawn_settings(&mut self) -> toml::Table {
        let mut settings = self.scene.settings.to_table();
        settings.remove("probe");
        if let Some(toml::Value::Table(compare)) = settings.get_mut("compare") {
            compare.retain(|key, _| matches!(key, "preset" | "changes"));
        }
        settings
    }

    fn is_stale(&mut self, size: [u32; 2]) -> bool {
        let now = (self.drawn_settings(), size, self.scene.gpu.shaders.version());
        self.drawn
            .as_ref()
            .is_none_or(|d| (&d.settings, d.size, d.shader_version) != (&now.0, now.1, now.2))
    }

    fn draw_if_stale(&mut self, context: &egui::Context, size: [u32; 2]) {
        if !(self.report.changed || self.report.moving || self.is_stale(size)) {
            return;
        }
        let start = Instant::now();
        let outcome = self.scene.draw(size, None).and_then(|counts| {
            if self.live.is_some() {
                self.scene.sample.timed(start.elapsed());
            }
            self.scene.draw_other(size)?;
            let submitted = Instant::now();
            platform::let_gpu_finish(&self.scene.gpu)?;
            self.waited += submitted.elapsed();
            Ok((counts, start.elapsed()))
        });
        let (settings, shader_version) = (self.drawn_settings(), self.scene.gpu.shaders.version());
        self.drawn = Some(Drawn { settings, size, shader_version, outcome });
        self.scenes_drawn += 1;
        // Once more, for the panel to show this frame's figures.
        context.request_repaint();
    }

    fn waiting_screen(&self, ui: &mut Ui, rect: Rect) {
        ui.painter().rect_filled(rect, 0.0, ui.visuals().window_fill);
        if let Some((activity, share)) = self.report.activity {
            let place = Rect::from_center_size(rect.center(), egui::vec2(300.0, 20.0));
            ui.put(place, egui::ProgressBar::new(share).text(activity));
        }
    }
}
