//! The terrain and all that is worked out from it, kept up to date in the background.

use anyhow::Context;
use fogline_core::detail::{DetailTree, Selection, Viewer};
use fogline_core::{HeightPyramid, Heightfield, compass};
use fogline_render::terrain::{GpuHeights, WholeMesh};
use fogline_shell::sources::{Generated, TerrainSource};
use fogline_shell::{Job, Update};

use crate::cover::{Climate, Cover};
use crate::props::{Outlook, Planting};
use crate::settings::{Method, Settings};

const GENERATED_WIDTH: f32 = 10_240.0;
/// Under the lowest land of a map in whole metres.
const SEA_LEVEL: f32 = 0.9;
/// Unless told otherwise, hills lower than this have no snow.
const LEAST_SNOW_HEIGHT: f32 = 900.0;

/// What is made once for a map's samples, whatever their scale.
pub struct Terrain {
    pub tree: DetailTree,
    pub heights: GpuHeights,
}

/// A terrain, and a cover that was made for it.
pub struct Ready {
    pub terrain: Terrain,
    pub cover: Cover,
    pub whole_mesh: Option<WholeMesh>,
}

pub struct Land {
    pub source: TerrainSource,
    pub ready: Option<Ready>,
    measuring: Job<Heightfield, Option<Terrain>>,
    covering: Job<Climate, Option<(Cover, DetailTree, Planting)>>,
    meshing: Job<Option<Heightfield>, Option<WholeMesh>>,
    /// A new terrain whose cover is still being made. The old one stays on show till then.
    waiting: Option<Terrain>,
}

impl Default for Land {
    fn default() -> Self {
        Self {
            source: TerrainSource::default(),
            ready: None,
            measuring: Job::new("Measuring the detail levels"),
            covering: Job::new("Casting shadows"),
            meshing: Job::new("Building the whole mesh"),
            waiting: None,
        }
    }
}

impl Land {
    /// When there is a new cover, returns its trees. So that no frame is held up, all is made
    /// ready for the `viewer` and `outlook` of the last one.
    pub fn update(
        &mut self,
        update: &mut Update<'_>,
        settings: &mut Settings,
        viewer: Option<Viewer>,
        outlook: Option<Outlook>,
    ) -> Option<Planting> {
        let generated = Generated { side: settings.land.samples, width: GENERATED_WIDTH };
        let wanted = self.source.update(update, &mut settings.terrain, generated)?;
        let gpu = update.gpu.clone();
        let measured = self.measuring.run(update, wanted.raw(), move |raw, terrain, progress| {
            let [columns, rows] = raw.size();
            let heights = GpuHeights::new(&gpu, &raw)
                .with_context(|| format!("a map of {columns} × {rows} samples is too large"))?;
            progress.set(0.4);
            *terrain = Some(Terrain { tree: DetailTree::new(HeightPyramid::new(&raw)), heights });
            Ok(())
        });
        self.waiting = measured.and_then(Option::take).or(self.waiting.take());

        // A cover is only made for samples that have been measured.
        let newest = self.waiting.as_ref().or(self.ready.as_ref().map(|ready| &ready.terrain))?;
        let measured = newest.tree.ground().field().raw();
        let field = match measured == wanted.raw() {
            true => wanted,
            false => self.ready.as_ref()?.cover.climate.field.clone(),
        };
        let (gpu, mut tree) = (update.gpu.clone(), newest.tree.clone());
        let old_start = self.ready.as_ref().map(|ready| ready.cover.start);
        let covered =
            self.covering.run(update, self.climate(field, settings), move |climate, made, _| {
                // The old samples are on their way out, and no cover for them would be shown.
                if tree.ground().field().raw() != climate.field.raw() {
                    return Ok(());
                }
                tree.rescale(&climate.field);
                let (cover, mut selection) = (Cover::new(&gpu, climate), Selection::default());
                viewer.inspect(|viewer| tree.select(viewer, &mut selection));
                let outlook = outlook.map(|last| match Some(last.eye) == old_start {
                    true => Outlook { eye: cover.start, ..last },
                    false => last,
                });
                let planting = Planting::new(&gpu, &cover, outlook, &selection.patches);
                *made = Some((cover, tree, planting));
                Ok(())
            });
        let made = covered.and_then(Option::take);
        let made = made.filter(|(cover, ..)| cover.climate.field.raw() == measured);
        let planting = made.map(|(cover, tree, planting)| {
            let (old, whole_mesh) =
                self.ready.take().map(|old| (old.terrain, old.whole_mesh)).unzip();
            self.ready = self.waiting.take().or(old).map(|terrain| Ready {
                terrain: Terrain { tree, ..terrain },
                cover,
                whole_mesh: whole_mesh.flatten(),
            });
            planting
        });
        self.update_whole_mesh(update, settings.detail.method);
        planting
    }

    fn update_whole_mesh(&mut self, update: &mut Update<'_>, method: Method) {
        let Some(ready) = &mut self.ready else { return };
        let (gpu, field) = (
            update.gpu.clone(),
            (method == Method::WholeMesh).then(|| ready.cover.climate.field.clone()),
        );
        let built = self.meshing.run(update, field, move |field, mesh, _| {
            *mesh = field.map(|field| WholeMesh::new(&gpu, &field)).transpose()?;
            Ok(())
        });
        if let Some(mesh) = built {
            ready.whole_mesh = mesh.take();
        }
    }

    /// Fills in the automatic settings, which have to suit any map.
    fn climate(&self, field: Heightfield, settings: &mut Settings) -> Climate {
        let ([low, high], Settings { land, sky, .. }) = (field.height_range(), settings);
        // A map in metres that goes down to zero has a sea, which surveys give as exactly 0.
        // Any other starts dry.
        let usual_water = if self.source.is_generated() {
            low + 0.04 * (high - low)
        } else if high > 0.0 && (low < 0.0 || (low == 0.0 && self.source.is_in_metres())) {
            SEA_LEVEL.min(0.01 * high)
        } else {
            low - 1.0
        };
        Climate {
            to_sun: sky
                .shadows
                .then(|| compass(sky.sun_azimuth_degrees, sky.sun_elevation_degrees)),
            water_level: land.water_level.or(usual_water),
            snow_line: land
                .snow_line
                .or(low.max(usual_water)
                    + LEAST_SNOW_HEIGHT.max(0.58 * (high - low.max(usual_water)))),
            forest: land.forest.or(if land.drape.is_some() { 0.0 } else { 0.5 }),
            field,
        }
    }
}
