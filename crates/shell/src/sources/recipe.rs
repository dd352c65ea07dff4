//! The slow part of getting a heightmap, described in plain data so that it can be sent elsewhere.

use std::path::{Path, PathBuf};

use anyhow::Result;
use fogline_assets::{MOUNTAINS, MOUNTAINS_SEED, MOUNTAINS_SIDE};
use fogline_core::landscape;
use fogline_io::{Heightmap, Hints, decode_heightmap};
use serde::{Deserialize, Serialize};

use crate::platform;

const SPIKES_SIDE: u32 = 65;

/// How to come by a heightmap.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Recipe {
    File(PathBuf, Hints),
    Mountains { side: u32, seed: u32 },
    Spikes { seed: u32 },
}

impl Recipe {
    /// Reads or generates the map. `progress` hears what share of the work is done.
    pub fn follow(&self, progress: &dyn Fn(f32)) -> Result<Heightmap> {
        Ok(match *self {
            Self::File(ref path, ref hints) => platform::read_heightmap(path, hints, progress)?,
            Self::Spikes { seed } => Heightmap::of_fractions(landscape::spikes(SPIKES_SIDE, seed)?),
            Self::Mountains { side, seed } => {
                if platform::STORES_MOUNTAINS && (side, seed) == (MOUNTAINS_SIDE, MOUNTAINS_SEED) {
                    let name = Path::new("mountains.png");
                    return Ok(decode_heightmap(name, MOUNTAINS, &Hints::default())?);
                }
                Heightmap::of_fractions(landscape::mountains(side, seed, progress)?)
            }
        })
    }
}
