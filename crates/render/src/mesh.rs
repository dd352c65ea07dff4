//! A mesh on the GPU, and a tally of what drawing it costs.

use std::ops::{Add, AddAssign};

use fogline_core::{IndexSlice, Indices, Mesh, Vertex};

use crate::{Buffer, Error, Gpu};

/// How a pipeline reads [`Vertex`]: position, normal and UV at locations 0, 1 and 2.
pub const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2],
};

/// What was put into a render pass. Add them up to get a frame's total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawCounts {
    /// Triangles, whether filled or outlined, before any are culled by the GPU.
    pub triangles: u64,
    /// Draw commands.
    pub draw_calls: u64,
}

impl DrawCounts {
    /// One draw command, for `triangles`.
    pub fn one_call(triangles: u64) -> Self {
        Self { triangles, draw_calls: 1 }
    }
}

impl Add for DrawCounts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            triangles: self.triangles + other.triangles,
            draw_calls: self.draw_calls + other.draw_calls,
        }
    }
}

impl AddAssign for DrawCounts {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// An index buffer that knows its width and length.
#[derive(Debug)]
pub struct GpuIndices {
    buffer: Buffer,
    format: wgpu::IndexFormat,
    count: u32,
}

impl GpuIndices {
    /// No indices yet.
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = Buffer::new(gpu, "the index buffer", wgpu::BufferUsages::INDEX);
        Self { buffer, format: wgpu::IndexFormat::Uint16, count: 0 }
    }

    /// Replaces the contents.
    pub fn write(&mut self, gpu: &Gpu, indices: &Indices) -> Result<(), Error> {
        self.buffer.write(gpu, indices.padded_bytes())?;
        self.count = indices.len() as u32;
        self.format = match indices.as_slice() {
            IndexSlice::U16(_) => wgpu::IndexFormat::Uint16,
            IndexSlice::U32(_) => wgpu::IndexFormat::Uint32,
        };
        Ok(())
    }

    /// How many indices there are.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Makes this the pass's index buffer.
    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_index_buffer(self.buffer.slice(), self.format);
    }

    /// The GPU memory that it holds.
    pub fn gpu_bytes(&self) -> u64 {
        self.buffer.gpu_bytes()
    }
}

/// The two buffers of a [`Mesh`].
#[derive(Debug)]
pub struct GpuMesh {
    /// Laid out as [`VERTEX_LAYOUT`] says.
    pub vertices: Buffer,
    /// Three for each triangle.
    pub indices: GpuIndices,
    vertex_count: u32,
}

impl GpuMesh {
    /// A mesh with nothing in it yet.
    pub fn new(gpu: &Gpu) -> Self {
        let vertices = Buffer::new(gpu, "the vertex buffer", wgpu::BufferUsages::VERTEX);
        Self { vertices, indices: GpuIndices::new(gpu), vertex_count: 0 }
    }

    /// Replaces the contents, reusing the buffers where they are large enough.
    pub fn write(&mut self, gpu: &Gpu, mesh: &Mesh) -> Result<(), Error> {
        // Should the second write fail, the old indices must not be drawn with the new vertices.
        self.vertices.write(gpu, &mesh.vertices)?;
        self.vertex_count = mesh.vertices.len() as u32;
        self.indices.count = 0;
        self.indices.write(gpu, &mesh.indices)
    }

    /// How many vertices there are.
    pub fn vertex_count(&self) -> u32 {
        self.vertex_count
    }

    /// How many triangles there are.
    pub fn triangle_count(&self) -> u64 {
        (self.indices.count / 3).into()
    }

    /// Draws every triangle with the pass's current pipeline.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) -> DrawCounts {
        pass.set_vertex_buffer(0, self.vertices.slice());
        self.indices.bind(pass);
        pass.draw_indexed(0..self.indices.count, 0, 0..1);
        DrawCounts::one_call(self.triangle_count())
    }

    /// Draws `lines` between this mesh's vertices. The pipeline's topology must be a line list.
    pub fn draw_lines(&self, pass: &mut wgpu::RenderPass<'_>, lines: &GpuIndices) {
        pass.set_vertex_buffer(0, self.vertices.slice());
        lines.bind(pass);
        pass.draw_indexed(0..lines.count, 0, 0..1);
    }

    /// The GPU memory that it holds.
    pub fn gpu_bytes(&self) -> u64 {
        self.vertices.gpu_bytes() + self.indices.gpu_bytes()
    }
}
