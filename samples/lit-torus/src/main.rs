//! An indexed torus under three directional lights. The tutorial is `docs/lights.md`.

mod arrows;
mod mistakes;
mod pipeline;
mod settings;
#[cfg(test)]
mod tests;

use anyhow::Result;
use fogline_core::{Bounds, Edges, Mesh, Seam, Torus};
use fogline_render::{
    DrawCounts, Filter, Gpu, GpuMesh, MeshOverlay, Pipelines, Texture, TextureBinding, Uniform,
    View,
};
use fogline_shell::sources::TextureSource;
use fogline_shell::widgets::{controls, folded_section, section, top_controls};
use fogline_shell::{About, Export, Frame, Job, Sample, Stage, Update, Viewport, about};
use glam::{Mat4, Vec3, Vec4, vec3};

use arrows::Arrows;
use pipeline::{SceneUniform, Variant};
use settings::Settings;

const EDGE_COLOUR: Vec4 = Vec4::new(0.0, 0.0, 0.02, 0.7);

fn main() -> std::process::ExitCode {
    fogline_shell::run::<LitTorus>()
}

struct LitTorus {
    /// From the shape, and whether its edges are wanted and its indices cut short.
    building: Job<(Torus, bool, bool), (Mesh, Edges)>,
    mesh: GpuMesh,
    tiles: Texture,
    plain: Texture,
    own_texture: TextureSource,
    texture: TextureBinding,
    scene: Uniform<SceneUniform>,
    pipelines: Pipelines<Variant>,
    lines: MeshOverlay,
    arrows: Arrows,
}

impl Sample for LitTorus {
    const ABOUT: &About = about!("lights.md");
    type Settings = Settings;

    fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            building: Job::new("Building the mesh"),
            mesh: GpuMesh::new(gpu),
            tiles: TextureSource::built_in(gpu, "tiles.png", fogline_assets::TILES)?,
            plain: Texture::white(gpu),
            own_texture: TextureSource::default(),
            texture: TextureBinding::white(gpu),
            scene: Uniform::new(gpu, "scene"),
            pipelines: Pipelines::default(),
            lines: MeshOverlay::new(gpu),
            arrows: Arrows::new(gpu)?,
        })
    }

    fn update(
        &mut self,
        update: &mut Update<'_>,
        settings: &mut Settings,
    ) -> Result<Option<Stage>> {
        let Settings { shape, material, show, r#break: mistakes, .. } = settings;
        let picture =
            self.own_texture.update(update, material.texture.as_deref()).unwrap_or(&self.tiles);
        let texture = if material.textured { picture } else { &self.plain };
        self.texture.set(update.gpu, texture, Filter::Anisotropic);

        let seam = if mistakes.wrapped_seam { Seam::Wrapped } else { shape.seam };
        let input = (Torus { seam, ..shape.torus() }, show.wireframe, mistakes.short_indices);
        let rebuilt = self.building.run(update, input, |input, (mesh, edges), _| {
            let (torus, wants_edges, short_indices) = input;
            torus.fill(mesh);
            if short_indices {
                mistakes::cut_to_16_bits(mesh);
            }
            if wants_edges {
                edges.fill(mesh)
            } else {
                *edges = Edges::default()
            }
            Ok(())
        });
        if let Some((mesh, edges)) = rebuilt {
            self.mesh.write(update.gpu, mesh)?;
            self.lines.write_edges(update.gpu, edges)?;
        }

        let room = Vec3::splat(1.1 * arrows::TAIL * shape.reach());
        let subject = shape.reach()
            * if show.arrows {
                vec3(1.0, 0.75, 1.0)
            } else {
                vec3(0.9, 0.3 * shape.stretch.max(1.0), 0.9)
            };
        let stage = Stage::around(Bounds { min: -room, max: room }, show.background);
        Ok(Some(Stage {
            subject: Bounds { min: -subject, max: subject },
            seen_from: vec3(0.0, 0.75, 1.0),
            ..stage
        }))
    }

    fn draw(
        &mut self,
        frame: &Frame<'_>,
        settings: &mut Settings,
        pass: &mut wgpu::RenderPass<'_>,
    ) -> Result<DrawCounts> {
        let Frame { gpu, format, view, camera, .. } = *frame;
        let Settings { shape, lighting, material, show, r#break: mistakes } = settings;
        // ANCHOR: draw
        let scene = SceneUniform {
            camera: camera.uniform(),
            lighting: lighting.lighting().uniform(),
            material: material.material().uniform(),
            world: Mat4::from_scale(shape.scale()),
        };
        self.scene.write(gpu, &scene);

        let groups = [&self.scene.layout, &self.texture.layout];
        let variant = Variant { format, view, shading: lighting.shading, mistakes: *mistakes };
        pass.set_pipeline(self.pipelines.get(gpu, variant, |v| pipeline::create(gpu, &groups, v)));
        pass.set_bind_group(0, &self.scene.bind_group, &[]);
        pass.set_bind_group(1, &self.texture.bind_group, &[]);
        let mut counts = self.mesh.draw(pass);
        // ANCHOR_END: draw

        if view != View::Shaded {
            return Ok(counts);
        }
        self.lines.set(gpu, &camera, shape.scale(), EDGE_COLOUR, 0.1 * shape.reach());
        if show.wireframe {
            counts += self.lines.draw_edges(gpu, pass, format, &self.mesh);
        }
        if show.normals {
            counts += self.lines.draw_normals(gpu, pass, format, &self.mesh);
        }
        if show.arrows {
            counts += self.arrows.draw(frame, pass, &lighting.lighting(), shape.reach())?;
        }
        Ok(counts)
    }

    fn panel(
        &mut self,
        ui: &mut egui::Ui,
        Settings { shape, lighting, material, show, .. }: &mut Settings,
    ) {
        section(ui, "Shape", |ui| controls(ui, shape));
        section(ui, "Lighting", |ui| top_controls(ui, lighting));
        section(ui, "Key light", |ui| controls(ui, &mut lighting.key));
        folded_section(ui, "Fill light", |ui| controls(ui, &mut lighting.fill));
        folded_section(ui, "Back light", |ui| controls(ui, &mut lighting.back));
        folded_section(ui, "Material", |ui| controls(ui, material));
        folded_section(ui, "Show", |ui| controls(ui, show));
    }

    fn overlay(
        &mut self,
        viewport: &mut Viewport<'_>,
        Settings { shape, lighting, show, .. }: &mut Settings,
    ) {
        if show.arrows {
            let lights = [
                ("key", &mut lighting.key),
                ("fill", &mut lighting.fill),
                ("back", &mut lighting.back),
            ];
            for (name, light) in lights {
                arrows::handle(viewport, name, light, shape.reach());
            }
        }
    }

    fn meshes_near(&self, _: Vec3, settings: &Settings) -> Option<Vec<(&Mesh, Mat4)>> {
        Some(vec![(&self.building.output().0, Mat4::from_scale(settings.shape.scale()))])
    }

    fn export(&self, Settings { shape, .. }: &Settings) -> Option<Export> {
        let mut mesh = Mesh::default();
        mesh.append(&shape.torus().build(), Mat4::from_scale(shape.scale()));
        Some(Export::Mesh(mesh))
    }

    fn gpu_bytes(&self) -> u64 {
        self.mesh.gpu_bytes()
            + self.lines.gpu_bytes()
            + self.texture.gpu_bytes()
            + self.scene.gpu_bytes()
    }
}
