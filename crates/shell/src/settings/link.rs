//! Settings as the end of a web address: `preset=ridges&fog.enabled=false`.
//!
//! The pairs mean what `--preset` and `--set` do, except that they cannot name a file.

use anyhow::{Result, bail};
use toml::Value;

use super::{Settings, assign, leaves};

const PRESET: &str = "preset";

impl Settings {
    /// The link that leads from `base` to these settings, leaving out files and their hints.
    /// `base` must already have had `preset` applied.
    pub fn to_link(&mut self, mut base: Self, preset: Option<&str>) -> String {
        base.keep_files_of(self);
        let mut link = form_urlencoded::Serializer::new(String::new());
        link.extend_pairs(preset.map(|name| (PRESET, name)));
        for (key, value) in self.changes_from(&mut base) {
            match value {
                Value::String(word) => link.append_pair(&key, &word),
                other => link.append_pair(&key, &other.to_string().replace(", ", ",")),
            };
        }
        link.finish()
    }

    /// These settings, which must have no file open, with the changes in `link`; and its preset.
    pub fn with_link(mut self, link: &str) -> Result<(Self, Option<String>)> {
        let (mut presets, changes): (Vec<_>, Vec<_>) =
            form_urlencoded::parse(link.as_bytes()).partition(|(key, _)| key == PRESET);
        let preset = presets.pop().map(|(_, name)| name.into_owned());
        if let Some(name) = &preset {
            self.apply_preset(name)?;
        }
        for (key, value) in changes {
            assign(&mut self, &format!("{key}={value}"))?;
        }
        // Looked for afterwards, since one value can be a whole table of settings.
        for leaf in leaves(&mut self).iter().filter(|leaf| leaf.setting.extensions().is_some()) {
            if leaf.setting.get().as_str() != Some("") {
                bail!("a link cannot set {}; open or drop the file yourself", leaf.key);
            }
        }
        Ok((self, preset))
    }
}
