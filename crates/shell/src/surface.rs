//! The window's images, through resizes and losses.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use fogline_render::Gpu;
use wgpu::CurrentSurfaceTexture;
use winit::window::Window;

pub(crate) struct Surface {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
    instance: wgpu::Instance,
    gpu: Gpu,
    window: Arc<Window>,
}

impl Surface {
    /// A surface on `window`, and a device that can draw to it.
    pub async fn open(instance: wgpu::Instance, window: &Arc<Window>) -> Result<(Self, Gpu)> {
        let surface = instance.create_surface(Arc::clone(window));
        // With no driver there is no surface either, and the adapter's error says what to install.
        let adapter = Gpu::adapter(&instance, surface.as_ref().ok()).await?;
        let (surface, gpu) = (surface?, Gpu::open(&adapter).await?);

        let mut config = surface
            .get_default_config(&adapter, 1, 1)
            .context("the adapter cannot draw to this window")?;
        // Scenes hold stored colours already; a plain format takes them as they are.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let offered = surface.get_capabilities(&adapter).formats;
        config.format =
            offered.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let window = Arc::clone(window);
        Ok((
            Self { surface, config, needs_configuring: true, instance, gpu: gpu.clone(), window },
            gpu,
        ))
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// Whether the window has been minimised to nothing.
    pub fn is_hidden(&self) -> bool {
        self.size().contains(&0)
    }

    /// The image to draw next, or `None` if this frame has to be skipped.
    pub fn next_frame(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let size = self.size().map(|side| side.max(1));
        if std::mem::take(&mut self.needs_configuring)
            || size != [self.config.width, self.config.height]
        {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let frame = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => return Ok(Some(frame)),
            CurrentSurfaceTexture::Occluded => return Ok(None),
            CurrentSurfaceTexture::Suboptimal(frame) => Some(frame),
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Timeout => None,
            CurrentSurfaceTexture::Lost => {
                self.surface = self.instance.create_surface(Arc::clone(&self.window))?;
                None
            }
            CurrentSurfaceTexture::Validation => bail!("the window can no longer be drawn to"),
        };
        self.needs_configuring = true;
        if frame.is_none() {
            self.window.request_redraw();
        }
        Ok(frame)
    }

    fn size(&self) -> [u32; 2] {
        <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(self.gpu.max_texture_side()))
    }
}
