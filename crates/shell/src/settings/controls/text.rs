//! Words, which only their user can check.

use toml::Value;

use crate::settings::Control;

/// A line of text, or a list of them.
#[derive(Clone, Copy, Debug)]
pub struct Text(&'static str);

/// Text that should be as `expected` says.
pub fn text(expected: &'static str) -> Text {
    Text(expected)
}

impl Control<String> for Text {
    fn write(&self, value: &String) -> Value {
        value.as_str().into()
    }

    fn read(&self, written: &Value) -> Option<String> {
        written.as_str().map(str::to_owned)
    }

    fn expects(&self) -> String {
        self.0.to_owned()
    }

    fn show(&self, ui: &mut egui::Ui, value: &mut String) -> egui::Response {
        ui.text_edit_singleline(value)
    }
}

impl Control<Vec<String>> for Text {
    fn write(&self, value: &Vec<String>) -> Value {
        value.clone().into()
    }

    fn read(&self, written: &Value) -> Option<Vec<String>> {
        let lines = written.as_array().map_or(std::slice::from_ref(written), Vec::as_slice);
        lines.iter().map(|line| self.read(line)).collect()
    }

    fn expects(&self) -> String {
        format!("{}, or a list of them", self.0)
    }

    fn show(&self, ui: &mut egui::Ui, value: &mut Vec<String>) -> egui::Response {
        ui.add(egui::Label::new(value.join("\n")).wrap())
    }
}
