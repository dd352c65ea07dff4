//! XNA's `BasicEffect`: textures, vertex colours, three lights, fog, wireframes and instancing.

mod inputs;
mod technique;

pub use inputs::{Geometry, GpuMaterial, Instance, Instances, Scene, SceneUniform};
pub use technique::Technique;

use crate::shader::{CAMERA, COLOUR, FOG, LIGHTING, PROBE, ShaderFile, TERMS, VIEWS};
use crate::{DrawCounts, Gpu, Pipelines, TargetFormat, TextureBinding, wgsl};
use technique::Variant;

/// A ready-made way to draw lit, textured meshes, with the arithmetic of XNA's effect.
///
/// ```
/// use fogline_core::{Torus, glam::{Mat4, Vec3, vec3}};
/// use fogline_render::{basic_effect::*, *};
///
/// let gpu = pollster::block_on(Gpu::headless())?;
/// let target = Target::new(&gpu, [64, 64], TargetFormat::OFFSCREEN)?;
/// let mut effect = BasicEffect::new(&gpu);
///
/// let scene = Scene::new(&gpu);
/// let camera = Camera::looking_at(vec3(0.0, 2.0, 8.0), Vec3::ZERO, 1.0);
/// scene.set(&gpu, &camera, &Lighting::DEFAULT_RIG, None);
/// let torus = Draw {
///     technique: Technique::default(),
///     scene: &scene,
///     material: &GpuMaterial::new(&gpu, &Material::default(), None),
///     geometry: &Geometry::solid(&gpu, &Torus::default().build(), None)?,
///     instances: &Instances::new(&gpu, &[Mat4::IDENTITY.into()])?,
/// };
/// gpu.submit(|encoder| {
///     let mut pass = target.begin_pass(encoder, Vec3::ZERO, None);
///     effect.draw(&gpu, &mut pass, target.format(), [torus]);
/// });
/// assert_ne!(target.read(&gpu)?.pixel(32, 36), [0, 0, 0, 255]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct BasicEffect {
    pipelines: Pipelines<Variant>,
    no_texture: TextureBinding,
}

/// One draw call: what to draw, where, in what, and seen how.
#[derive(Clone, Copy, Debug)]
pub struct Draw<'a> {
    /// Shading, culling and blending.
    pub technique: Technique,
    /// The camera, lights and fog.
    pub scene: &'a Scene,
    /// The colours and texture.
    pub material: &'a GpuMaterial,
    /// The mesh.
    pub geometry: &'a Geometry,
    /// Where each copy of the mesh stands.
    pub instances: &'a Instances,
}

/// What [`BasicEffect::draw`] put into the pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Submitted {
    /// Draw calls and triangles.
    pub counts: DrawCounts,
    /// How many times a pipeline, a bind group or a buffer was set.
    pub bindings: u64,
}

impl BasicEffect {
    /// The files of its shader.
    pub const SHADER: &[ShaderFile] = &[
        CAMERA,
        COLOUR,
        LIGHTING,
        FOG,
        VIEWS,
        TERMS,
        PROBE,
        wgsl!("basic_effect/basic_effect.wgsl"),
    ];

    /// An effect that makes its pipelines as they are first needed.
    pub fn new(gpu: &Gpu) -> Self {
        Self { pipelines: Pipelines::default(), no_texture: TextureBinding::white(gpu) }
    }

    /// Records `draws` in order, into a pass whose attachments are as `format` says.
    ///
    /// What a draw shares with the one before is not bound again, so it pays to put draws
    /// with the same material together.
    pub fn draw<'a>(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        format: TargetFormat,
        draws: impl IntoIterator<Item = Draw<'a>>,
    ) -> Submitted {
        let mut submitted = Submitted::default();
        let (mut variant, mut groups, mut geometry) = (None, [None; 3], None);
        // ANCHOR: draw
        for draw in draws {
            let texture = draw.material.texture.as_ref().unwrap_or(&self.no_texture);
            let (scene, material) = (&draw.scene.uniform, &draw.material.uniform);
            let wanted = Variant::of(&draw, format);
            if variant.replace(wanted) != Some(wanted) {
                let layouts = [&scene.layout, &material.layout, &texture.layout];
                pass.set_pipeline(
                    self.pipelines.get(gpu, wanted, |v| v.create_pipeline(gpu, &layouts)),
                );
                submitted.bindings += 1;
            }
            for (slot, group) in
                (0..).zip([&scene.bind_group, &material.bind_group, &texture.bind_group])
            {
                if groups[slot as usize].replace(group) != Some(group) {
                    pass.set_bind_group(slot, group, &[]);
                    submitted.bindings += 1;
                }
            }
            if !geometry
                .replace(draw.geometry)
                .is_some_and(|bound| std::ptr::eq(bound, draw.geometry))
            {
                submitted.bindings += draw.geometry.bind(pass);
            }
            pass.set_vertex_buffer(1, draw.instances.buffer.slice());
            submitted.bindings += 1;

            let copies = draw.instances.count;
            pass.draw_indexed(0..draw.geometry.mesh.indices.count(), 0, 0..copies);
            submitted.counts +=
                DrawCounts::one_call(draw.geometry.triangle_count * u64::from(copies));
        }
        // ANCHOR_END: draw
        submitted
    }
}
