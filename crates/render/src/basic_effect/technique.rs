//! The choices that need a pipeline of their own.

use super::{BasicEffect, Draw, Instance};
use crate::pipeline::Recipe;
use crate::{Gpu, Shading, TargetFormat, VERTEX_LAYOUT, View};

/// How a draw is shaded, culled and blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Technique {
    /// Where the lighting is worked out.
    pub shading: Shading,
    /// Which faces are left out. Front faces wind counter-clockwise.
    pub cull: Option<wgpu::Face>,
    /// Whether what is behind shows through by the material's alpha. Draw such things last and
    /// from back to front. On an sRGB target the GPU blends in linear light, which XNA did not.
    pub blend: bool,
    /// The finished picture, or a debug view.
    pub view: View,
}

impl Default for Technique {
    fn default() -> Self {
        Self {
            shading: Shading::default(),
            cull: Some(wgpu::Face::Back),
            blend: false,
            view: View::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Variant {
    pub technique: Technique,
    pub format: TargetFormat,
    pub vertex_colours: bool,
    pub wireframe: bool,
}

// ANCHOR: instance_layout
const INSTANCE_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3, 8 => Unorm8x4
    ],
};
// ANCHOR_END: instance_layout

const COLOUR_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: 4,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![3 => Unorm8x4],
};

const PLANE_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: 16,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![9 => Float32x4],
};

impl Variant {
    pub fn of(draw: &Draw<'_>, format: TargetFormat) -> Self {
        let (vertex_colours, wireframe) =
            (draw.geometry.colours.is_some(), draw.geometry.planes.is_some());
        Self { technique: draw.technique, format, vertex_colours, wireframe }
    }

    pub fn create_pipeline(
        self,
        gpu: &Gpu,
        groups: &[&wgpu::BindGroupLayout],
    ) -> wgpu::RenderPipeline {
        let Technique { shading, cull, blend, view } = self.technique;
        let mut buffers = vec![Some(VERTEX_LAYOUT), Some(INSTANCE_LAYOUT)];
        buffers.extend(self.vertex_colours.then_some(Some(COLOUR_LAYOUT)));
        buffers.extend(self.wireframe.then_some(Some(PLANE_LAYOUT)));
        let (vertex_stage, topology, cull_mode) = match (self.wireframe, self.vertex_colours) {
            (true, _) => ("vs_wireframe", wgpu::PrimitiveTopology::LineList, None),
            (false, true) => ("vs_coloured", wgpu::PrimitiveTopology::TriangleList, cull),
            (false, false) => ("vs_plain", wgpu::PrimitiveTopology::TriangleList, cull),
        };
        let culled_side = match cull {
            Some(wgpu::Face::Back) => -1.0,
            Some(wgpu::Face::Front) => 1.0,
            None => 0.0,
        };
        let recipe = Recipe {
            label: "basic effect",
            files: BasicEffect::SHADER,
            groups,
            entry_points: [vertex_stage, view.entry_point()],
            buffers: &buffers,
            constants: &[("SHADING", f64::from(shading as u8)), ("CULLED_SIDE", culled_side)],
            primitive: wgpu::PrimitiveState { topology, cull_mode, ..Default::default() },
            blend: (blend && view != View::Probe)
                .then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        };
        recipe.create(gpu, self.format)
    }
}
