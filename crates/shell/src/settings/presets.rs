//! Named sets of settings, from a sample's `presets.toml`.

use anyhow::{Context, Result};
use toml::{Table, Value};

use super::{Leaf, Settings, leaves, table};

/// A table of a sample's `presets.toml`: a line `about` it, and the settings that it changes.
///
/// Those under `on_built_in_map`, such as a camera's place, are left out while a heightmap is open.
#[derive(Clone, Debug)]
pub struct Preset {
    /// What `--preset` calls it.
    pub name: String,
    /// What it shows.
    pub about: String,
    changes: Table,
    on_built_in_map: Table,
}

impl Settings {
    /// The sample's presets, in the order of its file.
    pub fn presets(&self) -> Vec<Preset> {
        let presets: Table = self.about.presets.parse().expect("presets.toml is TOML");
        let preset = |(name, changes): (String, Value)| {
            let mut changes: Table = changes.try_into().expect("each preset is a table");
            let about = changes.remove("about").and_then(|about| about.try_into().ok());
            let on_built_in_map =
                changes.remove("on_built_in_map").and_then(|more| more.try_into().ok());
            let about = about.expect("each preset has an `about`");
            Preset { name, about, changes, on_built_in_map: on_built_in_map.unwrap_or_default() }
        };
        presets.into_iter().map(preset).collect()
    }

    /// Makes the changes of the preset called `name`.
    pub fn apply_preset(&mut self, name: &str) -> Result<()> {
        let presets = self.presets();
        let preset = presets
            .iter()
            .find(|preset| preset.name.eq_ignore_ascii_case(name))
            .with_context(|| {
                let names: Vec<_> = presets.iter().map(|preset| preset.name.as_str()).collect();
                let name = table::excerpt(name);
                format!("there is no preset called {name}; try one of {}", names.join(", "))
            })?;
        table::apply(self, &preset.changes)?;
        let is_own_map =
            |leaf: &Leaf<'_>| leaf.key == "terrain.file" && leaf.setting.get() != "".into();
        if leaves(self).iter().any(is_own_map) {
            return Ok(());
        }
        table::apply(self, &preset.on_built_in_map)
    }
}
