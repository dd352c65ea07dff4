//! File dialogs that leave the window running.

use std::path::PathBuf;

use rfd::{AsyncFileDialog, FileHandle};

/// One place in the panel that asks for files. Its state lives in egui's memory.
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
        // Linux dialogs match case, and mapping agencies write `.TIF`.
        let both_cases: Vec<_> =
            extensions.iter().flat_map(|e| [e.to_string(), e.to_uppercase()]).collect();
        let dialog = AsyncFileDialog::new().add_filter("Supported files", &both_cases);
        self.ask(|| dialog.add_filter("All files", &["*"]).pick_file());
    }

    /// Asks where to write a file.
    pub fn save(&self, suggested_name: &str) {
        self.ask(|| AsyncFileDialog::new().set_file_name(suggested_name).save_file());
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

    fn ask<F: Future<Output = Option<FileHandle>> + Send + 'static>(
        &self,
        show: impl FnOnce() -> F,
    ) {
        if matches!(self.state(), State::Showing) {
            return;
        }
        self.set(State::Showing);
        // macOS wants dialogs started on the main thread; any thread may wait for them.
        let (choice, this) = (show(), Self::new(&self.context, self.id));
        std::thread::spawn(move || {
            match pollster::block_on(choice) {
                Some(file) => this.set(State::Answered(file.path().to_owned())),
                None => {
                    this.set(State::Closed);
                    this.context.data_mut(|data| data.insert_temp(egui::Id::NULL, Unanswered));
                }
            }
            this.context.request_repaint();
        });
    }

    fn state(&self) -> State {
        self.context.data(|data| data.get_temp(self.id)).unwrap_or_default()
    }

    fn set(&self, state: State) {
        self.context.data_mut(|data| data.insert_temp(self.id, state));
    }
}
