//! Fills voids so that each made-up height is near the mean of its four neighbours.
//!
//! Averaging over and over gets there, but news of a void's edge travels only one sample a pass.
//! So the same problem is solved first on a grid of half the size, and that one on a smaller one
//! still. Each answer, enlarged, leaves the next grid only a few passes to make.

use super::Sample;
use crate::mask::Mask;

/// Passes over the finest grid. Each coarser one has a quarter of the samples and gets three
/// times the passes, because what it leaves wrong is too broad for a finer one to put right.
const FINEST_PASSES: usize = 4;
const MOST_PASSES: usize = 400;

/// Replaces the `missing` ones among `values`, of which at least one must be real.
pub(super) fn fill<T: Sample>(values: &mut [T], columns: usize, missing: &Mask) {
    let rows = values.len() / columns;
    Level { values, columns, rows, missing }.fill(FINEST_PASSES);
}

struct Level<'a, T> {
    values: &'a mut [T],
    columns: usize,
    rows: usize,
    missing: &'a Mask,
}

/// Missing samples that are side by side.
#[derive(Clone, Copy)]
struct Run {
    row: usize,
    start: usize,
    end: usize,
}

impl<T: Sample> Level<'_, T> {
    fn fill(&mut self, passes: usize) {
        let runs = self.runs();
        if runs.is_empty() {
            return;
        }
        let (columns, rows) = (self.columns.div_ceil(2), self.rows.div_ceil(2));
        let (mut values, missing) = self.halved(columns, rows);
        let mut coarse = Level { values: &mut values, columns, rows, missing: &missing };
        coarse.fill((3 * passes).min(MOST_PASSES));

        runs.iter().for_each(|&run| self.enlarge(&coarse, run));
        let mut scratch = Vec::new();
        for _ in 0..passes {
            runs.iter().for_each(|&run| self.relax(run, &mut scratch));
        }
    }

    fn runs(&self) -> Vec<Run> {
        let in_row = |row| {
            let first = row * self.columns;
            let runs = self.missing.runs(first..first + self.columns);
            runs.map(move |run| Run { row, start: run.start - first, end: run.end - first })
        };
        (0..self.rows).flat_map(in_row).collect()
    }

    fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.columns..][..self.columns]
    }

    /// The mean of the real samples in each 2 × 2 block, and the blocks that have none.
    fn halved(&self, columns: usize, rows: usize) -> (Vec<f32>, Mask) {
        let (mut means, mut missing) = (Vec::new(), Mask::empty(columns * rows));
        means.reserve_exact(columns * rows);
        for row in 0..rows {
            let starts = [2 * row, (2 * row + 1).min(self.rows - 1)].map(|row| row * self.columns);
            for column in 0..columns {
                let (west, east) = (2 * column, (2 * column + 1).min(self.columns - 1));
                let (mut sum, mut count) = (0.0, 0.0);
                for at in [starts[0] + west, starts[0] + east, starts[1] + west, starts[1] + east] {
                    if !self.missing.contains(at) {
                        // 64 bits, so that rounding cannot carry a mean out of the real range.
                        (sum, count) = (sum + f64::from(self.values[at].into()), count + 1.0);
                    }
                }
                if count == 0.0 {
                    missing.insert(means.len());
                }
                means.push(if count == 0.0 { 0.0 } else { (sum / count) as f32 });
            }
        }
        (means, missing)
    }

    /// Interpolates `coarse`. A sample is a quarter of the way from its own block to the next.
    fn enlarge(&mut self, coarse: &Level<f32>, Run { row, start, end }: Run) {
        let blocks = |at: usize, count: usize| match at % 2 {
            0 => [at / 2, (at / 2).saturating_sub(1)],
            _ => [at / 2, (at / 2 + 1).min(count - 1)],
        };
        let blend = |[own, next]: [f32; 2]| own + (next - own) / 4.0;
        let lines = blocks(row, coarse.rows).map(|row| coarse.row(row));
        for column in start..end {
            let [own, next] = blocks(column, coarse.columns);
            let height = blend(lines.map(|line| blend([line[own], line[next]])));
            self.values[row * self.columns + column] = T::nearest(height);
        }
    }

    /// Sets each sample to the mean of its neighbours. Off the map, it is its own neighbour.
    fn relax(&mut self, Run { row, start, end }: Run, scratch: &mut Vec<T>) {
        let here = self.row(row);
        scratch.clear();
        scratch.push(here[start.saturating_sub(1)]);
        scratch.extend_from_slice(&here[start..end]);
        scratch.push(here[end.min(self.columns - 1)]);

        let (above, rest) = self.values.split_at_mut(row * self.columns);
        let (here, below) = rest.split_at_mut(self.columns);
        let (len, old) = (end - start, &scratch[1..]);
        let north = if row == 0 { old } else { &above[above.len() - self.columns + start..] };
        let south = if below.is_empty() { old } else { &below[start..] };
        let [north, south, west, east] = [north, south, scratch, &old[1..]].map(|s| &s[..len]);
        for (i, value) in here[start..end].iter_mut().enumerate() {
            let sum = (north[i].into() + south[i].into()) + (west[i].into() + east[i].into());
            *value = T::nearest(sum / 4.0);
        }
    }
}
