//! What an index buffer holds, and when it pays. The tutorial is `docs/index-buffers.md`.

mod buffers;
mod model;
mod panel;
mod pipeline;
mod settings;
mod tables;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};
use fogline_core::{Bounds, CellOrder};
use fogline_render::{CameraUniform, DrawCounts, Gpu, Pipelines, Uniform, View};
use fogline_shell::{About, Export, Frame, Job, Sample, Stage, Update, Viewport, about};
use glam::{Vec3, vec3};

use buffers::Buffers;
use model::{Model, Shape, Storage};
use pipeline::{Layer, Variant};
use settings::{ORDERS, Settings};

const BACKGROUND: Vec3 = vec3(0.06, 0.075, 0.11);
const TABLE_WIDTH: f32 = 258.0;

fn main() -> std::process::ExitCode {
    fogline_shell::run::<IndexBuffers>()
}

struct IndexBuffers {
    built_for: Option<(Shape, u32, CellOrder)>,
    /// The shape in all three ways at once, so that the sizes compared are those of real buffers.
    stored: Vec<Stored>,
    simulating: Job<(Shape, u32, CellOrder, u32), Cache>,
    cache: Cache,
    scene: Uniform<CameraUniform>,
    pipelines: Pipelines<Variant>,
}

struct Stored {
    storage: Storage,
    model: Model,
    buffers: Buffers,
}

/// How the vertex cache fares.
#[derive(Default)]
struct Cache {
    /// Whether each entry of the index buffer misses.
    misses: Vec<bool>,
    /// Misses a triangle with no indices, and with them in each of `ORDERS`.
    plain: f32,
    by_order: [f32; 2],
}

impl Sample for IndexBuffers {
    const ABOUT: &About = about!("index-buffers.md");
    type Settings = Settings;

    fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            built_for: None,
            stored: Vec::new(),
            simulating: Job::new("Running the cache"),
            cache: Cache::default(),
            scene: Uniform::new(gpu, "scene"),
            pipelines: Pipelines::default(),
        })
    }

    fn update(
        &mut self,
        update: &mut Update<'_>,
        settings: &mut Settings,
    ) -> Result<Option<Stage>> {
        let Settings { shape, cells, order, cache_size, .. } = *settings;
        if self.built_for.replace((shape, cells, order)) != self.built_for {
            let store = |storage| {
                let shared = Model::new(shape, cells, order);
                let model = if storage == Storage::Plain { shared.unshared() } else { shared };
                Ok(Stored { storage, buffers: Buffers::new(update.gpu, &model, storage)?, model })
            };
            let ways = [Storage::Plain, Storage::Indexed16, Storage::Indexed32];
            self.stored = ways.into_iter().map(store).collect::<Result<_>>()?;
        }
        let input = (shape, cells, order, cache_size);
        let simulated =
            self.simulating.run(update, input, |(shape, cells, order, size), out, _| {
                let (model, size) = (|order| Model::new(shape, cells, order), size as usize);
                let rate = |model: Model| model.mesh.indices.misses_per_triangle(size);
                out.misses = model(order).mesh.indices.cache_misses(size).collect();
                out.plain = rate(model(order).unshared());
                out.by_order = [0, 1].map(|which| rate(model(ORDERS[which].1)));
                Ok(())
            });
        if let Some(cache) = simulated {
            self.cache = std::mem::take(cache);
        }

        let mesh = &self.stored[0].model.mesh;
        settings.triangle = settings.triangle.min(mesh.triangle_count() as u32 - 1);
        let bounds = mesh.bounds().unwrap_or_default();
        let seen_from =
            if shape == Shape::Grid { vec3(0.0, 1.5, 1.0) } else { vec3(0.6, 0.7, 1.0) };
        // Room for the numbers all round, and for the tables on the right.
        let half = Vec3::splat(0.15) + 1.1 * bounds.size() / 2.0;
        let shift = Vec3::Y.cross(seen_from).normalize() * 0.45 * half.x;
        let (centre, half) = (bounds.centre() + shift, half + shift.abs());
        let subject = Bounds { min: centre - half, max: centre + half };
        Ok(Some(Stage { subject, seen_from, ..Stage::around(bounds, BACKGROUND) }))
    }

    fn draw(
        &mut self,
        frame: &Frame<'_>,
        settings: &mut Settings,
        pass: &mut wgpu::RenderPass<'_>,
    ) -> Result<DrawCounts> {
        let Frame { gpu, format, view, camera, .. } = *frame;
        let stored = self.stored.iter().find(|stored| stored.storage == settings.indices);
        let Stored { model, buffers, .. } = stored.context("the buffers were not made")?;
        self.scene.write(gpu, &camera.uniform());
        pass.set_bind_group(0, &self.scene.bind_group, &[]);
        buffers.bind(pass);
        let variant = |layer| Variant { format, view, layer, coloured: !model.colours.is_empty() };
        let create = |variant| pipeline::create(gpu, &self.scene.layout, variant);

        // A draw call takes a range, so one triangle can be picked out with no buffer of its own.
        let (current, end) = (settings.triangle, model.mesh.triangle_count() as u32);
        let mut counts = DrawCounts::default();
        for (layer, triangles) in [
            (Layer::Earlier, 0..current),
            (Layer::Current, current..current + 1),
            (Layer::Later, current + 1..end),
        ] {
            pass.set_pipeline(self.pipelines.get(gpu, variant(layer), create));
            counts += buffers.draw(pass, triangles);
        }

        if view == View::Shaded {
            pass.set_pipeline(self.pipelines.get(gpu, variant(Layer::Edges), create));
            buffers.edges.bind(pass);
            pass.draw_indexed(0..buffers.edges.count(), 0, 0..1);
            counts += DrawCounts::one_call(0);
        }
        Ok(counts)
    }

    fn panel(&mut self, ui: &mut egui::Ui, settings: &mut Settings) {
        self.controls(ui, settings);
    }

    fn overlay(&mut self, viewport: &mut Viewport<'_>, settings: &mut Settings) {
        let Some(Stored { model, storage, .. }) = self.stored(settings.indices) else { return };
        if let Some(ray) = viewport.clicked_ray() {
            let crossings = model.mesh.crossings(viewport.camera.eye, ray);
            let nearest = crossings.min_by(|a, b| a.1.total_cmp(&b.1));
            settings.triangle = nearest.map_or(settings.triangle, |(number, _)| number as u32);
        }
        tables::mark_triangle(viewport, model, settings.triangle);
        // In a narrow window the tables would hide the mesh.
        if viewport.rect().width() < 1.4 * TABLE_WIDTH {
            return;
        }
        viewport.card(TABLE_WIDTH, |ui| {
            if *storage == Storage::Plain {
                ui.strong("No index buffer");
                ui.weak("Each three vertices make a triangle.");
            } else {
                tables::index_table(ui, model, &self.cache.misses, settings.triangle);
            }
            ui.separator();
            tables::vertex_table(ui, model, settings.triangle);
        });
    }

    fn export(&self, settings: &Settings) -> Option<Export> {
        let mut mesh = self.stored(settings.indices)?.model.mesh.clone();
        mesh.smooth_normals();
        Some(Export::Mesh(mesh))
    }

    fn gpu_bytes(&self) -> u64 {
        let each = |stored: &Stored| stored.bytes() + stored.buffers.edges.gpu_bytes();
        self.stored.iter().map(each).sum::<u64>() + self.scene.gpu_bytes()
    }
}

impl IndexBuffers {
    fn stored(&self, storage: Storage) -> Option<&Stored> {
        self.stored.iter().find(|stored| stored.storage == storage)
    }
}

impl Stored {
    fn bytes(&self) -> u64 {
        self.buffers.vertex_bytes() + self.buffers.index_bytes()
    }
}
