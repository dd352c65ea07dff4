//! Files that the user has handed to the page, known by their bare names, and downloads.

use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use fogline_core::Picture;
use fogline_io::{Cause, Error, Heightmap, Hints};

use super::host;

pub const NO_FILE_CHOSEN: Option<&str> = None;

pub fn absolute(name: &str) -> io::Result<PathBuf> {
    Ok(name.into())
}

pub fn open(path: &Path) -> io::Result<impl Read> {
    bytes(path).map(Cursor::new)
}

pub fn read_heightmap(path: &Path, hints: &Hints, _: &dyn Fn(f32)) -> Result<Heightmap, Error> {
    fogline_io::decode_heightmap(path, &bytes(path).map_err(about(path))?, hints)
}

pub fn read_texture(path: &Path) -> Result<Picture, Error> {
    fogline_io::decode_texture(path, &bytes(path).map_err(about(path))?)
}

pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(about(path))?;
    host::download(&path.to_string_lossy(), &bytes);
    Ok(())
}

pub fn choose_to_open(extensions: &[&str]) -> impl Future<Output = Option<PathBuf>> + use<> {
    let choice = host::choose_to_open(owned(extensions));
    async { choice.await.as_string().map(PathBuf::from) }
}

pub fn choose_to_save(
    stem: &str,
    extensions: &[&str],
) -> impl Future<Output = Option<PathBuf>> + use<> {
    let choice = host::choose_to_save(stem.to_owned(), owned(extensions));
    async { choice.await.as_string().map(PathBuf::from) }
}

pub(super) fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    host::file_bytes(&path.to_string_lossy()).map_err(host::complaint)
}

fn about(path: &Path) -> impl Fn(io::Error) -> Error {
    |error| Error { path: path.to_owned(), cause: Cause::Io(error) }
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}
