//! Keeps the book in `docs/` true to the code. `docs/writing.md` says how pages are marked up.

mod commands;
mod figures;
mod labels;
mod links;
mod listings;
mod page;
mod programs;
mod reference;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

pub use page::{Block, Page};
pub use programs::{Call, Programs};

#[derive(clap::Args)]
pub struct Options {
    /// Change nothing, and fail if anything is out of date
    #[arg(long)]
    check: bool,
    /// Attend to these pages only, such as grid.md
    pages: Vec<PathBuf>,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let problems = review(root, &Programs::build(root)?, options)?;
    problems.iter().for_each(|problem| eprintln!("{problem}"));
    ensure!(problems.is_empty(), "the book has {} problem(s)", problems.len());
    println!("The book is up to date.");
    Ok(())
}

/// Refreshes what can be refreshed, unless only checking, and returns what is still wrong.
fn review(root: &Path, programs: &Programs, options: &Options) -> Result<Vec<String>> {
    let docs = root.join("docs");
    let mut review = Review { root, docs, programs, check: options.check, problems: Vec::new() };
    reference::review(&mut review)?;
    let pages = Page::read_all(&review.docs)?;
    let wanted = |page: &&Page| {
        options.pages.is_empty() || options.pages.iter().any(|path| path.ends_with(&page.name))
    };
    ensure!(pages.iter().any(|page| wanted(&page)), "docs/ has no such page");
    for page in pages.iter().filter(wanted) {
        listings::review(&mut review, page)?;
        commands::review(&mut review, page);
        labels::review(&mut review, page)?;
        figures::review(&mut review, page);
        links::review(&mut review, page, &pages);
    }
    if options.pages.is_empty() {
        figures::review_folder(&mut review, &pages)?;
    }
    Ok(review.problems)
}

/// One pass over the book.
struct Review<'a> {
    root: &'a Path,
    docs: PathBuf,
    programs: &'a Programs,
    check: bool,
    problems: Vec<String>,
}

impl Review<'_> {
    /// Notes a failure at a byte of `page`, and passes a success on.
    fn note<T>(&mut self, page: &Page, offset: usize, outcome: Result<T>) -> Option<T> {
        let complain = |error| self.problems.push(format!("{}: {error:#}", page.place(offset)));
        outcome.map_err(complain).ok()
    }

    /// Deals with something that is out of date: by `mend`, or by failing if this is a check.
    fn stale(&self, what: &str, mend: impl FnOnce() -> Result<()>) -> Result<()> {
        ensure!(!self.check, "{what}; `cargo xtask book` mends this");
        println!("Mending: {what}");
        mend()
    }
}
