//! The settings that every sample has, joined to a sample's own.

use std::any::Any;
use std::path::Path;

use anyhow::{Context, Result};
use fogline_render::View;
use glam::DVec3;

use super::*;
use crate::instruments::{CompareSettings, ProbeSettings};
use crate::{About, Sample};

settings! {
    /// Where the picture is taken from.
    pub struct CameraSettings {
        /// Where the camera is. Until it is set or moved, the camera frames the whole scene.
        eye: Auto<DVec3> => or_auto(point()),
        /// The point that the camera looks at, and orbits round.
        target: Auto<DVec3> => or_auto(point()),
        /// The angle from the bottom of the picture to the top. Small angles zoom in.
        fov_y_degrees: f32 = 45.0 => number(0.1..=170.0).slider(10..=120).unit("°"),
    }

    /// What the shell looks after for every sample.
    pub struct Common {
        /// The finished picture, or one ingredient of it: normals, texture coordinates, depth
        /// (white is near), or a mask that is white on the sample's surface.
        view: View => choice(&[
            ("shaded", View::Shaded),
            ("normals", View::Normals),
            ("uv", View::Uv),
            ("depth", View::Depth),
            ("mask", View::Mask),
        ]),
        /// Samples taken in each pixel to smooth edges; 1 is off. Every adapter can take 1 or 4.
        /// The views of normals, UVs and depth always take one.
        msaa: u32 = 4 => choice(&[("1", 1), ("2", 2), ("4", 4), ("8", 8), ("16", 16)]),
        /// Where the picture is taken from.
        camera: CameraSettings => group(),
        /// A second picture to hold against this one.
        compare: CompareSettings => group(),
        /// What is asked about the picture.
        probe: ProbeSettings => group(),
    }
}

impl CameraSettings {
    /// Goes back to framing the scene.
    pub fn reframe(&mut self) {
        self.eye.choose(None);
        self.target.choose(None);
    }
}

/// All the settings of one sample.
pub struct Settings {
    pub(crate) about: &'static About,
    pub(crate) common: Common,
    pub(crate) on_software: &'static [&'static str],
    own: Box<dyn Group>,
    default_own: fn() -> Box<dyn Group>,
}

impl Group for Settings {
    fn fields(&mut self) -> Vec<Field<'_>> {
        self.common.fields().into_iter().chain(self.own.fields()).collect()
    }
}

impl Settings {
    /// The defaults of the sample `S`.
    pub fn of<S: Sample>() -> Self {
        let default_own = || -> Box<dyn Group> { Box::new(S::Settings::default()) };
        let (about, on_software) = (S::ABOUT, S::ON_SOFTWARE);
        Self { about, common: Common::default(), on_software, own: default_own(), default_own }
    }

    /// The same sample's defaults.
    pub fn defaults(&self) -> Self {
        Self { common: Common::default(), own: (self.default_own)(), ..*self }
    }

    /// The sample's own part.
    ///
    /// # Panics
    /// If these are another sample's settings.
    pub fn own<G: Group>(&mut self) -> &mut G {
        (self.own.as_mut() as &mut dyn Any).downcast_mut().expect("the sample's own settings")
    }

    /// The camera's part.
    pub fn camera(&mut self) -> &mut CameraSettings {
        &mut self.common.camera
    }

    /// Every value, as it would be saved.
    pub fn to_table(&mut self) -> toml::Table {
        table::to_table(self.fields())
    }

    /// Each setting that is not as it is in `other`, with its value here.
    pub fn changes_from(&mut self, other: &mut Self) -> Vec<(String, toml::Value)> {
        let pairs = leaves(self).into_iter().zip(leaves(other));
        let changed = pairs.filter(|(here, there)| here.setting.get() != there.setting.get());
        changed.map(|(here, _)| (here.key, here.setting.get())).collect()
    }

    /// A copy.
    pub fn duplicate(&mut self) -> Self {
        let mut copy = self.defaults();
        for (mut to, from) in leaves(&mut copy).into_iter().zip(leaves(self)) {
            to.setting.set(&from.setting.get());
        }
        copy
    }

    /// Gives `path` to the first setting that takes files of its kind, or else of any kind.
    pub fn open(&mut self, path: &Path) -> Result<()> {
        let name = self.about.name;
        let text = path
            .to_str()
            .with_context(|| format!("{}: the name is not Unicode; rename it", path.display()))?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let takers =
            leaves(self).into_iter().filter_map(|leaf| Some((leaf.setting.extensions()?, leaf)));
        let (_, mut taker) = takers
            .min_by_key(|(extensions, _)| !extensions.contains(&extension.as_str()))
            .with_context(|| format!("{text}: {name} opens no files; try textured-terrain"))?;
        taker.setting.set(&text.into());
        Ok(())
    }

    /// Takes over the files that are open in `other`, and the hints for reading them.
    pub(crate) fn keep_files_of(&mut self, other: &mut Self) {
        for (mut to, from) in leaves(self).into_iter().zip(leaves(other)) {
            if from.setting.extensions().is_some() || from.key.contains(".hints.") {
                to.setting.set(&from.setting.get());
            }
        }
    }

    /// Fails if writing to `path` would destroy a file that is open.
    pub(crate) fn check_not_open(&mut self, path: &Path) -> Result<()> {
        let mut pinned = self.defaults();
        for change in &self.common.compare.changes {
            // A faulty one opens nothing, and is reported when the two pictures are drawn.
            assign(&mut pinned, change).ok();
        }
        let both = leaves(self).into_iter().chain(leaves(&mut pinned));
        for leaf in both.filter(|leaf| leaf.setting.extensions().is_some()) {
            fogline_io::check_not_input(
                path,
                Path::new(leaf.setting.get().as_str().unwrap_or_default()),
            )?;
        }
        Ok(())
    }

    /// The defaults for a window on a software adapter.
    pub(crate) fn lighter_defaults(&self) -> Self {
        let mut settings = self.defaults();
        self.on_software
            .iter()
            .for_each(|change| assign(&mut settings, change).expect("a valid setting"));
        settings
    }
}
