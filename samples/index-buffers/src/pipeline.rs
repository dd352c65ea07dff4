//! What the GPU is told before it draws. None of it depends on whether there are indices.

use fogline_render::shader::{CAMERA, COLOUR, ShaderFile, VIEWS};
use fogline_render::{Gpu, TargetFormat, View, wgsl};

const SHADER: &[ShaderFile] = &[CAMERA, COLOUR, VIEWS, wgsl!("facets.wgsl")];

const POSITIONS: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: 12,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3],
};

const COLOURS: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: 4,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![1 => Unorm8x4],
};

/// The parts of the picture.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Earlier,
    Current,
    Later,
    Edges,
}

/// Everything that is fixed when the pipeline is made.
#[derive(Clone, Copy, PartialEq)]
pub struct Variant {
    pub format: TargetFormat,
    pub view: View,
    pub layer: Layer,
    pub coloured: bool,
}

pub fn create(gpu: &Gpu, scene: &wgpu::BindGroupLayout, variant: Variant) -> wgpu::RenderPipeline {
    use wgpu::PrimitiveTopology::{LineList, TriangleList};
    let Variant { format, view, layer, coloured } = variant;
    let (vertex_stage, buffers): (_, &[_]) = match coloured {
        true => ("vs_coloured", &[Some(POSITIONS), Some(COLOURS)]),
        false => ("vs_plain", &[Some(POSITIONS)]),
    };
    let fragment_stage = match layer {
        _ if view != View::Shaded => view.entry_point(),
        Layer::Earlier => "fs_earlier",
        Layer::Current => "fs_current",
        Layer::Later => "fs_later",
        Layer::Edges => "fs_edge",
    };
    let (topology, depth_test) = match layer {
        Layer::Edges => (LineList, format.depth_test()),
        _ => (TriangleList, format.depth_test_under_lines()),
    };
    let module = &gpu.shader(SHADER);
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("facets"),
        layout: Some(&gpu.pipeline_layout(&[scene])),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex_stage),
            compilation_options: Default::default(),
            buffers,
        },
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: Some(depth_test),
        multisample: format.multisample(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment_stage),
            compilation_options: Default::default(),
            targets: &[Some(format.colour_target(Some(wgpu::BlendState::ALPHA_BLENDING)))],
        }),
        multiview_mask: None,
        cache: None,
    })
}
