//! Finds the sample that a triangle misses by most. Simplifying spends most of its time here.

use glam::{DVec2, Vec4};

use super::delaunay::{Point, doubled_area};

/// A sample, and how far above or below a triangle it is, in stored units.
#[derive(Clone, Copy, Default)]
pub(super) struct Miss {
    pub point: Point,
    pub error: f32,
}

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
    let index = |point: Point| point.y as usize * columns + point.x as usize;
    let height = |point: Point| f64::from(samples[index(point)].into());
    let [a, b, c] = corners;
    let (rise_b, rise_c) = (height(b) - height(a), height(c) - height(a));
    let slope_times_area: DVec2 =
        (c - a).as_dvec2().perp() * rise_b - (b - a).as_dvec2().perp() * rise_c;
    let slope = slope_times_area / area as f64;

    // Heights are taken relative to the first corner, which keeps 32 bits accurate enough.
    let (level, slope_x) = (height(a) as f32, slope.x as f32);
    let mut worst = (0.0, Vec4::ZERO, a);
    for_each_row(corners, |start, len| {
        let plane_at_start = slope.dot((start - a).as_dvec2()) as f32;
        let row = &samples[index(start)..];
        let mut steps = Vec4::new(0.0, 1.0, 2.0, 3.0);
        for done in (0..len).step_by(4) {
            let errors = (four(row, done) - level - (steps * slope_x + plane_at_start)).abs();
            let errors = Vec4::select(steps.cmplt(Vec4::splat(len as f32)), errors, Vec4::ZERO);
            if errors.cmpgt(Vec4::splat(worst.0)).any() {
                worst = (errors.max_element(), errors, start + Point::X * done as i32);
            }
            steps += 4.0;
        }
    });
    let (_, errors, first) = worst;
    let point = first + Point::X * errors.max_position() as i32;

    // Dividing last makes this exact for whole-number heights, and zero at a corner.
    let plane_times_area = slope_times_area.dot((point - a).as_dvec2());
    let error = (height(point) - height(a) - plane_times_area / area as f64).abs() as f32;
    Miss { point, error: if corners.contains(&point) { 0.0 } else { error } }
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
