//! The book as the site has it: built from a copy of `docs/` in which each figure is a link.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut};

use super::{address, copy_folder, start_afresh};
use crate::book::{Block, Call, Page};
use crate::workspace::output_of;

/// A figure whose command has any other argument, such as a file, is more than a link can say.
const LINKABLE_FLAGS: [&str; 3] = ["--preset", "--set", "--size"];

pub fn check_tools() -> Result<()> {
    let version = output_of(Command::new("mdbook").arg("--version"));
    version.map(drop).context("the site needs mdBook; run `cargo install mdbook`")
}

pub fn build(root: &Path, copy: &Path, destination: &Path) -> Result<()> {
    start_afresh(copy)?;
    copy_folder(&root.join("docs"), copy)?;
    // What `mdbook build` may have left among the pages.
    start_afresh(&copy.join("book"))?;
    copy_folder(&root.join("site/book"), copy)?;
    for page in Page::read_all(copy)? {
        fs::write(copy.join(&page.name), with_linked_figures(&page))?;
    }

    let settings = copy.join("book.toml");
    let mut table: DocumentMut = fs::read_to_string(&settings)?.parse()?;
    for (key, file) in [("additional-css", "figures.css"), ("additional-js", "figures.js")] {
        let files = table["output"]["html"][key].or_insert(toml_edit::value(Array::new()));
        files.as_array_mut().context(key)?.push(file);
    }
    fs::write(settings, table.to_string())?;
    output_of(Command::new("mdbook").arg("build").arg(copy).arg("--dest-dir").arg(destination))?;
    Ok(())
}

fn with_linked_figures(page: &Page) -> String {
    let mut text = page.text.clone();
    // From the end, so that the places of earlier blocks still hold.
    for (index, (range, block)) in page.blocks.iter().enumerate().rev() {
        if matches!(block, Block::Picture(path) if !path.ends_with(".svg"))
            && let Some(address) = page.commands_at(index + 1).and_then(address_of)
        {
            let picture = &page.text[range.clone()];
            text.replace_range(range.clone(), &format!("[{picture}](../{address})"));
        }
    }
    text
}

fn address_of(command: &str) -> Option<String> {
    let call = Call::only_one_in(command).ok()?;
    let is_linkable = call.arguments.chunks(2).all(|pair| LINKABLE_FLAGS.contains(&&*pair[0]));
    let preset = call.values_of("--preset").next().filter(|_| is_linkable)?;
    // The same pixel would be another place in a picture of another size.
    let changes = call.values_of("--set").filter(|change| !change.starts_with("probe.pixel"));
    Some(address(&call.program, preset, changes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_links_to_the_view_that_its_command_opens() {
        let run = "cargo run --bin lit-torus -- --preset plain";
        assert_eq!(
            address_of(&format!("{run} --size 9x9 --set 'tint=#ff0000' --set 'eye=[1, 2]'"))
                .unwrap(),
            "run/lit-torus/#preset=plain&tint=%23ff0000&eye=%5B1%2C+2%5D"
        );
        assert_eq!(address_of(&format!("{run} picture.png")), None);
    }
}
