//! A value for each block of a map.

use bytemuck::Zeroable;
use glam::{UVec2, uvec2};

use crate::parallel::tabulate;

/// A row-major grid of values.
#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    pub size: UVec2,
    pub values: Vec<T>,
}

impl<T: Copy + Zeroable + Send> Table<T> {
    pub fn empty() -> Self {
        Self { size: UVec2::ZERO, values: Vec::new() }
    }

    pub fn from_fn(size: UVec2, value: impl Fn(UVec2) -> T + Sync) -> Self {
        let values =
            tabulate([size.x as usize, size.y as usize], |x, z| value(uvec2(x as u32, z as u32)));
        Self { size, values }
    }

    /// A table whose rows of blocks are each filled by one call, on any core. `work` is about how
    /// many samples they will look at between them.
    pub fn from_rows(size: UVec2, work: usize, fill: impl Fn(u32, &mut [T]) + Sync) -> Self {
        let mut values = bytemuck::zeroed_vec(size.element_product() as usize);
        let mut rows: Vec<_> = (0..).zip(values.chunks_mut(size.x.max(1) as usize)).collect();
        crate::parallel::for_each_job(&mut rows, work, |(row, blocks)| fill(*row, blocks));
        Self { size, values }
    }

    /// The value at `at`, unless that is off the table. One step off the near edges wraps round
    /// to a huge number, which is off it too.
    #[inline]
    pub fn get(&self, at: UVec2) -> Option<T> {
        at.cmplt(self.size).all().then(|| self.values[(at.y * self.size.x + at.x) as usize])
    }
}

/// Where the four quarters of a block are, one level down, from twice its own place.
pub(crate) const QUARTERS: [UVec2; 4] = [uvec2(0, 0), uvec2(1, 0), uvec2(0, 1), uvec2(1, 1)];
