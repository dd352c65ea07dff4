//! For each quarter of each node, two parallel planes with all of its ground between them.
//!
//! A box round a hillside is mostly air and rock. A slab leans with the hill, so it can tell far
//! more closely what the hill hides, and whether the hill is hidden.

use bytemuck::Zeroable;
use glam::{BVec4A, Mat4, UVec2, Vec2, Vec3, Vec4, vec2, vec4};

use crate::heightfield::with_samples;
use crate::pyramid::LEAF_CELLS;
use crate::table::{QUARTERS, Table};
use crate::{HeightPyramid, Heightfield};

/// The heights of a node's four slabs. Each vector has a number for each of [`QUARTERS`], so
/// that all four are worked on at once.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(align(64))]
pub(super) struct Planes {
    /// The lower plane, at the north-west corner.
    floor: Vec4,
    pub thickness: Vec4,
    /// How much both planes rise across the quarter, east and south.
    rise: [Vec4; 2],
}

impl Planes {
    #[inline]
    pub fn scaled(self, scale: f32, offset: f32) -> Self {
        Self {
            floor: self.floor * scale + self.thickness * scale.min(0.0) + offset,
            thickness: self.thickness * scale.abs(),
            rise: self.rise.map(|rise| rise * scale),
        }
    }

    /// The same ground between level planes.
    #[inline]
    fn levelled(self) -> Self {
        let [east, south] = self.rise;
        Self {
            floor: self.floor + east.min(Vec4::ZERO) + south.min(Vec4::ZERO),
            thickness: self.thickness + east.abs() + south.abs(),
            rise: [Vec4::ZERO; 2],
        }
    }
}

/// A node's four slabs, placed relative to the eye.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slabs {
    /// Their west and east sides, and their north and south ones.
    x: [Vec4; 2],
    z: [Vec4; 2],
    pub planes: Planes,
}

impl Slabs {
    /// For a node with these north-west, middle and south-east points.
    #[inline]
    pub fn new([first, middle, last]: [Vec2; 3], planes: Planes) -> Self {
        let sides = [(first, middle), (middle, last)];
        let (x, z) = (
            sides.map(|(a, b)| vec4(a.x, b.x, a.x, b.x)),
            sides.map(|(a, b)| vec4(a.y, a.y, b.y, b.y)),
        );
        Self { x, z, planes }
    }

    /// The X, Y and Z of each corner of their floors.
    #[inline]
    pub fn corners(&self) -> [[Vec4; 3]; 4] {
        let Self { x, z, planes: Planes { floor, rise: [east, south], .. } } = *self;
        [
            [x[0], floor, z[0]],
            [x[1], floor + east, z[0]],
            [x[0], floor + south, z[1]],
            [x[1], floor + east + south, z[1]],
        ]
    }

    /// How far each reaches in a direction.
    #[inline]
    pub fn furthest_along(&self, way: Vec3) -> Vec4 {
        let Self { x, z, planes: Planes { floor, thickness, rise: [east, south] } } = *self;
        (x[0] * way.x).max(x[1] * way.x + east * way.y)
            + (z[0] * way.z).max(z[1] * way.z + south * way.y)
            + floor * way.y
            + thickness * way.y.max(0.0)
    }

    /// Those that are past the map's edge have no width.
    #[inline]
    pub fn are_on_map(&self) -> BVec4A {
        self.x[0].cmplt(self.x[1]) & self.z[0].cmplt(self.z[1])
    }

    /// The distance, seen from above, to the nearest of them.
    #[inline]
    pub fn distance(&self) -> f32 {
        let (first, last) = (vec2(self.x[0].x, self.z[0].x), vec2(self.x[1].w, self.z[1].w));
        first.max(-last).max(Vec2::ZERO).length()
    }

    /// With room for things that stand on them, up to `height` tall and half that wide.
    #[inline]
    pub fn with_headroom(&self, height: f32) -> Self {
        let widened = |[near, far]: [Vec4; 2]| [near - 0.25 * height, far + 0.25 * height];
        let mut planes = self.planes.levelled();
        planes.thickness += height;
        Self { x: widened(self.x), z: widened(self.z), planes }
    }
}

/// Planes for each level's nodes, four at a time. In stored units, to hold at any scale.
pub(super) fn fit(ground: &HeightPyramid) -> Vec<Table<Planes>> {
    let (field, mut levels) = (ground.field().raw(), Vec::<Table<Planes>>::new());
    for (level, squares) in ground.levels.iter().enumerate() {
        let cells = LEAF_CELLS << level;
        let fit_square = |square: UVec2| {
            let first = square * cells;
            // A patch that reaches past the map's edge is drawn level there, so a box must do.
            if (first + cells).cmpge(field.size().into()).any() {
                return (squares.get(square).unwrap_or_default(), Vec2::ZERO);
            }
            let corners = QUARTERS.map(|corner| first + corner * cells);
            let [a, b, c, d] = corners.map(|at| field.height(at.x, at.y));
            let rise = vec2(b - a + d - c, c - a + d - b) / 2.0;
            match levels.last().and_then(|finer| finer.get(square)) {
                Some(quarters) => (round_quarters(quarters, rise), rise),
                None => (round_samples(&field, first, rise), rise),
            }
        };
        let planes = Table::from_fn((squares.size + 1) / 2, |node| {
            let fitted = QUARTERS.map(|quarter| fit_square(2 * node + quarter));
            let each = fitted.map(|([low, high], rise)| [low, high - low, rise.x, rise.y]);
            let all = Mat4::from_cols_array_2d(&each);
            Planes { floor: all.row(0), thickness: all.row(1), rise: [all.row(2), all.row(3)] }
        });
        levels.push(planes);
    }
    levels
}

/// The lowest and highest that four slabs are, above a plane through zero that has this `rise`.
fn round_quarters(quarters: Planes, rise: Vec2) -> [f32; 2] {
    let slabs = Slabs::new([0.0, 0.5, 1.0].map(Vec2::splat), quarters);
    let up = Vec3::new(-rise.x, 1.0, -rise.y);
    [-slabs.furthest_along(-up).max_element(), slabs.furthest_along(up).max_element()]
}

/// The same for the samples of the smallest square that starts at `first`.
fn round_samples(field: &Heightfield, first: UVec2, rise: Vec2) -> [f32; 2] {
    let (mut low, mut high, step) = (Vec4::MAX, Vec4::MIN, rise / LEAF_CELLS as f32);
    for z in 0..=LEAF_CELLS {
        let start = (first.y + z) as usize * field.size()[0] as usize + first.x as usize;
        // Three fours, overlapping, cover the nine samples of a row.
        for x in [0, 4, 5] {
            let four = with_samples!(field, |samples| first_four(&samples[start + x..]));
            let plane = step.y * z as f32 + step.x * (x as f32 + vec4(0.0, 1.0, 2.0, 3.0));
            (low, high) = (low.min(four - plane), high.max(four - plane));
        }
    }
    [low.min_element(), high.max_element()]
}

#[inline]
fn first_four<T: Copy + Into<f32>>(samples: &[T]) -> Vec4 {
    Vec4::from_array(samples.first_chunk().expect("a whole square").map(Into::into))
}
