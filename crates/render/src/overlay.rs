//! Lines drawn over a mesh to show how it is made: its edges and its normals.

use bytemuck::{Pod, Zeroable};
use fogline_core::Edges;
use glam::{Mat4, Vec3, Vec4};

use crate::pipeline::Recipe;
use crate::shader::{COLOUR, ShaderFile};
use crate::{
    Camera, DrawCounts, Error, Gpu, GpuIndices, GpuMesh, Pipelines, TargetFormat, Uniform,
    VERTEX_LAYOUT, wgsl,
};

/// `Overlay` in `overlay.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[expect(missing_docs, reason = "the shader documents the fields")]
pub struct OverlayUniform {
    pub to_clip: Mat4,
    pub edge_colour: Vec4,
    pub stretch: Vec3,
    pub normal_length: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lines {
    Edges,
    Normals,
}

/// Draws a mesh's edges or normals from the vertex buffer that it already has.
///
/// Draw the surface first, with [`TargetFormat::depth_test_under_lines`].
#[derive(Debug)]
pub struct MeshOverlay {
    uniform: Uniform<OverlayUniform>,
    edges: GpuIndices,
    pipelines: Pipelines<(TargetFormat, Lines)>,
}

impl MeshOverlay {
    /// The files of its shader.
    pub const SHADER: &[ShaderFile] = &[COLOUR, wgsl!("wgsl/overlay.wgsl")];

    /// An overlay with no edges yet.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            uniform: Uniform::new(gpu, "overlay"),
            edges: GpuIndices::new(gpu),
            pipelines: Pipelines::default(),
        }
    }

    /// Sets the edges that [`MeshOverlay::draw_edges`] draws.
    pub fn write_edges(&mut self, gpu: &Gpu, edges: &Edges) -> Result<(), Error> {
        self.edges.write(gpu, edges.lines())
    }

    /// Sets the camera, how far the mesh is stretched along each axis, the premultiplied colour
    /// of the edges and the length of the normals.
    pub fn set(
        &self,
        gpu: &Gpu,
        camera: &Camera,
        stretch: Vec3,
        edge_colour: Vec4,
        normal_length: f32,
    ) {
        let to_clip = camera.uniform().view_projection;
        self.uniform.write(gpu, &OverlayUniform { to_clip, edge_colour, stretch, normal_length });
    }

    /// Draws the edges between the vertices of `mesh`.
    pub fn draw_edges(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        format: TargetFormat,
        mesh: &GpuMesh,
    ) -> DrawCounts {
        self.bind(gpu, pass, format, Lines::Edges);
        mesh.draw_lines(pass, &self.edges);
        DrawCounts::one_call(0)
    }

    /// Draws a line along each vertex's normal, coloured by its direction.
    pub fn draw_normals(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        format: TargetFormat,
        mesh: &GpuMesh,
    ) -> DrawCounts {
        self.bind(gpu, pass, format, Lines::Normals);
        pass.set_vertex_buffer(0, mesh.vertices.slice());
        pass.draw(0..2, 0..mesh.vertex_count());
        DrawCounts::one_call(0)
    }

    /// The GPU memory that it holds.
    pub fn gpu_bytes(&self) -> u64 {
        self.uniform.gpu_bytes() + self.edges.gpu_bytes()
    }

    fn bind(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        format: TargetFormat,
        lines: Lines,
    ) {
        pass.set_pipeline(self.pipelines.get(gpu, (format, lines), |_| {
            // A normal is an instance of one line, so the buffer steps once for both its ends.
            let (entry_point, step_mode) = match lines {
                Lines::Edges => ("vs_edge", wgpu::VertexStepMode::Vertex),
                Lines::Normals => ("vs_normal", wgpu::VertexStepMode::Instance),
            };
            let recipe = Recipe {
                label: "overlay",
                files: Self::SHADER,
                groups: &[&self.uniform.layout],
                entry_points: [entry_point, "fs_main"],
                buffers: &[Some(wgpu::VertexBufferLayout { step_mode, ..VERTEX_LAYOUT })],
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::LineList,
                    ..Default::default()
                },
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                ..Default::default()
            };
            recipe.create(gpu, format)
        }));
        pass.set_bind_group(0, &self.uniform.bind_group, &[]);
    }
}
