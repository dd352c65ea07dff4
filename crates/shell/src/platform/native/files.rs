//! Files on disk, and the system's dialogs for choosing them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rfd::AsyncFileDialog;

pub use std::path::absolute;

pub use fogline_io::{read_heightmap, read_texture, replace_file as save};

/// What to say when a dialog gives no file, where the cause may be that none could be shown.
pub const NO_FILE_CHOSEN: Option<&str> = match cfg!(target_os = "linux") {
    true => Some("No file was chosen. If no dialog appeared, install zenity."),
    false => None,
};

pub fn open(path: &Path) -> io::Result<impl Read> {
    File::open(path)
}

/// Shows a dialog at once, as macOS wants that done on the main thread. Any thread may wait for it.
pub fn choose_to_open(extensions: &[&str]) -> impl Future<Output = Option<PathBuf>> + Send + use<> {
    // Linux dialogs match case, and mapping agencies write `.TIF`.
    let both_cases: Vec<_> =
        extensions.iter().flat_map(|e| [e.to_string(), e.to_uppercase()]).collect();
    let dialog = AsyncFileDialog::new().add_filter("Supported files", &both_cases);
    let choice = dialog.add_filter("All files", &["*"]).pick_file();
    async { Some(choice.await?.path().to_owned()) }
}

/// Suggests `stem` with the first of `extensions`. The user may type another.
pub fn choose_to_save(
    stem: &str,
    extensions: &[&str],
) -> impl Future<Output = Option<PathBuf>> + Send + use<> {
    let name = format!("{stem}.{}", extensions[0]);
    let choice = AsyncFileDialog::new().set_file_name(name).save_file();
    async { Some(choice.await?.path().to_owned()) }
}
