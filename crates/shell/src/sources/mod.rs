//! Heightmaps and textures that come from a file if one is open, and are built in otherwise.
//!
//! Files are read in the background, and again whenever they are saved. If one cannot be read,
//! the panel says why and the last good one stays.

mod terrain;
mod texture;

pub use terrain::{BuiltInMap, Generated, TerrainSettings, TerrainSource};
pub use texture::{TEXTURE_EXTENSIONS, TextureSource};
