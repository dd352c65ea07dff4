//! The samples as their users meet them: programs to run.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Once;

use fogline_core::Picture;

/// The top of the workspace.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The name of each folder in `samples/`, so that a new sample is tested without being listed.
pub fn sample_names() -> Vec<String> {
    let folders = root().join("samples").read_dir().unwrap();
    let mut names: Vec<_> =
        folders.map(|folder| folder.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A command for the binary called `name`, freshly built.
pub fn command(name: &str) -> Command {
    static BUILD: Once = Once::new();
    let test = std::env::current_exe().unwrap();
    let folder = test.ancestors().nth(2).unwrap();
    // Cargo builds a package's binaries only for that package's own tests.
    BUILD.call_once(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet"]).args(folder.ends_with("release").then_some("--release"));
        assert!(cargo.current_dir(root()).status().unwrap().success());
    });
    let mut command = Command::new(folder.join(name));
    // Where this is not set, Mesa complains on standard error.
    command.env("XDG_RUNTIME_DIR", std::env::temp_dir());
    command
}

/// What `command` prints. It must succeed.
#[track_caller]
pub fn stdout_of(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// What `command` complains of. It must end as a clean failure does, and not by a panic.
#[track_caller]
pub fn complaint_of(command: &mut Command) -> String {
    let Output { status, stderr, .. } = command.output().unwrap();
    let complaint = String::from_utf8(stderr).unwrap();
    assert!(matches!(status.code(), Some(1 | 2)), "{command:?}: {status}: {complaint}");
    complaint
}

/// The screenshot that `command` takes.
#[track_caller]
pub fn screenshot_of(command: &mut Command) -> Picture {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("screenshot.png");
    stdout_of(command.arg("--screenshot").arg(&path));
    fogline_io::read_texture(&path).unwrap()
}
