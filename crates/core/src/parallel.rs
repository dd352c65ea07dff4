//! The one place that decides whether a loop runs on one core or on all of them.

/// Calls `work` with the number and contents of each `chunk_len` items.
pub(crate) fn for_each_chunk<T: Send>(
    items: &mut [T],
    chunk_len: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        /// Below this, waking other threads costs more than it saves.
        const WORTH_SHARING_BYTES: usize = 1 << 20;
        if size_of_val(items) >= WORTH_SHARING_BYTES {
            let chunks = items.par_chunks_mut(chunk_len);
            return chunks.enumerate().for_each(|(number, chunk)| work(number, chunk));
        }
    }
    items.chunks_mut(chunk_len).enumerate().for_each(|(number, chunk)| work(number, chunk));
}

/// A row-major table, `width` by `length`, of whatever `value` says for each column and row.
pub(crate) fn tabulate<T: bytemuck::Zeroable + Send>(
    [width, length]: [usize; 2],
    value: impl Fn(usize, usize) -> T + Sync,
) -> Vec<T> {
    let mut table = bytemuck::zeroed_vec(width * length);
    for_each_chunk(&mut table, width.max(1), |row, items| {
        for (column, item) in items.iter_mut().enumerate() {
            *item = value(column, row);
        }
    });
    table
}

/// Calls `work` with each of `jobs`, which between them will look at about `sample_count` samples.
pub(crate) fn for_each_job<T: Send>(
    jobs: &mut [T],
    sample_count: usize,
    work: impl Fn(&mut T) + Sync,
) {
    /// Below this, waking other threads costs more than it saves.
    const WORTH_SHARING_SAMPLES: usize = 1 << 17;
    if sample_count >= WORTH_SHARING_SAMPLES {
        #[cfg(feature = "parallel")]
        return rayon::iter::ParallelIterator::for_each(
            rayon::iter::IntoParallelRefMutIterator::par_iter_mut(jobs),
            &work,
        );
    }
    jobs.iter_mut().for_each(work);
}
