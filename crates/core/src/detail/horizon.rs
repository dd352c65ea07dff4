//! The skyline of the ground drawn so far, for skipping what lies behind it.

use std::ops::Range;

use glam::{Vec2, Vec3Swizzles, Vec4, vec4};

use crate::Bounds;

/// Slices of the full circle round the eye; a picture spans some 500 of them.
const SLICES: usize = 2048;

/// For each bearing from the eye, a slope below which the view is certainly blocked.
///
/// Boxes are relative to the eye, and must come in order from near to far along every bearing.
#[derive(Clone, Debug, Default)]
pub(super) struct Horizon {
    slopes: Vec<f32>,
    heading: Vec2,
}

/// A box, seen from above.
struct Footprint {
    bearings: Range<f32>,
    nearest: f32,
    furthest: f32,
}

impl Horizon {
    pub fn clear(&mut self, heading: Vec2) {
        self.slopes.clear();
        self.slopes.resize(SLICES + 1, f32::MIN);
        self.heading = heading;
    }

    /// Whether even the highest point of `bounds` is under the skyline, on every bearing it touches.
    #[inline]
    pub fn hides(&self, bounds: Bounds) -> bool {
        let Some(Footprint { bearings, nearest, furthest }) = self.footprint(bounds) else {
            return false;
        };
        let steepest = bounds.max.y / if bounds.max.y > 0.0 { nearest } else { furthest };
        self.slopes[bearings.start as usize..=bearings.end as usize]
            .iter()
            .all(|&slope| slope > steepest)
    }

    /// Raises the skyline to the lowest point of `bounds`, on the bearings that it wholly covers.
    #[inline]
    pub fn add(&mut self, bounds: Bounds) {
        let Some(Footprint { bearings, nearest, furthest }) = self.footprint(bounds) else {
            return;
        };
        let blocked = bounds.min.y / if bounds.min.y > 0.0 { furthest } else { nearest };
        let covered = self.slopes.get_mut(bearings.start as usize + 1..bearings.end as usize);
        for slope in covered.unwrap_or_default() {
            *slope = if blocked > *slope { blocked } else { *slope };
        }
    }

    /// `None` for a box that is over the eye, or straight behind it where bearings wrap round.
    #[inline]
    fn footprint(&self, Bounds { min, max }: Bounds) -> Option<Footprint> {
        let nearest = Vec2::ZERO.clamp(min.xz(), max.xz()).length();
        let (x, z) = (vec4(min.x, max.x, min.x, max.x), vec4(min.z, min.z, max.z, max.z));
        let ahead = x * self.heading.x + z * self.heading.y;
        let aside = z * self.heading.x - x * self.heading.y;
        // From −2 to 2, in the same order as the true angle but with no arctangent.
        let turns = (1.0 - ahead / (ahead.abs() + aside.abs())).copysign(aside);
        let (first, last) = (turns.min_element(), turns.max_element());
        let to_slice = |turn: f32| (turn + 2.0) * (SLICES / 4) as f32;
        (nearest > 0.0 && last - first < 2.0).then(|| Footprint {
            bearings: to_slice(first)..to_slice(last),
            nearest,
            furthest: Vec4::max_element(x * x + z * z).sqrt(),
        })
    }
}
