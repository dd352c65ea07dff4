//! A sample, copied out as a project of the reader's own.
//!
//! The libraries that it uses are copied with it, so that it needs nothing from this folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, Item, value};

use crate::workspace::{is_anchor, names_in, read_text};

/// Where the libraries go, within the new project.
const LIBRARIES: &str = "fogline";
/// Tests and the like stay behind, since they lean on the rest of the workspace.
const LEFT_BEHIND: [&str; 5] = ["Cargo.toml", "tests", "tests.rs", "examples", "benches"];

#[derive(clap::Args)]
pub struct Options {
    /// The folder to make. The project is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The sample to start from
    #[arg(long, value_name = "SAMPLE", default_value = "textured-terrain")]
    from: String,
}

pub fn run(root: &Path, Options { folder, from }: &Options) -> Result<()> {
    let samples = names_in(&root.join("samples"))?;
    ensure!(
        samples.contains(from),
        "there is no sample called {from}; try one of {}",
        samples.join(", ")
    );
    let shown = folder.display();
    let is_free = !folder.exists() || folder.read_dir().is_ok_and(|mut all| all.next().is_none());
    ensure!(is_free, "{shown} is already in use; name a new or empty folder");
    // Cargo would take it for a member of this workspace, and then refuse to build either.
    let parent = std::path::absolute(folder)?.parent().and_then(|path| path.canonicalize().ok());
    let members = ["crates", "samples"].map(|name| root.join(name).canonicalize().ok());
    ensure!(!members.contains(&parent), "{shown} is among Fogline's packages; try ../my-game");
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    ensure!(
        is_plain && name.starts_with(char::is_alphabetic),
        "{shown} cannot name a package; start with a letter, and use letters, digits, - and _"
    );
    let is_taken = read_text(&root.join("Cargo.lock"))?.contains(&format!("name = \"{name}\"\n"));
    ensure!(!is_taken || name == **from, "{name} is a package that Fogline has; try another name");

    write_project(root, from, folder, &name).with_context(|| shown.to_string())?;
    println!("Made {name} from {from}. Go to {shown}, and `cargo run`.");
    Ok(())
}

fn write_project(root: &Path, sample: &str, folder: &Path, name: &str) -> Result<()> {
    let mut manifest = copy_package(&root.join("samples").join(sample), folder)?;
    manifest["package"]["name"] = value(name);
    remove(&mut manifest["package"], "default-run");

    let mut workspace: DocumentMut = read_text(&root.join("Cargo.toml"))?.parse()?;
    remove(&mut workspace["workspace"], "members");
    remove(&mut workspace["workspace"], "default-members");
    remove(&mut workspace["profile"], "web");
    let declared = &mut workspace["workspace"]["dependencies"];
    let (mut wanted, mut used) = (dependencies_of(manifest.as_item()), BTreeSet::new());
    while let Some(dependency) = wanted.pop() {
        let path = declared.get(&dependency).and_then(|entry| entry.get("path")?.as_str());
        if let (true, Some(path)) = (used.insert(dependency.clone()), path) {
            let new_path = format!("{LIBRARIES}/{}", path.trim_start_matches("crates/"));
            let mut library = copy_package(&root.join(path), &folder.join(&new_path))?;
            library["lib"].or_insert(toml_edit::table())["doctest"] = value(false);
            library["lib"]["test"] = value(false);
            fs::write(folder.join(&new_path).join("Cargo.toml"), library.to_string())?;
            wanted.extend(dependencies_of(library.as_item()));
            declared[&dependency]["path"] = value(new_path);
        }
    }
    declared.as_table_mut().context("no dependencies")?.retain(|key, _| used.contains(key));
    // Cargo warns of a profile for a package that is not there.
    if let Some(profiles) = workspace["profile"]["dev"]["package"].as_table_mut() {
        let own = profiles.remove(sample);
        profiles.retain(|package, _| package == "*" || used.contains(package));
        profiles.extend(own.map(|profile| (name, profile)));
    }
    fs::write(folder.join("Cargo.toml"), format!("{manifest}\n{workspace}"))?;

    // With the same lock file, the project gets the very versions that Fogline is tested with.
    fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    fs::copy(root.join("rustfmt.toml"), folder.join("rustfmt.toml"))?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root.join(licence), folder.join(LIBRARIES).join(licence))?;
    }
    fs::write(folder.join(".gitignore"), "/target\n")?;
    let readme = format!(
        "# {name}\n\nStarted from Fogline's `{sample}` sample. Run it with `cargo run`, and see its \
         flags with\n`cargo run -- --help`.\n\nYour code is in `src/`; begin at `main.rs`. \
         `{LIBRARIES}/` is a copy of the libraries that it uses.\n"
    );
    Ok(fs::write(folder.join("README.md"), readme)?)
}

/// Copies a package's sources, and returns a manifest to suit them.
fn copy_package(from: &Path, to: &Path) -> Result<DocumentMut> {
    copy_sources(from, to)?;
    let mut manifest: DocumentMut = read_text(&from.join("Cargo.toml"))?.parse()?;
    manifest.retain(|key, _| !["dev-dependencies", "test", "example", "bench"].contains(&key));
    Ok(manifest)
}

fn copy_sources(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for name in names_in(from)?.iter().filter(|name| !LEFT_BEHIND.contains(&name.as_str())) {
        let (from, to) = (from.join(name), to.join(name));
        if from.is_dir() {
            copy_sources(&from, &to)?;
        } else if name.ends_with(".rs") || name.ends_with(".wgsl") {
            let text = read_text(&from)?.replace("#[cfg(test)]\nmod tests;\n", "");
            let lines = text.split_inclusive('\n').filter(|line| !is_anchor(line));
            fs::write(to, lines.collect::<String>())?;
        } else {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}

/// Every dependency that a manifest names, for any platform.
fn dependencies_of(item: &Item) -> Vec<String> {
    let entries = item.as_table_like().into_iter().flat_map(|table| table.iter());
    let names = entries.flat_map(|(key, inner)| match inner.as_table_like() {
        Some(table) if key.ends_with("dependencies") => {
            table.iter().map(|(name, _)| name.to_owned()).collect()
        }
        _ => dependencies_of(inner),
    });
    names.collect()
}

fn remove(table: &mut Item, key: &str) {
    table.as_table_like_mut().and_then(|table| table.remove(key));
}
