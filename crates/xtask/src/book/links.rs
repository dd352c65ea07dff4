//! Checks that links lead somewhere, both in the built book and among the Markdown files.

use anyhow::{Context, Result, ensure};

use super::Review;
use super::page::Page;
use crate::workspace::read_text;

const CONTENTS: &str = "SUMMARY.md";

pub fn review(review: &mut Review<'_>, page: &Page, pages: &[Page]) {
    for (offset, link) in &page.links {
        let outcome = follow(review, page, pages, link).context(format!("dead link to {link}"));
        review.note(page, *offset, outcome);
    }
    if page.name != CONTENTS {
        review.note(page, 0, list_in_contents(review, page));
    }
}

/// mdBook leaves out any page that the contents do not name. A new one goes at their end.
fn list_in_contents(review: &Review<'_>, page: &Page) -> Result<()> {
    let (path, name) = (review.docs.join(CONTENTS), &page.name);
    let contents = read_text(&path).context(CONTENTS)?;
    if contents.contains(&format!("]({name})")) {
        return Ok(());
    }
    review.stale(&format!("{CONTENTS} leaves out {name}"), || {
        let title = page.text.lines().find_map(|line| line.strip_prefix("# "));
        let title = title.context("the page has no title")?;
        Ok(std::fs::write(path, format!("{}\n- [{title}]({name})\n", contents.trim_end()))?)
    })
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
