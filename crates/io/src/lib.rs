//! Heightmaps and textures in, pictures out.
//!
//! Each `read_` function opens a path, and its `decode_` twin takes bytes that are already in
//! memory. Every error names the file and the cause.

mod error;
mod heightmap;
mod pictures;
mod write;

pub use error::{Cause, Error};
pub use heightmap::{Heightmap, Scale, Unit, decode_heightmap, read_heightmap};
pub use pictures::{decode_texture, read_texture};
pub use write::{replace_file, write_heightmap_png, write_png};
