//! GPU buffers: one that grows to fit, and one that holds a shader's uniforms.

use std::marker::PhantomData;

use bytemuck::Pod;

use crate::gpu::check_limit;
use crate::{Error, Gpu};

/// A buffer that is written again in place, and replaced only when the data has outgrown it
/// or shrunk to a small part of it.
#[derive(Debug)]
pub struct Buffer {
    label: &'static str,
    buffer: wgpu::Buffer,
}

impl Buffer {
    /// An empty buffer for `usage`.
    pub fn new(gpu: &Gpu, label: &'static str, usage: wgpu::BufferUsages) -> Self {
        Self { label, buffer: create(gpu, label, usage, wgpu::COPY_BUFFER_ALIGNMENT) }
    }

    /// Replaces the contents with `items`, whose size must be a multiple of four bytes.
    pub fn write<T: Pod>(&mut self, gpu: &Gpu, items: &[T]) -> Result<(), Error> {
        let (needed, size) = (size_of_val(items) as u64, self.buffer.size());
        if needed > size || needed < size / 4 && size > 1 << 20 {
            let limit = gpu.device.limits().max_buffer_size;
            check_limit(self.label, needed, limit, "bytes")?;
            // Room to spare after the first growth, since a slider that is dragged goes on growing.
            let wanted = if needed > size { needed.max(size + size / 2) } else { needed.max(4) };
            self.buffer = create(gpu, self.label, self.buffer.usage(), wanted.min(limit) & !3);
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(items));
        Ok(())
    }

    /// The whole buffer, to bind in a pass.
    pub fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(..)
    }

    /// The GPU memory that it holds.
    pub fn gpu_bytes(&self) -> u64 {
        self.buffer.size()
    }
}

/// One `T` that both shader stages can read, with a bind group that has it at binding 0.
#[derive(Debug)]
pub struct Uniform<T> {
    buffer: wgpu::Buffer,
    /// Goes in a pipeline's layout.
    pub layout: wgpu::BindGroupLayout,
    /// Goes to `set_bind_group`.
    pub bind_group: wgpu::BindGroup,
    contents: PhantomData<T>,
}

impl<T: Pod> Uniform<T> {
    /// A uniform that is all zeros until it is written.
    pub fn new(gpu: &Gpu, label: &'static str) -> Self {
        let buffer = create(gpu, label, wgpu::BufferUsages::UNIFORM, size_of::<T>() as u64);
        let layout = gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: wgpu::BufferSize::new(buffer.size()),
                },
                count: None,
            }],
        });
        let bind_group = gpu.bind_group(label, &layout, [buffer.as_entire_binding()]);
        Self { buffer, layout, bind_group, contents: PhantomData }
    }

    /// Sets the value for everything in the next submission.
    pub fn write(&self, gpu: &Gpu, value: &T) {
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(value));
    }

    /// The GPU memory that it holds.
    pub fn gpu_bytes(&self) -> u64 {
        self.buffer.size()
    }
}

fn create(gpu: &Gpu, label: &str, usage: wgpu::BufferUsages, size: u64) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
