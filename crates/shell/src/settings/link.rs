//! Settings as the end of a web address: `preset=ridges&fog.enabled=false`.
//!
//! The pairs mean what `--preset` and `--set` do, except that they cannot name a file.

use anyhow::{Result, bail};
use toml::Value;

use super::{Settings, assign, leaves};

const PRESET: &str = "preset";

impl Settings {
    /// The link that leads from `base` to these settings. `base` must already have had `preset`
    /// applied. It leaves out what another person does not have: files, and this window's pixels.
    pub fn to_link(&mut self, mut base: Self, preset: Option<&str>) -> String {
        let mut shared = self.duplicate();
        shared.keep_files_of(&mut base);
        shared.common.probe.pixel = None;
        shared.common.compare.changes.retain(|change| self.file_set_by(change).is_none());

        let mut link = form_urlencoded::Serializer::new(String::new());
        link.extend_pairs(preset.map(|name| (PRESET, name)));
        for (key, value) in shared.changes_from(&mut base) {
            match value {
                Value::String(word) => link.append_pair(&key, &word),
                other => link.append_pair(&key, &other.to_string()),
            };
        }
        link.finish()
    }

    /// These settings with the changes in `link`; and its preset.
    pub fn with_link(mut self, link: &str) -> Result<(Self, Option<String>)> {
        let (mut presets, changes): (Vec<_>, Vec<_>) =
            form_urlencoded::parse(link.as_bytes()).partition(|(key, _)| key == PRESET);
        let preset = presets.pop().map(|(_, name)| name.into_owned());
        if let Some(name) = &preset {
            self.apply_preset(name)?;
        }
        let assignments: Vec<_> =
            changes.iter().map(|(key, value)| format!("{key}={value}")).collect();
        assignments.iter().try_for_each(|assignment| assign(&mut self, assignment))?;
        let mut all = assignments.iter().chain(&self.common.compare.changes);
        if let Some(key) = all.find_map(|assignment| self.file_set_by(assignment)) {
            bail!("a link cannot set {key}; open or drop the file yourself");
        }
        Ok((self, preset))
    }

    /// The key of a file that `assignment` names. It is tried out, as its value may be a table.
    fn file_set_by(&self, assignment: &str) -> Option<String> {
        let mut trial = self.defaults();
        assign(&mut trial, assignment).ok()?;
        let mut files =
            leaves(&mut trial).into_iter().filter(|leaf| leaf.setting.extensions().is_some());
        files.find(|leaf| leaf.setting.get().as_str() != Some("")).map(|leaf| leaf.key)
    }
}
