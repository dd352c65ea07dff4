//! Heightmaps and textures that come from a file if one is open, and are built in otherwise.
//!
//! Files are read in the background, and again whenever they are saved. If one cannot be read,
//! the panel says why and the last good one stays.

mod hints;
mod recipe;
mod terrain;
mod texture;
mod voids;

pub use fogline_io::TEXTURE_EXTENSIONS;
pub use hints::HintSettings;
pub(crate) use recipe::Recipe;
pub use terrain::{BuiltInMap, Generated, TerrainSettings, TerrainSource};
pub use texture::TextureSource;
