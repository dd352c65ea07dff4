//! Screenshots and exports that are saved while the window goes on.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use fogline_core::Picture;
use fogline_render::Readback;

use super::App;
use crate::{Export, Progress, Scene, platform};

pub(super) struct Exporting {
    path: PathBuf,
    progress: Progress,
    /// What the file holds, in words. `None` once the outcome has come.
    outcome: Option<Receiver<Result<String>>>,
}

impl Exporting {
    pub fn export(export: Export, path: &Path) -> Self {
        Self::start(path, async |path, progress| export.write(path, progress))
    }

    /// Saves what `scene` last drew. A browser cannot wait for the GPU, so this polls it.
    pub fn screenshot(scene: &Scene, path: &Path) -> Result<Self> {
        fogline_io::check_png_name(path)?;
        let target = scene.shown().context("nothing has been drawn yet")?;
        let (gpu, size) = (scene.gpu.clone(), target.size());
        let readback = Readback::of_texture(&gpu, target.colour().texture())?;
        Ok(Self::start(path, async move |path, _| {
            let bytes = loop {
                match readback.poll(&gpu) {
                    Some(bytes) => break bytes?,
                    None => platform::pause().await,
                }
            };
            let picture = Picture::new(size, bytes.as_chunks().0.to_vec());
            platform::save(path, |file| fogline_io::encode_png(file, &picture))?;
            Ok(format!("{} × {} pixels", size[0], size[1]))
        }))
    }

    fn start(
        path: &Path,
        work: impl AsyncFnOnce(&Path, &Progress) -> Result<String> + Send + 'static,
    ) -> Self {
        let ((sender, receiver), progress) = (channel(), Progress::default());
        let (target, reporter) = (path.to_owned(), progress.clone());
        platform::spawn(async move || drop(sender.send(work(&target, &reporter).await)));
        Self { path: path.to_owned(), progress, outcome: Some(receiver) }
    }

    /// What to tell the user. Once it is the outcome, the export is over.
    fn news(&mut self, patience: Duration) -> Option<Result<String>> {
        let path = self.path.display();
        let outcome = match platform::receive(self.outcome.as_ref()?, patience) {
            Err(RecvTimeoutError::Timeout) => {
                return Some(Ok(format!("Saving {path}: {:.0} %", 100.0 * self.progress.get())));
            }
            Err(RecvTimeoutError::Disconnected) => Err(anyhow!("saving {path} crashed")),
            Ok(outcome) => outcome.map(|contents| format!("Saved {path}: {contents}")),
        };
        self.outcome = None;
        Some(outcome)
    }
}

/// Closing the window must not lose a file that was asked for.
impl Drop for Exporting {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.news(Duration::MAX) {
            eprintln!("error: {error:#}");
        }
    }
}

impl App {
    pub(super) fn follow_exports(&mut self, context: &egui::Context) {
        let oldest = self.exports.first_mut();
        let Some(news) = oldest.and_then(|export| export.news(Duration::ZERO)) else { return };
        self.exports.retain(|export| export.outcome.is_some());
        self.tell(news);
        context.request_repaint_after(Duration::from_millis(100));
    }
}
