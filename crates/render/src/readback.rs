//! Fetching what the GPU has written.

use std::sync::{Arc, OnceLock};

use crate::gpu::check_limit;
use crate::{Error, Gpu};

/// Bytes on their way back from the GPU.
#[derive(Debug)]
pub struct Readback {
    buffer: wgpu::Buffer,
    /// The GPU pads each row of a texture to `row_stride` bytes.
    row_bytes: usize,
    row_stride: usize,
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
}

impl Readback {
    /// Starts to fetch the first level of an uncompressed colour texture, row by row from the top.
    pub fn of_texture(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Self, Error> {
        let texel_bytes = texture.format().block_copy_size(None).expect("a colour format");
        let row_bytes = texture.width() * texel_bytes;
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        Self::start(gpu, [row_bytes, stride, texture.height()], |encoder, buffer| {
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        })
    }

    /// Starts to fetch a small buffer.
    pub fn of_buffer(gpu: &Gpu, source: &wgpu::Buffer) -> Result<Self, Error> {
        let size = source.size() as u32;
        Self::start(gpu, [size, size, 1], |encoder, buffer| {
            encoder.copy_buffer_to_buffer(source, 0, buffer, 0, source.size());
        })
    }

    fn start(
        gpu: &Gpu,
        [row_bytes, row_stride, rows]: [u32; 3],
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Self, Error> {
        let size = u64::from(row_stride) * u64::from(rows);
        check_limit(
            "reading the picture back",
            size,
            gpu.device.limits().max_buffer_size,
            "bytes",
        )?;
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        gpu.submit(|encoder| copy(encoder, &buffer));
        let mapped = Arc::new(OnceLock::new());
        let report = Arc::clone(&mapped);
        buffer.map_async(wgpu::MapMode::Read, .., move |result| {
            report.get_or_init(|| result);
        });
        Ok(Self { buffer, row_bytes: row_bytes as usize, row_stride: row_stride as usize, mapped })
    }

    /// The bytes, if they have arrived. This never blocks, so it also works in a browser.
    pub fn poll(&self, gpu: &Gpu) -> Option<Result<Vec<u8>, Error>> {
        if let Err(error) = gpu.device.poll(wgpu::PollType::Poll) {
            return Some(Err(lost(error)));
        }
        Some(self.mapped.get()?.clone().map_err(lost).and_then(|()| self.unpadded()))
    }

    /// Blocks until the bytes have arrived.
    pub fn wait(self, gpu: &Gpu) -> Result<Vec<u8>, Error> {
        loop {
            gpu.wait()?;
            if let Some(bytes) = self.poll(gpu) {
                return bytes;
            }
        }
    }

    fn unpadded(&self) -> Result<Vec<u8>, Error> {
        let padded = self.buffer.get_mapped_range(..).map_err(lost)?;
        let rows: Vec<_> =
            padded.chunks(self.row_stride).map(|row| &row[..self.row_bytes]).collect();
        Ok(rows.concat())
    }
}

fn lost(error: impl std::error::Error) -> Error {
    Error::Lost(error.to_string())
}
