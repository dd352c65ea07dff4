//! The heightmaps and textures that the samples start with, compiled in so that a binary works
//! from any folder. `README.md` beside them says where each comes from.

/// A 16-bit PNG of what `fogline_core::landscape::mountains` makes from the two numbers below.
pub const MOUNTAINS: &[u8] = include_bytes!("../mountains.png");
/// The number of samples along each side of [`MOUNTAINS`].
pub const MOUNTAINS_SIDE: u32 = 513;
/// The seed of [`MOUNTAINS`].
pub const MOUNTAINS_SEED: u32 = 1;

/// A JPEG of about two metres of grass, which repeats without a join.
pub const GRASS: &[u8] = include_bytes!("../grass.jpg");
/// A PNG of coloured tiles, 24 across and 12 down.
pub const TILES: &[u8] = include_bytes!("../tiles.png");

/// A GeoTIFF of the Jacksboro fault in Tennessee, from NASA and USGS radar. Public domain.
pub const JACKSBORO: &[u8] = include_bytes!("../jacksboro.tif");
