//! Ways of taking a picture apart, which every sample gets from outside.

mod command;
mod compare;
mod explanation;
pub(crate) mod mistakes;
mod probe;
mod shaders;

pub(crate) use command::command_line;
pub(crate) use compare::{CompareSettings, Comparing};
pub(crate) use probe::{ProbeSettings, Probing};
pub(crate) use shaders::LiveShaders;

use std::path::Path;

/// Whether this program is where Cargo built it, rather than a copy that has been installed.
fn runs_from_checkout() -> bool {
    std::env::current_exe().is_ok_and(|program| is_in_build_folder(&program))
}

fn is_in_build_folder(program: &Path) -> bool {
    // Tests and examples are one folder further down.
    program.ancestors().skip(1).take(2).any(|folder| folder.join(".cargo-lock").exists())
}

#[test]
fn a_copy_of_the_program_is_not_in_the_checkout() {
    let elsewhere = tempfile::tempdir().unwrap();
    assert!(runs_from_checkout() && !is_in_build_folder(&elsewhere.path().join("bin/lit-torus")));
}
