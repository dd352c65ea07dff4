//! The project's own programs, and the command lines that call them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, bail, ensure};

use crate::workspace;

/// The programs that are not samples.
const TOOLS: [&str; 3] = ["exercises", "fogline", "xtask"];

/// One of the project's programs, and its arguments.
#[derive(Debug, PartialEq)]
pub struct Call {
    pub program: String,
    pub arguments: Vec<String>,
}

impl Call {
    pub fn new(program: &str, arguments: &[&str]) -> Self {
        Self { program: program.into(), arguments: arguments.iter().map(|&a| a.into()).collect() }
    }

    /// The calls in a block of shell commands. Commands that run anything else are left out.
    pub fn all_in(block: &str) -> Result<Vec<Self>> {
        let mut calls = Vec::new();
        for line in block.replace("\\\n", " ").lines() {
            let words =
                shlex::split(line).with_context(|| format!("`{line}` has an open quote"))?;
            let words: Vec<&str> = words.iter().map(String::as_str).collect();
            calls.extend(words.split(|word| ["&&", "|", ">"].contains(word)).filter_map(Self::of));
        }
        Ok(calls)
    }

    pub fn only_one_in(block: &str) -> Result<Self> {
        match <[Self; 1]>::try_from(Self::all_in(block)?) {
            Ok([call]) => Ok(call),
            Err(_) => bail!("expected one command, such as `cargo run --bin NAME -- …`"),
        }
    }

    fn of(words: &[&str]) -> Option<Self> {
        match words {
            [variable, rest @ ..] if variable.contains('=') => Self::of(rest),
            ["cargo", "xtask", rest @ ..] => Some(Self::new("xtask", rest)),
            ["cargo", "exercise", rest @ ..] => Some(Self::new("exercises", rest)),
            ["fogline", rest @ ..] => Some(Self::new("fogline", rest)),
            ["cargo", "run", rest @ ..] => {
                let mut parts = rest.splitn(2, |&word| word == "--");
                let program = parts.next()?.windows(2).find(|pair| pair[0] == "--bin")?[1];
                Some(Self::new(program, parts.next().unwrap_or_default()))
            }
            _ => None,
        }
    }

    /// What follows each use of `flag`.
    pub fn values_of<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        self.arguments.windows(2).filter(move |pair| pair[0] == flag).map(|pair| &*pair[1])
    }
}

/// One entry of a sample's `--list-settings`.
#[derive(Clone, PartialEq)]
pub struct Setting {
    pub key: String,
    pub default: String,
    pub help: String,
    pub takes: String,
}

pub struct Programs {
    root: PathBuf,
    binaries: PathBuf,
    /// The settings of each sample.
    pub samples: BTreeMap<String, Vec<Setting>>,
}

impl Programs {
    /// Builds every program, beside the one that is running.
    pub fn build(root: &Path) -> Result<Self> {
        workspace::cargo(root, &["build"])?;
        workspace::cargo(root, &["build", "--package", "exercises"])?;
        let binaries = std::env::current_exe()?.with_file_name("");
        Self::in_folder(root, binaries, workspace::names_in(&root.join("samples"))?)
    }

    pub fn in_folder(root: &Path, binaries: PathBuf, samples: Vec<String>) -> Result<Self> {
        let samples = samples.into_iter().map(|name| (name, Vec::new())).collect();
        let mut programs = Self { root: root.into(), binaries, samples };
        for name in programs.samples.clone().into_keys() {
            let list = programs.run(&Call::new(&name, &["--list-settings"]))?;
            let lines: Vec<&str> = list.lines().map(str::trim).collect();
            let settings = lines.chunks(3).map(|lines| {
                let [first, help, takes] = lines else { return None };
                let (key, default) = first.split_once(" = ")?;
                let takes = takes.strip_prefix("It takes ")?.strip_suffix('.')?;
                let [key, default, help, takes] = [key, default, help, takes].map(String::from);
                Some(Setting { key, default, help, takes })
            });
            let settings = settings.collect::<Option<_>>();
            programs.samples.insert(name, settings.context("--list-settings has a new layout")?);
        }
        Ok(programs)
    }

    /// What `call` prints. It must succeed.
    pub fn run(&self, call: &Call) -> Result<String> {
        let Output { status, stdout, stderr } = self.output(call)?;
        ensure!(status.success(), "{}: {}", call.program, String::from_utf8_lossy(&stderr).trim());
        Ok(String::from_utf8(stdout)?)
    }

    /// All that a reader sees when they run `call`, which may well be meant to fail.
    pub fn transcript(&self, call: &Call) -> Result<String> {
        let Output { stdout, stderr, .. } = self.output(call)?;
        Ok(String::from_utf8([stdout, stderr].concat())?)
    }

    fn output(&self, Call { program, arguments }: &Call) -> Result<Output> {
        let known = self.samples.contains_key(program) || TOOLS.contains(&&**program);
        ensure!(known, "there is no program called {program}");
        let mut command = Command::new(self.binaries.join(program));
        if cfg!(target_os = "linux") {
            // Mesa's software adapter, so that pictures do not depend on the author's GPU.
            command.env("WGPU_BACKEND", "vulkan").env("VK_LOADER_DRIVERS_SELECT", "*lvp*");
            // Where this is not set, Mesa complains on standard error.
            command.env("XDG_RUNTIME_DIR", std::env::temp_dir());
        }
        command.args(arguments).current_dir(&self.root).output().context(program.clone())
    }
}
