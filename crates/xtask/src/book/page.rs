//! A Markdown page, reduced to the parts that can go stale.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::workspace::{names_in, read_text};

pub struct Page {
    /// Its file name in `docs/`.
    pub name: String,
    pub text: String,
    /// Comments, code and pictures at any depth, with `Prose` for whatever comes between them.
    pub blocks: Vec<(Range<usize>, Block)>,
    /// Where each link and picture leads, by its offset in the text.
    pub links: Vec<(usize, String)>,
    /// Each stretch of `code` within a line, by its offset in the text.
    pub terms: Vec<(usize, String)>,
    /// What can follow `#` in a link to this page.
    pub headings: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub enum Block {
    Comment(String),
    Code { language: String, text: String },
    Picture(String),
    Prose,
}

impl Page {
    pub fn read_all(docs: &Path) -> Result<Vec<Self>> {
        let mut names = names_in(docs)?;
        names.retain(|name| name.ends_with(".md"));
        let read = |name: String| {
            let text = read_text(&docs.join(&name)).context(name.clone())?;
            Ok(Self::parse(name, text))
        };
        names.into_iter().map(read).collect()
    }

    fn parse(name: String, text: String) -> Self {
        let (mut blocks, mut links) = (Vec::new(), Vec::new());
        let (mut terms, mut headings) = (Vec::new(), Vec::new());
        // The text since the last heading or code block began.
        let mut words = String::new();
        let mut in_picture = false;
        let mut language = None;
        for (event, range) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::End(TagEnd::Heading(_)) => headings.push(slug(&words)),
                Event::Start(Tag::CodeBlock(kind)) => {
                    words.clear();
                    language = Some(match kind {
                        CodeBlockKind::Fenced(info) => info.split([',', ' ']).take(1).collect(),
                        CodeBlockKind::Indented => String::new(),
                    });
                }
                Event::End(TagEnd::CodeBlock) => {
                    let language = language.take().unwrap_or_default();
                    blocks.push((range, Block::Code { language, text: words.clone() }));
                }
                Event::Start(Tag::HtmlBlock) => {
                    let html = text[range.clone()].trim();
                    let comment = html.strip_prefix("<!--").and_then(|c| c.strip_suffix("-->"));
                    let block = comment.map_or(Block::Prose, |c| Block::Comment(c.trim().into()));
                    blocks.push((range, block));
                }
                Event::Start(Tag::Link { dest_url, .. }) => {
                    links.push((range.start, dest_url.to_string()));
                }
                Event::Start(Tag::Image { dest_url, .. }) => {
                    in_picture = true;
                    links.push((range.start, dest_url.to_string()));
                    blocks.push((range, Block::Picture(dest_url.to_string())));
                }
                Event::End(TagEnd::Image) => in_picture = false,
                Event::Code(ref more) | Event::Text(ref more) => {
                    words += more;
                    if matches!(event, Event::Code(_)) {
                        terms.push((range.start, more.to_string()));
                    }
                    if !in_picture && language.is_none() {
                        blocks.push((range, Block::Prose));
                    }
                }
                _ => {}
            }
        }
        Self { name, text, blocks, links, terms, headings }
    }

    /// The file and line of a byte, as editors like it.
    pub fn place(&self, offset: usize) -> String {
        format!("docs/{}:{}", self.name, 1 + self.text[..offset].matches('\n').count())
    }

    /// The text of the block numbered `index`, if it holds commands.
    pub fn commands_at(&self, index: usize) -> Option<&str> {
        match self.blocks.get(index)? {
            (_, Block::Code { language, text }) if matches!(&**language, "sh" | "") => Some(text),
            _ => None,
        }
    }
}

/// The name that mdBook and code hosts give to a heading.
fn slug(heading: &str) -> String {
    let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}
