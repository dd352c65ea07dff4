//! The lowest and highest ground in ever larger squares, so that whole regions can be ruled out.

use std::sync::Arc;

use glam::UVec2;

use crate::Heightfield;
use crate::heightfield::with_samples;
use crate::table::{QUARTERS, Table};

/// The side, in cells, of the smallest squares.
pub(crate) const LEAF_CELLS: u32 = 8;

/// A [`Heightfield`] with an index that makes rays fast. It adds a sixth of a byte a sample.
///
/// ```
/// use fogline_core::{HeightPyramid, Heightfield, glam::{Vec3, vec3}};
///
/// let ridge = Heightfield::from_f32([3, 2], vec![0.0, 4.0, 0.0, 0.0, 4.0, 0.0])?;
/// let ground = HeightPyramid::new(&ridge);
/// assert_eq!(ground.cast(vec3(0.0, 9.0, 0.0), Vec3::NEG_Y, f32::INFINITY).unwrap().distance, 5.0);
/// assert!(!ground.line_of_sight(vec3(-1.0, 1.0, 0.0), vec3(1.0, 1.0, 0.0)));
/// # Ok::<(), fogline_core::HeightfieldError>(())
/// ```
#[derive(Clone, Debug)]
pub struct HeightPyramid {
    field: Heightfield,
    /// The least and greatest stored value in each square, `LEAF_CELLS << level` cells wide.
    /// The last level is one square, and there are at least two levels.
    pub(crate) levels: Arc<[Table<[f32; 2]>]>,
}

impl HeightPyramid {
    /// Indexes `field`, looking at each sample once.
    pub fn new(field: &Heightfield) -> Self {
        let mut levels = vec![with_samples!(field, |samples| leaves(samples, field.size().into()))];
        while levels.len() < 2 || levels[levels.len() - 1].size != UVec2::ONE {
            let below = &levels[levels.len() - 1];
            levels.push(Table::from_fn((below.size + 1) / 2, |at| {
                QUARTERS
                    .iter()
                    .filter_map(|&quarter| below.get(2 * at + quarter))
                    .fold(NOTHING, widen)
            }));
        }
        Self { field: field.clone(), levels: levels.into() }
    }

    /// The terrain.
    pub fn field(&self) -> &Heightfield {
        &self.field
    }

    /// Changes to the same samples at another scale, which takes no time.
    ///
    /// # Panics
    /// If `field` does not share its samples with the one that was indexed.
    pub fn rescale(&mut self, field: &Heightfield) {
        assert!(field.raw() == self.field.raw(), "the pyramid was built from other samples");
        self.field = field.clone();
    }

    /// The lowest and highest heights in a square, unless it is off the map.
    #[inline]
    pub(crate) fn height_range(&self, level: u32, square: UVec2) -> Option<[f32; 2]> {
        let [a, b] = self.levels[level as usize].get(square)?;
        let (a, b) = (self.field.height_of(a), self.field.height_of(b));
        Some(if a < b { [a, b] } else { [b, a] })
    }
}

const NOTHING: [f32; 2] = [f32::INFINITY, f32::NEG_INFINITY];

/// Comparisons, not `min` and `max`, whose care for NaN would keep loops from being vectorised.
#[inline]
fn widen([low, high]: [f32; 2], [other_low, other_high]: [f32; 2]) -> [f32; 2] {
    [
        if other_low < low { other_low } else { low },
        if other_high > high { other_high } else { high },
    ]
}

/// A square's border samples belong to its neighbours too.
fn leaves<T: Copy + Into<f32> + Sync>(samples: &[T], size: UVec2) -> Table<[f32; 2]> {
    let (columns, leaf) = (size.x as usize, LEAF_CELLS as usize);
    Table::from_rows((size + LEAF_CELLS - 2) / LEAF_CELLS, samples.len(), |band, squares| {
        let mut by_column = vec![NOTHING; columns];
        for row in samples.chunks(columns).skip(band as usize * leaf).take(leaf + 1) {
            for (range, &sample) in by_column.iter_mut().zip(row) {
                *range = widen(*range, [sample.into(); 2]);
            }
        }
        for (x, square) in squares.iter_mut().enumerate() {
            *square = by_column[x * leaf..].iter().take(leaf + 1).copied().fold(NOTHING, widen);
        }
    })
}
