//! What can go wrong with a file.

use std::path::{Path, PathBuf};

/// A file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    /// The file.
    pub path: PathBuf,
    /// What was wrong with it.
    pub cause: Cause,
}

/// What was wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// The system refused.
    #[error("{0}")]
    Io(#[from] std::io::Error),
    /// A picture that its decoder rejects.
    #[error("{0}; try a PNG, BMP, JPEG, TGA, WebP, PGM or TIFF file")]
    Picture(#[from] image::ImageError),
    /// Samples that make no terrain.
    #[error("{0}")]
    Heightfield(#[from] fogline_core::HeightfieldError),
}

/// Runs `work`, and puts `path` on its error.
pub(crate) fn about<T>(path: &Path, work: impl FnOnce() -> Result<T, Cause>) -> Result<T, Error> {
    work().map_err(|cause| Error { path: path.to_owned(), cause })
}
