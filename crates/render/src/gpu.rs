//! Finding an adapter and opening a device on it.

use crate::TargetFormat;
use crate::shader::Sources;

/// Something that this machine's GPU cannot do.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// No driver answered.
    #[error(
        "found no graphics adapter. Install a Vulkan, Metal, DirectX 12 or OpenGL driver; on \
         Debian or Ubuntu, `sudo apt install mesa-vulkan-drivers` gives one that needs no GPU. \
         If WGPU_BACKEND is set, try without it"
    )]
    NoAdapter(#[source] wgpu::RequestAdapterError),
    /// The adapter would not open.
    #[error("the graphics adapter would not open; try WGPU_BACKEND=vulkan or WGPU_BACKEND=gl")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// A size is past one of the adapter's limits.
    #[error("{what} needs {needed} {unit}, and this adapter allows {limit}")]
    TooLarge {
        /// What was to be made.
        what: &'static str,
        /// Its size.
        needed: u64,
        /// The most that is allowed.
        limit: u64,
        /// What both are counted in.
        unit: &'static str,
    },
    /// The adapter cannot multisample at this rate.
    #[error("msaa: this adapter cannot take {wanted} samples a pixel; try one of {supported:?}")]
    SampleCount {
        /// What was asked for.
        wanted: u32,
        /// What would work.
        supported: Vec<u32>,
    },
    /// Results could not be fetched.
    #[error("the GPU stopped answering: {0}")]
    Lost(String),
}

/// A device and its queue. Clones are handles to the same ones.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// Makes buffers, textures and pipelines.
    pub device: wgpu::Device,
    /// Takes data and commands to the GPU.
    pub queue: wgpu::Queue,
    /// The text that shaders are compiled from.
    pub shaders: Sources,
    sample_counts: Vec<u32>,
}

impl Gpu {
    /// Wraps a device that your program already has.
    pub fn from_device(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self { device, queue, shaders: Sources::default(), sample_counts: vec![1, 4] }
    }

    /// Opens the best adapter, for drawing with no window. `WGPU_BACKEND` narrows the choice.
    pub async fn headless() -> Result<Self, Error> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let adapter = Self::adapter(&wgpu::Instance::new(descriptor), None).await?;
        Self::open(&adapter).await
    }

    // ANCHOR: open
    /// The fastest adapter that can draw to `surface`.
    pub async fn adapter(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<wgpu::Adapter, Error> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        instance.request_adapter(&options).await.map_err(Error::NoAdapter)
    }

    /// Opens `adapter` with all that it offers or, if the environment variable `FOGLINE_LIMITS`
    /// is `webgl2`, with no more than a browser is sure to.
    pub async fn open(adapter: &wgpu::Adapter) -> Result<Self, Error> {
        let mut descriptor = wgpu::DeviceDescriptor {
            label: Some("fogline"),
            required_limits: wgpu::Limits::downlevel_webgl2_defaults(),
            ..Default::default()
        };
        if !std::env::var("FOGLINE_LIMITS").is_ok_and(|limits| limits == "webgl2") {
            descriptor.required_limits = adapter.limits();
            descriptor.required_features = adapter.features() & NICE_TO_HAVE;
        }
        let (device, queue) = adapter.request_device(&descriptor).await?;
        Ok(Self::from_device(device, queue).with_sample_counts_of(adapter))
    }
    // ANCHOR_END: open

    fn with_sample_counts_of(mut self, adapter: &wgpu::Adapter) -> Self {
        let formats = [TargetFormat::OFFSCREEN.colour, TargetFormat::OFFSCREEN.depth];
        let flags = formats.map(|format| adapter.get_texture_format_features(format).flags);
        if self.device.features().contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES)
        {
            self.sample_counts = vec![1, 2, 4, 8, 16];
        }
        self.sample_counts.retain(|&count| flags.iter().all(|f| f.sample_count_supported(count)));
        self
    }

    /// The numbers of samples a pixel that a [`crate::Target`] can have.
    pub fn sample_counts(&self) -> &[u32] {
        &self.sample_counts
    }

    /// The longest side that a texture can have.
    pub fn max_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Whether the processor is standing in for a GPU.
    pub fn is_software(&self) -> bool {
        self.device.adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Blocks until the GPU has done all that was submitted. A browser does not allow that.
    pub fn wait(&self) -> Result<(), Error> {
        let status = self.device.poll(wgpu::PollType::wait_indefinitely());
        status.map(drop).map_err(|error| Error::Lost(error.to_string()))
    }

    /// Records commands and submits them.
    pub fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let result = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        result
    }
}

/// Timing frames on the GPU, and sample counts other than 1 and 4.
const NICE_TO_HAVE: wgpu::Features =
    wgpu::Features::TIMESTAMP_QUERY.union(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);

pub(crate) fn check_limit(
    what: &'static str,
    needed: u64,
    limit: u64,
    unit: &'static str,
) -> Result<(), Error> {
    if needed > limit { Err(Error::TooLarge { what, needed, limit, unit }) } else { Ok(()) }
}
