//! A browser. `native` documents the names that both sides have.

pub mod files;
mod host;
pub mod maps;
mod parcel;
pub mod tasks;
pub mod watch;
pub mod window;
