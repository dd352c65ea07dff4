//! The skyline of the ground drawn so far, for skipping what lies behind it.
//!
//! It is kept as a level camera would see it, because there a straight edge stays straight.

use std::ops::Range;

use glam::{Vec2, Vec4, vec4};

use super::slabs::Slabs;

/// The upright strips that the view is cut into. A picture spans about half of them.
const STRIPS: usize = 1024;
/// They reach this far to each side for each step ahead. Beyond them nothing is hidden.
const SPREAD: f32 = 1.5;

/// For each strip, a slope below which the view is certainly blocked.
///
/// Slabs must come in order from near to far along every bearing.
#[derive(Clone, Debug, Default)]
pub(super) struct Horizon {
    /// Four strips to a vector.
    slopes: Vec<Vec4>,
    heading: Vec2,
}

/// How four slabs look: each is a band between two parallel lines, with a number in each vector.
#[derive(Clone, Copy)]
pub(super) struct Outlines {
    /// The strips at its ends. Both are −1 for one that is not wholly in front of the eye.
    left: Vec4,
    right: Vec4,
    /// A line through the ends of its floor, and one over all of its roof, as slopes at strip 0.
    floor: Vec4,
    roof: Vec4,
    /// How much both rise from strip to strip.
    gain: Vec4,
}

impl Horizon {
    pub fn clear(&mut self, heading: Vec2) {
        self.slopes.clear();
        self.slopes.resize(STRIPS / 4, Vec4::MIN);
        self.heading = heading;
    }

    #[inline]
    pub fn outlines(&self, slabs: &Slabs) -> Outlines {
        let (mut left, mut right, mut least_ahead) = ([Vec4::MAX; 2], [Vec4::MIN; 2], Vec4::MAX);
        let mut roofs = [(Vec4::ZERO, Vec4::ZERO); 4];
        for (roof, [x, y, z]) in roofs.iter_mut().zip(slabs.corners()) {
            let ahead = x * self.heading.x + z * self.heading.y;
            let (aside, per_ahead) = (z * self.heading.x - x * self.heading.y, ahead.recip());
            let strip = (aside * per_ahead + SPREAD) * (STRIPS as f32 / (2.0 * SPREAD));
            let floor = y * per_ahead;
            left = [strip.min(left[0]), Vec4::select(strip.cmplt(left[0]), floor, left[1])];
            right = [strip.max(right[0]), Vec4::select(strip.cmpgt(right[0]), floor, right[1])];
            least_ahead = least_ahead.min(ahead - 0.1 * aside.abs());
            *roof = (strip, floor + slabs.planes.thickness * per_ahead);
        }
        let gain = (right[1] - left[1]) / (right[0] - left[0]).max(Vec4::ONE);
        let roof = roofs.into_iter().fold(Vec4::MIN, |top, (at, roof)| top.max(roof - gain * at));
        let if_ahead = |end| Vec4::select(least_ahead.cmpgt(Vec4::ZERO), end, Vec4::NEG_ONE);
        Outlines {
            left: if_ahead(left[0]),
            right: if_ahead(right[0]),
            // Across a strip, the floor counts at its lowest and the roof at its highest.
            floor: left[1] - gain * left[0] + gain.min(Vec4::ZERO),
            roof: roof + gain.max(Vec4::ZERO),
            gain,
        }
    }

    /// Whether the roof of slab `i` is under the skyline, in every strip that it touches.
    #[inline]
    pub fn hides(&self, seen: &Outlines, i: usize) -> bool {
        let (left, right) = (seen.left[i], seen.right[i]);
        let peeps = |four: usize| {
            let strips = strips_in(four);
            let touches = strips.cmpgt(Vec4::splat(left - 1.0)) & strips.cmple(Vec4::splat(right));
            (touches & (seen.roof[i] + seen.gain[i] * strips).cmpge(self.slopes[four])).any()
        };
        left >= 0.0 && right < STRIPS as f32 && !fours(left, right).any(peeps)
    }

    /// Raises the skyline to the floor of slab `i`, in the strips that it wholly crosses.
    #[inline]
    pub fn add(&mut self, seen: &Outlines, i: usize) {
        let (left, right) = (seen.left[i], seen.right[i]);
        for four in fours(left, right) {
            let strips = strips_in(four);
            let crosses = strips.cmpge(Vec4::splat(left)) & strips.cmple(Vec4::splat(right - 1.0));
            let floor = Vec4::select(crosses, seen.floor[i] + seen.gain[i] * strips, Vec4::MIN);
            self.slopes[four] = self.slopes[four].max(floor);
        }
    }
}

/// The vectors that hold the strips from `left` to `right`.
#[inline]
fn fours(left: f32, right: f32) -> Range<usize> {
    let four = |strip: f32| (strip as i32).clamp(0, STRIPS as i32 - 1) as usize / 4;
    four(left)..four(right) + 1
}

#[inline]
fn strips_in(four: usize) -> Vec4 {
    4.0 * four as i32 as f32 + vec4(0.0, 1.0, 2.0, 3.0)
}
