//! What every reader produces, and the steps from there to a [`Heightmap`].

use fogline_core::{Heightfield, Samples};

use crate::ground::Placement;
use crate::orientation::Orientation;
use crate::{Cause, Heightmap, Hints, Unit};

/// Numbers that files use for "no data" without declaring it.
const CUSTOMARY_VOIDS: [f32; 5] = [-9999.0, -32767.0, -32768.0, -99_999.0, -999_999.0];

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
        if void.is_none() && values.missing_count() == 0 && is_undeclared_void(&values) {
            let lowest = values.height_range()[0];
            notes
                .push(format!("Samples of {lowest}, far below all others, were taken as missing."));
            values = field(values.samples().clone(), Some(((lowest - offset) / scale).round()))?;
        }
        let [low, high] = values.height_range();
        if !(low > -1e15 && high < 1e15) {
            return Err(Cause::damaged(format!("its scale puts heights at {low:e} to {high:e}")));
        }

        let relief = f64::from(high - low);
        let cell_size_m =
            placement.map(|at| at.cell_size_m(size, relief, hints, &mut notes)).transpose()?;
        let mut map = Heightmap { values, unit, cell_size_m, notes };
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

/// Whether the lowest height is a customary void, with no sea floor leading down to it.
fn is_undeclared_void(field: &Heightfield) -> bool {
    let ([lowest, highest], [columns, rows]) = (field.height_range(), field.size());
    let mut heights = (0..rows).flat_map(|z| (0..columns).map(move |x| field.height(x, z)));
    CUSTOMARY_VOIDS.contains(&lowest)
        && highest > lowest
        && heights.all(|height| height == lowest || height > lowest + 5000.0)
}
