//! Settings files.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml::{Table, Value};

use super::{Settings, leaves, table};
use crate::platform;

/// Raise this, and add a migration to `apply_text`, when a key is renamed or changes meaning.
const FORMAT: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;

impl Settings {
    /// The contents of a settings file that holds every value.
    pub fn to_text(&mut self) -> String {
        let header = [("format", Value::from(FORMAT)), ("sample", self.about.name.into())];
        let mut file: Table =
            header.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        file.extend(self.to_table());
        file.to_string()
    }

    /// Saves every value.
    pub fn save(&mut self, path: &Path) -> Result<()> {
        self.check_not_open(path)?;
        let text = self.to_text();
        Ok(platform::save(path, |file| file.write_all(text.as_bytes()))?)
    }

    /// Sets whatever the file at `path` mentions. An error can leave some of it set.
    pub fn apply_file(&mut self, path: &Path) -> Result<()> {
        let mut apply = || {
            let mut bytes = Vec::new();
            platform::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 <= MAX_BYTES, "it is over 1 MiB, so not a settings file");
            // This heeds a byte order mark: Windows shells redirect output as UTF-16.
            let (text, _, garbled) = encoding_rs::UTF_8.decode(&bytes);
            ensure!(!garbled, "it is not UTF-8 text; save it as that");
            ensure!(!text.trim().is_empty(), "it is empty");
            self.apply_text(&text, path.parent().unwrap_or(path))
        };
        apply().with_context(|| path.display().to_string())
    }

    /// Sets whatever `text` mentions. Paths in it are taken from `folder`.
    pub fn apply_text(&mut self, text: &str, folder: &Path) -> Result<()> {
        let mut file: Table = text.parse().map_err(|error: toml::de::Error| {
            let before =
                &text.as_bytes()[..error.span().map_or(0, |span| span.start).min(text.len())];
            let line = before.iter().filter(|&&byte| byte == b'\n').count();
            let content: String =
                text.lines().nth(line).unwrap_or_default().chars().take(60).collect();
            anyhow!(
                "line {} (`{}`) is not TOML: {}",
                line + 1,
                content.trim().escape_debug(),
                error.message()
            )
        })?;
        match file.remove("format") {
            None | Some(Value::Integer(1..=FORMAT)) => {}
            Some(Value::Integer(newer)) if newer > FORMAT => {
                bail!("it is in format {newer}, and this Fogline reads {FORMAT}; try a newer one")
            }
            Some(other) => bail!("format must be the number {FORMAT}, not {other}"),
        }
        if let Some(sample) =
            file.remove("sample").filter(|name| name.as_str() != Some(self.about.name))
        {
            bail!("it is for the sample {sample}, not {}", self.about.name);
        }
        for leaf in leaves(self).iter().filter(|leaf| leaf.setting.extensions().is_some()) {
            let mut keys = leaf.key.split('.');
            let top = keys.next().and_then(|key| file.get_mut(key));
            if let Some(Value::String(path)) = keys.fold(top, |value, key| value?.get_mut(key))
                && !path.is_empty()
            {
                *path = folder.join(&path).to_string_lossy().into_owned();
            }
        }
        table::apply(self, &file)
    }
}
