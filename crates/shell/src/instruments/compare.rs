//! A second scene with other settings, seen through the same camera.

use anyhow::{Context, Result};
use egui::{Color32, Rect, Sense, Ui, pos2, vec2};
use fogline_render::{Comparison, Join, Target};

use super::command::assignment;
use crate::sample::{Live, Report};
use crate::settings::*;
use crate::{Scene, Viewport, widgets};

/// How the two pictures are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Wipe,
    Difference,
}

settings! {
    /// A second picture to hold against this one. Setting `preset` or `changes` turns it on.
    pub struct CompareSettings {
        /// The preset that the pinned picture starts from. With none, it starts from this one.
        preset: String => text("the name of a preset, or \"\" for none"),
        /// What else is different in the pinned picture. The Pin button keeps this up to date.
        changes: Vec<String> => text("KEY=VALUE"),
        /// Show the pinned picture to the left of a line, or only where the two differ.
        mode: Mode => choice(&[("wipe", Mode::Wipe), ("difference", Mode::Difference)]),
        /// How far across the picture the line is. You can also drag it.
        wipe: f32 = 0.5 => number(0..=1),
        /// What the difference is multiplied by, so that a small one shows.
        gain: f32 = 4.0 => number(1..=255).unit("×").logarithmic(),
    }
}

impl CompareSettings {
    pub fn is_set(&self) -> bool {
        !self.preset.is_empty() || !self.changes.is_empty()
    }
}

/// A scene's side of a comparison.
#[derive(Default)]
pub(crate) struct Comparing {
    /// The settings as they were pinned. The changes follow from them.
    pub pinned: Option<Settings>,
    other: Option<Box<Scene>>,
    joined: Option<Comparison>,
}

impl Comparing {
    /// The two pictures as one, once both have been drawn.
    pub fn target(&self) -> Option<&Target> {
        self.joined.as_ref().map(Comparison::target)
    }
}

impl Scene {
    pub(crate) fn is_comparing(&self) -> bool {
        self.comparing.pinned.is_some() || self.settings.common.compare.is_set()
    }

    /// Holds the settings as they are now, or lets go of whatever is being compared with.
    pub(crate) fn toggle_pin(&mut self) {
        self.comparing.pinned = (!self.is_comparing()).then(|| self.settings.duplicate());
        self.settings.common.compare = CompareSettings::default();
    }

    /// Brings the other scene up to date, and adds what happened there to `report`.
    pub(crate) fn update_other(
        &mut self,
        live: Option<&mut Live>,
        seconds: f64,
        report: &mut Report,
    ) -> Result<()> {
        if let Some(pinned) = &mut self.comparing.pinned {
            self.settings.common.compare.changes = differences(pinned, &mut self.settings);
        }
        let old = self.comparing.other.take();
        if !self.is_comparing() {
            self.comparing.joined = None;
            return Ok(());
        }
        let settings = self.other_settings()?;
        report.changed |= old.is_none();
        let other = self.comparing.other.insert(match old {
            Some(old) => Box::new(Self { settings, ..*old }),
            None => Box::new(Self::new(&self.gpu, self.starter, settings)?),
        });
        let theirs = other.update(live, seconds)?;
        report.activity = report.activity.or(theirs.activity);
        report.changed |= theirs.changed;
        report.moving |= theirs.moving;
        let new = theirs.problems.into_iter().find(|problem| !report.problems.contains(problem));
        new.map_or(Ok(()), |problem| Err(anyhow::anyhow!(problem)))
    }

    fn other_settings(&mut self) -> Result<Settings> {
        let CompareSettings { preset, changes, .. } = self.settings.common.compare.clone();
        let mut other = self.settings.duplicate();
        if !preset.is_empty() {
            other = match self.gpu.is_software() && self.is_live {
                true => other.lighter_defaults(),
                false => other.defaults(),
            };
            other.keep_files_of(&mut self.settings);
            other.apply_preset(&preset).context("compare.preset")?;
            other.common.camera = self.settings.common.camera.clone();
        }
        for change in changes {
            assign(&mut other, &change).context("compare.changes")?;
        }
        other.common.compare = CompareSettings::default();
        Ok(other)
    }

    /// Draws the other scene, if there is one, from where this one is seen.
    pub(crate) fn draw_other(&mut self, size: [u32; 2]) -> Result<()> {
        let (Some((pose, _)), Some(other)) = (self.aim(size), &mut self.comparing.other) else {
            return Ok(());
        };
        pose.store(other.settings.camera());
        if other.stage.is_some() {
            other.draw(size, None).context("the pinned picture")?;
        }
        Ok(())
    }

    /// Joins the two pictures as they were last drawn.
    pub(crate) fn join_pictures(&mut self) -> Result<()> {
        let old = self.comparing.joined.take();
        let theirs = self.comparing.other.as_ref().and_then(|other| other.target.as_ref());
        let (Some(theirs), Some(ours)) = (theirs, &self.target) else { return Ok(()) };
        let mut joined = match old.filter(|old| old.is_of([theirs, ours])) {
            Some(old) => old,
            None => Comparison::new(&self.gpu, [theirs, ours])?,
        };
        let CompareSettings { mode, wipe, gain, .. } = self.settings.common.compare;
        let join = if mode == Mode::Wipe { Join::Wipe(wipe) } else { Join::Difference(gain) };
        joined.draw(&self.gpu, join);
        self.comparing.joined = Some(joined);
        Ok(())
    }

    /// The scene that is on show `share` of the way across the picture.
    pub(crate) fn shown_at(&mut self, share: f32) -> &mut Scene {
        let CompareSettings { mode, wipe, .. } = self.settings.common.compare;
        if mode != Mode::Wipe || share >= wipe || self.comparing.joined.is_none() {
            return self;
        }
        self.comparing.other.as_mut().expect("a joined picture has two scenes")
    }

    pub(crate) fn compare_controls(&mut self, ui: &mut Ui) {
        let settings = &mut self.settings.common.compare;
        let amount = if settings.mode == Mode::Wipe { "wipe" } else { "gain" };
        widgets::named_controls(ui, settings, &["mode", amount]);
    }

    /// A handle on the line, and labels that say what differs.
    pub(crate) fn compare_overlay(&mut self, viewport: &mut Viewport<'_>) {
        let Some(other) = &mut self.comparing.other else { return };
        let pinned = caption("Pinned", differences(&mut other.settings, &mut self.settings));
        let now = caption("Now", differences(&mut self.settings, &mut other.settings));
        let (rect, settings) = (viewport.rect(), &mut self.settings.common.compare);
        for (text, side) in [(pinned, egui::Align2::LEFT_BOTTOM), (now, egui::Align2::RIGHT_BOTTOM)]
        {
            viewport.caption(side, text);
        }
        if settings.mode != Mode::Wipe {
            return;
        }
        let knob = pos2(rect.left() + settings.wipe * rect.width(), rect.center().y);
        let line = Rect::from_center_size(knob, vec2(22.0, rect.height())).intersect(rect);
        let handle = viewport.ui.interact(line, egui::Id::unique("wipe"), Sense::DRAG);
        settings.wipe = (settings.wipe + handle.drag_delta().x / rect.width()).clamp(0.0, 1.0);
        handle.on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
        viewport.tag(knob, "<  >", Color32::WHITE);
    }
}

/// What to assign to `from` to make it draw as `to` does, from the same place.
fn differences(to: &mut Settings, from: &mut Settings) -> Vec<String> {
    let shared = ["camera.eye", "camera.target", "compare.", "probe."];
    let mut changes = to.changes_from(from);
    changes.retain(|(key, _)| !shared.iter().any(|start| key.starts_with(start)));
    changes.iter().map(assignment).collect()
}

fn caption(title: &str, mut lines: Vec<String>) -> String {
    const MOST_LINES: usize = 3;
    if lines.is_empty() {
        return format!("{title}: the same so far");
    }
    if lines.len() > MOST_LINES + 1 {
        let hidden = lines.drain(MOST_LINES..).count();
        lines.push(format!("and {hidden} more"));
    }
    format!("{title}\n{}", lines.join("\n"))
}
