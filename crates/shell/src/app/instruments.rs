//! Where the instruments are in the panel, and on the picture.

use egui::Ui;

use super::App;
use crate::Viewport;
use crate::instruments::{command_line, mistakes};
use crate::widgets::{self, folded_section, row};

impl App {
    /// Below the sample's own controls.
    pub(super) fn instrument_sections(&mut self, ui: &mut Ui) {
        mistakes::switches(ui, &mut self.scene.settings);
        folded_section(ui, "Look closer", |ui| {
            if self.scene.explains_pixels {
                widgets::controls(ui, &mut self.scene.settings.common.probe);
            }
            row(ui, "Compare with", |ui| self.choose_preset_to_compare(ui));
            if self.shaders.is_some() {
                ui.weak("Save any .wgsl file in the checkout, and the picture follows.");
            }
        });
    }

    fn choose_preset_to_compare(&mut self, ui: &mut Ui) {
        let compare = &mut self.scene.settings.common.compare;
        let current = if compare.preset.is_empty() { "A preset…" } else { &compare.preset };
        let menu = egui::ComboBox::from_id_salt("compare").width(ui.available_width());
        menu.selected_text(current).height(400.0).show_ui(ui, |ui| {
            for preset in &self.presets {
                let option = ui.selectable_label(compare.preset == preset.name, &preset.name);
                if option.on_hover_text(&preset.about).clicked() {
                    (compare.preset, compare.changes) = (preset.name.clone(), Vec::new());
                    self.scene.comparing.pinned = None;
                }
            }
        });
    }

    /// In the footer, where they are always in sight.
    pub(super) fn instrument_buttons(&mut self, ui: &mut Ui) {
        mistakes::notes(ui, &mut self.scene.settings);
        if self.scene.is_comparing() {
            self.scene.compare_controls(ui);
        }
        // The rows above come and go, and must not take the keyboard's focus with them.
        let buttons = egui::UiBuilder::new().scope_id(egui::Id::unique("instrument buttons"));
        ui.scope_builder(buttons, |ui| ui.horizontal(|ui| self.pin_and_copy(ui)));
    }

    fn pin_and_copy(&mut self, ui: &mut Ui) {
        let label = if self.scene.is_comparing() { "Stop comparing" } else { "Pin and compare" };
        let help = "Keep the picture of these settings, change anything, and see the two together";
        if ui.button(label).on_hover_text(help).clicked() {
            self.scene.toggle_pin();
        }
        let help = "Copy the command line that opens this view";
        if ui.button("Copy as command").on_hover_text(help).clicked() {
            let window = ui.ctx().content_rect().size();
            let command = command_line(&mut self.scene, self.preset_name.as_deref(), window);
            self.tell(command.map(|command| {
                ui.ctx().copy_text(command);
                "Copied the command".to_owned()
            }));
        }
    }

    pub(super) fn instrument_overlays(&mut self, viewport: &mut Viewport<'_>) {
        self.scene.compare_overlay(viewport);
        if let Some(Ok((counts, _))) = self.drawn.as_ref().map(|drawn| &drawn.outcome) {
            self.probing.show(&mut self.scene, viewport, (self.scenes_drawn, counts.triangles));
        }
    }

    /// Runs `frame` with any shaders that have been saved, and undoes those that it fails with.
    pub(super) fn with_live_shaders(
        &mut self,
        context: &egui::Context,
        frame: impl FnOnce(&mut Self),
    ) {
        let (Some(shaders), Some(live)) = (&mut self.shaders, &mut self.live) else {
            return frame(self);
        };
        let before = shaders.problem.clone();
        let trial = shaders.follow(&self.scene.gpu, &mut live.watcher);
        frame(self);
        let Some(shaders) = &mut self.shaders else { return };
        if let Some(trial) = trial {
            shaders.judge(&self.scene.gpu, trial);
        }
        if shaders.problem != before {
            context.request_repaint();
        }
    }
}
