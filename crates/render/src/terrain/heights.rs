//! A heightfield on the GPU: its samples as they are stored, and an overview of its slopes.

use fogline_core::{Heightfield, Picture, Samples};
use glam::{UVec2, Vec2, Vec3, uvec2, vec2};

use crate::gpu::check_limit;
use crate::texture::{extent, texture_bytes};
use crate::{Error, Gpu, Texture, TextureBinding};

/// Drivers cannot be asked how large one texture may be, and some fail past this.
const MOST_BYTES: u64 = (1 << 31) - (1 << 20);
/// Small enough for every adapter, and for each upload to need little memory on the way.
const LONGEST_TILE_SIDE: u32 = 2048;

/// What the terrain's shaders read. It does not depend on the scale, so it outlives a slider.
#[derive(Debug)]
pub struct GpuHeights {
    tiles: wgpu::Texture,
    slopes: Texture,
    pub(super) tile_size: UVec2,
    pub(super) tiles_across: u32,
    /// The rise across a cell, in stored units, that the overview shows as 45°.
    pub(super) typical_rise: f32,
    pub(super) is_float: bool,
    pub(super) layout: wgpu::BindGroupLayout,
    pub(super) bind_group: wgpu::BindGroup,
}

impl GpuHeights {
    /// Says whether a map of `size` and `bytes_a_sample` would fit, before anything is made.
    pub fn check_fits(gpu: &Gpu, size: [u32; 2], bytes_a_sample: u64) -> Result<(), Error> {
        let (counts, tile_size) = tiling(size.into());
        let layers = u64::from(counts.x) * u64::from(counts.y);
        let most_layers = gpu.device.limits().max_texture_array_layers.into();
        let unit = "tiles of 2047 × 2047 samples";
        check_limit("the heightmap", layers, most_layers, unit)?;
        check_limit(
            "the heightmap",
            layers * u64::from(tile_size.element_product()) * bytes_a_sample,
            MOST_BYTES,
            "bytes",
        )
    }

    /// Uploads `field`, cut into the layers of a texture array so that it can be of any size.
    pub fn new(gpu: &Gpu, field: &Heightfield) -> Result<Self, Error> {
        let (bytes, format): (&[u8], _) = match field.samples() {
            Samples::U16(samples) => (bytemuck::cast_slice(samples), wgpu::TextureFormat::R16Uint),
            Samples::F32(samples) => (bytemuck::cast_slice(samples), wgpu::TextureFormat::R32Uint),
        };
        let (size, sample_bytes) =
            (UVec2::from(field.size()), format.block_copy_size(None).unwrap_or(4));
        Self::check_fits(gpu, field.size(), sample_bytes.into())?;
        let (counts, tile_size) = tiling(size);
        let tiles = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("heights"),
            size: wgpu::Extent3d {
                depth_or_array_layers: counts.element_product(),
                ..extent(tile_size.into())
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        for layer in 0..counts.element_product() {
            let corner = uvec2(layer % counts.x, layer / counts.x) * tile_size;
            let first =
                (corner.y as usize * size.x as usize + corner.x as usize) * sample_bytes as usize;
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y: 0, z: layer },
                    ..tiles.as_image_copy()
                },
                &bytes[first..],
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(size.x * sample_bytes),
                    ..Default::default()
                },
                extent(tile_size.min(size - corner).into()),
            );
            gpu.queue.submit([]);
        }

        let (overview, typical_rise) = slope_overview(&field.raw());
        let slopes = Texture::two_channel(gpu, "slopes", &overview);
        let whole_numbers = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Uint,
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        };
        let layout = gpu.bind_group_layout(
            "heights",
            &[whole_numbers, TextureBinding::TEXTURE, TextureBinding::SAMPLER],
        );
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("map sampler"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let view = tiles.create_view(&Default::default());
        let resources = [
            wgpu::BindingResource::TextureView(&view),
            wgpu::BindingResource::TextureView(slopes.view()),
            wgpu::BindingResource::Sampler(&sampler),
        ];
        let bind_group = gpu.bind_group("heights", &layout, resources);
        Ok(Self {
            tiles,
            slopes,
            tile_size,
            tiles_across: counts.x,
            typical_rise,
            is_float: sample_bytes == 4,
            layout,
            bind_group,
        })
    }

    pub(super) fn overview_size(&self) -> UVec2 {
        let texture = self.slopes.view().texture();
        uvec2(texture.width(), texture.height())
    }

    /// The GPU memory that the samples take.
    pub fn sample_bytes(&self) -> u64 {
        texture_bytes(&self.tiles)
    }

    /// The GPU memory that it holds: the samples, and at most 11 MB of slopes.
    pub fn gpu_bytes(&self) -> u64 {
        self.sample_bytes() + self.slopes.gpu_bytes()
    }
}

/// How many tiles there are each way, and their size: as equal as can be, so little is wasted.
fn tiling(size: UVec2) -> (UVec2, UVec2) {
    // OpenGL has to guess a texture's kind. It takes one layer for no array, and square layers
    // in sixes for cubes.
    let counts = ((size - 1) / (LONGEST_TILE_SIDE - 1) + 1).max(uvec2(1, 2));
    let tile_size = (size - 1) / counts + 1;
    let is_square = tile_size.x == tile_size.y;
    (
        counts,
        tile_size + UVec2::X * u32::from(is_square && counts.element_product().is_multiple_of(6)),
    )
}

/// The mean rise east and south over each block of cells, stored as a normal's X and Z would be,
/// which spends the 8 bits on gentle slopes.
fn slope_overview(raw: &Heightfield) -> (Picture, f32) {
    let cells = UVec2::from(raw.size()) - 1;
    let size = cells.min(UVec2::splat(LONGEST_TILE_SIDE));
    let step = cells.as_vec2() / size.as_vec2();
    let rise = |texel: UVec2| {
        let [first, last] =
            [texel, texel + 1].map(|corner| (corner.as_vec2() * step + 0.5).as_uvec2().min(cells));
        let (a, b) = (raw.height(first.x, first.y), raw.height(last.x, first.y));
        let (c, d) = (raw.height(first.x, last.y), raw.height(last.x, last.y));
        vec2(b - a + d - c, c - a + d - b) / (2 * (last - first)).as_vec2()
    };
    let probes = (0..64 * 64).map(|i| rise(uvec2(i % 64, i / 64) * size / 64).length());
    let [low, high] = raw.height_range();
    let typical = (2.0 * probes.sum::<f32>() / 4096.0)
        .max((high - low) / cells.max_element() as f32)
        .max(1e-20);
    let picture = Picture::from_fn(size.into(), |x, z| {
        let tilt: Vec2 = (rise(uvec2(x, z)) / typical).extend(1.0).normalize_or(Vec3::Z).truncate();
        [(128.5 + 127.0 * tilt.x) as u8, (128.5 + 127.0 * tilt.y) as u8, 0, 0]
    });
    (picture, typical)
}
