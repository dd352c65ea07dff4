//! What Fogline's tests share: adapters, picture comparison, shader layouts, and ways of
//! driving a sample.

mod adapters;
mod binaries;
#[cfg(target_os = "linux")]
mod desktop;
mod difference;
mod driver;
mod instruments;
mod layout;
mod reference;

pub use adapters::{BACKENDS, for_each_gpu, gpu};
pub use binaries::{command, complaint_of, root, sample_names, screenshot_of, stdout_of};
#[cfg(target_os = "linux")]
pub use desktop::Desktop;
pub use difference::{Difference, assert_alike, share_of};
pub use driver::{Driver, scene};
pub use instruments::{assert_each_mistake_shows, assert_terms_add_up};
pub use layout::wgsl_layout;
pub use reference::Reference;
