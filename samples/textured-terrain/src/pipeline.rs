//! What the GPU is told before it draws: the shader, its uniforms and its texture.

use bytemuck::{Pod, Zeroable};
use fogline_render::shader::{
    ANISOTROPY, CAMERA, COLOUR, FOG, LIGHTING, NOISE, PROBE, ShaderFile, TERMS, VIEWS,
};
use fogline_render::{
    CameraUniform, FogUniform, Gpu, LightingUniform, MaterialUniform, TargetFormat, VERTEX_LAYOUT,
    View, wgsl,
};
use glam::Vec2;

pub const SHADER: &[ShaderFile] =
    &[CAMERA, COLOUR, LIGHTING, FOG, NOISE, ANISOTROPY, VIEWS, TERMS, PROBE, wgsl!("terrain.wgsl")];

/// `Scene` in `terrain.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SceneUniform {
    pub camera: CameraUniform,
    pub lighting: LightingUniform,
    pub material: MaterialUniform,
    pub fog: FogUniform,
    pub repeats: Vec2,
    pub variety: f32,
    pub shader_taps: f32,
}

/// Everything that is fixed when the pipeline is made.
#[derive(Clone, Copy, PartialEq)]
pub struct Variant {
    pub format: TargetFormat,
    pub view: View,
    pub cull: bool,
}

pub fn create(
    gpu: &Gpu,
    groups: &[&wgpu::BindGroupLayout],
    Variant { format, view, cull }: Variant,
) -> wgpu::RenderPipeline {
    let module = &gpu.shader(SHADER);
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("terrain"),
        layout: Some(&gpu.pipeline_layout(groups)),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vs_main"),
            compilation_options: Default::default(),
            buffers: &[Some(VERTEX_LAYOUT)],
        },
        // The far side of a hill faces away, and is dropped before any of its pixels are shaded.
        primitive: wgpu::PrimitiveState {
            cull_mode: cull.then_some(wgpu::Face::Back),
            ..Default::default()
        },
        depth_stencil: Some(format.depth_test()),
        multisample: format.multisample(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(view.entry_point()),
            compilation_options: Default::default(),
            targets: &[Some(format.colour_target(None))],
        }),
        multiview_mask: None,
        cache: None,
    })
}
