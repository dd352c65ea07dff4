//! What the GPU is told before it draws: the shader, and which way it lights.

use bytemuck::{Pod, Zeroable};
use fogline_render::shader::{CAMERA, COLOUR, LIGHTING, PROBE, ShaderFile, TERMS, VIEWS};
use fogline_render::{
    CameraUniform, Gpu, LightingUniform, MaterialUniform, Shading, TargetFormat, VERTEX_LAYOUT,
    View, wgsl,
};
use glam::Mat4;

use crate::mistakes::Mistakes;

pub const SHADER: &[ShaderFile] =
    &[CAMERA, COLOUR, LIGHTING, VIEWS, TERMS, PROBE, wgsl!("torus.wgsl")];

/// `Scene` in `torus.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SceneUniform {
    pub camera: CameraUniform,
    pub lighting: LightingUniform,
    pub material: MaterialUniform,
    pub world: Mat4,
}

/// Everything that is fixed when the pipeline is made.
#[derive(Clone, Copy, PartialEq)]
pub struct Variant {
    pub format: TargetFormat,
    pub view: View,
    pub shading: Shading,
    pub mistakes: Mistakes,
}

pub fn create(
    gpu: &Gpu,
    groups: &[&wgpu::BindGroupLayout],
    variant: Variant,
) -> wgpu::RenderPipeline {
    let Variant { format, view, shading, mistakes } = variant;
    // The compiler drops the branch that an `override` constant rules out, so it costs nothing.
    let constants = &[
        ("PER_PIXEL", (shading == Shading::PerPixel).into()),
        ("NO_NORMAL_MATRIX", mistakes.no_normal_matrix.into()),
        ("SHORT_NORMALS", mistakes.short_normals.into()),
    ];
    let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
    let mut depth_test = format.depth_test_under_lines();
    if mistakes.no_depth_test {
        depth_test.depth_compare = Some(wgpu::CompareFunction::Always);
    }
    let module = &gpu.shader(SHADER);
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("torus"),
        layout: Some(&gpu.pipeline_layout(groups)),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vs_main"),
            compilation_options: options.clone(),
            buffers: &[Some(VERTEX_LAYOUT)],
        },
        primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        depth_stencil: Some(depth_test),
        multisample: format.multisample(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(view.entry_point()),
            compilation_options: options,
            targets: &[Some(format.colour_target(None))],
        }),
        multiview_mask: None,
        cache: None,
    })
}
