//! A heightfield from a file, or a built-in one, at the scale that the settings give.

use std::path::{Path, PathBuf};

use anyhow::Result;
use fogline_assets::{MOUNTAINS_SEED, MOUNTAINS_SIDE};
use fogline_core::{Heightfield, landscape};
use fogline_io::{HEIGHTMAP_EXTENSIONS, Heightmap, Hints, Scale, decode_heightmap};
use glam::Vec2;

use super::{HintSettings, Recipe, voids};
use crate::settings::*;
use crate::{Edition, Job, Progress, Update, platform, widgets};

/// The maps that need no file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BuiltInMap {
    /// Mountains and valleys, from a seed.
    #[default]
    Mountains,
    /// Random heights, from a seed.
    Spikes,
    /// A real place: 30 km of Tennessee.
    Jacksboro,
}

settings! {
    /// Which heightmap is shown, and how large it is.
    pub struct TerrainSettings {
        /// Your own heightmap. You can also drop one on the window, or name it on the command line.
        file: Option<PathBuf> => file(HEIGHTMAP_EXTENSIONS),
        /// The map that is shown when no file is open.
        map: BuiltInMap => choice(&[
            ("mountains", BuiltInMap::Mountains),
            ("spikes", BuiltInMap::Spikes),
            ("jacksboro", BuiltInMap::Jacksboro),
        ]),
        /// Each number gives different mountains, or different spikes.
        seed: u32 = MOUNTAINS_SEED => number(0..=u32::MAX).slider(1..=50),
        /// The distance between neighbouring samples, east (x) and south (z).
        cell_size: Auto<Vec2> => or_auto(number(1e-4..=1e7).slider(0.25..=250.0).unit("m").logarithmic()),
        /// The height of a white pixel, whatever the cell size. It has no effect on a file whose heights are in metres.
        max_height: Auto<f32> => or_auto(number(0.0..=1e7).slider(1..=10_000).unit("m").logarithmic()),
        /// Multiplies every height.
        exaggeration: f32 = 1.0 => number(0.0..=10_000.0).slider(0..=5).unit("×"),
        /// What the file cannot say about itself.
        hints: HintSettings => group(),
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
    File(PathBuf, Edition, Hints),
    BuiltIn(BuiltInMap, u32, Generated),
}

struct Loaded {
    origin: Origin,
    map: Heightmap,
    default_scale: Scale,
    voids: Option<egui::ColorImage>,
}

/// Follows [`TerrainSettings`].
pub struct TerrainSource {
    loading: Job<Origin, Option<Loaded>>,
    /// Stands in for a file that could not be read before there was any other map to keep.
    stand_in: Job<Origin, Option<Loaded>>,
    loaded: Option<Loaded>,
    terrain: Option<Heightfield>,
    /// The file that the settings named when they were last looked at.
    named: Option<PathBuf>,
    voids: Option<egui::TextureHandle>,
}

impl Default for TerrainSource {
    fn default() -> Self {
        let job = || Job::new("Preparing the heightmap");
        Self {
            loading: job(),
            stand_in: job(),
            loaded: None,
            terrain: None,
            named: None,
            voids: None,
        }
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
        // Hints for one file would silently misread the next.
        if self.named != settings.file {
            if settings.file.is_none() || (self.named.is_some() && update.may_tidy_settings()) {
                settings.hints = HintSettings::default();
            }
            self.named.clone_from(&settings.file);
        }
        let hints = Hints::from(&settings.hints);
        let built_in = Origin::BuiltIn(settings.map, settings.seed, generated);
        let file = settings
            .file
            .as_ref()
            .map(|path| Origin::File(path.clone(), update.edition(path), hints));
        let mut fresh = self
            .loading
            .run_async(update, file.unwrap_or(built_in.clone()), load)
            .and_then(Option::take);
        if fresh.is_none()
            && self.loaded.is_none()
            && self.loading.has_failed()
            && !update.waits_for_jobs()
        {
            fresh = self.stand_in.run_async(update, built_in, load).and_then(Option::take);
        }
        if let Some(fresh) = fresh {
            let is_another_place =
                self.loaded.as_ref().is_some_and(|old| old.place() != fresh.place());
            if is_another_place && update.may_tidy_settings() {
                update.report.reframe = true;
                if fresh.map.cell_size_m.is_some() {
                    settings.cell_size.choose(None);
                }
            }
            update.report.hold_camera |= matches!(
                (self.loaded.as_ref().map(|old| &old.origin), &fresh.origin),
                (Some(Origin::File(path, edition, ..)), Origin::File(same, newer, ..))
                    if path == same && edition != newer
            );
            update.report.notes.extend(fresh.map.notes.iter().cloned());
            (self.loaded, self.voids) = (Some(fresh), None);
        }

        let Loaded { map, default_scale, .. } = self.loaded.as_ref()?;
        let scale = Scale {
            cell_size: settings.cell_size.or(default_scale.cell_size),
            max_height: default_scale.max_height.map(|height| settings.max_height.or(height)),
        };
        Some(self.terrain.insert(map.terrain(scale).scaled(settings.exaggeration)).clone())
    }

    /// Shows the settings that matter for the map that is open.
    pub fn panel(&mut self, ui: &mut egui::Ui, settings: &mut TerrainSettings) {
        let has_file = settings.file.is_some();
        let is_seeded = !has_file && settings.map != BuiltInMap::Jacksboro;
        let scale = self.loaded.as_ref().map(|loaded| loaded.default_scale);
        let mut fields = settings.fields();
        fields.retain(|field| match field.key {
            "map" => !has_file,
            "seed" => is_seeded,
            "cell_size" => scale.is_some(),
            "max_height" => scale.is_some_and(|scale| scale.max_height.is_some()),
            "hints" => has_file,
            _ => true,
        });
        widgets::show_fields(ui, fields);

        let Some(loaded) = &mut self.loaded else { return };
        loaded.map.notes.iter().for_each(|note| widgets::note(ui, note));
        if let Some(picture) = loaded.voids.take() {
            self.voids =
                Some(ui.ctx().load_texture("voids", picture, egui::TextureOptions::NEAREST));
        }
        if let Some(voids) = &self.voids {
            widgets::folded_section(ui, "Missing samples", |ui| {
                let picture = egui::Image::new(voids).fit_to_exact_size(egui::Vec2::splat(256.0));
                ui.add(picture.alt_text("The map, with its missing samples in pink"));
            });
        }
    }

    /// Whether the map that is in use was made from a seed.
    pub fn is_generated(&self) -> bool {
        let seeded = |map| matches!(map, Err(BuiltInMap::Mountains | BuiltInMap::Spikes));
        self.loaded.as_ref().is_some_and(|loaded| seeded(loaded.place()))
    }

    /// Whether the map that is in use has real heights.
    pub fn is_in_metres(&self) -> bool {
        self.loaded.as_ref().is_some_and(|loaded| loaded.default_scale.max_height.is_none())
    }

    /// Whether the map that is in use came from a file.
    pub fn is_file(&self) -> bool {
        self.loaded.as_ref().is_some_and(|loaded| matches!(loaded.origin, Origin::File(..)))
    }

    /// Every sample of the open file, at the scale in force.
    pub fn whole_file(&self) -> Option<Heightfield> {
        self.terrain.clone().filter(|_| self.is_file())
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
    /// The file, or else the built-in map.
    fn place(&self) -> Result<&Path, BuiltInMap> {
        match &self.origin {
            Origin::File(path, ..) => Ok(path),
            Origin::BuiltIn(map, ..) => Err(*map),
        }
    }
}

async fn load(origin: Origin, loaded: &mut Option<Loaded>, progress: &Progress) -> Result<()> {
    let make = async |recipe| platform::make_heightmap(&recipe, progress).await;
    let map = match origin {
        Origin::File(ref path, _, ref hints) => {
            make(Recipe::File(path.clone(), hints.clone())).await?
        }
        Origin::BuiltIn(BuiltInMap::Spikes, seed, _) => make(Recipe::Spikes { seed }).await?,
        Origin::BuiltIn(BuiltInMap::Mountains, seed, Generated { side, .. }) => {
            make(Recipe::Mountains { side, seed }).await?
        }
        Origin::BuiltIn(BuiltInMap::Jacksboro, ..) => {
            let bytes = platform::jacksboro().await?;
            decode_heightmap(Path::new("jacksboro.tif"), &bytes, &Hints::default())?
        }
    };
    let default_scale = match origin {
        Origin::File(..) | Origin::BuiltIn(BuiltInMap::Jacksboro, ..) => map.default_scale(),
        Origin::BuiltIn(.., Generated { width, .. }) => Scale {
            cell_size: width / map.values.cells(),
            max_height: Some(width * landscape::RELIEF),
        },
    };
    *loaded = Some(Loaded { origin, voids: voids::picture(&map.values), map, default_scale });
    Ok(())
}
