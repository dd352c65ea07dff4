//! A model on the GPU, and the two draw calls that can show it.

use std::ops::Range;

use fogline_core::Edges;
use fogline_render::{DrawCounts, Gpu, GpuIndices};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, IndexFormat};

use crate::model::{Model, Storage};

pub struct Buffers {
    positions: wgpu::Buffer,
    colours: Option<wgpu::Buffer>,
    indices: Option<(wgpu::Buffer, IndexFormat)>,
    /// For the outlines. They are no part of the mesh, so their bytes are counted apart.
    pub edges: GpuIndices,
}

impl Buffers {
    pub fn new(gpu: &Gpu, model: &Model, storage: Storage) -> anyhow::Result<Self> {
        let upload = |label, usage, contents: &[u8]| {
            let descriptor = BufferInitDescriptor { label: Some(label), contents, usage };
            gpu.device.create_buffer_init(&descriptor)
        };
        let Model { mesh, colours } = model;
        let positions: Vec<_> = mesh.vertices.iter().map(|vertex| vertex.position).collect();
        let wide: Vec<u32> = mesh.indices.iter().collect();
        let narrow: Result<Vec<u16>, _> = mesh.indices.iter().map(u16::try_from).collect();
        let indices: Option<(Vec<u8>, _)> = match storage {
            Storage::Plain => None,
            Storage::Indexed16 => {
                Some((bytemuck::cast_slice(&narrow?).into(), IndexFormat::Uint16))
            }
            Storage::Indexed32 => Some((bytemuck::cast_slice(&wide).into(), IndexFormat::Uint32)),
        };
        let mut edges = GpuIndices::new(gpu);
        edges.write(gpu, Edges::of(mesh).lines())?;
        Ok(Self {
            positions: upload("positions", BufferUsages::VERTEX, bytemuck::cast_slice(&positions)),
            colours: (!colours.is_empty())
                .then(|| upload("colours", BufferUsages::VERTEX, colours.as_flattened())),
            indices: indices
                .map(|(bytes, format)| (upload("indices", BufferUsages::INDEX, &bytes), format)),
            edges,
        })
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>) {
        for (slot, buffer) in (0..).zip(self.vertex_buffers()) {
            pass.set_vertex_buffer(slot, buffer.slice(..));
        }
    }

    // ANCHOR: draw
    /// Draws some of the triangles. Either way, each is three entries in a row of some list.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, triangles: Range<u32>) -> DrawCounts {
        let entries = 3 * triangles.start..3 * triangles.end;
        match &self.indices {
            None => pass.draw(entries, 0..1),
            Some((indices, format)) => {
                pass.set_index_buffer(indices.slice(..), *format);
                pass.draw_indexed(entries, 0, 0..1);
            }
        }
        DrawCounts::one_call(triangles.len() as u64)
    }
    // ANCHOR_END: draw

    pub fn vertex_bytes(&self) -> u64 {
        self.vertex_buffers().map(wgpu::Buffer::size).sum()
    }

    pub fn index_bytes(&self) -> u64 {
        self.indices.as_ref().map_or(0, |(indices, _)| indices.size())
    }

    fn vertex_buffers(&self) -> impl Iterator<Item = &wgpu::Buffer> {
        std::iter::once(&self.positions).chain(&self.colours)
    }
}
