//! A heightfield from a file, or a built-in one, at the scale that the settings give.

use std::path::{Path, PathBuf};

use anyhow::Result;
use fogline_assets::{MOUNTAINS, MOUNTAINS_SEED, MOUNTAINS_SIDE};
use fogline_core::{Heightfield, landscape};
use fogline_io::{Heightmap, Scale, Unit};
use glam::Vec2;

use crate::settings::*;
use crate::{Edition, Job, Progress, Update, widgets};

const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "bmp", "tga", "webp", "pgm", "tif", "tiff"];
const SPIKES_SIDE: u32 = 65;

/// The maps that need no file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BuiltInMap {
    /// Mountains and valleys, from a seed.
    #[default]
    Mountains,
    /// Random heights, from a seed.
    Spikes,
}

settings! {
    /// Which heightmap is shown, and how large it is.
    pub struct TerrainSettings {
        /// Your own heightmap. You can also drop one on the window, or name it on the command line.
        file: Option<PathBuf> => file(EXTENSIONS),
        /// The map that is shown when no file is open.
        map: BuiltInMap => choice(&[("mountains", BuiltInMap::Mountains), ("spikes", BuiltInMap::Spikes)]),
        /// Each number gives different mountains, or different spikes.
        seed: u32 = MOUNTAINS_SEED => number(0..=u32::MAX).slider(1..=50),
        /// The distance between neighbouring samples, east (x) and south (z).
        cell_size: Auto<Vec2> => or_auto(number(1e-4..=1e7).slider(0.25..=250.0).unit("m").logarithmic()),
        /// The height of a white pixel. It has no effect on a file whose heights are in metres.
        max_height: Auto<f32> => or_auto(number(0.0..=1e7).slider(1..=10_000).unit("m").logarithmic()),
        /// Multiplies every height.
        exaggeration: f32 = 1.0 => number(0.0..=10_000.0).slider(0..=5).unit("×"),
    }
}

/// The size of a sample's generated mountains.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Generated {
    /// Samples along each side.
    pub side: u32,
    /// Metres along each side, unless the settings say otherwise.
    pub width: f32,
}

impl Default for Generated {
    fn default() -> Self {
        Self { side: MOUNTAINS_SIDE, width: 2048.0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Origin {
    File(PathBuf, Edition),
    BuiltIn(BuiltInMap, u32, Generated),
}

struct Loaded {
    origin: Origin,
    map: Heightmap,
    default_scale: Scale,
}

/// Follows [`TerrainSettings`].
pub struct TerrainSource {
    loading: Job<Origin, Option<Loaded>>,
    /// Stands in for a file that could not be read before there was any other map to keep.
    stand_in: Job<Origin, Option<Loaded>>,
    loaded: Option<Loaded>,
}

impl Default for TerrainSource {
    fn default() -> Self {
        let job = || Job::new("Preparing the heightmap");
        Self { loading: job(), stand_in: job(), loaded: None }
    }
}

impl TerrainSource {
    /// The terrain in metres, or `None` until the first map is ready.
    pub fn update(
        &mut self,
        update: &mut Update<'_>,
        settings: &mut TerrainSettings,
        generated: Generated,
    ) -> Option<Heightfield> {
        let built_in = Origin::BuiltIn(settings.map, settings.seed, generated);
        let file =
            settings.file.as_ref().map(|path| Origin::File(path.clone(), update.edition(path)));
        let mut fresh =
            self.loading.run(update, file.unwrap_or(built_in.clone()), load).and_then(Option::take);
        if fresh.is_none()
            && self.loaded.is_none()
            && self.loading.has_failed()
            && !update.waits_for_jobs()
        {
            fresh = self.stand_in.run(update, built_in, load).and_then(Option::take);
        }
        if let Some(fresh) = fresh {
            let is_another_place =
                self.loaded.as_ref().is_some_and(|old| old.path() != fresh.path());
            if is_another_place && update.may_tidy_settings() {
                update.report.reframe = true;
                if fresh.map.cell_size_m.is_some() {
                    settings.cell_size.choose(None);
                }
            }
            self.loaded = Some(fresh);
        }

        let Loaded { map, default_scale, .. } = self.loaded.as_ref()?;
        let scale = Scale {
            cell_size: settings.cell_size.or(default_scale.cell_size),
            max_height: default_scale.max_height.map(|height| settings.max_height.or(height)),
        };
        Some(map.terrain(scale).scaled(settings.exaggeration))
    }

    /// Shows the settings that matter for the map that is open.
    pub fn panel(&self, ui: &mut egui::Ui, settings: &mut TerrainSettings) {
        let has_file = settings.file.is_some();
        let in_metres = self.loaded.as_ref().is_some_and(|loaded| loaded.map.unit == Unit::Metres);
        let mut fields = settings.fields();
        fields.retain(|field| match field.key {
            "map" | "seed" => !has_file,
            "max_height" => !in_metres,
            "cell_size" if self.loaded.is_none() => false,
            _ => true,
        });
        widgets::show_fields(ui, fields);
    }

    /// Whether the map that is in use came from a file.
    pub fn is_file(&self) -> bool {
        self.loaded.as_ref().and_then(Loaded::path).is_some()
    }

    /// Says so if `shown` has fewer samples than the file that it was made from.
    pub fn note_reduction(&self, ui: &mut egui::Ui, shown: Option<&Heightfield>) {
        let (Some(Loaded { origin: Origin::File(..), map, .. }), Some(shown)) =
            (&self.loaded, shown)
        else {
            return;
        };
        let [columns, rows] = shown.size();
        let [width, length] = map.values.size();
        if columns < width || rows < length {
            let text =
                format!("This {width} × {length} map is shown reduced, at {columns} × {rows}.");
            widgets::note(ui, text + " The open-world sample shows every sample of it.");
        }
    }
}

impl Loaded {
    fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path, _) => Some(path),
            Origin::BuiltIn(..) => None,
        }
    }
}

fn load(origin: Origin, loaded: &mut Option<Loaded>, progress: &Progress) -> Result<()> {
    let report = |share| progress.set(share);
    let (map, default_scale) = match origin {
        Origin::File(ref path, _) => {
            let map = fogline_io::read_heightmap(path, &report)?;
            let scale = map.default_scale();
            (map, scale)
        }
        Origin::BuiltIn(kind, seed, Generated { side, width }) => {
            let values = match kind {
                BuiltInMap::Spikes => landscape::spikes(SPIKES_SIDE, seed)?,
                BuiltInMap::Mountains if (side, seed) == (MOUNTAINS_SIDE, MOUNTAINS_SEED) => {
                    fogline_io::decode_heightmap(Path::new("mountains.png"), MOUNTAINS)?.values
                }
                BuiltInMap::Mountains => landscape::mountains(side, seed, report)?,
            };
            let scale = Scale {
                cell_size: width / values.cells(),
                max_height: Some(width * landscape::RELIEF),
            };
            (Heightmap { values, unit: Unit::Fraction, cell_size_m: None }, scale)
        }
    };
    *loaded = Some(Loaded { origin, map, default_scale });
    Ok(())
}
