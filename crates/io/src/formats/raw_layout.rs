//! Chooses among the ways to read a RAW file, by how much each looks like ground.
//!
//! On real ground, neighbours differ much less than samples picked at random do. The wrong type
//! or byte order spoils that along a row, and the wrong width spoils it down a column.

use std::fmt;

use crate::{ByteOrder, Cause, Hints, RawSample};

/// Neighbours that differ by more than this share of what strangers do are noise.
const NOISE: f64 = 0.6;

/// A map with fewer samples is too small to judge.
const FEWEST_TO_JUDGE: usize = 256;

/// How many places are looked at for each measure.
const PROBES: usize = 2048;

/// One way to read a RAW file.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub size: [u32; 2],
    pub sample: RawSample,
    pub order: ByteOrder,
}

/// The most likely of `layouts`, or a request for the hint that would settle it.
pub(super) fn choose(bytes: &[u8], layouts: &[Layout], hints: &Hints) -> Result<Layout, Cause> {
    let reading = |layout| Reading { bytes, layout };
    let (mut best, mut least) = (layouts[0], reading(layouts[0]).roughness());
    for &layout in &layouts[1..] {
        // A less usual reading has to be clearly better.
        let roughness = reading(layout).roughness();
        if roughness < 0.7 * least && roughness < NOISE {
            (best, least) = (layout, roughness);
        }
    }
    let is_one_type = layouts.iter().all(|layout| layout.sample == best.sample);
    let is_tiny = reading(best).len() < FEWEST_TO_JUDGE;
    let is_described = hints.raw_sample.is_some() && hints.byte_order.is_some();
    if hints.raw_size.is_some() || (is_tiny && is_one_type && best.sample != RawSample::U8) {
        return Ok(best);
    }

    let problem = if least >= NOISE && !is_described {
        "it is noise; give --raw-size WxH, --raw-sample and --byte-order".to_owned()
    } else if hints.raw_sample.is_none() && reading(best).is_pairs_of_bytes() {
        "it looks like 8-bit samples in pairs; give --raw-size WxH and --raw-sample".to_owned()
    } else if let Some(columns) = reading(best).better_width() {
        let rows = reading(best).len() / columns;
        format!("its rows do not line up; give its size, which looks like --raw-size {columns}x{rows}")
    } else {
        return Ok(best);
    };
    Err(Cause::NeedsHint(format!("read as {best} {problem}")))
}

#[derive(Clone, Copy)]
struct Reading<'a> {
    bytes: &'a [u8],
    layout: Layout,
}

impl Reading<'_> {
    fn len(self) -> usize {
        self.bytes.len() / self.layout.sample.bytes()
    }

    /// `None` for a float that stands for a void, or that no one would use as a height.
    fn value(self, index: usize) -> Option<f64> {
        let width = self.layout.sample.bytes();
        let bytes = self.bytes[index * width..][..width].iter();
        let append = |bits: u32, &byte: &u8| bits << 8 | u32::from(byte);
        let bits = match self.layout.order {
            ByteOrder::Little => bytes.rev().fold(0, append),
            ByteOrder::Big => bytes.fold(0, append),
        };
        if self.layout.sample != RawSample::F32 {
            return Some(bits.into());
        }
        let value = f32::from_bits(bits);
        (value == 0.0 || (1e-12..1e7).contains(&value.abs())).then_some(value.into())
    }

    /// The mean difference between the samples of each pair, where both have a value.
    fn mean_difference(self, pairs: impl Iterator<Item = (usize, usize)>) -> f64 {
        let differences = pairs.filter_map(|(a, b)| Some((self.value(a)? - self.value(b)?).abs()));
        let (sum, count) = differences.fold((0.0, 0.0), |(sum, count), d| (sum + d, count + 1.0));
        sum / f64::max(count, 1.0)
    }

    /// The mean difference between samples that are `lag` apart in the file.
    fn difference_at(self, lag: usize) -> f64 {
        self.mean_difference(scattered(self.len() - lag).map(|index| (index, index + lag)))
    }

    /// Along rows: near 0 for smooth ground, and 1 for noise.
    fn roughness(self) -> f64 {
        if self.layout.sample == RawSample::F32 {
            let bits = |index: usize| &self.bytes[4 * index..][..4];
            let mut wild: Vec<_> = scattered(self.len()).filter(|&i| self.value(i).is_none()).map(bits).collect();
            let count = wild.len();
            wild.sort_unstable();
            wild.dedup();
            // Voids are many of one kind. Misread numbers are of many kinds, or leave nothing.
            if count == PROBES || (wild.len() > 3 && count > PROBES / 8) {
                return 1.0;
            }
        }
        let places: Vec<usize> = scattered(self.len()).collect();
        let strangers = (0..PROBES).map(|i| (places[i], places[(i * i + 1) % PROBES]));
        self.difference_at(1) / self.mean_difference(strangers).max(f64::MIN_POSITIVE)
    }

    /// The low byte of a 16-bit height changes far more than the high one, or is a copy of it.
    fn is_pairs_of_bytes(self) -> bool {
        if self.layout.sample != RawSample::U16 {
            return false;
        }
        let bytes = Reading { layout: Layout { sample: RawSample::U8, ..self.layout }, ..self };
        let change = |from, to| {
            bytes.mean_difference(scattered(self.len() - 1).map(|i| (2 * i + from, 2 * i + to)))
        };
        let (first, second, within) = (change(0, 2), change(1, 3), change(0, 1));
        within > 0.0 && within < first.min(second) && first.max(second) < 2.0 * first.min(second)
    }

    /// Another width that divides the samples evenly, and is clearly the true one.
    fn better_width(self) -> Option<usize> {
        let (len, side) = (self.len(), self.layout.size[0] as usize);
        let down_columns = self.difference_at(side);
        let widths = (side / 8..=side * 8).filter(|&w| w >= 4 && w != side && w <= len / 4);
        let (width, difference) = (widths.filter(|&width| len.is_multiple_of(width)))
            .map(|width| (width, self.difference_at(width)))
            .min_by(|a, b| a.1.total_cmp(&b.1))?;

        // Ground that slopes only north to south also favours narrow widths. What it lacks is a
        // jump where each narrow row would end.
        let row_ends = (width..len).step_by(width).filter(|end| !end.is_multiple_of(side));
        let jump = self.mean_difference(row_ends.take(PROBES).map(|end| (end - 1, end)));
        let has_seams = jump > 3.0 * self.difference_at(1);
        let is_far_better = 2 * width > side && difference < 0.4 * down_columns;
        (is_far_better || (has_seams && difference < 0.8 * down_columns)).then_some(width)
    }
}

/// Places in `0..len`, spread by the golden ratio so that they follow no pattern in the data.
fn scattered(len: usize) -> impl Iterator<Item = usize> {
    let fraction = |i: u32| u64::from(i.wrapping_mul(0x9E37_79B9));
    (1..=PROBES as u32).map(move |i| ((fraction(i) * len as u64) >> 32) as usize)
}

impl RawSample {
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16 => 2,
            Self::F32 => 4,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::U8 => "u8",
            Self::U16 => "u16",
            Self::F32 => "f32",
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let order = match (self.sample, self.order) {
            (RawSample::U8, _) => "",
            (_, ByteOrder::Little) => "little-endian ",
            (_, ByteOrder::Big) => "big-endian ",
        };
        write!(f, "{} × {} {order}{}", self.size[0], self.size[1], self.sample.name())
    }
}
