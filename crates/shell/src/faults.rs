//! Turning the GPU's complaints into errors, where wgpu would panic.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};
use fogline_render::Gpu;

/// The first thing that went wrong on a device. Nothing after it can be trusted.
pub(crate) struct Faults(Arc<OnceLock<String>>);

impl Faults {
    pub fn watch(gpu: &Gpu) -> Self {
        let first = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&first), Arc::clone(&first));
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
            on_loss.get_or_init(|| format!("the GPU was lost ({cause}); start the sample again"));
        });
        Self(first)
    }

    pub fn check(&self) -> Result<()> {
        match self.0.get() {
            Some(fault) => bail!("{fault}"),
            None => Ok(()),
        }
    }
}
