//! Grass, sunlight and fog on a terrain you can walk. The tutorial is `docs/textures.md`.

mod mistakes;
mod pipeline;
mod settings;
#[cfg(test)]
mod tests;

use anyhow::Result;
use fogline_core::{Diagonal, Grid, Heightfield, Mesh};
use fogline_render::{
    Camera, DrawCounts, Fog, Gpu, GpuMesh, Material, Pipelines, Sky, Texture, TextureBinding,
    Uniform, View,
};
use fogline_shell::sources::{Generated, TerrainSource, TextureSource};
use fogline_shell::widgets::{controls, folded_section, section, top_controls};
use fogline_shell::{About, Export, Frame, Ground, Job, Sample, Stage, Update, about};
use glam::{Mat4, Vec2, Vec3};

use mistakes::Mistakes;
use pipeline::{SceneUniform, Variant};
use settings::{FogSettings, Settings};

/// The width of ground that the grass texture shows.
const GRASS_METRES: f32 = 2.0;
/// With more copies across a map than this, 32-bit UVs could not tell texels apart.
const MOST_REPEATS: f32 = 8192.0;

fn main() -> std::process::ExitCode {
    fogline_shell::run::<TexturedTerrain>()
}

/// The heights, the resolution, the passes of smoothing and any mistakes.
type Recipe = (Heightfield, u32, u32, Mistakes);

struct TexturedTerrain {
    source: TerrainSource,
    building: Job<Recipe, (Mesh, Option<Heightfield>)>,
    /// The heights behind the mesh that is on the GPU.
    field: Option<Heightfield>,
    mesh: GpuMesh,
    grass: Texture,
    own_texture: TextureSource,
    texture: TextureBinding,
    scene: Uniform<SceneUniform>,
    pipelines: Pipelines<Variant>,
    sky: Sky,
}

impl Sample for TexturedTerrain {
    const ABOUT: &About = about!("textures.md");
    type Settings = Settings;

    fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            source: TerrainSource::default(),
            building: Job::new("Building the mesh"),
            field: None,
            mesh: GpuMesh::new(gpu),
            grass: TextureSource::built_in(gpu, "grass.jpg", fogline_assets::GRASS)?,
            own_texture: TextureSource::default(),
            texture: TextureBinding::white(gpu),
            scene: Uniform::new(gpu, "scene"),
            pipelines: Pipelines::default(),
            sky: Sky::new(gpu),
        })
    }

    fn update(
        &mut self,
        update: &mut Update<'_>,
        settings: &mut Settings,
    ) -> Result<Option<Stage>> {
        let own_texture = self.own_texture.update(update, settings.texture.file.as_deref());
        self.texture.set(update.gpu, own_texture.unwrap_or(&self.grass), settings.texture.filter);
        settings.texture.variety.or(own_texture.is_none().into());

        if let Some(terrain) =
            self.source.update(update, &mut settings.terrain, Generated::default())
        {
            let input = (terrain, settings.resolution, settings.smoothing, settings.r#break);
            let rebuilt = self.building.run(update, input, |input, (mesh, field), _| {
                let (terrain, resolution, smoothing, mistakes) = input;
                let heights =
                    mistakes.spoil_heights(terrain.reduced(resolution).smoothed(smoothing))?;
                Grid::default().fill(field.insert(heights), mesh);
                mistakes.spoil_mesh(mesh);
                Ok(())
            });
            if let Some((mesh, field)) = rebuilt {
                self.mesh.write(update.gpu, mesh)?;
                self.field = field.take();
            }
        }
        let Some(field) = self.field.clone() else { return Ok(None) };
        settings
            .texture
            .tile_size
            .or(GRASS_METRES.max(field.extent().max_element() / MOST_REPEATS));

        // ANCHOR: ground
        // The walker stands on the very heights and diagonal that the mesh was built from.
        let stage = Stage::around(field.bounds(), settings.fog.colour);
        let ground = Ground {
            field,
            diagonal: Diagonal::default(),
            water_level: None,
            eye_height: settings.eye_height,
        };
        Ok(Some(Stage { movement: settings.movement, ground: Some(ground), ..stage }))
        // ANCHOR_END: ground
    }

    fn draw(
        &mut self,
        frame: &Frame<'_>,
        settings: &mut Settings,
        pass: &mut wgpu::RenderPass<'_>,
    ) -> Result<DrawCounts> {
        let (Frame { gpu, format, view, camera, .. }, Some(field)) = (*frame, &self.field) else {
            return Ok(DrawCounts::default());
        };
        let camera = settings.r#break.spoil_camera(camera);
        let scene = SceneUniform {
            camera: camera.uniform(),
            lighting: settings.sun.lighting().uniform(),
            material: Material { specular: Vec3::ZERO, ..Material::default() }.uniform(),
            fog: Fog::uniform(fog(&mut settings.fog, field, &camera)),
            repeats: (field.extent() / settings.texture.tile_size.value()).max(Vec2::ONE),
            variety: settings.texture.variety.value(),
            shader_taps: settings.texture.filter.shader_taps(gpu),
        };
        self.scene.write(gpu, &scene);

        let groups = [&self.scene.layout, &self.texture.layout];
        let create = |variant| pipeline::create(gpu, &groups, variant);
        let variant = Variant { format, view, cull: !settings.r#break.no_culling };
        pass.set_pipeline(self.pipelines.get(gpu, variant, create));
        pass.set_bind_group(0, &self.scene.bind_group, &[]);
        pass.set_bind_group(1, &self.texture.bind_group, &[]);
        let mut counts = self.mesh.draw(pass);

        if view == View::Shaded {
            self.sky.set(gpu, &camera, settings.fog.colour, settings.fog.sky);
            counts += self.sky.draw(gpu, pass, format);
        }
        Ok(counts)
    }

    fn panel(&mut self, ui: &mut egui::Ui, settings: &mut Settings) {
        top_controls(ui, settings);
        self.source.note_reduction(ui, self.field.as_ref());
        section(ui, "Heightmap", |ui| self.source.panel(ui, &mut settings.terrain));
        section(ui, "Texture", |ui| controls(ui, &mut settings.texture));
        folded_section(ui, "Sun", |ui| controls(ui, &mut settings.sun));
        folded_section(ui, "Fog", |ui| controls(ui, &mut settings.fog));
        folded_section(ui, "Simplify for export", |ui| controls(ui, &mut settings.simplify));
    }

    fn meshes_near(&self, _: Vec3, _: &Settings) -> Option<Vec<(&Mesh, Mat4)>> {
        Some(vec![(&self.building.output().0, Mat4::IDENTITY)])
    }

    fn export(&self, settings: &Settings) -> Option<Export> {
        // A file that is reduced only to be shown leaves whole.
        let is_reshaped =
            settings.resolution != Settings::default().resolution || settings.smoothing > 0;
        let field = self.source.whole_file().filter(|_| !is_reshaped).or(self.field.clone())?;
        Some(Export::Terrain(field, Diagonal::default(), settings.simplify.clone()))
    }

    fn gpu_bytes(&self) -> u64 {
        self.mesh.gpu_bytes() + self.texture.gpu_bytes() + self.scene.gpu_bytes()
    }
}

/// Unless its depths are set, the fog starts where the map does, so it suits a map of any size.
fn fog(settings: &mut FogSettings, field: &Heightfield, camera: &Camera) -> Option<Fog> {
    let nearest = field.bounds().distance_to(camera.eye);
    let start =
        settings.start.or(settings.end.chosen().map_or(nearest, |end| nearest.min(end / 2.0)));
    let end = settings.end.or(start + 1.7 * field.extent().max_element());
    settings.enabled.then_some(Fog { colour: settings.colour, start, end })
}
