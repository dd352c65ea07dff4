//! Linux, macOS and Windows.

mod bench;
mod bench_sliders;
mod command_line;
pub mod files;
mod flags;
mod headless;
mod memory;
pub mod maps;
pub mod tasks;
pub mod watch;
pub mod window;
