//! Axis-aligned bounding boxes.

use glam::{BVec3, Vec3};

/// The smallest axis-aligned box around something. The default is the origin alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The corner with the least X, Y and Z.
    pub min: Vec3,
    /// The corner with the greatest X, Y and Z.
    pub max: Vec3,
}

impl Bounds {
    /// The box around `points`, or `None` if there are none.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The box around both boxes.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The middle of the box.
    pub fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// The length of the box along each axis.
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// The distance from the centre to a corner.
    pub fn radius(self) -> f32 {
        self.size().length() / 2.0
    }

    /// The eight corners.
    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|i| {
            Vec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min)
        })
    }

    /// The distance from `point` to the nearest point of the box: zero from inside.
    pub fn distance_to(self, point: Vec3) -> f32 {
        point.distance(point.clamp(self.min, self.max))
    }
}
