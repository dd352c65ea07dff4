//! The bytes that a reader works on, whether they are in a file or in memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;

use crate::Cause;

/// Files are streamed rather than read whole, so that a large map is in memory only once.
pub(crate) trait Stream: BufRead + Seek {}
impl<T: BufRead + Seek> Stream for T {}

pub(crate) struct Source<'a> {
    pub name: &'a Path,
    pub len: u64,
    pub stream: Box<dyn Stream + 'a>,
    /// The text of the `.prj` file that came with this one.
    pub prj: Option<String>,
}

impl<'a> Source<'a> {
    /// `progress` hears what share of the file has been read.
    pub fn open(path: &'a Path, progress: &'a dyn Fn(f32)) -> Result<Self, Cause> {
        let metadata = std::fs::metadata(path)?;
        if !metadata.is_file() {
            let kind = if metadata.is_dir() { "a folder" } else { "a device or pipe" };
            return Err(Cause::Unsupported(format!("it is {kind}; name a file instead")));
        }
        let len = metadata.len();
        let file = Watched { file: File::open(path)?, read: 0, len, progress };
        Ok(Self { name: path, len, stream: Box::new(BufReader::new(file)), prj: None })
    }

    pub fn in_memory(name: &'a Path, bytes: &'a [u8]) -> Self {
        Self { name, len: bytes.len() as u64, stream: Box::new(Cursor::new(bytes)), prj: None }
    }

    /// Up to `len` bytes from `offset` on. Leaves the stream at the start of the file.
    pub fn peek(&mut self, offset: u64, len: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream.seek(SeekFrom::Start(offset))?;
        (&mut self.stream).take(len).read_to_end(&mut bytes)?;
        self.stream.rewind()?;
        Ok(bytes)
    }

    /// Exactly `N` bytes from `offset` on. Leaves the stream at the start of the file.
    pub fn array_at<const N: usize>(&mut self, offset: u64) -> Result<[u8; N], Cause> {
        self.peek(offset, N as u64)?.try_into().map_err(|_| Cause::Truncated)
    }
}

/// The extension of `name` in lower case, or nothing.
pub(crate) fn extension(name: &Path) -> String {
    name.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Turns UTF-16 into UTF-8, and drops a byte-order mark.
pub(crate) fn as_text(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The start of a text file: enough for any header or `.prj`.
pub(crate) fn first_text(bytes: impl Read) -> io::Result<String> {
    let mut text = Vec::new();
    as_text(bytes).take(1 << 16).read_to_end(&mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

struct Watched<'a> {
    file: File,
    read: u64,
    len: u64,
    progress: &'a dyn Fn(f32),
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A reader that asks for the whole file at once should still be seen to advance.
        let most = buffer.len().min(1 << 22);
        let count = self.file.read(&mut buffer[..most])?;
        let percent = |read: u64| (100 * read / self.len.max(1)).min(100);
        if percent(self.read + count as u64) > percent(self.read) {
            (self.progress)(percent(self.read + count as u64) as f32 / 100.0);
        }
        self.read += count as u64;
        Ok(count)
    }
}

impl Seek for Watched<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
