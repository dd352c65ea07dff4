//! Code blocks that are copies: of an anchored part of a source file, or of what a command prints.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Review;
use super::page::{Block, Page};
use super::programs::Call;
use crate::workspace::{is_anchor, read_text};

pub fn review(review: &mut Review<'_>, page: &Page) -> Result<()> {
    let mut text = page.text.clone();
    // Backwards, so that a replacement does not move the blocks that are still to come.
    for (index, (range, block)) in page.blocks.iter().enumerate().rev() {
        let outcome = match block {
            Block::Comment(comment) => true_block(review, page, index, comment).and_then(|fresh| {
                let Some((old, Block::Code { .. })) = page.blocks.get(index + 1) else {
                    bail!("`{comment}` needs a code block after it, if only an empty one");
                };
                if page.text[old.clone()] == fresh {
                    return Ok(());
                }
                review.stale(&format!("the block after `{comment}` is out of date"), || {
                    text.replace_range(old.clone(), &fresh);
                    Ok(())
                })
            }),
            Block::Code { language, .. } if matches!(&**language, "rust" | "wgsl") => {
                match page.blocks[..index].last() {
                    Some((_, Block::Comment(_))) => Ok(()),
                    _ => Err(anyhow!("this code has no `<!-- listing: FILE#ANCHOR -->` before it")),
                }
            }
            _ => Ok(()),
        };
        review.note(page, range.start, outcome);
    }
    if text != page.text {
        std::fs::write(review.docs.join(&page.name), text)?;
    }
    Ok(())
}

/// The code block that `comment`, the block numbered `index`, calls for.
fn true_block(review: &Review<'_>, page: &Page, index: usize, comment: &str) -> Result<String> {
    if let Some(source) = comment.strip_prefix("listing:") {
        return listing(review.root, source.trim());
    }
    ensure!(
        comment == "output",
        "a comment is `listing: FILE#ANCHOR` or `output`, not `{comment}`"
    );
    let command = index.checked_sub(1).and_then(|before| page.commands_at(before));
    let call = Call::only_one_in(command.context("`output` must come straight after a command")?)?;
    Ok(fenced("text", &review.programs.transcript(&call)?))
}

/// `source` is a path from the top of the workspace, and perhaps `#` and an anchor.
fn listing(root: &Path, source: &str) -> Result<String> {
    let (path, anchor) = source.split_once('#').map_or((source, None), |(p, a)| (p, Some(a)));
    let file = read_text(&root.join(path)).with_context(|| path.to_owned())?;
    let mut lines: Vec<&str> = file.lines().collect();
    if let Some(anchor) = anchor {
        let find = |mark: &str| {
            let mark = format!(" {mark}: {anchor}");
            let found: Vec<_> = (0..lines.len()).filter(|&i| lines[i].ends_with(&mark)).collect();
            match found[..] {
                [line] => Ok(line),
                [] => bail!("{path} has no `{}`", mark.trim()),
                _ => bail!("{path} has `{}` more than once", mark.trim()),
            }
        };
        let (start, end) = (find("ANCHOR")?, find("ANCHOR_END")?);
        ensure!(start + 1 < end, "the anchor {anchor} in {path} has nothing in it");
        lines = lines[start + 1..end].to_vec();
    }
    lines.retain(|line| !is_anchor(line));
    let indents = lines.iter().filter_map(|line| line.find(|c| c != ' '));
    let indent = indents.min().unwrap_or(0);
    let code: String =
        lines.iter().flat_map(|line| [line.get(indent..).unwrap_or(""), "\n"]).collect();
    let (language, comment) = match path.rsplit('.').next() {
        Some("rs") => ("rust", "//"),
        Some("wgsl") => ("wgsl", "//"),
        Some("toml") => ("toml", "#"),
        _ => bail!("{path} is not Rust, WGSL or TOML"),
    };
    Ok(fenced(language, &format!("{comment} {path}\n{code}")))
}

fn fenced(language: &str, text: &str) -> String {
    let lines: String = text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    let fence = if text.contains("```") { "````" } else { "```" };
    format!("{fence}{language}\n{lines}{fence}")
}
