//! The web site: a gallery, the book, and a page for each sample. `docs/web.md` describes it.

mod book;
mod sample;
mod wasm;

use std::fs;
use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::{Context, Result};
use minijinja::{Environment, Value, context};
use tokio::net::TcpListener;
use tower_http::services::ServeDir;

use crate::book::Programs;
use crate::workspace::{self, names_in};
use sample::Sample;

#[derive(clap::Args)]
pub struct Options {
    /// Then serve it on localhost, until interrupted
    #[arg(long)]
    serve: bool,
    /// The port to serve it on
    #[arg(long, default_value_t = 8000, requires = "serve")]
    port: u16,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let target = workspace::target_folder()?;
    let site = target.join("site");
    build(root, &target, &site)?;
    println!("The site is in {}", site.display());
    if options.serve {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(serve(&site, options.port))?;
    }
    Ok(())
}

async fn serve(site: &Path, port: u16) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
    let listener =
        listener.with_context(|| format!("cannot use port {port}; try another --port"))?;
    println!("Serving it at http://localhost:{}/ until Ctrl+C", listener.local_addr()?.port());
    Ok(axum::serve(listener, axum::Router::new().fallback_service(ServeDir::new(site))).await?)
}

fn build(root: &Path, target: &Path, site: &Path) -> Result<()> {
    // Before the long builds, not after them.
    book::check_tools()?;
    wasm::check_tools(root)?;
    let programs = Programs::build(root)?;
    let names: Vec<&str> = programs.samples.keys().map(String::as_str).collect();
    wasm::compile(root, &names)?;

    start_afresh(site)?;
    for folder in ["scripts", "styles"] {
        copy_folder(&root.join("site").join(folder), &site.join(folder))?;
    }
    fs::write(site.join("jacksboro.tif"), fogline_assets::JACKSBORO)?;
    book::build(root, &target.join("site-docs"), &site.join("book"))?;

    let mut samples = Vec::new();
    for name in names {
        let (sample, folder) = (Sample::ask(&programs, name)?, site.join("run").join(name));
        let program_bytes = wasm::bind(target, name, &folder)?;
        sample.draw(&programs, &folder.join("picture.jpg"))?;
        fill_in(root, "run.html", context! { sample, program_bytes }, &folder)?;
        samples.push(sample);
    }
    let contents = fs::read_to_string(root.join("docs/SUMMARY.md"))?;
    let place = |sample: &Sample| contents.find(&format!("({}.md)", sample.chapter));
    samples.sort_by_key(|sample| place(sample).unwrap_or(usize::MAX));
    let [width, height] = sample::PICTURE_SIZE;
    fill_in(root, "gallery.html", context! { samples, width, height }, site)
}

/// Where, from the top of the site, `sample` runs with a preset and further `KEY=VALUE`s.
fn address<'a>(sample: &str, preset: &str, changes: impl IntoIterator<Item = &'a str>) -> String {
    let mut link = form_urlencoded::Serializer::new(String::new());
    link.append_pair("preset", preset);
    link.extend_pairs(changes.into_iter().filter_map(|change| change.split_once('=')));
    format!("run/{sample}/#{}", link.finish())
}

/// Makes the `index.html` of `folder` from a template. Its name has the values escaped as HTML.
fn fill_in(root: &Path, template: &str, values: Value, folder: &Path) -> Result<()> {
    let source = fs::read_to_string(root.join("site/templates").join(template))?;
    let page = Environment::new().render_named_str(template, &source, values)?;
    Ok(fs::write(folder.join("index.html"), page)?)
}

fn start_afresh(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for name in names_in(from)? {
        let (from, to) = (from.join(&name), to.join(&name));
        if from.is_dir() {
            copy_folder(&from, &to)?;
        } else {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}
