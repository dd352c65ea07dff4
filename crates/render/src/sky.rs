//! A backdrop that fades from one colour at the horizon to another overhead.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};

use crate::pipeline::Recipe;
use crate::shader::{COLOUR, ShaderFile};
use crate::{Camera, DrawCounts, Gpu, Pipelines, TargetFormat, Uniform, wgsl};

/// `Sky` in `sky.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[expect(missing_docs, reason = "the shader documents the fields")]
pub struct SkyUniform {
    pub screen_to_ray: Mat4,
    pub horizon: Vec4,
    pub zenith: Vec4,
}

/// Fills whatever is still empty. Draw it after solid things, and before see-through ones.
#[derive(Debug)]
pub struct Sky {
    uniform: Uniform<SkyUniform>,
    pipelines: Pipelines<TargetFormat>,
}

impl Sky {
    /// The files of its shader.
    pub const SHADER: &[ShaderFile] = &[COLOUR, wgsl!("wgsl/sky.wgsl")];

    /// A sky, black until it is set.
    pub fn new(gpu: &Gpu) -> Self {
        Self { uniform: Uniform::new(gpu, "sky"), pipelines: Pipelines::default() }
    }

    /// Sets the camera and the colours. Give the horizon the fog's colour, and the two will meet.
    pub fn set(&self, gpu: &Gpu, camera: &Camera, horizon: Vec3, zenith: Vec3) {
        let screen_to_ray = camera.screen_to_ray();
        self.uniform.write(
            gpu,
            &SkyUniform { screen_to_ray, horizon: horizon.extend(0.0), zenith: zenith.extend(0.0) },
        );
    }

    /// Draws it.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        format: TargetFormat,
    ) -> DrawCounts {
        pass.set_pipeline(self.pipelines.get(gpu, format, |format| {
            let groups = &[&self.uniform.layout];
            Recipe { label: "sky", files: Self::SHADER, groups, ..Default::default() }
                .create(gpu, format)
        }));
        pass.set_bind_group(0, &self.uniform.bind_group, &[]);
        pass.draw(0..3, 0..1);
        DrawCounts::one_call(0)
    }
}
