//! Turning the GPU's complaints into errors, where wgpu would panic.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};
use fogline_render::Gpu;

/// What has gone wrong on a device. Nothing after it can be trusted.
pub(crate) struct Faults {
    device: wgpu::Device,
    first_error: Arc<OnceLock<String>>,
    loss: Arc<OnceLock<String>>,
}

impl Faults {
    pub fn watch(gpu: &Gpu) -> Self {
        let (first_error, loss) = (Arc::new(OnceLock::new()), Arc::new(OnceLock::new()));
        let (on_error, on_loss) = (Arc::clone(&first_error), Arc::clone(&loss));
        gpu.device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => {
                    "the GPU ran out of memory; try a smaller map, a smaller --size or --set msaa=1"
                        .to_owned()
                }
                other => format!("the GPU refused a command, which is a bug in Fogline: {other}"),
            });
        }));
        gpu.device.set_device_lost_callback(move |_, cause| {
            let message = format!("the GPU was lost; start the sample again. {cause}");
            on_loss.get_or_init(|| message.trim_end().to_owned());
        });
        Self { device: gpu.device.clone(), first_error, loss }
    }

    pub fn check(&self) -> Result<()> {
        if self.first_error.get().is_some() {
            // A lost device refuses commands at once, and says that it is lost only when polled.
            self.device.poll(wgpu::PollType::Poll).ok();
        }
        match self.loss.get().or(self.first_error.get()) {
            Some(fault) => bail!("{fault}"),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use fogline_render::{Target, TargetFormat};

    use super::*;

    #[test]
    fn drawing_on_a_lost_device_ends_in_a_message() {
        let gpu = pollster::block_on(Gpu::headless()).unwrap();
        let faults = Faults::watch(&gpu);
        let target = Target::new(&gpu, [8, 8], TargetFormat::OFFSCREEN).unwrap();
        assert!(faults.check().is_ok());

        gpu.device.destroy();
        gpu.submit(|encoder| drop(target.begin_pass(encoder, glam::Vec3::ZERO, None)));
        assert!(target.read(&gpu).is_err());
        assert!(faults.check().unwrap_err().to_string().contains("the GPU was lost"));
    }
}
