//! Chooses among the ways to read a RAW file, by how much each looks like ground.
//!
//! On real ground, neighbours differ much less than samples picked at random do. The wrong type
//! or byte order spoils that along a row, and the wrong width spoils it down a column.

use std::collections::BTreeSet;
use std::fmt;

use crate::{ByteOrder, Cause, Hints, RawSample};

/// Neighbours that differ by more than this share of what strangers do are noise.
const NOISE: f64 = 0.6;

/// Below this share, they are surely ground.
const SMOOTH: f64 = 0.2;

/// A map with fewer samples is too small to judge.
const FEWEST_TO_JUDGE: usize = 256;

/// How many places are looked at for each measure.
const PROBES: usize = 1024;

/// One way to read a RAW file.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub size: [u32; 2],
    pub sample: RawSample,
    pub order: ByteOrder,
}

/// The most likely of `layouts`, or a request for the hint that would settle it.
pub(super) fn choose(bytes: &[u8], layouts: &[Layout], hints: &Hints) -> Result<Layout, Cause> {
    let places = places_with_relief(bytes);
    let reading = |layout| Reading { bytes, places: &places, layout };
    let mut best = layouts[0];
    for &layout in &layouts[1..] {
        if reading(layout).is_clearly_better_than(reading(best)) {
            best = layout;
        }
    }
    let is_one_type = layouts.iter().all(|layout| layout.sample == best.sample);
    let is_tiny = reading(best).len() < FEWEST_TO_JUDGE;
    let is_described = hints.raw_sample.is_some() && hints.byte_order.is_some();
    if hints.raw_size.is_some() || (is_tiny && is_one_type && best.sample != RawSample::U8) {
        return Ok(best);
    }

    let problem = if reading(best).roughness() >= NOISE && !is_described {
        "it is noise; give --raw-size WxH, --raw-sample and --byte-order".to_owned()
    } else if hints.raw_sample.is_none() && reading(best).is_pairs_of_bytes() {
        "it looks like 8-bit samples in pairs; give --raw-size WxH and --raw-sample".to_owned()
    } else if let Some(columns) = reading(best).better_width() {
        let rows = reading(best).len() / columns;
        format!(
            "its rows do not line up; give its size, which looks like --raw-size {columns}x{rows}"
        )
    } else {
        return Ok(best);
    };
    Err(Cause::NeedsHint(format!("read as {best}, {problem}")))
}

#[derive(Clone, Copy)]
struct Reading<'a> {
    bytes: &'a [u8],
    /// Where to look, in bytes from the start.
    places: &'a [usize],
    layout: Layout,
}

impl Reading<'_> {
    fn len(self) -> usize {
        self.bytes.len() / self.layout.sample.bytes()
    }

    /// The samples to look at, of those that have another `lag` after them.
    fn probes(self, lag: usize) -> impl Iterator<Item = usize> {
        let indices = self.places.iter().map(move |place| place / self.layout.sample.bytes());
        indices.filter(move |index| index + lag < self.len())
    }

    /// `None` for a float that stands for a void, or is too large to be a height.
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
        (value.abs() < 1e7).then_some(value.into())
    }

    /// The mean difference between the samples of each pair, where both have a value.
    fn mean_difference(self, pairs: impl Iterator<Item = (usize, usize)>) -> f64 {
        let differences = pairs.filter_map(|(a, b)| Some((self.value(a)? - self.value(b)?).abs()));
        let (sum, count) = differences.fold((0.0, 0.0), |(sum, count), d| (sum + d, count + 1.0));
        sum / f64::max(count, 1.0)
    }

    /// The mean difference between samples that are `lag` apart in the file.
    fn difference_at(self, lag: usize) -> f64 {
        self.mean_difference(self.probes(lag).map(|index| (index, index + lag)))
    }

    /// Whether the samples show that they are of another type.
    fn is_misread(self) -> bool {
        match self.layout.sample {
            // The halves of a real float are nothing like each other.
            RawSample::F32 => {
                self.has_wild_floats()
                    || [ByteOrder::Little, ByteOrder::Big].into_iter().any(|order| {
                        let layout = Layout { sample: RawSample::U16, order, ..self.layout };
                        Self { layout, ..self }.roughness() < SMOOTH
                    })
            }
            // Pieces of floats are more like the piece four bytes on than like the next.
            piece => self.difference_at(4 / piece.bytes()) < self.difference_at(1),
        }
    }

    /// Along rows: near 0 for smooth ground, and 1 for noise.
    fn roughness(self) -> f64 {
        if self.is_misread() {
            return 1.0;
        }
        let probes: Vec<usize> = self.probes(0).collect();
        let strangers = (0..probes.len()).map(|i| (probes[i], probes[(i * i + 1) % probes.len()]));
        self.difference_at(1) / self.mean_difference(strangers).max(f64::MIN_POSITIVE)
    }

    /// Voids are many of one kind. Misread floats are huge in many ways, or all minute.
    fn has_wild_floats(self) -> bool {
        let huge = self.probes(0).filter(|&index| self.value(index).is_none());
        let kinds: BTreeSet<&[u8]> = huge.map(|index| &self.bytes[4 * index..][..4]).collect();
        let is_sensible = |index| self.value(index).is_some_and(|value| value.abs() > 1e-9);
        kinds.len() > 3 || !(self.places.is_empty() || self.probes(0).any(is_sensible))
    }

    fn is_clearly_better_than(self, usual: Self) -> bool {
        if (self.layout.sample, usual.layout.sample) == (RawSample::F32, RawSample::U8) {
            // Bytes seldom make sensible floats by chance.
            return usual.roughness() > SMOOTH && !self.is_misread();
        }
        if self.layout.sample != RawSample::U16 {
            return self.roughness() < (0.7 * usual.roughness()).min(NOISE);
        }
        // The other is the same in the other byte order. The high byte is the one that changes
        // less, while the low one wraps round. With no such carry, both orders are smooth.
        let side = self.layout.size[0] as usize;
        let [first, second] =
            [0, 1].map(|at| self.byte_change(at, at + 2) + self.byte_change(at, at + 2 * side));
        let wraps = |lag: usize| {
            self.probes(lag)
                .any(|i| self.bytes[2 * i + 1].abs_diff(self.bytes[2 * (i + lag) + 1]) > 128)
        };
        first > 0.0 && first < 0.7 * second && (wraps(1) || wraps(side))
    }

    /// The low byte of a 16-bit height changes far more than the high one, or is a copy of it.
    fn is_pairs_of_bytes(self) -> bool {
        self.layout.sample == RawSample::U16 && {
            let [first, second, within] =
                [(0, 2), (1, 3), (0, 1)].map(|(a, b)| self.byte_change(a, b));
            within > 0.0
                && within < first.min(second)
                && first.max(second) < 2.0 * first.min(second)
        }
    }

    /// The mean difference between the bytes that are `from` and `to` after a sample's first.
    fn byte_change(self, from: usize, to: usize) -> f64 {
        let bytes = Self { layout: Layout { sample: RawSample::U8, ..self.layout }, ..self };
        bytes.mean_difference(self.probes(to / 2).map(|index| (2 * index + from, 2 * index + to)))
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

/// Places that are not on a level stretch, such as the sea round an island, which reads the same
/// every way. They are spread by the golden ratio, so that they follow no pattern in the data.
fn places_with_relief(bytes: &[u8]) -> Vec<usize> {
    let fraction = |i: u32| u128::from(i.wrapping_mul(0x9E37_79B9));
    let places =
        (0..64 * PROBES as u32).map(|i| ((fraction(i) * bytes.len() as u128) >> 32) as usize);
    let has_relief = |&place: &usize| {
        let nearby = &bytes[place.saturating_sub(32)..bytes.len().min(place + 32)];
        nearby.windows(5).any(|five| five[0] != five[4])
    };
    places.filter(has_relief).take(PROBES).collect()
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
