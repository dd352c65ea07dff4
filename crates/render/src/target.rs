//! Something to draw into that is not a window.

use fogline_core::Picture;
use glam::Vec3;

use crate::gpu::check_limit;
use crate::{Error, Gpu, Readback};

/// What a pipeline has to know about the attachments that it will draw into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TargetFormat {
    /// The colour attachment's format.
    pub colour: wgpu::TextureFormat,
    /// The depth attachment's format. Depth is cleared to 1, and nearer is less.
    pub depth: wgpu::TextureFormat,
    /// Samples for each pixel; 1 is no multisampling.
    pub samples: u32,
}

impl TargetFormat {
    /// Eight bits a channel, stored just as the shader returns them, with no multisampling.
    pub const OFFSCREEN: Self = Self {
        colour: wgpu::TextureFormat::Rgba8Unorm,
        depth: wgpu::TextureFormat::Depth32Float,
        samples: 1,
    };

    /// The colour attachment, for a pipeline's fragment stage.
    pub fn colour_target(self, blend: Option<wgpu::BlendState>) -> wgpu::ColorTargetState {
        wgpu::ColorTargetState { blend, ..self.colour.into() }
    }

    // ANCHOR: depth
    /// The usual depth test: keep what is no further away than what is already there.
    pub fn depth_test(self) -> wgpu::DepthStencilState {
        wgpu::DepthStencilState {
            format: self.depth,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::LessEqual),
            stencil: wgpu::StencilState::default(),
            bias: wgpu::DepthBiasState::default(),
        }
    }
    // ANCHOR_END: depth

    /// The depth test for a surface that will have lines drawn on it. It is pushed back by
    /// about a pixel's worth of its slope, so that the lines always win.
    pub fn depth_test_under_lines(self) -> wgpu::DepthStencilState {
        let bias = wgpu::DepthBiasState { constant: 4, slope_scale: 1.0, clamp: 0.0 };
        wgpu::DepthStencilState { bias, ..self.depth_test() }
    }

    /// The sample count, for a pipeline.
    pub fn multisample(self) -> wgpu::MultisampleState {
        wgpu::MultisampleState { count: self.samples, ..Default::default() }
    }
}

/// Colour and depth textures to draw into, and then to show or read back.
///
/// ```
/// use fogline_core::glam::vec3;
/// use fogline_render::{Gpu, Target, TargetFormat};
///
/// let gpu = pollster::block_on(Gpu::headless())?;
/// let target = Target::new(&gpu, [4, 4], TargetFormat::OFFSCREEN)?;
/// gpu.submit(|encoder| drop(target.begin_pass(encoder, vec3(1.0, 0.0, 0.0), None)));
/// assert_eq!(target.read(&gpu)?.pixel(0, 0), [255, 0, 0, 255]);
/// # Ok::<(), fogline_render::Error>(())
/// ```
#[derive(Debug)]
pub struct Target {
    format: TargetFormat,
    colour: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl Target {
    /// A target of `size` pixels; a side of 0 is taken as 1.
    pub fn new(gpu: &Gpu, size: [u32; 2], format: TargetFormat) -> Result<Self, Error> {
        let [width, height] = size.map(|side| side.max(1));
        let longest = width.max(height).into();
        check_limit("the picture", longest, gpu.max_texture_side().into(), "pixels along a side")?;
        // Drivers cannot be asked how large a texture may be in all, but none is under this.
        let samples = u64::from(width) * u64::from(height) * u64::from(format.samples);
        check_limit("the picture", samples, 1 << 28, "samples (pixels × msaa)")?;
        if !gpu.sample_counts().contains(&format.samples) {
            return Err(Error::SampleCount {
                wanted: format.samples,
                supported: gpu.sample_counts().into(),
            });
        }
        let attachment = |label, format, sample_count, usage| {
            let descriptor = wgpu::TextureDescriptor {
                label: Some(label),
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            };
            gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let readable = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_SRC;
        // OpenGL draws nothing into a multisampled texture that could also be sampled.
        let unreadable = wgpu::TextureUsages::empty();
        Ok(Self {
            format,
            colour: attachment("colour", format.colour, 1, readable),
            multisampled: (format.samples > 1).then(|| {
                attachment("multisampled colour", format.colour, format.samples, unreadable)
            }),
            depth: attachment("depth", format.depth, format.samples, unreadable),
        })
    }

    /// What pipelines that draw here must be made for.
    pub fn format(&self) -> TargetFormat {
        self.format
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.colour.texture().width(), self.colour.texture().height()]
    }

    /// The finished picture, one sample a pixel.
    pub fn colour(&self) -> &wgpu::TextureView {
        &self.colour
    }

    /// Starts a pass that first clears the target to the stored colour `background`.
    pub fn begin_pass<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        background: Vec3,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites<'_>>,
    ) -> wgpu::RenderPass<'e> {
        let decode =
            if self.format.colour.is_srgb() { stored_to_linear } else { std::convert::identity };
        let [r, g, b] = background.to_array().map(|channel| decode(channel).into());
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        let (view, resolve_target, store) = match &self.multisampled {
            Some(samples) => (samples, Some(&self.colour), wgpu::StoreOp::Discard),
            None => (&self.colour, None, wgpu::StoreOp::Store),
        };
        let ops = wgpu::Operations { load, store };
        let depth_ops =
            wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops,
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(depth_ops),
                stencil_ops: None,
            }),
            timestamp_writes,
            ..Default::default()
        })
    }

    /// Waits for the GPU, and returns what has been drawn. The colour format must be 8-bit RGBA.
    pub fn read(&self, gpu: &Gpu) -> Result<Picture, Error> {
        let bytes = Readback::of_texture(gpu, self.colour.texture())?.wait(gpu)?;
        Ok(Picture::new(self.size(), bytes.as_chunks().0.to_vec()))
    }
}

/// The twin of the function in `colour.wgsl`, for the one colour that no shader sees.
fn stored_to_linear(stored: f32) -> f32 {
    if stored <= 0.04045 { stored / 12.92 } else { ((stored + 0.055) / 1.055).powf(2.4) }
}
