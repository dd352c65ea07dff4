//! Heights as a file gives them, and the step from there to a terrain in metres.

use fogline_core::Heightfield;
use glam::Vec2;

/// Where a file is silent, a terrain is made about this many times as wide as it is high.
const HILLY_WIDTH_PER_HEIGHT: f32 = 8.0;

/// What a file's numbers mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Unit {
    /// A share of full scale, from 0 to 1.
    Fraction,
    /// Metres.
    Metres,
}

/// The contents of a heightmap file.
#[derive(Clone, Debug, PartialEq)]
pub struct Heightmap {
    /// The heights in `unit`, one unit apart. It knows which of them were missing.
    pub values: Heightfield,
    /// What the heights mean.
    pub unit: Unit,
    /// Whether heights that would be metres seem to have been squeezed into 0..1. If so, they
    /// are scaled as fractions are.
    pub is_normalised: bool,
    /// The distance between samples along X and Z, in metres, if the file says.
    pub cell_size_m: Option<Vec2>,
    /// Sentences to show the user: what was assumed, and how many samples were filled.
    pub notes: Vec<String>,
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
    /// A map that comes from no file, such as a generated one, with heights in 0..1.
    pub fn of_fractions(values: Heightfield) -> Self {
        Self {
            values,
            unit: Unit::Fraction,
            is_normalised: false,
            cell_size_m: None,
            notes: Vec::new(),
        }
    }

    /// The scale that the file gives or, where it is silent, one that looks like hills.
    pub fn default_scale(&self) -> Scale {
        self.scale_for_cells(self.cell_size_m.unwrap_or_else(|| Vec2::splat(self.likely_cell())))
    }

    /// The scale with the given `cell_size`, and a `max_height` that suits it.
    pub fn scale_for_cells(&self, cell_size: Vec2) -> Scale {
        let width = (self.values.cells() * cell_size).max_element();
        let is_relative = self.unit == Unit::Fraction || self.is_normalised;
        let max_height = width / HILLY_WIDTH_PER_HEIGHT / self.faint_relief().unwrap_or(1.0);
        Scale { cell_size, max_height: is_relative.then_some(max_height) }
    }

    // ANCHOR: terrain
    /// The terrain at `scale`. It shares this map's samples.
    pub fn terrain(&self, scale: Scale) -> Heightfield {
        self.values.clone().scaled(scale.max_height.unwrap_or(1.0)).with_cell_size(scale.cell_size)
    }
    // ANCHOR_END: terrain

    /// What [`Heightmap::default_scale`] had to guess about the heights.
    pub(crate) fn scale_note(&self) -> Option<String> {
        if self.unit == Unit::Fraction {
            let percent = 100.0 * self.faint_relief()?;
            Some(format!(
                "The heights span only {percent:.1} % of full scale, so the default max height is \
                 raised to match. If they are whole metres, make it 65535."
            ))
        } else if self.is_normalised {
            Some("No height is much beyond 1, so they are scaled as fractions are. If they are metres, \
                 make the max height 1.".to_owned())
        } else {
            let cell = self.likely_cell();
            let note = format!("The file gives no cell size; the default is {cell} m.");
            self.cell_size_m.is_none().then_some(note)
        }
    }

    /// The share of full scale that a 16-bit picture spans, if all of it is as dark as heights in
    /// metres would be.
    fn faint_relief(&self) -> Option<f32> {
        let ([low, high], step) = (self.values.height_range(), 1.0 / f32::from(u16::MAX));
        let is_dark =
            self.unit == Unit::Fraction && self.values.scale() == step && high < 9000.0 * step;
        (is_dark && high > low).then_some(high - low)
    }

    /// One metre, unless heights in metres would then be spikes. If so, a round number.
    fn likely_cell(&self) -> f32 {
        let [low, high] = self.values.height_range();
        let hilly = HILLY_WIDTH_PER_HEIGHT * (high - low) / self.values.cells().max_element();
        if self.unit == Unit::Fraction || self.is_normalised || hilly < 4.0 {
            return 1.0;
        }
        let power_of_ten = 10_f32.powf(hilly.log10().floor());
        (hilly / power_of_ten).round() * power_of_ten
    }
}
