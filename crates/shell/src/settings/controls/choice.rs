//! One of a few named values.

use toml::Value;

use crate::settings::Control;

/// On or off.
#[derive(Clone, Copy, Debug)]
pub struct Switch;

/// On or off.
pub fn switch() -> Switch {
    Switch
}

impl Control<bool> for Switch {
    fn write(&self, value: &bool) -> Value {
        Value::Boolean(*value)
    }

    fn read(&self, written: &Value) -> Option<bool> {
        written.as_bool()
    }

    fn expects(&self) -> String {
        "true or false".to_owned()
    }

    fn show(&self, ui: &mut egui::Ui, value: &mut bool) -> egui::Response {
        ui.add(egui::Checkbox::without_text(value))
    }
}

/// One of a list of values, each with a name.
#[derive(Clone, Copy, Debug)]
pub struct Choice<T: 'static>(&'static [(&'static str, T)]);

/// One of `options`, which must include the setting's default. A name made of digits is
/// written as a number.
pub fn choice<T>(options: &'static [(&'static str, T)]) -> Choice<T> {
    Choice(options)
}

impl<T: PartialEq> Choice<T> {
    fn name_of(&self, value: &T) -> &'static str {
        self.0.iter().find(|(_, option)| option == value).expect("every value has a name").0
    }
}

impl<T: Copy + PartialEq> Control<T> for Choice<T> {
    fn write(&self, value: &T) -> Value {
        let name = self.name_of(value);
        name.parse().map_or_else(|_| name.into(), Value::Integer)
    }

    fn read(&self, written: &Value) -> Option<T> {
        let text =
            written.as_str().map_or_else(|| written.to_string(), |text| text.replace('_', "-"));
        self.0
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(text.trim()))
            .map(|&(_, value)| value)
    }

    fn expects(&self) -> String {
        let names: Vec<_> = self.0.iter().map(|(name, _)| *name).collect();
        format!("one of {}", names.join(", "))
    }

    fn show(&self, ui: &mut egui::Ui, value: &mut T) -> egui::Response {
        let before = *value;
        let mut list = |ui: &mut egui::Ui| {
            let buttons =
                self.0.iter().map(|&(name, option)| ui.selectable_value(value, option, name));
            buttons.reduce(|all, one| all | one).expect("a choice has options")
        };
        let letters: usize = self.0.iter().map(|(name, _)| name.len() + 2).sum();
        let mut response = if letters <= 26 {
            ui.spacing_mut().item_spacing.x = 2.0;
            // The row's label goes to the group, so that each button keeps its own name.
            let buttons = list(ui);
            ui.interact(buttons.rect, ui.scope_id().with("choice"), egui::Sense::hover()) | buttons
        } else {
            let menu = egui::ComboBox::from_id_salt("choice").width(ui.available_width());
            menu.selected_text(self.name_of(&before)).show_ui(ui, list).response
        };
        if *value != before {
            response.mark_changed();
        }
        response
    }
}
