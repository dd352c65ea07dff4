//! The adapters that image tests run on. A missing one fails the test: skipping would hide it.

use std::sync::{Mutex, PoisonError};

use fogline_render::Gpu;

/// The values of `WGPU_BACKEND` that are tested on this system.
pub const BACKENDS: &[&str] = if cfg!(target_os = "macos") {
    &["metal"]
} else if cfg!(windows) {
    &["dx12"]
} else {
    &["vulkan", "gl"]
};

/// The first backend's adapter, with all that it offers.
pub fn gpu() -> Gpu {
    pollster::block_on(Gpu::open(&adapter(BACKENDS[0]))).expect("the adapter opens")
}

/// Runs `test` on each backend, within WebGL2's limits and with no optional feature.
pub fn for_each_gpu(mut test: impl FnMut(&Gpu)) {
    // OpenGL contexts in one process share a display, and do not take kindly to company.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    for backend in BACKENDS {
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let opened = pollster::block_on(adapter(backend).request_device(&descriptor));
        let (device, queue) = opened.expect("the adapter opens");
        println!("on {backend}:");
        test(&Gpu::from_device(device, queue));
    }
}

fn adapter(backend: &str) -> wgpu::Adapter {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::from_comma_list(backend),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    pollster::block_on(Gpu::adapter(&instance, None))
        .unwrap_or_else(|_| panic!("no {backend} adapter; `scripts/test` installs software ones"))
}
