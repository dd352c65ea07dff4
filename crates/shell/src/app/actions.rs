//! What the panel's buttons do.

use std::path::Path;

use anyhow::Result;
use egui::{Key, KeyboardShortcut, Modifiers};

use super::App;
use super::exporting::Exporting;
use crate::dialog::Dialog;
use crate::platform;
use crate::settings::Settings;

/// Something that needs a file to be chosen first.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) enum Action {
    Save,
    Load,
    Screenshot,
    Export,
}

pub(super) const SHORTCUTS: [(KeyboardShortcut, Action); 4] = [
    (KeyboardShortcut::new(Modifiers::COMMAND, Key::E), Action::Export),
    (KeyboardShortcut::new(Modifiers::COMMAND, Key::S), Action::Save),
    (KeyboardShortcut::new(Modifiers::COMMAND, Key::O), Action::Load),
    (KeyboardShortcut::new(Modifiers::NONE, Key::F12), Action::Screenshot),
];

impl Action {
    pub const ALL: [Self; 4] = [Self::Save, Self::Load, Self::Screenshot, Self::Export];

    pub fn label_and_help(self) -> (&'static str, &'static str) {
        match self {
            Self::Save => ("Save…", "Save every setting, and the camera, to a file"),
            Self::Load => ("Load…", "Load settings that were saved"),
            Self::Screenshot => ("Screenshot…", "Save the picture, without the panel, as a PNG"),
            Self::Export => {
                ("Export…", "Save the mesh as .glb, .obj or .stl, or a terrain's heights as .png")
            }
        }
    }

    fn dialog(self, context: &egui::Context) -> Dialog {
        Dialog::new(context, egui::Id::unique(self))
    }
}

impl App {
    pub(super) fn ask_for_file(&mut self, context: &egui::Context, action: Action) {
        let (dialog, name) = (action.dialog(context), self.scene.settings.about.name);
        match action {
            Action::Save => dialog.save(name, &["toml"]),
            Action::Load => dialog.open(&["toml"]),
            Action::Screenshot => dialog.save(name, &["png"]),
            Action::Export => match self.scene.export() {
                Ok(export) => dialog.save(name, &export.extensions()),
                Err(error) => self.tell(Err(error)),
            },
        }
    }

    pub(super) fn answer_shortcuts_and_files(&mut self, context: &egui::Context) {
        for (shortcut, action) in SHORTCUTS {
            if context.input_mut(|input| input.consume_shortcut(&shortcut)) {
                // Or letting go of Ctrl first would leave S held, and walk the camera backwards.
                context.input_mut(|input| input.keys_down.remove(&shortcut.logical_key));
                self.ask_for_file(context, action);
            }
        }
        for action in Action::ALL {
            if let Some(path) = action.dialog(context).answer() {
                let outcome = self.carry_out(action, &path);
                self.tell(outcome);
            }
        }
        self.follow_exports(context);
        if let (true, Some(advice)) = (Dialog::went_unanswered(context), platform::NO_FILE_CHOSEN) {
            self.tell(Ok(advice.to_owned()));
        }
        for file in context.input(|input| input.raw.dropped_files.clone()) {
            self.open_dropped(file.path());
        }
    }

    /// Goes back to the defaults or to a preset. Files stay open, with what is known about them.
    pub(super) fn start_over(&mut self, preset: Option<String>) {
        let mut settings = self.first_settings();
        settings.keep_files_of(&mut self.scene.settings);
        match preset.as_deref().map_or(Ok(()), |name| settings.apply_preset(name)) {
            Ok(()) => self.replace_settings(settings, preset),
            Err(error) => self.tell(Err(error)),
        }
    }

    /// The defaults of a window on this adapter.
    fn first_settings(&self) -> Settings {
        let current = &self.scene.settings;
        if self.scene.gpu.is_software() { current.lighter_defaults() } else { current.defaults() }
    }

    /// What follows `#` in the address of this view on the web site.
    pub fn link(&mut self) -> String {
        let mut base = self.first_settings();
        let preset = self.preset_name.as_deref().filter(|name| base.apply_preset(name).is_ok());
        self.scene.settings.to_link(base, preset)
    }

    fn open_dropped(&mut self, path: &Path) {
        self.message = None;
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            let outcome = self.carry_out(Action::Load, path);
            self.tell(outcome);
        } else if let Err(error) = self.scene.settings.open(path) {
            self.tell(Err(error));
        }
    }

    fn carry_out(&mut self, action: Action, path: &Path) -> Result<String> {
        match action {
            Action::Save => self.scene.settings.save(path)?,
            Action::Screenshot | Action::Export => {
                self.scene.settings.check_not_open(path)?;
                self.exports.push(match action {
                    Action::Screenshot => Exporting::screenshot(&self.scene, path)?,
                    _ => Exporting::export(self.scene.export()?, path),
                });
                return Ok(format!("Saving {}…", path.display()));
            }
            Action::Load => {
                let mut settings = self.scene.settings.defaults();
                settings.apply_file(path)?;
                self.replace_settings(settings, None);
                return Ok(format!("Loaded {}", path.display()));
            }
        }
        Ok(format!("Saved {}", path.display()))
    }
}
