//! The command line that reproduces a view.

use anyhow::Result;
use toml::Value;

use crate::{Scene, platform};

/// The command, quoted for a POSIX shell, that starts from `preset` and ends with the settings of
/// `scene`, in a window of the size `window`.
pub(crate) fn command_line(
    scene: &mut Scene,
    preset: Option<&str>,
    window: egui::Vec2,
) -> Result<String> {
    let settings = &mut scene.settings;
    let name = settings.about.name;
    let mut words = match super::runs_from_checkout() || !platform::CAN_BE_INSTALLED {
        true => ["cargo", "run", "--bin", name, "--"].map(str::to_owned).to_vec(),
        false => vec![name.to_owned()],
    };
    words.extend(preset.into_iter().flat_map(|preset| ["--preset", preset]).map(str::to_owned));

    // On a software adapter, a window and a screenshot start from different defaults.
    let lighter = scene.gpu.is_software().then(|| settings.lighter_defaults());
    let mut changes = Vec::new();
    for mut start in [settings.defaults()].into_iter().chain(lighter) {
        preset.map_or(Ok(()), |name| start.apply_preset(name))?;
        let differing = settings.changes_from(&mut start);
        changes.retain(|change| !differing.contains(change));
        changes.extend(differing);
    }
    words.extend(changes.iter().flat_map(|change| ["--set".to_owned(), assignment(change)]));

    // A pixel is the same place only in a picture of the same size.
    if settings.common.probe.pixel.is_some() {
        words.extend(["--size".to_owned(), format!("{:.0}x{:.0}", window.x, window.y)]);
    }
    Ok(shlex::try_join(words.iter().map(String::as_str))?)
}

/// A change as `--set` takes it, with a bare word wherever that means the same.
pub(super) fn assignment((key, value): &(String, Value)) -> String {
    let is_bare =
        |word: &&str| !word.is_empty() && *word == word.trim() && word.parse::<Value>().is_err();
    match value.as_str().filter(is_bare) {
        Some(word) => format!("{key}={word}"),
        None => format!("{key}={value}"),
    }
}
