//! `cargo xtask new`. `.ci/book` goes on to build one of its projects and run it.

use std::fs;
use std::path::Path;
use std::process::Command;

use fogline_testkit::{complaint_of, root, sample_names, stdout_of};

fn new(folder: &Path, sample: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.arg("new").arg(folder).args(["--from", sample]);
    command
}

#[test]
fn every_sample_becomes_a_project_that_needs_nothing_from_here() {
    for sample in sample_names() {
        let parent = tempfile::tempdir().unwrap();
        let (made, moved) = (parent.path().join("my-game"), parent.path().join("moved"));
        stdout_of(&mut new(&made, &sample));
        fs::rename(made, &moved).unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        let tree = stdout_of(cargo.args(["tree", "--offline"]).current_dir(&moved));
        let manifest = fs::read_to_string(moved.join("Cargo.toml")).unwrap();
        assert!(sample_names().iter().all(|name| !manifest.contains(name)), "{manifest}");
        assert!(tree.starts_with("my-game "), "{tree}");
        let mut own = tree.lines().filter(|line| line.contains("fogline-")).peekable();
        assert!(own.peek().is_some() && own.all(|line| line.contains("moved")), "{tree}");
    }
}

#[test]
fn a_bad_request_writes_nothing_and_says_what_to_try() {
    let parent = tempfile::tempdir().unwrap();
    let beside = |name| parent.path().join(name);
    fs::create_dir(beside("used")).unwrap();
    fs::write(beside("used/Cargo.toml"), "mine").unwrap();
    for (folder, sample, advice) in [
        (beside("used"), "lit-torus", "new or empty folder"),
        (beside("game"), "torus", "lit-torus"),
        (beside("3d game"), "lit-torus", "start with a letter"),
        (beside("wgpu"), "lit-torus", "another name"),
        (root().join("samples/3d"), "lit-torus", "among"),
    ] {
        let complaint = complaint_of(&mut new(&folder, sample));
        assert!(complaint.contains(advice), "{complaint}");
    }
    assert_eq!(parent.path().read_dir().unwrap().count(), 1);
    assert_eq!(fs::read_to_string(beside("used/Cargo.toml")).unwrap(), "mine");
}
