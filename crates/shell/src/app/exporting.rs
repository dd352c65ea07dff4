//! Exports that go on while the window does.

use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::App;
use crate::{Export, Progress};

pub(super) struct Exporting {
    path: PathBuf,
    progress: Progress,
    thread: Option<JoinHandle<Result<()>>>,
}

impl Exporting {
    pub fn start(export: Export, path: PathBuf) -> Self {
        let progress = Progress::default();
        let (target, reporter) = (path.clone(), progress.clone());
        Self {
            path,
            progress,
            thread: Some(std::thread::spawn(move || export.write(&target, &reporter))),
        }
    }

    /// What to tell the user. Once it is the outcome, the export is over.
    fn news(&mut self) -> Result<String> {
        let path = self.path.display();
        match self.thread.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            None => Ok(format!("Exporting {path}: {:.0} %", 100.0 * self.progress.get())),
            Some(Ok(outcome)) => outcome.map(|()| format!("Saved {path}")),
            Some(Err(_)) => Err(anyhow!("exporting {path} crashed")),
        }
    }
}

/// Closing the window must not lose a file that was asked for.
impl Drop for Exporting {
    fn drop(&mut self) {
        if let Some(Ok(Err(error))) = self.thread.take().map(JoinHandle::join) {
            eprintln!("error: {error:#}");
        }
    }
}

impl App {
    pub(super) fn follow_exports(&mut self, context: &egui::Context) {
        let Some(oldest) = self.exports.first_mut() else { return };
        let news = oldest.news();
        self.exports.retain(|export| export.thread.is_some());
        self.tell(news);
        context.request_repaint_after(Duration::from_millis(100));
    }
}
