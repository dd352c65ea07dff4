//! What can go wrong with a file.

use std::fmt::Display;
use std::io::ErrorKind;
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
    Io(std::io::Error),
    /// There is nothing in it.
    #[error("the file is empty; download or export it again")]
    Empty,
    /// It holds less than its header promises.
    #[error("the file is truncated: it ends before its data does; download or export it again")]
    Truncated,
    /// It is in none of the formats, which the text lists.
    #[error("the format is unknown; try {0}")]
    Foreign(&'static str),
    /// It breaks the rules of its format.
    #[error("the file is damaged ({0}); download or export it again")]
    Damaged(String),
    /// It may be sound, but cannot be used. The text says why, and what to try.
    #[error("{0}")]
    Unsupported(String),
    /// It cannot be read without one of the [`Hints`](crate::Hints), which the text names.
    #[error("{0}")]
    NeedsHint(String),
    /// Its header claims more samples than the limit.
    #[error(
        "it claims to be {} × {}, which is too large: the limit is {limit} samples; \
         crop or shrink it", size[0], size[1]
    )]
    TooLarge {
        /// The claimed width and height.
        size: [u32; 2],
        /// The most samples allowed.
        limit: u64,
    },
    /// The system has too little memory.
    #[error("it needs {} MB of memory, which is more than there is; crop or shrink it", .0 >> 20)]
    OutOfMemory(u64),
    /// Samples that make no terrain.
    #[error("{0}")]
    Heightfield(#[from] fogline_core::HeightfieldError),
    /// Writing it would destroy the input.
    #[error("this is the input file, which is never overwritten; choose another name")]
    OutputIsInput,
}

impl Cause {
    pub(crate) fn damaged(detail: impl Display) -> Self {
        Self::Damaged(detail.to_string().trim().replace('\n', " "))
    }
}

impl From<std::io::Error> for Cause {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            ErrorKind::UnexpectedEof => Self::Truncated,
            // Decompressors report bad data as I/O errors, but without the system's code.
            _ if error.raw_os_error().is_none() => Self::damaged(error),
            _ => Self::Io(error),
        }
    }
}

/// Runs `work`, and puts `path` on its error.
pub(crate) fn about<T>(path: &Path, work: impl FnOnce() -> Result<T, Cause>) -> Result<T, Error> {
    work().map_err(|cause| Error { path: path.to_owned(), cause })
}
