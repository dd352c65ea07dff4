//! A set of samples, at one bit each.

use std::ops::Range;

/// Some of a grid's samples, named by their position in the row-by-row list.
#[derive(Debug)]
pub(crate) struct Mask {
    /// Sample `i` is bit `i % 64` of word `i / 64`.
    pub words: Vec<u64>,
}

impl Mask {
    pub fn empty(sample_count: usize) -> Self {
        Self { words: vec![0; sample_count.div_ceil(64)] }
    }

    pub fn insert(&mut self, index: usize) {
        self.words[index / 64] |= 1 << (index % 64);
    }

    pub fn contains(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The unbroken stretches of members within `range`, in order.
    pub fn runs(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut from = range.start;
        std::iter::from_fn(move || {
            let start = self.find(true, from..range.end)?;
            from = self.find(false, start..range.end).unwrap_or(range.end);
            Some(start..from)
        })
    }

    /// A function that says how many members come before a sample.
    pub fn ranks(&self) -> impl Fn(usize) -> u32 + Sync {
        let running_total = |total: &mut u32, word: &u64| {
            Some(std::mem::replace(total, *total + word.count_ones()))
        };
        let before_word: Vec<u32> = self.words.iter().scan(0, running_total).collect();
        move |index| {
            let earlier_bits = self.words[index / 64] & ((1 << (index % 64)) - 1);
            before_word[index / 64] + earlier_bits.count_ones()
        }
    }

    fn find(&self, member: bool, Range { mut start, end }: Range<usize>) -> Option<usize> {
        while start < end {
            let word = self.words[start / 64];
            let ahead = if member { word } else { !word } >> (start % 64);
            if ahead != 0 {
                return Some(start + ahead.trailing_zeros() as usize).filter(|&found| found < end);
            }
            start = (start + 1).next_multiple_of(64);
        }
        None
    }
}
