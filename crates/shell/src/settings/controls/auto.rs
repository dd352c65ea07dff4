//! Values that are worked out from the scene until someone sets them.

use toml::Value;

use crate::settings::Control;

/// A value that follows a suggestion until it is set. Files write the first state as `"auto"`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Auto<T> {
    suggested: T,
    chosen: Option<T>,
}

impl<T: Copy> Auto<T> {
    /// Offers a value, and returns the one in force.
    pub fn or(&mut self, suggested: T) -> T {
        self.suggested = suggested;
        self.value()
    }

    /// The value that was set or, failing that, the last suggestion.
    pub fn value(&self) -> T {
        self.chosen.unwrap_or(self.suggested)
    }

    /// The value that was set, if any.
    pub fn chosen(&self) -> Option<T> {
        self.chosen
    }

    /// Sets the value or, with `None`, goes back to following suggestions.
    pub fn choose(&mut self, value: Option<T>) {
        self.chosen = value;
    }
}

/// The control for an [`Auto`].
#[derive(Clone, Debug)]
pub struct OrAuto<C>(C);

/// What `control` allows, or `"auto"`.
pub fn or_auto<C>(control: C) -> OrAuto<C> {
    OrAuto(control)
}

impl<T: Copy + Default, C: Control<T>> Control<Auto<T>> for OrAuto<C> {
    fn write(&self, value: &Auto<T>) -> Value {
        value.chosen.map_or_else(|| "auto".into(), |chosen| self.0.write(&chosen))
    }

    fn read(&self, written: &Value) -> Option<Auto<T>> {
        let is_auto = written.as_str().is_some_and(|word| word.eq_ignore_ascii_case("auto"));
        let chosen = if is_auto { None } else { Some(self.0.read(written)?) };
        Some(Auto { suggested: T::default(), chosen })
    }

    fn expects(&self) -> String {
        format!("{}, or \"auto\"", self.0.expects())
    }

    fn along_slider(&self, share: f64) -> Option<f64> {
        self.0.along_slider(share)
    }

    fn show(&self, ui: &mut egui::Ui, value: &mut Auto<T>) -> egui::Response {
        if value.chosen.is_some() {
            // In the margin to the left, so that the control does not move under the pointer.
            let place = ui.cursor().left_top() - egui::vec2(20.0, 0.0);
            let place = egui::Rect::from_min_size(place, egui::Vec2::splat(18.0));
            let back = ui.interact(place, ui.scope_id().with("auto"), egui::Sense::click());
            back.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Button, true, "Back to auto")
            });
            let (font, colour) =
                (egui::FontId::proportional(15.0), ui.style().interact(&back).text_color());
            ui.painter().text(place.center(), egui::Align2::CENTER_CENTER, "×", font, colour);
            if back.on_hover_text("Work it out from the scene again").clicked() {
                value.chosen = None;
            }
        }
        let mut shown = value.value();
        let response = ui.push_id("value", |ui| self.0.show(ui, &mut shown)).inner;
        if response.changed() {
            value.chosen = Some(shown);
        }
        response
    }
}
