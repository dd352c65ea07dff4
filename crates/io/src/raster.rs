//! What every reader produces, and the steps from there to a [`Heightmap`].

use fogline_core::{Heightfield, Samples};
use glam::Vec2;

use crate::ground::Placement;
use crate::orientation::Orientation;
use crate::{Cause, Heightmap, Hints, Unit};

/// Numbers that files use for "no data" without declaring it.
const CUSTOMARY_VOIDS: [f32; 8] =
    [-9999.0, -32767.0, -32768.0, -99_999.0, -999_999.0, 32767.0, 65535.0, 99_999.0];

/// What a 16-bit signed height gains when it is stored without its sign.
pub(crate) const SIGNED_BIAS: f32 = 32768.0;

/// Samples in the order the file has them, and all that it says about them.
pub(crate) struct Raster {
    pub size: [u32; 2],
    pub samples: Samples,
    pub unit: Unit,
    /// A height is `sample × scale + offset`.
    pub scale: f32,
    pub offset: f32,
    /// The sample that stands for a missing one.
    pub void: Option<f32>,
    pub orientation: Orientation,
    pub placement: Option<Placement>,
    pub notes: Vec<String>,
}

impl Raster {
    pub fn of_metres(size: [u32; 2], samples: Samples) -> Self {
        Self {
            size,
            samples,
            unit: Unit::Metres,
            scale: 1.0,
            offset: 0.0,
            void: None,
            orientation: Orientation::default(),
            placement: None,
            notes: Vec::new(),
        }
    }

    pub fn of_fractions(size: [u32; 2], samples: Vec<u16>, full_scale: u16) -> Self {
        let scale = 1.0 / f32::from(full_scale);
        Self { unit: Unit::Fraction, scale, ..Self::of_metres(size, Samples::U16(samples)) }
    }

    /// Follows a picture's Orientation tag, so that the top is the one a viewer shows.
    pub fn turn_as_tagged(&mut self, orientation: Orientation) {
        if orientation != Orientation::default() {
            self.orientation = orientation;
            self.notes.push("The picture was turned as its orientation tag asks.".to_owned());
        }
    }

    /// The heightmap, with its voids found but not filled.
    pub fn finish(mut self, hints: &Hints) -> Result<Heightmap, Cause> {
        self.orientation.flip_rows ^= hints.flip_rows;
        let size = match &mut self.samples {
            Samples::U16(values) => self.orientation.apply(values, self.size),
            Samples::F32(values) => self.orientation.apply(values, self.size),
        };
        self.make_scale_positive();
        let Self { samples, unit, scale, offset, void, placement, mut notes, .. } = self;
        let field = |samples, void| -> Result<Heightfield, Cause> {
            Ok(Heightfield::with_voids(size, samples, void)?.scaled(scale).raised(offset))
        };

        let mut values = field(samples, void)?;
        // Each kind is tried once, in case a file's scale keeps it from being found again.
        for _ in CUSTOMARY_VOIDS {
            let Some(height) = undeclared_void(&values) else { break };
            notes.push(format!("Samples of {height}, far from all others, were taken as missing."));
            let stored = ((height - offset) / scale).round();
            values = field(with_voids_as(&values, stored), Some(stored))?;
        }
        let [low, high] = values.height_range();
        if !(low > -1e15 && high < 1e15) {
            return Err(Cause::damaged(format!("its scale puts heights at {low:e} to {high:e}")));
        }

        let relief = f64::from(high - low);
        let cell_size_m =
            placement.map(|at| at.cell_size_m(size, relief, hints, &mut notes)).transpose()?;
        let is_surveyed = placement.is_some_and(|at| at.units.is_some());
        let is_normalised = looks_normalised(&values, cell_size_m, is_surveyed);
        let mut map = Heightmap { values, unit, is_normalised, cell_size_m, notes };
        map.notes.extend(map.scale_note());
        Ok(map)
    }

    /// So that a higher sample is always higher ground, even in a file of depths.
    fn make_scale_positive(&mut self) {
        if self.scale >= 0.0 {
            return;
        }
        let mirror = match &mut self.samples {
            Samples::U16(values) => {
                values.iter_mut().for_each(|value| *value = u16::MAX - *value);
                f32::from(u16::MAX)
            }
            Samples::F32(values) => {
                values.iter_mut().for_each(|value| *value = -*value);
                0.0
            }
        };
        self.void = self.void.map(|void| mirror - void);
        (self.scale, self.offset) = (-self.scale, self.offset + mirror * self.scale);
    }
}

/// Whether these are floats that were squeezed into 0..1 or ±1, give or take some overshoot.
///
/// Ground that `is_surveyed`, in a named coordinate system, may be a tidal flat. It counts only
/// if it fills that range exactly, as it does when a program has stretched it.
fn looks_normalised(field: &Heightfield, cell_size_m: Option<Vec2>, is_surveyed: bool) -> bool {
    let [low, high] = field.height_range();
    let is_at = |height: f32, end: f32| (height - end).abs() < 1e-3;
    let fits = match is_surveyed {
        true => (is_at(low, 0.0) || is_at(low, -1.0)) && is_at(high, 1.0),
        false => low >= -1.1 && high <= 1.1,
    };
    // A small plot may really be less than a metre high.
    let looks_flat = cell_size_m
        .is_none_or(|cell_size| (field.cells() * cell_size).max_element() > 100.0 * (high - low));
    matches!(field.samples(), Samples::F32(_)) && fits && looks_flat
}

/// The lowest or highest height, if it is a customary void with no slope leading to it.
fn undeclared_void(field: &Heightfield) -> Option<f32> {
    let ([lowest, highest], [columns, rows]) = (field.height_range(), field.size());
    let is_apart = |end: f32| {
        let mut samples = (0..rows).flat_map(|z| (0..columns).map(move |x| (x, z)));
        samples.all(|(x, z)| {
            let gap = (field.height(x, z) - end).abs();
            gap == 0.0 || gap > 5000.0 || field.is_missing(x, z)
        })
    };
    let mut ends = [lowest, highest].into_iter().filter(|end| CUSTOMARY_VOIDS.contains(end));
    ends.find(|&end| highest > lowest && is_apart(end))
}

/// The samples of `field`, with `void` in place of each one that is missing.
fn with_voids_as(field: &Heightfield, void: f32) -> Samples {
    let mut samples = field.samples().clone();
    for run in field.missing_runs() {
        match &mut samples {
            Samples::U16(values) => values[run].fill(void as u16),
            Samples::F32(values) => values[run].fill(void),
        }
    }
    samples
}
