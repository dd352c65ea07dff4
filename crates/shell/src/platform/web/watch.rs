//! A page cannot see a file being saved, but it can see the same name being opened again.

use std::path::Path;

use super::host;

/// Differs whenever a file's contents may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edition(u32);

pub(crate) struct Watcher;

impl Watcher {
    pub fn new(_: egui::Context) -> Self {
        Self
    }

    pub fn edition(&mut self, path: &Path) -> Edition {
        Edition(host::file_edition(&path.to_string_lossy()))
    }
}
