//! File dialogs that leave the window running.

use std::path::PathBuf;

use crate::platform;

/// One place in the panel that asks for files. Its state lives in egui's memory.
#[derive(Clone)]
pub(crate) struct Dialog {
    context: egui::Context,
    id: egui::Id,
}

#[derive(Clone, Default)]
enum State {
    #[default]
    Closed,
    Showing,
    Answered(PathBuf),
}

/// Left in egui's memory by a dialog that closed with no file.
#[derive(Clone, Default)]
struct Unanswered;

impl Dialog {
    pub fn new(context: &egui::Context, id: egui::Id) -> Self {
        Self { context: context.clone(), id }
    }

    /// Asks for a file to read.
    pub fn open(&self, extensions: &[&str]) {
        if self.begin() {
            let (choice, this) = (platform::choose_to_open(extensions), self.clone());
            platform::spawn(async move || this.end(choice.await));
        }
    }

    /// Asks where to write a file, which may be of any kind in `extensions`.
    pub fn save(&self, stem: &str, extensions: &[&str]) {
        if self.begin() {
            let (choice, this) = (platform::choose_to_save(stem, extensions), self.clone());
            platform::spawn(async move || this.end(choice.await));
        }
    }

    /// The file that was chosen, once.
    pub fn answer(&self) -> Option<PathBuf> {
        let State::Answered(path) = self.state() else { return None };
        self.set(State::Closed);
        Some(path)
    }

    /// Whether any dialog has closed with no file since this was last asked.
    pub fn went_unanswered(context: &egui::Context) -> bool {
        context.data_mut(|data| data.remove_temp::<Unanswered>(egui::Id::NULL).is_some())
    }

    /// Whether a dialog may be shown, which is so unless one already is.
    fn begin(&self) -> bool {
        let is_free = !matches!(self.state(), State::Showing);
        self.set(State::Showing);
        is_free
    }

    fn end(&self, choice: Option<PathBuf>) {
        if choice.is_none() {
            self.context.data_mut(|data| data.insert_temp(egui::Id::NULL, Unanswered));
        }
        self.set(choice.map_or(State::Closed, State::Answered));
        self.context.request_repaint();
    }

    fn state(&self) -> State {
        self.context.data(|data| data.get_temp(self.id)).unwrap_or_default()
    }

    fn set(&self, state: State) {
        self.context.data_mut(|data| data.insert_temp(self.id, state));
    }
}
