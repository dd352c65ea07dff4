//! What the GPU is told before it draws: the shader, its inputs, and triangles or lines.

use bytemuck::{Pod, Zeroable};
use fogline_render::shader::{CAMERA, COLOUR, PROBE, ShaderFile, VIEWS};
use fogline_render::{CameraUniform, Gpu, TargetFormat, VERTEX_LAYOUT, View, wgsl};
use glam::Vec3;

pub const SHADER: &[ShaderFile] = &[CAMERA, COLOUR, VIEWS, PROBE, wgsl!("wireframe.wgsl")];

/// `Scene` in `wireframe.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SceneUniform {
    pub camera: CameraUniform,
    pub line_colour: Vec3,
    pub by_height: f32,
    pub background: Vec3,
    pub padding: f32,
    pub height_range: [f32; 2],
    pub end_padding: [f32; 2],
}

/// The two things that are drawn from the one vertex buffer.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Surface(View),
    Lines { colour_ignored: bool },
}

pub fn create(
    gpu: &Gpu,
    scene: &wgpu::BindGroupLayout,
    format: TargetFormat,
    layer: Layer,
) -> wgpu::RenderPipeline {
    use wgpu::PrimitiveTopology::{LineList, TriangleList};
    let (topology, depth_test, fragment_stage) = match layer {
        Layer::Surface(view) => (TriangleList, format.depth_test_under_lines(), view.entry_point()),
        Layer::Lines { .. } => (LineList, format.depth_test(), "fs_line"),
    };
    let colour_ignored = layer == Layer::Lines { colour_ignored: true };
    let constants = &[("COLOUR_IGNORED", colour_ignored.into())];
    let module = &gpu.shader(SHADER);
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("wireframe"),
        layout: Some(&gpu.pipeline_layout(&[scene])),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vs_main"),
            compilation_options: Default::default(),
            buffers: &[Some(VERTEX_LAYOUT)],
        },
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: Some(depth_test),
        multisample: format.multisample(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment_stage),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants,
                ..Default::default()
            },
            targets: &[Some(format.colour_target(None))],
        }),
        multiview_mask: None,
        cache: None,
    })
}
