//! A model of the GPU's vertex cache, for judging the order of an index list.

use std::collections::VecDeque;

use crate::Indices;

impl Indices {
    // ANCHOR: cache
    /// For each index, whether its vertex has to be shaded because it is not among the last
    /// `entries` that were. Real GPUs differ in the details, but reward the same orders.
    pub fn cache_misses(&self, entries: usize) -> impl Iterator<Item = bool> {
        let mut cache = VecDeque::with_capacity(entries + 1);
        self.iter().map(move |index| {
            let missed = !cache.contains(&index);
            if missed {
                cache.push_front(index);
                cache.truncate(entries);
            }
            missed
        })
    }
    // ANCHOR_END: cache

    /// The mean number of [misses](Self::cache_misses) for each triangle: 3 when nothing is
    /// shared, and about 0.5 at best on a large grid. With no triangles it is 0.
    pub fn misses_per_triangle(&self, entries: usize) -> f32 {
        let misses = self.cache_misses(entries).filter(|&missed| missed).count();
        misses as f32 / (self.len() / 3).max(1) as f32
    }
}
