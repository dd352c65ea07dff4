//! Heights as a file gives them, and the step from there to a terrain in metres.

use std::path::Path;

use fogline_core::Heightfield;
use glam::Vec2;

use crate::error::{Error, about};
use crate::pictures;

/// What a file's numbers mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A share of full scale, from 0 to 1.
    Fraction,
    /// Metres.
    Metres,
}

/// The contents of a heightmap file.
#[derive(Clone, Debug, PartialEq)]
pub struct Heightmap {
    /// The heights in `unit`, one unit apart.
    pub values: Heightfield,
    /// What the heights mean.
    pub unit: Unit,
    /// The distance between samples along X and Z, in metres, if the file says.
    pub cell_size_m: Option<Vec2>,
}

/// How large a [`Heightmap`] is in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The distance between samples along X and Z.
    pub cell_size: Vec2,
    /// The height of a full-scale sample, or `None` where heights are already in metres.
    pub max_height: Option<f32>,
}

impl Heightmap {
    /// The scale that the file gives or, where it is silent, one that looks like hills.
    pub fn default_scale(&self) -> Scale {
        let cell_size = self.cell_size_m.unwrap_or(Vec2::ONE);
        let width = (self.values.cells() * cell_size).max_element();
        Scale { cell_size, max_height: (self.unit == Unit::Fraction).then_some(width / 8.0) }
    }

    /// The terrain at `scale`. It shares this map's samples.
    pub fn terrain(&self, scale: Scale) -> Heightfield {
        self.values.clone().scaled(scale.max_height.unwrap_or(1.0)).with_cell_size(scale.cell_size)
    }
}

/// Opens a heightmap. `progress` hears what share of the work is done.
pub fn read_heightmap(path: &Path, progress: &dyn Fn(f32)) -> Result<Heightmap, Error> {
    let bytes = about(path, || Ok(std::fs::read(path)?))?;
    progress(0.2);
    decode_heightmap(path, &bytes)
}

/// Decodes the contents of a file called `name` as a heightmap.
pub fn decode_heightmap(name: &Path, bytes: &[u8]) -> Result<Heightmap, Error> {
    let values = about(name, || pictures::decode_heights(name, bytes))?;
    Ok(Heightmap { values, unit: Unit::Fraction, cell_size_m: None })
}
