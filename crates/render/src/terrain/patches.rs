//! Patches on the GPU: one small index buffer, and an instance for each patch.

use bytemuck::{Pod, Zeroable};
use fogline_core::detail::{PATCH_CELLS, Patch};
use fogline_core::{Grid, Indices};

use crate::{Buffer, DrawCounts, Error, Gpu, GpuIndices};

pub(super) const PATCH_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Patch>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Uint32x2, 1 => Uint32, 2 => Float32, 3 => Float32x4],
};

pub(super) const STITCH_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Stitch>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Uint32x2, 1 => Uint32, 2 => Float32, 3 => Float32x4, 4 => Uint32],
};

/// An edge where a patch meets a coarser one.
///
/// Every second vertex there lies halfway along the neighbour's edge, but only until the GPU
/// rounds it to its sub-pixel grid. A sliver of a triangle closes the pinhole that would leave.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
struct Stitch {
    patch: Patch,
    side: u32,
}

/// The triangles that every patch shares, and those that every stitch does.
#[derive(Debug)]
pub(super) struct Patterns {
    pub patch: GpuIndices,
    pub stitch: GpuIndices,
}

impl Patterns {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let (mut patch, mut stitch, mut indices) =
            (GpuIndices::new(gpu), GpuIndices::new(gpu), Indices::default());
        Grid::default().fill_indices([PATCH_CELLS + 1; 2], &mut indices);
        patch.write(gpu, &indices)?;
        indices
            .refill(PATCH_CELLS as usize + 1, (0..PATCH_CELLS / 2 * 3).map(|i| i / 3 * 2 + i % 3));
        stitch.write(gpu, &indices)?;
        Ok(Self { patch, stitch })
    }
}

/// Instances of one pattern.
#[derive(Debug)]
pub(super) struct Copies {
    buffer: Buffer,
    count: u32,
}

impl Copies {
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pattern: &GpuIndices) -> DrawCounts {
        pattern.bind(pass);
        pass.set_vertex_buffer(0, self.buffer.slice());
        pass.draw_indexed(0..pattern.count(), 0, 0..self.count);
        DrawCounts::one_call(u64::from(pattern.count() / 3) * u64::from(self.count))
    }

    fn write<T: Pod>(&mut self, gpu: &Gpu, instances: &[T]) -> Result<(), Error> {
        self.buffer.write(gpu, instances)?;
        self.count = instances.len() as u32;
        Ok(())
    }
}

/// Some patches, and the stitches that they need.
#[derive(Debug)]
pub(super) struct Batch {
    pub patches: Copies,
    pub stitches: Copies,
    // Kept so that a frame allocates nothing.
    patch_list: Vec<Patch>,
    stitch_list: Vec<Stitch>,
}

impl Batch {
    pub fn new(gpu: &Gpu) -> Self {
        let copies = || Copies {
            buffer: Buffer::new(gpu, "the list of patches", wgpu::BufferUsages::VERTEX),
            count: 0,
        };
        Self {
            patches: copies(),
            stitches: copies(),
            patch_list: Vec::new(),
            stitch_list: Vec::new(),
        }
    }

    pub fn write(&mut self, gpu: &Gpu, patches: impl Iterator<Item = Patch>) -> Result<(), Error> {
        self.patch_list.clear();
        self.patch_list.extend(patches);
        self.stitch_list.clear();
        for &patch in &self.patch_list {
            let sides = (0..4).filter(|&side| patch.edge_morphs[side as usize] == 0.0);
            self.stitch_list.extend(sides.map(|side| Stitch { patch, side }));
        }
        self.patches.write(gpu, &self.patch_list)?;
        self.stitches.write(gpu, &self.stitch_list)
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.patches.buffer.gpu_bytes() + self.stitches.buffer.gpu_bytes()
    }
}
