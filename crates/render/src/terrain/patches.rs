//! Patches on the GPU: one small index buffer, and an instance for each patch.

use bytemuck::{Pod, Zeroable};
use fogline_core::detail::{PATCH_CELLS, Patch};
use fogline_core::{Grid, Indices};

use crate::{Buffer, DrawCounts, Error, Gpu, GpuIndices};

pub(super) const PATCH_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Uint32x2, 1 => Uint32, 2 => Float32, 3 => Float32x4, 4 => Uint32],
};

/// A patch, or a stitch along an edge where it meets a coarser one.
///
/// Every second vertex there lies halfway along the neighbour's edge, but only until the GPU
/// rounds it to its sub-pixel grid. A sliver of a triangle closes the pinhole that would leave.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
struct Instance {
    patch: Patch,
    /// How far to turn the pattern. A stitch's lies along the north edge until it is turned.
    quarter_turns: u32,
}

/// The turns that bring a stitch to the west, east, north and south edges.
const TURNS: [u32; 4] = [3, 1, 0, 2];

/// The triangles that every patch shares, and those that every stitch does.
#[derive(Debug)]
pub(super) struct Patterns {
    pub patch: GpuIndices,
    pub stitch: GpuIndices,
}

impl Patterns {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let (mut patch, mut stitch) = (GpuIndices::new(gpu), GpuIndices::new(gpu));
        let mut indices = Indices::default();
        Grid::default().fill_indices([PATCH_CELLS + 1; 2], &mut indices);
        patch.write(gpu, &indices)?;
        let slivers = (0..PATCH_CELLS / 2 * 3).map(|i| i / 3 * 2 + i % 3);
        indices.refill(PATCH_CELLS as usize + 1, slivers);
        stitch.write(gpu, &indices)?;
        Ok(Self { patch, stitch })
    }
}

/// Some patches, and after them the stitches that they need.
#[derive(Debug)]
pub(super) struct Batch {
    buffer: Buffer,
    /// How many of each the buffer has.
    counts: [usize; 2],
    /// What has been added since it was written.
    patches: Vec<Instance>,
    stitches: Vec<Instance>,
}

impl Batch {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = Buffer::new(gpu, "the list of patches", wgpu::BufferUsages::VERTEX);
        Self { buffer, counts: [0; 2], patches: Vec::new(), stitches: Vec::new() }
    }

    #[inline]
    pub fn add(&mut self, patch: Patch) {
        self.patches.push(Instance { patch, quarter_turns: 0 });
        for (morph, quarter_turns) in patch.edge_morphs.into_iter().zip(TURNS) {
            if morph == 0.0 {
                self.stitches.push(Instance { patch, quarter_turns });
            }
        }
    }

    /// Replaces what is drawn with what has been added since the last time.
    pub fn write(&mut self, gpu: &Gpu) -> Result<(), Error> {
        self.counts = [self.patches.len(), self.stitches.len()];
        self.patches.append(&mut self.stitches);
        let written = self.buffer.write(gpu, &self.patches);
        self.patches.clear();
        written
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, patterns: &Patterns) -> DrawCounts {
        let (mut counts, mut first) = (DrawCounts::default(), 0);
        for (pattern, copies) in [&patterns.patch, &patterns.stitch].into_iter().zip(self.counts) {
            if copies > 0 {
                pattern.bind(pass);
                let first_byte = (first * size_of::<Instance>()) as u64;
                pass.set_vertex_buffer(0, self.buffer.slice().slice(first_byte..));
                pass.draw_indexed(0..pattern.count(), 0, 0..copies as u32);
                counts += DrawCounts::one_call(u64::from(pattern.count() / 3) * copies as u64);
            }
            first += copies;
        }
        counts
    }

    pub fn is_empty(&self) -> bool {
        self.counts[0] == 0
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.buffer.gpu_bytes()
    }
}
