//! Noticing that a file has been saved.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{Debouncer, new_debouncer};

/// Long enough for an editor to finish writing, and too short to notice.
const SETTLING_TIME: Duration = Duration::from_millis(80);

/// Differs whenever a file's contents may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edition(Option<(SystemTime, u64)>);

impl Edition {
    fn of(path: &Path) -> Self {
        Self(path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len()))))
    }
}

/// Keeps the [`Edition`] of each file that it has been asked about up to date.
pub(crate) struct Watcher {
    editions: Arc<Mutex<HashMap<PathBuf, Edition>>>,
    /// Systems ration these. Without one, files still open, but are not followed.
    debouncer: Option<Debouncer<RecommendedWatcher>>,
}

impl Watcher {
    /// A watcher that wakes `context` on a change.
    pub fn new(context: egui::Context) -> Self {
        let editions = Arc::<Mutex<HashMap<PathBuf, Edition>>>::default();
        let watched = Arc::clone(&editions);
        let on_events = move |_| {
            for (path, edition) in watched.lock().expect("no holder panics").iter_mut() {
                if std::mem::replace(edition, Edition::of(path)) != *edition {
                    context.request_repaint();
                }
            }
        };
        Self { editions, debouncer: new_debouncer(SETTLING_TIME, on_events).ok() }
    }

    pub fn edition(&mut self, path: &Path) -> Edition {
        if let Some(&edition) = self.editions.lock().expect("no holder panics").get(path) {
            return edition;
        }
        // The folder, not the file: many editors save by renaming a new file over the old.
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let (Some(debouncer), Some(folder)) = (&mut self.debouncer, real.parent())
            && debouncer.watcher().watch(folder, RecursiveMode::NonRecursive).is_err()
        {
            return Edition::of(path);
        }
        let mut editions = self.editions.lock().expect("no holder panics");
        *editions.entry(path.to_owned()).or_insert(Edition::of(path))
    }
}
