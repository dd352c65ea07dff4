//! The page of presets and settings, written from what each sample says of itself.

use std::fmt::Write;

use anyhow::Result;

use super::Review;
use super::programs::{Call, Programs, Setting};
use crate::workspace::read_text;

const PAGE: &str = "settings.md";
const OPENING: &str = "\
# Presets and settings

Every preset and setting of every sample. [Controls and flags](controls.md) says how to use them.
A setting that is `\"auto\"` is worked out from the scene until you give it a value.

`cargo xtask book` writes this page from the code, so change the code and not the page.
";

pub fn review(review: &mut Review<'_>) -> Result<()> {
    let (path, text) = (review.docs.join(PAGE), write_page(review.programs)?);
    if read_text(&path).ok().as_ref() != Some(&text) {
        let complaint = format!("docs/{PAGE} is not what the samples say");
        let outcome = review.stale(&complaint, || Ok(std::fs::write(path, text)?));
        review.problems.extend(outcome.err().map(|error| format!("{error:#}")));
    }
    Ok(())
}

fn write_page(programs: &Programs) -> Result<String> {
    let is_common = |setting: &&Setting| programs.samples.values().all(|all| all.contains(setting));
    let mut page = OPENING.to_owned() + "\n";
    for name in programs.samples.keys() {
        writeln!(page, "- [{name}](#{name})")?;
    }
    page += "\n## Every sample\n";
    page += &table(programs.samples.values().take(1).flatten().filter(is_common));
    for (name, settings) in &programs.samples {
        writeln!(page, "\n## {name}\n\n| Preset | What it shows |\n|---|---|")?;
        for line in programs.run(&Call::new(name, &["--list-presets"]))?.lines() {
            let (preset, about) = line.split_once(' ').unwrap_or((line, ""));
            writeln!(page, "| `{preset}` | {} |", cell(about.trim()))?;
        }
        page += &table(settings.iter().filter(|setting| !is_common(setting)));
    }
    Ok(page)
}

fn table<'a>(settings: impl Iterator<Item = &'a Setting>) -> String {
    let rows = settings.map(|Setting { key, default, help, takes }| {
        format!("| `{key}` | `{default}` | {} It takes {}. |\n", cell(help), cell(takes))
    });
    format!("\n| Setting | Default | Meaning |\n|---|---|---|\n{}", rows.collect::<String>())
}

fn cell(text: &str) -> String {
    text.replace('|', "\\|").replace('<', "\\<")
}
