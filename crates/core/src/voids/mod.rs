//! Samples that a survey missed: finding them, remembering them, and making up heights for them.

mod fill;

use std::ops::Range;
use std::sync::Arc;

use glam::UVec2;

use crate::heightfield::check_size;
use crate::mask::Mask;
use crate::parallel::for_each_job;
use crate::{Heightfield, HeightfieldError, Samples};

/// No ground is this high or low. Such numbers are how programs write "nothing here".
const BEYOND_BELIEF: f32 = 1e12;

/// Samples are checked this many at a time, in a quick loop that assumes none is missing.
const BLOCK: usize = 64 * 256;

impl Heightfield {
    /// A heightfield of `size` (columns, rows) with unit cells, some of whose samples may be
    /// missing: those equal to `void`, NaN, or beyond ±10¹².
    ///
    /// They lie level with the lowest real sample until [`Heightfield::filled`] is called.
    pub fn with_voids(
        size: [u32; 2],
        mut samples: Samples,
        void: Option<f32>,
    ) -> Result<Self, HeightfieldError> {
        let (range, mask) = match &mut samples {
            Samples::U16(values) => find_voids(size, values, void),
            Samples::F32(values) => find_voids(size, values, void),
        }?;
        let mut field = Self::unscaled(size, samples, range);
        field.missing = mask.map(Arc::new);
        Ok(field)
    }

    /// The same ground with a smooth surface stretched over each void, like a soap film: it
    /// meets the void's edge, and is never higher or lower than the real samples are.
    /// The filled samples still count as missing.
    #[must_use]
    pub fn filled(mut self) -> Self {
        if let Some(mask) = self.missing.clone() {
            let columns = self.size()[0] as usize;
            match self.samples_mut() {
                Samples::U16(values) => fill::fill(values, columns, &mask),
                Samples::F32(values) => fill::fill(values, columns, &mask),
            }
        }
        self
    }

    /// Whether the height at `column` and `row`, which must be on the map, is made up.
    pub fn is_missing(&self, column: u32, row: u32) -> bool {
        let index = row as usize * self.size()[0] as usize + column as usize;
        self.missing.as_ref().is_some_and(|mask| mask.contains(index))
    }

    /// How many heights are made up.
    pub fn missing_count(&self) -> usize {
        self.missing.as_ref().map_or(0, |mask| mask.count())
    }

    /// Each unbroken stretch of made-up heights, by position in [`Heightfield::samples`].
    pub fn missing_runs(&self) -> impl Iterator<Item = Range<usize>> {
        self.missing.iter().flat_map(|mask| mask.runs(0..self.sample_count()))
    }

    /// The same heights, of which those in `runs` and no others count as made up.
    ///
    /// # Panics
    /// If a run goes past the last sample.
    #[must_use]
    pub fn with_missing(mut self, runs: impl IntoIterator<Item = Range<usize>>) -> Self {
        let (count, mut mask) = (self.sample_count(), None);
        for index in runs.into_iter().flatten() {
            assert!(index < count, "sample {index} of {count}");
            mask.get_or_insert_with(|| Mask::empty(count)).insert(index);
        }
        self.missing = mask.map(Arc::new);
        self
    }

    fn sample_count(&self) -> usize {
        self.size().map(|side| side as usize).iter().product()
    }

    /// Marks the samples nearest to the missing ones of `original`, which covers the same
    /// ground with at least as many. So even a void of one sample is still there to be shown.
    pub(crate) fn missing_where(mut self, original: &Self) -> Self {
        let Some(old) = original.missing.as_ref().filter(|_| self.size() != original.size()) else {
            self.missing.clone_from(&original.missing);
            return self;
        };
        let [columns, rows] = self.size().map(|side| side as usize);
        let [old_columns, old_rows] = original.size().map(|side| side as usize);
        let shrink = (UVec2::from(self.size()) - 1).as_dvec2()
            / (UVec2::from(original.size()) - 1).as_dvec2();
        let nearest = |at: usize, shrink: f64| (at as f64 * shrink).round() as usize;

        let mut mask = Mask::empty(columns * rows);
        for old_row in 0..old_rows {
            let (old_start, start) = (old_row * old_columns, nearest(old_row, shrink.y) * columns);
            for run in old.runs(old_start..old_start + old_columns) {
                let [first, last] =
                    [run.start, run.end - 1].map(|at| start + nearest(at - old_start, shrink.x));
                (first..=last).for_each(|index| mask.insert(index));
            }
        }
        self.missing = Some(Arc::new(mask));
        self
    }
}

/// Either kind of stored height.
trait Sample: Copy + Send + Into<f32> {
    fn nearest(value: f32) -> Self;
    /// The least and greatest of `values`, or `None` if any may be missing.
    fn range_if_whole(values: &[Self], void: Option<f32>) -> Option<[f32; 2]>;
}

impl Sample for u16 {
    fn nearest(value: f32) -> Self {
        (value + 0.5) as u16
    }

    fn range_if_whole(values: &[u16], void: Option<f32>) -> Option<[f32; 2]> {
        // Every x86-64 has a vector minimum for signed numbers, but not for unsigned ones.
        let signed = || values.iter().map(|&value| (value ^ 0x8000).cast_signed());
        let range = [signed().fold(i16::MAX, i16::min), signed().fold(i16::MIN, i16::max)];
        outside(range.map(|value| f32::from(value) + 32768.0), void)
    }
}

impl Sample for f32 {
    fn nearest(value: f32) -> Self {
        value
    }

    fn range_if_whole(values: &[f32], void: Option<f32>) -> Option<[f32; 2]> {
        use glam::Vec4;
        let (fours, []) = values.as_chunks() else { return None };
        let (mut low, mut high, mut sum) = (Vec4::MAX, Vec4::MIN, Vec4::ZERO);
        for four in fours.iter().copied().map(Vec4::from_array) {
            // The sum is there to catch NaN, which slips through comparisons.
            (low, high, sum) = (low.min(four), high.max(four), sum + four);
        }
        let range = [low.min_element(), high.max_element()];
        outside(range, void).filter(|_| sum.is_finite() && range.into_iter().all(believable))
    }
}

fn outside([low, high]: [f32; 2], void: Option<f32>) -> Option<[f32; 2]> {
    void.is_none_or(|void| !(low..=high).contains(&void)).then_some([low, high])
}

fn believable(value: f32) -> bool {
    value.abs() <= BEYOND_BELIEF
}

/// Returns the range of the real samples and the set of the others, which it levels.
fn find_voids<T: Sample>(
    size: [u32; 2],
    values: &mut [T],
    void: Option<f32>,
) -> Result<([f32; 2], Option<Mask>), HeightfieldError> {
    const NO_RANGE: [f32; 2] = [f32::MAX, f32::MIN];
    let union = |a: [f32; 2], b: [f32; 2]| {
        [if b[0] < a[0] { b[0] } else { a[0] }, if b[1] > a[1] { b[1] } else { a[1] }]
    };
    let count = values.len();
    check_size(size, count)?;

    let mut mask = Mask::empty(count);
    let blocks = values.chunks_mut(BLOCK).zip(mask.words.chunks_mut(BLOCK / 64));
    let mut blocks: Vec<_> = blocks.map(|(values, words)| (values, words, NO_RANGE, 0)).collect();
    for_each_job(&mut blocks, count, |(values, words, range, missing_bits)| {
        if let Some(whole) = T::range_if_whole(values, void) {
            *range = whole;
            return;
        }
        for (values, word) in values.chunks(64).zip(words.iter_mut()) {
            if let Some(whole) = T::range_if_whole(values, void) {
                *range = union(*range, whole);
                continue;
            }
            for (bit, value) in values.iter().map(|&value| value.into()).enumerate() {
                if believable(value) && Some(value) != void {
                    *range = union(*range, [value; 2]);
                } else {
                    *word |= 1 << bit;
                }
            }
            *missing_bits |= *word;
        }
    });
    let range = blocks.iter().fold(NO_RANGE, |all, &(_, _, range, _)| union(all, range));
    if range == NO_RANGE {
        return Err(HeightfieldError::AllMissing);
    }
    if blocks.iter().all(|&(.., missing_bits)| missing_bits == 0) {
        return Ok((range, None));
    }
    mask.runs(0..count).for_each(|run| values[run].fill(T::nearest(range[0])));
    Ok((range, Some(mask)))
}
