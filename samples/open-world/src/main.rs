//! Walk 100 km² of terrain, and stand things on it. The tutorial is `docs/open-world.md`.

mod cover;
mod flags;
mod land;
mod minimap;
mod noise;
mod painter;
mod props;
mod scenery;
mod settings;
#[cfg(test)]
mod tests;

use anyhow::Result;
use fogline_core::{Bounds, Diagonal, compass};
use fogline_render::terrain::WholeMesh;
use fogline_render::{DrawCounts, Gpu};
use fogline_shell::sources::TextureSource;
use fogline_shell::widgets::{
    bytes, controls, count, folded_section, note, readout, section, top_controls,
};
use fogline_shell::{About, Export, Frame, Inset, Sample, Stage, Update, Viewport, about};
use glam::Vec3;

use land::{Land, Ready};
use painter::Painter;
use settings::{Quality, Settings};

fn main() -> std::process::ExitCode {
    fogline_shell::run::<OpenWorld>()
}

struct OpenWorld {
    land: Land,
    drape: TextureSource,
    painter: Painter,
    minimap: Inset,
    is_software: bool,
}

impl Sample for OpenWorld {
    const ABOUT: &About = about!("open-world.md");
    const ON_SOFTWARE: &[&str] = &["quality=low"];
    type Settings = Settings;

    fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            land: Land::default(),
            drape: TextureSource::default(),
            painter: Painter::new(gpu)?,
            minimap: Inset::default(),
            is_software: gpu.is_software(),
        })
    }

    fn update(
        &mut self,
        update: &mut Update<'_>,
        settings: &mut Settings,
    ) -> Result<Option<Stage>> {
        self.painter.scenery.set_drape(self.drape.update(update, settings.land.drape.as_deref()));
        let (viewer, outlook) = (self.painter.viewer, self.painter.props.outlook);
        let new_planting = self.land.update(update, settings, viewer, outlook);
        let Some(Ready { cover, .. }) = &mut self.land.ready else { return Ok(None) };
        if let Some(planting) = new_planting {
            self.painter.scenery.set_cover(&cover.texture);
            self.painter.props.planting = planting;
            self.minimap.set(std::mem::take(&mut cover.minimap));
        }

        let (subject, tree) = (cover.climate.field.bounds(), Vec3::splat(props::TALLEST_TREE));
        Ok(Some(Stage {
            bounds: Bounds { min: subject.min - tree, max: subject.max + tree },
            movement: settings.movement,
            ground: Some(cover.climate.ground(settings.land.eye_height)),
            multisample: settings.quality == Quality::High,
            ..Stage::around(subject, Vec3::ZERO)
        }))
    }

    fn draw(
        &mut self,
        frame: &Frame<'_>,
        settings: &mut Settings,
        pass: &mut wgpu::RenderPass<'_>,
    ) -> Result<DrawCounts> {
        self.land.ready.as_mut().map_or(Ok(DrawCounts::default()), |land| {
            self.painter.draw(frame, settings, land, pass)
        })
    }

    fn panel(&mut self, ui: &mut egui::Ui, settings: &mut Settings) {
        top_controls(ui, settings);
        if self.is_software && settings.quality == Quality::Low {
            note(ui, "There is no GPU here, so windows start at low quality.");
        }
        // What was assumed about a file must be seen without being looked for.
        let has_file = settings.terrain.file.is_some();
        if has_file {
            section(ui, "Your heightmap", |ui| self.land.source.panel(ui, &mut settings.terrain));
        }
        section(ui, "Detail levels", |ui| {
            top_controls(ui, &mut settings.detail);
            let Some(Ready { terrain, cover, .. }) = &self.land.ready else { return };
            let [columns, rows] = cover.climate.field.size();
            readout(ui, "Patches", count(self.painter.selection.patches.len() as u64));
            readout(
                ui,
                "Heights",
                format!("{columns} × {rows} in {}", bytes(terrain.heights.sample_bytes())),
            );
        });
        section(ui, "Sky", |ui| controls(ui, &mut settings.sky));
        folded_section(ui, "Land", |ui| controls(ui, &mut settings.land));
        if !has_file {
            folded_section(ui, "Heightmap", |ui| self.land.source.panel(ui, &mut settings.terrain));
        }
        folded_section(ui, "Simplify for export", |ui| controls(ui, &mut settings.simplify));
    }

    fn overlay(&mut self, viewport: &mut Viewport<'_>, settings: &mut Settings) {
        let Some(Ready { terrain, .. }) = &self.land.ready else { return };
        let ground = terrain.tree.ground();
        flags::place_and_mark(viewport, ground, &mut settings.flags);
        minimap::show(&mut self.minimap, viewport, ground.field().extent(), &settings.flags);
    }

    fn export(&self, settings: &Settings) -> Option<Export> {
        let field = self.land.ready.as_ref()?.cover.climate.field.clone();
        Some(Export::Terrain(field, Diagonal::default(), settings.simplify.clone()))
    }

    fn gpu_bytes(&self) -> u64 {
        let land = |land: &Ready| {
            land.terrain.heights.gpu_bytes()
                + land.whole_mesh.as_ref().map_or(0, WholeMesh::gpu_bytes)
        };
        self.painter.gpu_bytes() + self.land.ready.as_ref().map_or(0, land)
    }
}

fn to_sun(settings: &Settings) -> Vec3 {
    compass(settings.sky.sun_azimuth_degrees, settings.sky.sun_elevation_degrees)
}
