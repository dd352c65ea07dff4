//! Checks what the prose tells a reader to look for in the panel: presets, and labels in bold.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Review;
use super::page::{Block, Page};
use super::programs::{Call, Programs};
use crate::workspace::{names_in, read_text};

pub fn review(review: &mut Review<'_>, page: &Page) -> Result<()> {
    for (offset, term) in &page.terms {
        let next_word = page.text[*offset..].split_whitespace().nth(1).unwrap_or_default();
        if next_word.trim_end_matches([',', '.']) == "preset" && !term.contains(char::is_uppercase)
        {
            review.note(page, *offset, check_preset(review.programs, term));
        }
    }
    // A page that shows no sample is free to use bold for something else.
    if page.blocks.iter().any(|(_, block)| matches!(block, Block::Picture(_))) {
        let code = rust_in(&review.root.join("samples"))?
            + &rust_in(&review.root.join("crates/shell/src"))?;
        for (offset, label) in &page.bold {
            review.note(page, *offset, check_label(review.programs, &code, label));
        }
    }
    Ok(())
}

fn check_preset(programs: &Programs, name: &str) -> Result<()> {
    let takes =
        |sample: &String| programs.run(&Call::new(sample, &["--preset", name, "--print-settings"]));
    ensure!(
        programs.samples.keys().any(|sample| takes(sample).is_ok()),
        "no sample has a preset {name}"
    );
    Ok(())
}

/// A label is made from the last part of a setting's key, or else spelt out in `code`.
fn check_label(programs: &Programs, code: &str, label: &str) -> Result<()> {
    let words = label.to_lowercase();
    let as_key = words.replace(' ', "_");
    let mut names =
        programs.samples.values().flatten().filter_map(|setting| setting.key.rsplit('.').next());
    let is_setting = names.any(|name| name.trim_end_matches("_degrees") == as_key);
    ensure!(is_setting || code.contains(&format!("\"{words}\"")), "no panel has the label {label}");
    Ok(())
}

/// All the Rust under `path`, apart from tests, end to end in lower case.
fn rust_in(path: &Path) -> Result<String> {
    if path.is_dir() {
        let names = names_in(path)?.into_iter().filter(|name| !name.starts_with("tests"));
        names.map(|name| rust_in(&path.join(name))).collect()
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        Ok(read_text(path)?.to_lowercase())
    } else {
        Ok(String::new())
    }
}
