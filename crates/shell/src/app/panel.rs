//! The parts of the panel that every sample has, above and below its own controls.

use egui::{RichText, Ui};

use super::actions::{Action, SHORTCUTS};
use super::{App, Message};
use crate::camera::Steering;
use crate::platform;
use crate::widgets::{self, folded_section, row};

/// In a panel that is lower than this, the header scrolls away to make room for the controls.
const ROOMY_HEIGHT: f32 = 580.0;

impl App {
    pub(super) fn panel(&mut self, ui: &mut Ui) {
        let margin = |top, bottom| {
            egui::Frame::new().inner_margin(egui::Margin { left: 0, right: 0, top, bottom })
        };
        let is_roomy = ui.available_height() >= ROOMY_HEIGHT;
        if is_roomy {
            egui::Panel::top("header").frame(margin(6, 8)).show(ui, |ui| self.header(ui));
        }
        egui::Panel::bottom("footer").frame(margin(8, 4)).show(ui, |ui| self.footer(ui));
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(6.0);
            if !is_roomy {
                self.header(ui);
                ui.separator();
            }
            self.scene.sample.panel(ui, &mut self.scene.settings);
            self.instrument_sections(ui);
            folded_section(ui, "View and camera", |ui| {
                widgets::top_controls(ui, &mut self.scene.settings.common);
                widgets::controls(ui, self.scene.settings.camera());
            });
            folded_section(ui, "Mouse and keys", |ui| self.list_controls(ui));
        });
    }

    fn header(&mut self, ui: &mut Ui) {
        let about = self.scene.settings.about;
        ui.label(RichText::new(about.name).heading().strong());
        ui.label(about.summary);
        ui.weak(format!("Tutorial: {}", about.chapter));
        ui.add_space(2.0);
        row(ui, "Preset", |ui| {
            let mut chosen = None;
            let menu = egui::ComboBox::from_id_salt("preset").width(124.0).height(400.0);
            let menu = menu
                .selected_text(self.preset_name.as_deref().unwrap_or("Choose…"))
                .show_ui(ui, |ui| {
                    for preset in &self.presets {
                        let current = self.preset_name.as_ref() == Some(&preset.name);
                        if ui
                            .selectable_label(current, &preset.name)
                            .on_hover_text(&preset.about)
                            .clicked()
                        {
                            chosen = Some(preset.name.clone());
                        }
                    }
                });
            menu.response.on_hover_text(
                "Ready-made settings. Your own map stays open, unless the preset has one.",
            );
            let reset =
                ui.button("Reset").on_hover_text("Back to the defaults. Your own files stay open.");
            if chosen.is_some() || reset.clicked() {
                self.start_over(chosen);
            }
        });
    }

    fn footer(&mut self, ui: &mut Ui) {
        for problem in self.problems() {
            ui.colored_label(ui.visuals().error_fg_color, problem);
        }
        if let Some(Message::Done(news)) = &self.message {
            widgets::note(ui, news);
        }
        if self.message.is_some()
            && ui.small_button("Dismiss").on_hover_text("Hide this message").clicked()
        {
            self.message = None;
        }
        self.instrument_buttons(ui);
        ui.horizontal_wrapped(|ui| {
            for action in Action::ALL {
                let (label, help) = action.label_and_help();
                if ui.button(label).on_hover_text(help).clicked() {
                    self.ask_for_file(ui.ctx(), action);
                }
            }
        });
        // The bar takes the place of the figures, so that nothing above it moves.
        let line = egui::vec2(ui.available_width(), 16.0);
        if let Some((activity, share)) = self.report.activity {
            ui.add_sized(line, egui::ProgressBar::new(share).desired_height(line.y).text(activity));
        } else {
            ui.allocate_ui(line, |ui| {
                ui.set_min_size(line);
                self.figures(ui);
            });
        }
    }

    fn figures(&self, ui: &mut Ui) {
        let Some(Ok((counts, time))) = self.drawn.as_ref().map(|drawn| &drawn.outcome) else {
            return;
        };
        let triangles = widgets::count(counts.triangles);
        let (name, meaning) = platform::FRAME_TIME;
        let text = match self.live {
            Some(_) => {
                format!("{name} {:.1} ms · {triangles} triangles", 1e3 * time.as_secs_f64())
            }
            // A screenshot depends on the settings alone.
            None => format!("{name} — ms · {triangles} triangles"),
        };
        ui.weak(text).on_hover_ui(|ui| {
            let adapter = self.scene.gpu.device.adapter_info();
            ui.label(format!("{meaning} A scene that does not change is not drawn again."));
            ui.weak(format!(
                "{} draw calls, {}",
                counts.draw_calls,
                widgets::bytes(self.scene.sample.gpu_bytes())
            ));
            ui.weak(format!("{} ({})", adapter.name, adapter.backend));
        });
    }

    fn list_controls(&self, ui: &mut Ui) {
        let movement = self.scene.stage.as_ref().map(|stage| stage.movement).unwrap_or_default();
        for (input, effect) in Steering::help(movement) {
            widgets::readout(ui, input, *effect);
        }
        for (shortcut, action) in SHORTCUTS {
            let effect = action.label_and_help().0.trim_end_matches('…').to_lowercase();
            widgets::readout(ui, &ui.ctx().format_shortcut(&shortcut), effect);
        }
        if self.scene.explains_pixels {
            widgets::readout(ui, "Click", "explain that pixel");
        }
        widgets::readout(ui, "Drop a file", "open it");
        widgets::readout(ui, "Tab, arrows", "work the panel");
    }
}
