//! Finds the sample that a triangle misses by most. Simplifying spends most of its time here.

use std::hint::black_box;

use glam::{DVec2, Vec2, Vec4};

use super::delaunay::{Point, doubled_area};

/// A sample, and how far above or below a triangle it is, in stored units.
#[derive(Clone, Copy, Default)]
pub(super) struct Miss {
    pub point: Point,
    pub error: f32,
}

/// A triangle whose box is less than this many cells each way is searched as that box.
const SMALL_SIDE: i32 = 24;

const LANES: Vec4 = Vec4::new(0.0, 1.0, 2.0, 3.0);

/// Looks at every sample in or on the triangle. An error of zero comes with no useful point.
pub(super) fn worst_miss<T: Copy + Into<f32>>(
    samples: &[T],
    columns: usize,
    corners: [Point; 3],
) -> Miss {
    let area = doubled_area(corners);
    if area == 1 {
        // By Pick's theorem, so small a triangle touches no sample but its corners.
        return Miss::default();
    }
    let map = Map { samples, columns };
    let [a, b, c] = corners;
    let level = map.height(a);
    let rise = |point: Point| f64::from(map.height(point)) - f64::from(level);
    let slope_times_area =
        (c - a).as_dvec2().perp() * rise(b) - (b - a).as_dvec2().perp() * rise(c);
    let facet = Facet { corners, level, slope: slope_times_area / area as f64 };

    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    let point = if (high - low).max_element() < SMALL_SIDE {
        map.search_box(&facet, low, high)
    } else {
        map.search_rows(&facet)
    };
    // Dividing last makes this exact for whole-number heights, and zero at a corner.
    let plane_times_area = slope_times_area.dot((point - a).as_dvec2());
    let error = (rise(point) - plane_times_area / area as f64).abs() as f32;
    Miss { point, error: if corners.contains(&point) { 0.0 } else { error } }
}

/// A triangle and its plane. Heights are taken relative to the first corner's, `level`, which
/// keeps 32 bits accurate enough.
struct Facet {
    corners: [Point; 3],
    level: f32,
    slope: DVec2,
}

impl Facet {
    fn plane_at(&self, point: Point) -> f32 {
        self.slope.dot((point - self.corners[0]).as_dvec2()) as f32
    }
}

struct Map<'a, T> {
    samples: &'a [T],
    columns: usize,
}

impl<T: Copy + Into<f32>> Map<'_, T> {
    /// Tests every sample from `low` to `high` against the three edges. Half of that is wasted,
    /// but it has no branches to mispredict, and those are what a small triangle costs.
    fn search_box(&self, facet: &Facet, low: Point, high: Point) -> Point {
        let [a, b, c] = facet.corners.map(|corner| (corner - low).as_vec2());
        let (plane_at_low, slope) = (facet.plane_at(low), facet.slope.as_vec2());
        let (mut worst, mut worst_x, mut worst_y) = (Vec4::NEG_ONE, Vec4::ZERO, Vec4::ZERO);
        for column in (low.x..high.x + 1).step_by(4) {
            let (x, mut y) = (LANES + (column - low.x) as f32, Vec4::ZERO);
            let top_plane = x * slope.x + plane_at_low;
            // How far inside each edge the samples are, and what a step south adds to that.
            let edge = |from: Vec2, to: Vec2| {
                ((x - from.x) * (to.y - from.y) + from.y * (to.x - from.x), from.x - to.x)
            };
            let mut edges = [edge(a, b), edge(b, c), edge(c, a)];
            for row in low.y..high.y + 1 {
                let heights = four(self.samples, self.index(Point::new(column, row)));
                let errors = (heights - facet.level - (y * slope.y + top_plane)).abs();
                let inside = edges[0].0.min(edges[1].0).min(edges[2].0).cmpge(Vec4::ZERO);
                let is_worse = inside & errors.cmpgt(worst);
                worst = Vec4::select(is_worse, errors, worst);
                worst_x = Vec4::select(is_worse, x, worst_x);
                worst_y = Vec4::select(is_worse, y, worst_y);
                edges.iter_mut().for_each(|(depth, step)| *depth += *step);
                y += 1.0;
            }
        }
        let lane =
            worst.cmpeq(Vec4::splat(worst.max_element())).bitmask().trailing_zeros() as usize;
        low + Point::new(worst_x.to_array()[lane] as i32, worst_y.to_array()[lane] as i32)
    }

    /// Looks only at the stretch of each row that is in the triangle.
    fn search_rows(&self, facet: &Facet) -> Point {
        // Each row starts with a cache miss. Asking for them all first lets the waits overlap.
        for_each_row(facet.corners, |start, len| {
            black_box([
                self.height(start),
                self.height(start + Point::X * (len as i32 - 1).max(0)),
            ]);
        });
        let slope_x = facet.slope.x as f32;
        let (mut worst, mut worst_four, mut first) = (Vec4::ZERO, Vec4::ZERO, facet.corners[0]);
        for_each_row(facet.corners, |start, len| {
            let (row, plane_at_start) = (&self.samples[self.index(start)..], facet.plane_at(start));
            let mut steps = LANES;
            for done in (0..len).step_by(4) {
                let plane = steps * slope_x + plane_at_start;
                let errors = (four(row, done) - facet.level - plane).abs();
                let errors = Vec4::select(steps.cmplt(Vec4::splat(len as f32)), errors, Vec4::ZERO);
                if errors.cmpgt(worst).any() {
                    (worst, worst_four) = (Vec4::splat(errors.max_element()), errors);
                    first = start + Point::X * done as i32;
                }
                steps += 4.0;
            }
        });
        first + Point::X * worst_four.max_position() as i32
    }

    fn height(&self, point: Point) -> f32 {
        self.samples[self.index(point)].into()
    }

    fn index(&self, point: Point) -> usize {
        point.y as usize * self.columns + point.x as usize
    }
}

/// Four samples from `start` on. Past the end of the map, the last one repeats.
#[inline]
fn four<T: Copy + Into<f32>>(samples: &[T], start: usize) -> Vec4 {
    let four = match samples[start..].first_chunk() {
        Some(&four) => four,
        None => std::array::from_fn(|i| samples[(start + i).min(samples.len() - 1)]),
    };
    Vec4::from_array(four.map(T::into))
}

/// Calls `visit` with the first sample, and the number of samples, that each row has in or on
/// the triangle.
#[inline]
fn for_each_row(mut corners: [Point; 3], mut visit: impl FnMut(Point, usize)) {
    corners.sort_unstable_by_key(|corner| corner.y);
    let [top, middle, bottom] = corners;
    let middle_is_west = doubled_area(corners) > 0;
    let mut long = Crossing::new(top, bottom);
    // The middle corner's row goes with the lower half, unless that has no height.
    let split = if middle.y == bottom.y { bottom.y + 1 } else { middle.y };
    for (from, to, rows) in [(top, middle, top.y..split), (middle, bottom, split..bottom.y + 1)] {
        let mut short = Crossing::new(from, to);
        for row in rows {
            let (west, east) = if middle_is_west { (short, long) } else { (long, short) };
            let first = west.column + i32::from(west.remainder > 0);
            visit(Point::new(first, row), (east.column + 1 - first) as usize);
            short.step();
            long.step();
        }
    }
}

/// Where an edge crosses a row, exactly: `column + remainder / rows`.
#[derive(Clone, Copy)]
struct Crossing {
    column: i32,
    remainder: i32,
    rows: i32,
    column_step: i32,
    remainder_step: i32,
}

impl Crossing {
    fn new(from: Point, to: Point) -> Self {
        let (run, rows) = (to.x - from.x, (to.y - from.y).max(1));
        let (column_step, remainder_step) = (run.div_euclid(rows), run.rem_euclid(rows));
        Self { column: from.x, remainder: 0, rows, column_step, remainder_step }
    }

    fn step(&mut self) {
        self.remainder += self.remainder_step;
        let carry = i32::from(self.remainder >= self.rows);
        self.column += self.column_step + carry;
        self.remainder -= carry * self.rows;
    }
}
