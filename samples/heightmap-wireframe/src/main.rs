//! A grey picture becomes a grid of triangles. The tutorial is `docs/grid.md`.

mod mistakes;
mod model;
mod pipeline;
mod settings;
#[cfg(test)]
mod tests;

use anyhow::Result;
use fogline_core::{Bounds, Heightfield, Mesh};
use fogline_render::{
    DrawCounts, Gpu, GpuIndices, GpuMesh, Pipelines, TargetFormat, Uniform, View,
};
use fogline_shell::sources::{Generated, TerrainSource};
use fogline_shell::widgets::{bytes, controls, count, folded_section, readout, section};
use fogline_shell::{About, Export, Frame, Inset, Job, Sample, Stage, Update, Viewport, about};
use glam::{Mat4, Vec3};

use model::{Model, Recipe};
use pipeline::{Layer, SceneUniform};
use settings::Settings;

/// The built-in map starts coarse enough to see each triangle; a file starts whole, if it can.
const BUILT_IN_RESOLUTION: u32 = 97;
const FILE_RESOLUTION: u32 = 513;
/// A mesh that is going to be thinned can afford to start from more samples.
const SIMPLIFIED_RESOLUTION: u32 = 1025;

fn main() -> std::process::ExitCode {
    fogline_shell::run::<HeightmapWireframe>()
}

struct HeightmapWireframe {
    source: TerrainSource,
    building: Job<Recipe, Model>,
    /// The heights behind the mesh that is on the GPU.
    field: Option<Heightfield>,
    bounds: Bounds,
    readouts: Vec<(&'static str, String)>,
    source_picture: Inset,
    mesh: GpuMesh,
    edges: GpuIndices,
    scene: Uniform<SceneUniform>,
    pipelines: Pipelines<(TargetFormat, Layer)>,
}

impl Sample for HeightmapWireframe {
    const ABOUT: &About = about!("grid.md");
    type Settings = Settings;

    fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            source: TerrainSource::default(),
            building: Job::new("Building the mesh"),
            field: None,
            bounds: Bounds::default(),
            readouts: Vec::new(),
            source_picture: Inset::default(),
            mesh: GpuMesh::new(gpu),
            edges: GpuIndices::new(gpu),
            scene: Uniform::new(gpu, "scene"),
            pipelines: Pipelines::default(),
        })
    }

    fn update(
        &mut self,
        update: &mut Update<'_>,
        settings: &mut Settings,
    ) -> Result<Option<Stage>> {
        let Some(terrain) = self.source.update(update, &mut settings.terrain, Generated::default())
        else {
            return Ok(None);
        };
        let usual = match (settings.simplify.thins(), self.source.is_file()) {
            (true, _) => SIMPLIFIED_RESOLUTION,
            (false, true) => FILE_RESOLUTION,
            (false, false) => BUILT_IN_RESOLUTION,
        };
        let mesh = &mut settings.mesh;
        let recipe = Recipe {
            terrain,
            resolution: mesh.resolution.or(usual),
            smoothing: mesh.smoothing,
            diagonal: mesh.diagonal,
            simplify: settings.simplify.clone(),
            off_centre: settings.r#break.off_centre,
        };
        let rebuilt = self.building.run(update, recipe, |recipe, model, progress| {
            model.rebuild(&recipe, progress);
            Ok(())
        });
        if let Some(model) = rebuilt {
            self.field = None;
            self.mesh.write(update.gpu, &model.mesh)?;
            self.edges.write(update.gpu, model.edges.lines())?;
            self.readouts = describe(model);
            self.source_picture.set(std::mem::take(&mut model.picture));
            self.bounds = model.bounds;
            self.field = model.field.take();
        }
        Ok(self.field.is_some().then(|| Stage::around(self.bounds, settings.lines.background)))
    }

    fn draw(
        &mut self,
        frame: &Frame<'_>,
        settings: &mut Settings,
        pass: &mut wgpu::RenderPass<'_>,
    ) -> Result<DrawCounts> {
        let (gpu, lines) = (frame.gpu, &settings.lines);
        let scene = SceneUniform {
            camera: frame.camera.uniform(),
            line_colour: lines.colour,
            by_height: lines.by_height.into(),
            background: lines.background,
            height_range: self.field.as_ref().map(Heightfield::height_range).unwrap_or_default(),
            ..bytemuck::Zeroable::zeroed()
        };
        self.scene.write(gpu, &scene);
        pass.set_bind_group(0, &self.scene.bind_group, &[]);

        let create = |(format, layer)| pipeline::create(gpu, &self.scene.layout, format, layer);
        let mut draw_calls = 0;
        // The surface is there to fill the depth buffer, so that lines behind it fail the test.
        if !lines.see_through || frame.view != View::Shaded {
            pass.set_pipeline(self.pipelines.get(
                gpu,
                (frame.format, Layer::Surface(frame.view)),
                create,
            ));
            self.mesh.draw(pass);
            draw_calls += 1;
        }
        if frame.view == View::Shaded {
            let layer = Layer::Lines { colour_ignored: settings.r#break.colour_ignored };
            pass.set_pipeline(self.pipelines.get(gpu, (frame.format, layer), create));
            self.mesh.draw_lines(pass, &self.edges);
            draw_calls += 1;
        }
        Ok(DrawCounts { triangles: self.mesh.triangle_count(), draw_calls })
    }

    fn panel(&mut self, ui: &mut egui::Ui, settings: &mut Settings) {
        section(ui, "Heightmap", |ui| self.source.panel(ui, &mut settings.terrain));
        section(ui, "Mesh", |ui| {
            controls(ui, &mut settings.mesh);
            self.readouts.iter().for_each(|(label, value)| readout(ui, label, value));
            self.source.note_reduction(ui, self.field.as_ref());
        });
        folded_section(ui, "Simplify", |ui| controls(ui, &mut settings.simplify));
        section(ui, "Lines", |ui| controls(ui, &mut settings.lines));
    }

    /// The picture beside the mesh. Pointing at a pixel marks the vertex that it became.
    fn overlay(&mut self, viewport: &mut Viewport<'_>, settings: &mut Settings) {
        let Some(field) = &self.field else { return };
        if settings.r#break.off_centre {
            mistakes::frame(viewport, field);
        }
        let Some(picture) = self.source_picture.show(viewport, field.extent(), "Source picture")
        else {
            return;
        };
        let Some(pointer) = picture.hover_pos() else { return };
        let share = (pointer - picture.rect.min) / picture.rect.size();
        let [column, row] = [0, 1].map(|axis| {
            ((share[axis] * field.size()[axis] as f32) as u32).min(field.size()[axis] - 1)
        });
        let vertex = field.position(column, row);
        if let Some(place) = viewport.project(vertex) {
            viewport.ui.painter().circle(
                place,
                5.0,
                egui::Color32::RED,
                (1.5, egui::Color32::WHITE),
            );
        }
        picture.on_hover_text_at_pointer(format!(
            "Column {column}, row {row}: {:.1} m high",
            vertex.y
        ));
    }

    fn meshes_near(&self, _: Vec3, _: &Settings) -> Option<Vec<(&Mesh, Mat4)>> {
        Some(vec![(&self.building.output().mesh, Mat4::IDENTITY)])
    }

    fn export(&self, settings: &Settings) -> Option<Export> {
        // A file that is reduced only to be shown leaves whole.
        let is_reshaped =
            settings.mesh.resolution.chosen().is_some() || settings.mesh.smoothing > 0;
        let field = self.source.whole_file().filter(|_| !is_reshaped).or(self.field.clone())?;
        Some(Export::Terrain(field, settings.mesh.diagonal, settings.simplify.clone()))
    }

    fn gpu_bytes(&self) -> u64 {
        self.mesh.gpu_bytes() + self.edges.gpu_bytes() + self.scene.gpu_bytes()
    }
}

fn describe(Model { mesh, error, .. }: &Model) -> Vec<(&'static str, String)> {
    let vertex_bytes = bytes(size_of_val(mesh.vertices.as_slice()) as u64);
    let index_bytes = bytes(mesh.indices.byte_len() as u64);
    let mut readouts = vec![
        ("Vertices", format!("{} in {vertex_bytes}", count(mesh.vertices.len() as u64))),
        ("Triangles", count(mesh.triangle_count() as u64)),
        ("Indices", format!("{}-bit, in {index_bytes}", mesh.indices.bits())),
    ];
    readouts.extend((*error > 0.0).then(|| ("Greatest error", format!("{error:.2} m"))));
    readouts
}
