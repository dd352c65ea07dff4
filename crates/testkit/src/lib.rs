//! What Fogline's tests share: adapters, picture comparison, shader layouts, and ways of
//! driving a sample.

mod adapters;
mod difference;
mod layout;

pub use adapters::{BACKENDS, for_each_gpu, gpu};
pub use difference::{Difference, assert_alike, share_of};
pub use layout::wgsl_layout;
