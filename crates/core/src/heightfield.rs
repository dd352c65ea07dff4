//! A grid of heights with a size in the world.

use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};

use crate::Bounds;
use crate::mask::Mask;

/// Heights as they are stored, row by row from the north-west corner.
#[derive(Clone, Debug, PartialEq)]
pub enum Samples {
    /// Two bytes each, as pictures and most elevation files have them.
    U16(Vec<u16>),
    /// Four bytes each. All are finite.
    F32(Vec<f32>),
}

/// Runs `$body` with `$values` as a slice of either type, so that a loop is compiled for each.
macro_rules! with_samples {
    ($field:expr, |$values:ident| $body:expr) => {
        match $field.samples() {
            $crate::Samples::U16($values) => $body,
            $crate::Samples::F32($values) => $body,
        }
    };
}
pub(crate) use with_samples;

/// Why some samples are not a heightfield.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum HeightfieldError {
    /// There is no cell to make triangles from.
    #[error("it is {0} × {1} samples, and a terrain needs at least 2 × 2")]
    TooSmall(u32, u32),
    /// The samples do not fill the stated size.
    #[error("it has {found} samples where its size calls for {expected}")]
    WrongCount {
        /// Width times length.
        expected: u64,
        /// How many were given.
        found: usize,
    },
    /// A sample is NaN or infinite.
    #[error("it has a height that is not a finite number")]
    NotFinite,
    /// Every sample is missing.
    #[error("every sample in it is marked as missing")]
    AllMissing,
    /// There is no room for the samples.
    #[error(
        "a map of {side} × {side} samples needs about {megabytes} MB, which is more memory than is free"
    )]
    OutOfMemory {
        /// The samples along each side.
        side: u32,
        /// The most that making it would hold at once.
        megabytes: u64,
    },
}

/// A terrain: a height for each point of a grid, centred on the origin.
///
/// Columns run along +X and rows along +Z. `W × L` samples span `(W − 1) × (L − 1)` cells, and
/// a sample's height is `stored value × scale + offset`.
///
/// Clones share their samples, so cloning and rescaling take no time. Two heightfields are
/// equal when they share their samples and have the same scale, which is as quick to check.
///
/// ```
/// use fogline_core::Heightfield;
/// use fogline_core::glam::{Vec2, vec2, vec3};
///
/// // Six grey pixels, 30 m apart, where white is 510 m high.
/// let field = Heightfield::from_u16([3, 2], vec![0, 100, 255, 0, 50, 0])?;
/// let field = field.scaled(510.0 / 255.0).with_cell_size(Vec2::splat(30.0));
/// assert_eq!(field.extent(), vec2(60.0, 30.0));
/// assert_eq!(field.position(2, 0), vec3(30.0, 510.0, -15.0));
/// # Ok::<(), fogline_core::HeightfieldError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Heightfield {
    size: [u32; 2],
    samples: Arc<Samples>,
    pub(crate) missing: Option<Arc<Mask>>,
    stored_range: [f32; 2],
    scale: f32,
    offset: f32,
    cell_size: Vec2,
}

impl PartialEq for Heightfield {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.samples, &other.samples)
            && (self.scale, self.offset) == (other.scale, other.offset)
            && self.cell_size == other.cell_size
    }
}

impl Heightfield {
    /// A heightfield of `size` (columns, rows) with unit cells, whose heights are `samples`.
    pub fn from_f32(size: [u32; 2], samples: Vec<f32>) -> Result<Self, HeightfieldError> {
        check_size(size, samples.len())?;
        // Folding with no early exit lets both loops use vector instructions.
        if !samples.iter().fold(true, |finite, sample| finite & sample.is_finite()) {
            return Err(HeightfieldError::NotFinite);
        }
        let range = samples
            .iter()
            .fold([f32::MAX, f32::MIN], |[low, high], &sample| [low.min(sample), high.max(sample)]);
        Ok(Self::unscaled(size, Samples::F32(samples), range))
    }

    /// A heightfield of `size` (columns, rows) with unit cells, whose heights are `samples`.
    /// Use [`Heightfield::scaled`] to say what one step is worth.
    pub fn from_u16(size: [u32; 2], samples: Vec<u16>) -> Result<Self, HeightfieldError> {
        check_size(size, samples.len())?;
        let range = samples
            .iter()
            .fold([u16::MAX, 0], |[low, high], &sample| [low.min(sample), high.max(sample)]);
        Ok(Self::unscaled(size, Samples::U16(samples), range.map(f32::from)))
    }

    pub(crate) fn unscaled(size: [u32; 2], samples: Samples, stored_range: [f32; 2]) -> Self {
        let (samples, missing) = (Arc::new(samples), None);
        Self { size, samples, missing, stored_range, scale: 1.0, offset: 0.0, cell_size: Vec2::ONE }
    }

    /// The samples, copied first if they are shared. They must stay within their range.
    pub(crate) fn samples_mut(&mut self) -> &mut Samples {
        Arc::make_mut(&mut self.samples)
    }

    /// Every height multiplied by `factor`.
    #[must_use]
    pub fn scaled(self, factor: f32) -> Self {
        Self { scale: self.scale * factor, offset: self.offset * factor, ..self }
    }

    /// Every height raised by `amount`.
    #[must_use]
    pub fn raised(self, amount: f32) -> Self {
        Self { offset: self.offset + amount, ..self }
    }

    /// The same heights, `cell_size` apart along X and Z.
    ///
    /// # Panics
    /// If either side is not a positive, finite number.
    #[must_use]
    pub fn with_cell_size(self, cell_size: Vec2) -> Self {
        assert!(cell_size.is_finite() && cell_size.min_element() > 0.0, "cell size {cell_size}");
        Self { cell_size, ..self }
    }

    /// The same samples with no scale, offset or cell size. Two of these are equal exactly when
    /// the samples are shared, so it is a key for work that a change of scale does not spoil.
    #[must_use]
    pub fn raw(&self) -> Self {
        Self { scale: 1.0, offset: 0.0, cell_size: Vec2::ONE, ..self.clone() }
    }

    /// The number of columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The values as they are stored, before scale and offset.
    pub fn samples(&self) -> &Samples {
        &self.samples
    }

    /// The height of one stored unit.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// The height of a stored zero.
    pub fn offset(&self) -> f32 {
        self.offset
    }

    /// The distance between neighbouring samples along X and Z.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// The number of cells along X and Z.
    pub fn cells(&self) -> Vec2 {
        vec2((self.size[0] - 1) as f32, (self.size[1] - 1) as f32)
    }

    /// The distance from edge to edge along X and Z.
    pub fn extent(&self) -> Vec2 {
        self.cells() * self.cell_size
    }

    /// The lowest and highest heights.
    pub fn height_range(&self) -> [f32; 2] {
        let [a, b] = self.stored_range.map(|stored| self.height_of(stored));
        [a.min(b), a.max(b)]
    }

    /// The box around the terrain.
    pub fn bounds(&self) -> Bounds {
        let [low, high] = self.height_range();
        let half = self.extent() / 2.0;
        Bounds { min: Vec3::new(-half.x, low, -half.y), max: Vec3::new(half.x, high, half.y) }
    }

    /// The height of the sample at `column` and `row`, which must be on the map.
    #[inline]
    pub fn height(&self, column: u32, row: u32) -> f32 {
        let index = row as usize * self.size[0] as usize + column as usize;
        match &*self.samples {
            Samples::U16(values) => self.height_of(values[index].into()),
            Samples::F32(values) => self.height_of(values[index]),
        }
    }

    // ANCHOR: centre
    /// Where the sample at `column` and `row` is in the world.
    #[inline]
    pub fn position(&self, column: u32, row: u32) -> Vec3 {
        let ground = self.grid_to_world(vec2(column as f32, row as f32));
        Vec3::new(ground.x, self.height(column, row), ground.y)
    }

    /// The world X and Z of a column and row, which may be fractional.
    #[inline]
    pub fn grid_to_world(&self, column_row: Vec2) -> Vec2 {
        (column_row - self.cells() / 2.0) * self.cell_size
    }
    // ANCHOR_END: centre

    #[inline]
    pub(crate) fn height_of(&self, stored: f32) -> f32 {
        stored * self.scale + self.offset
    }
}

pub(crate) fn check_size([columns, rows]: [u32; 2], found: usize) -> Result<(), HeightfieldError> {
    let expected = u64::from(columns) * u64::from(rows);
    if columns < 2 || rows < 2 {
        Err(HeightfieldError::TooSmall(columns, rows))
    } else if found as u64 != expected {
        Err(HeightfieldError::WrongCount { expected, found })
    } else {
        Ok(())
    }
}
