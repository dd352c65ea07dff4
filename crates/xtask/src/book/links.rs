//! Checks that links lead somewhere, both in the built book and among the Markdown files.

use anyhow::{Context, Result, anyhow, ensure};

use super::Review;
use super::page::Page;

const CONTENTS: &str = "SUMMARY.md";

pub fn review(review: &mut Review<'_>, page: &Page, pages: &[Page]) {
    for (offset, link) in &page.links {
        let outcome = follow(review, page, pages, link).context(format!("dead link to {link}"));
        review.note(page, *offset, outcome);
    }
    let contents = pages.iter().filter(|page| page.name == CONTENTS);
    let is_listed = contents.flat_map(|page| &page.links).any(|(_, link)| *link == page.name);
    if !is_listed && page.name != CONTENTS {
        review.note::<()>(page, 0, Err(anyhow!("{CONTENTS} leaves this page out of the book")));
    }
}

fn follow(review: &Review<'_>, page: &Page, pages: &[Page], link: &str) -> Result<()> {
    // Other hosts come and go for reasons of their own, which must not fail a build.
    if link.starts_with("https://") {
        return Ok(());
    }
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    let file = if file.is_empty() { &page.name } else { file };
    ensure!(!file.starts_with(['.', '/']), "the built book holds only what is in docs/");
    ensure!(review.docs.join(file).is_file(), "there is no such file");
    let mut headings = pages.iter().filter(|page| page.name == file).flat_map(|p| &p.headings);
    ensure!(heading.is_empty() || headings.any(|h| h == heading), "there is no such heading");
    Ok(())
}
