//! The built-in heightmaps, all of which are compiled in.

/// Whether the usual mountains are compiled in, to save the time that generating them takes.
pub const STORES_MOUNTAINS: bool = true;

/// The GeoTIFF of the Jacksboro fault.
pub async fn jacksboro() -> anyhow::Result<Vec<u8>> {
    Ok(fogline_assets::JACKSBORO.to_vec())
}
