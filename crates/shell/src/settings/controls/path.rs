//! A file of the user's own.

use std::path::PathBuf;

use toml::Value;

use crate::dialog::Dialog;
use crate::settings::Control;

/// A path, or none for whatever is built in.
#[derive(Clone, Copy, Debug)]
pub struct FilePath(&'static [&'static str]);

/// A file whose name usually ends in one of `extensions`.
pub fn file(extensions: &'static [&'static str]) -> FilePath {
    FilePath(extensions)
}

impl Control<Option<PathBuf>> for FilePath {
    fn write(&self, value: &Option<PathBuf>) -> Value {
        value.as_ref().map(|path| path.to_string_lossy()).unwrap_or_default().as_ref().into()
    }

    fn read(&self, written: &Value) -> Option<Option<PathBuf>> {
        match written.as_str()? {
            "" => Some(None),
            // Absolute, so that saved settings find the file from any folder.
            path => crate::platform::absolute(path).ok().map(Some),
        }
    }

    fn expects(&self) -> String {
        "a path, or \"\" for none".to_owned()
    }

    fn extensions(&self) -> Option<&'static [&'static str]> {
        Some(self.0)
    }

    fn show(&self, ui: &mut egui::Ui, value: &mut Option<PathBuf>) -> egui::Response {
        let dialog = Dialog::new(ui.ctx(), ui.scope_id());
        if value.is_some() && ui.button("×").on_hover_text("Close the file").clicked() {
            *value = None;
        }
        let name = value.as_ref().and_then(|path| path.file_name());
        let label = name.map_or("Open…".into(), |name| name.to_string_lossy());
        let response = ui.add(egui::Button::new(label).truncate());
        if response.clicked() {
            dialog.open(self.0);
        }
        if let Some(path) = dialog.answer() {
            *value = Some(path);
        }
        response
    }
}
