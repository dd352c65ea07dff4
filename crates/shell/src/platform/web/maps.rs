//! The built-in heightmaps, which are left out of a sample's download.

use anyhow::{Context, Result};

use super::host;

/// They would take longer to download than they do to generate.
pub const STORES_MOUNTAINS: bool = false;

/// Fetched from the site when it is first chosen.
pub async fn jacksboro() -> Result<Vec<u8>> {
    let bytes = host::fetch_jacksboro().await.map_err(host::complaint);
    Ok(bytes.context("the map could not be downloaded")?.to_vec())
}
