//! New heightfields from old: fewer samples, or smoother ones.

use glam::{DVec2, UVec2, dvec2};

use crate::Heightfield;
use crate::parallel::{for_each_chunk, tabulate};

impl Heightfield {
    /// The same ground with at most `max_side` samples along either side, and at least 2.
    /// Every new sample lies on the old surface. A map that already fits is returned as it is.
    #[must_use]
    pub fn reduced(&self, max_side: u32) -> Self {
        let shrink = (max_side.max(2) - 1) as f32 / self.cells().max_element();
        if shrink >= 1.0 {
            return self.clone();
        }
        let size = (self.cells() * shrink).round().as_uvec2().max(UVec2::ONE) + 1;
        let step: DVec2 = self.cells().as_dvec2() / (size - 1).as_dvec2();
        let heights = tabulate([size.x as usize, size.y as usize], |column, row| {
            self.height_on_grid(dvec2(column as f64, row as f64) * step)
        });
        self.with_heights(size.to_array(), heights)
    }

    /// The same ground after `passes` rounds of averaging each sample with its neighbours.
    #[must_use]
    pub fn smoothed(&self, passes: u32) -> Self {
        if passes == 0 {
            return self.clone();
        }
        let [columns, rows] = self.size().map(|side| side as usize);
        let mut heights = tabulate([columns, rows], |x, z| self.height(x as u32, z as u32));
        let mut scratch = vec![0.0; heights.len()];
        for _ in 0..passes {
            smooth(&mut heights, &mut scratch, columns);
        }
        self.with_heights(self.size(), heights)
    }

    fn with_heights(&self, size: [u32; 2], heights: Vec<f32>) -> Self {
        let field = Self::from_f32(size, heights).expect("averages of finite heights are finite");
        let cell_size = self.extent() / field.cells();
        field.with_cell_size(cell_size).missing_where(self)
    }
}

/// Blends each height with its two neighbours, 1 : 2 : 1, north to south and then west to east.
pub(crate) fn smooth(heights: &mut [f32], scratch: &mut [f32], columns: usize) {
    let blend = |before: f32, here: f32, after: f32| 0.25 * before + 0.5 * here + 0.25 * after;
    let (last_column, last_row) = (columns - 1, heights.len() / columns - 1);
    for_each_chunk(scratch, columns, |row, out| {
        let [north, here, south] = [row.saturating_sub(1), row, (row + 1).min(last_row)]
            .map(|row| &heights[row * columns..][..columns]);
        for x in 0..columns {
            out[x] = blend(north[x], here[x], south[x]);
        }
    });
    for_each_chunk(heights, columns, |row, out| {
        let line = &scratch[row * columns..][..columns];
        out[0] = blend(line[0], line[0], line[1]);
        for (out, three) in out[1..].iter_mut().zip(line.windows(3)) {
            *out = blend(three[0], three[1], three[2]);
        }
        out[last_column] = blend(line[last_column - 1], line[last_column], line[last_column]);
    });
}
