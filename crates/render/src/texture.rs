//! Textures with mipmaps, and the ways of sampling them.

use std::borrow::Cow;

use fogline_core::Picture;

use crate::Gpu;

/// How texels become a pixel's colour, from the cheapest to the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    /// The nearest texel: blocks close up, and sparkle far away.
    Nearest,
    /// A blend of the four nearest: smooth close up, but it still sparkles.
    Linear,
    /// A blend from copies of about the right size: steady, but blurred at a slant.
    Mipmaps,
    /// Up to 16 mipmap samples along the slant: steady and sharp.
    #[default]
    Anisotropic,
}

impl Filter {
    // ANCHOR: sampler
    /// A sampler that filters this way, and repeats the texture in both directions.
    pub fn sampler(self, gpu: &Gpu) -> wgpu::Sampler {
        use wgpu::FilterMode::{Linear, Nearest};
        let (between_texels, smallest_mipmap, anisotropy_clamp) = match self {
            Self::Nearest => (Nearest, 0.0, 1),
            Self::Linear => (Linear, 0.0, 1),
            Self::Anisotropic if !gpu.is_software() => (Linear, 32.0, 16),
            Self::Mipmaps | Self::Anisotropic => (Linear, 32.0, 1),
        };
        gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("repeating sampler"),
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: between_texels,
            min_filter: between_texels,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            lod_max_clamp: smallest_mipmap,
            anisotropy_clamp,
            ..Default::default()
        })
    }
    // ANCHOR_END: sampler

    /// How many samples a shader should take along a slant itself, with `anisotropy.wgsl`.
    ///
    /// This is 1 unless the filter is anisotropic and the adapter a software one. Mesa's takes
    /// minutes over one such frame of a finely tiled texture, so its sampler only gets mipmaps.
    pub fn shader_taps(self, gpu: &Gpu) -> f32 {
        if self == Self::Anisotropic && gpu.is_software() { 8.0 } else { 1.0 }
    }
}

/// A picture on the GPU, with every mipmap level.
///
/// ```
/// use fogline_core::Picture;
/// use fogline_render::{Filter, Gpu, Texture, TextureBinding};
///
/// let gpu = pollster::block_on(Gpu::headless())?;
/// let checks = Picture::from_fn([4, 4], |x, y| [255 * ((x + y) % 2) as u8; 4]);
/// let texture = Texture::new(&gpu, "checks", &checks);
/// let binding = TextureBinding::new(&gpu, &texture, Filter::Mipmaps);
/// assert_eq!(binding.gpu_bytes(), 4 * (16 + 4 + 1));
/// # Ok::<(), fogline_render::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    view: wgpu::TextureView,
}

impl Texture {
    /// Uploads `picture`, halving it first for as long as it is too large for the adapter.
    /// Shaders read its stored values, unconverted.
    pub fn new(gpu: &Gpu, label: &str, picture: &Picture) -> Self {
        Self::upload(gpu, label, picture, wgpu::TextureFormat::Rgba8Unorm)
    }

    /// The same, but shaders read it as linear light, so that it is filtered as light mixes.
    pub fn linear_light(gpu: &Gpu, label: &str, picture: &Picture) -> Self {
        Self::upload(gpu, label, picture, wgpu::TextureFormat::Rgba8UnormSrgb)
    }

    /// The same as [`Texture::new`], keeping only red and green, in half the memory.
    pub fn two_channel(gpu: &Gpu, label: &str, picture: &Picture) -> Self {
        Self::upload(gpu, label, picture, wgpu::TextureFormat::Rg8Unorm)
    }

    fn upload(gpu: &Gpu, label: &str, picture: &Picture, format: wgpu::TextureFormat) -> Self {
        let mut level = Cow::Borrowed(picture);
        while level.size().iter().any(|&side| side > gpu.max_texture_side()) {
            level = Cow::Owned(level.halved());
        }
        let size = extent(level.size());
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size,
            mip_level_count: size.max_mips(wgpu::TextureDimension::D2),
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        // ANCHOR: mipmaps
        for mip_level in 0..texture.mip_level_count() {
            let bytes = match format.components() {
                2 => Cow::Owned(level.pixels().iter().flat_map(|&[r, g, ..]| [r, g]).collect()),
                _ => Cow::Borrowed(level.pixels().as_flattened()),
            };
            let bytes_per_row = Some(bytes.len() as u32 / level.size()[1]);
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
                &bytes,
                wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
                extent(level.size()),
            );
            level = Cow::Owned(level.halved());
        }
        // ANCHOR_END: mipmaps
        Self { view: texture.create_view(&Default::default()) }
    }

    /// One white texel. Multiplying by it changes nothing, so it stands for no texture.
    pub fn white(gpu: &Gpu) -> Self {
        Self::new(gpu, "white", &Picture::new([1, 1], vec![[255; 4]]))
    }

    /// The view, for a bind group of your own.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    /// The GPU memory that it holds.
    pub fn gpu_bytes(&self) -> u64 {
        texture_bytes(self.view.texture())
    }
}

/// A bind group with a texture at binding 0 and its sampler at binding 1.
#[derive(Clone, Debug)]
pub struct TextureBinding {
    texture: Texture,
    filter: Filter,
    /// Goes in a pipeline's layout.
    pub layout: wgpu::BindGroupLayout,
    /// Goes to `set_bind_group`.
    pub bind_group: wgpu::BindGroup,
}

impl TextureBinding {
    /// How a [`Texture`] is bound, for a layout of your own.
    pub const TEXTURE: wgpu::BindingType = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    /// How a sampler is bound, for a layout of your own.
    pub const SAMPLER: wgpu::BindingType =
        wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

    /// Binds `texture`, to be sampled with `filter`.
    pub fn new(gpu: &Gpu, texture: &Texture, filter: Filter) -> Self {
        let layout = gpu.bind_group_layout("texture", &[Self::TEXTURE, Self::SAMPLER]);
        let sampler = filter.sampler(gpu);
        let resources = [
            wgpu::BindingResource::TextureView(&texture.view),
            wgpu::BindingResource::Sampler(&sampler),
        ];
        let bind_group = gpu.bind_group("texture", &layout, resources);
        Self { texture: texture.clone(), filter, layout, bind_group }
    }

    /// Binds no texture: see [`Texture::white`].
    pub fn white(gpu: &Gpu) -> Self {
        Self::new(gpu, &Texture::white(gpu), Filter::Nearest)
    }

    /// Changes to `texture` and `filter`. It costs nothing if they are the ones already bound.
    pub fn set(&mut self, gpu: &Gpu, texture: &Texture, filter: Filter) {
        if (texture, filter) != (&self.texture, self.filter) {
            *self = Self::new(gpu, texture, filter);
        }
    }

    /// The GPU memory that the texture holds.
    pub fn gpu_bytes(&self) -> u64 {
        self.texture.gpu_bytes()
    }
}

pub(crate) fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

pub(crate) fn texture_bytes(texture: &wgpu::Texture) -> u64 {
    let sizes = (0..texture.mip_level_count())
        .map(|level| texture.size().mip_level_size(level, texture.dimension()));
    sizes.map(|size| texture.format().theoretical_memory_footprint(size)).sum()
}
