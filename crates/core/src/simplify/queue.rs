//! Triangles that wait to be split, roughly in order of their error.
//!
//! A heap would keep them in exact order, at the cost of several cache misses for each. Bins
//! cost one push and hand over many triangles at once, for a few per cent more triangles.

use super::scan::Miss;

/// A triangle as it was in `round`, and the sample to add to it.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub triangle: u32,
    pub round: u32,
    pub miss: Miss,
}

#[derive(Default)]
pub(super) struct Queue {
    /// One for each exponent, so the errors in a bin are within a factor of two.
    bins: Vec<Vec<Candidate>>,
}

impl Queue {
    pub fn push(&mut self, candidate: Candidate) {
        let bin = (candidate.miss.error.to_bits() >> (f32::MANTISSA_DIGITS - 1)) as usize;
        if bin >= self.bins.len() {
            self.bins.resize_with(bin + 1, Vec::new);
        }
        self.bins[bin].push(candidate);
    }

    /// Takes the worst bin, or the `most` worst of it, and drops what is no longer `current`.
    pub fn take_worst(
        &mut self,
        most: usize,
        current: impl Fn(&Candidate) -> bool,
    ) -> Option<Vec<Candidate>> {
        loop {
            let mut bin = self.bins.pop()?;
            bin.retain(&current);
            if bin.len() > most {
                let left = bin.len() - most;
                bin.select_nth_unstable_by(left, |a, b| a.miss.error.total_cmp(&b.miss.error));
                let worst = bin.split_off(left);
                self.bins.push(bin);
                return Some(worst);
            } else if !bin.is_empty() {
                return Some(bin);
            }
        }
    }
}
