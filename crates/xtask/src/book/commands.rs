//! Checks the flags, presets, settings and paths that a page names.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Review;
use super::page::Page;
use super::programs::{Call, Programs};
use crate::workspace::names_in;

pub fn review(review: &mut Review<'_>, page: &Page) {
    for (index, (range, _)) in page.blocks.iter().enumerate() {
        if let Some(block) = page.commands_at(index) {
            review.note(page, range.start, check_commands(review.programs, block));
            review.note(page, range.start, check_examples(review.root, block));
        }
    }
    for (offset, term) in &page.terms {
        review.note(page, *offset, check_term(review, term));
    }
}

fn check_commands(programs: &Programs, block: &str) -> Result<()> {
    Call::all_in(block)?.iter().try_for_each(|call| check_call(programs, call))
}

/// Asks the program itself, without opening a window or the reader's files.
fn check_call(programs: &Programs, call: &Call) -> Result<()> {
    let is_sample = programs.samples.contains_key(&call.program);
    let subcommand = call.arguments.first().filter(|word| !is_sample && !word.starts_with('-'));
    let ask: Vec<&str> = subcommand.map(String::as_str).into_iter().chain(["--help"]).collect();
    let help = programs.run(&Call::new(&call.program, &ask))?;
    for flag in call.arguments.iter().flat_map(|word| flags_in(word).take(1)) {
        ensure!(flags_in(&help).any(|known| known == flag), "{} has no {flag}", call.program);
    }
    if is_sample {
        let mut dry_run = vec!["--print-settings"];
        for flag in ["--preset", "--set", "--size"] {
            dry_run.extend(call.values_of(flag).flat_map(|value| [flag, value]));
        }
        programs.run(&Call::new(&call.program, &dry_run))?;
    }
    Ok(())
}

fn check_examples(root: &Path, block: &str) -> Result<()> {
    let crates = names_in(&root.join("crates"))?;
    for name in block.split("--example ").skip(1).filter_map(|rest| rest.split_whitespace().next())
    {
        let mut paths =
            crates.iter().map(|folder| root.join(format!("crates/{folder}/examples/{name}")));
        let exists = paths.any(|path| path.is_dir() || path.with_extension("rs").is_file());
        ensure!(exists, "there is no example called {name}");
    }
    Ok(())
}

fn flags_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    words.filter(|word| word.starts_with("--") && word.len() > 2)
}

/// Checks a stretch of code within a line, if it is something that can be checked.
fn check_term(review: &Review<'_>, term: &str) -> Result<()> {
    let programs = review.programs;
    let is_placeholder = term.contains(|c: char| c.is_uppercase() || "*…{".contains(c));
    let folders = ["assets/", "crates/", "docs/", "samples/", "scripts/", ".ci/"];
    if is_placeholder {
        Ok(())
    } else if term.starts_with("cargo ") || term.starts_with("fogline ") {
        check_commands(programs, term)
    } else if term.starts_with("--") {
        check_flags(programs, term)
    } else if folders.iter().any(|folder| term.starts_with(folder)) && !term.contains(' ') {
        let is_built = term.starts_with("docs/book");
        ensure!(is_built || review.root.join(term).exists(), "there is no {term}");
        Ok(())
    } else {
        check_key(programs, term)
    }
}

/// Flags on their own must suit some program.
fn check_flags(programs: &Programs, flags: &str) -> Result<()> {
    let samples = programs.samples.keys().map(|name| format!("cargo run --bin {name} --"));
    let tools =
        ["cargo xtask book", "cargo xtask new", "cargo xtask site", "fogline info", "fogline mesh"];
    let mut starts = samples.chain(tools.map(String::from));
    let suits = starts.any(|start| check_commands(programs, &format!("{start} {flags}")).is_ok());
    ensure!(suits, "no program takes `{flags}`");
    Ok(())
}

/// A dotted name that begins with a group of settings must be a setting, or a group within it.
fn check_key(programs: &Programs, term: &str) -> Result<()> {
    let key = term.split(['=', ' ']).next().unwrap_or(term);
    let Some((group, rest)) = key.split_once('.') else { return Ok(()) };
    let is_file = ["rs", "wgsl", "toml", "md", "png", "glb", "obj", "stl"].contains(&rest);
    let is_within = |outer: &str| {
        let mut settings = programs.samples.values().flatten();
        settings.any(|setting| format!("{}.", setting.key).starts_with(&format!("{outer}.")))
    };
    ensure!(is_file || !is_within(group) || is_within(key), "no sample has a setting {key}");
    Ok(())
}
