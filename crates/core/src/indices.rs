//! Index lists that take 16 bits an index where they can and 32 where they must.

use crate::mesh::resize_for_overwrite;

/// Vertex numbers, in the narrowest width that the GPU can read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Indices {
    /// One buffer serves both widths, so changing width allocates nothing, and 16-bit
    /// indices come padded to the four bytes that GPU copies need.
    words: Vec<u32>,
    len: usize,
    wide: bool,
}

/// The contents of [`Indices`], in their real width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IndexSlice<'a> {
    /// For meshes of up to [`Indices::MAX_16_BIT_VERTICES`].
    U16(&'a [u16]),
    /// For larger meshes.
    U32(&'a [u32]),
}

pub(crate) enum IndexSliceMut<'a> {
    U16(&'a mut [u16]),
    U32(&'a mut [u32]),
}

/// Either width, so that a builder's loop is written once.
pub(crate) trait Index: Copy + Send + Into<u32> {
    fn narrow(index: u32) -> Self;
}

impl Index for u16 {
    fn narrow(index: u32) -> Self {
        index as u16
    }
}

impl Index for u32 {
    fn narrow(index: u32) -> Self {
        index
    }
}

impl Indices {
    /// The most vertices that 16 bits can number. It is one short of 65,536 because WebGL2
    /// and glTF reserve the index 0xFFFF.
    pub const MAX_16_BIT_VERTICES: usize = 65_535;

    /// Replaces the contents with `indices` into a list of `vertex_count` vertices.
    ///
    /// # Panics
    /// If an index is not less than `vertex_count`.
    pub fn refill(&mut self, vertex_count: usize, indices: impl ExactSizeIterator<Item = u32>) {
        let indices = indices.inspect(|&index| {
            assert!((index as usize) < vertex_count, "no vertex {index} among {vertex_count}");
        });
        match self.overwrite(vertex_count, indices.len()) {
            IndexSliceMut::U16(out) => out.iter_mut().zip(indices).for_each(|(o, i)| *o = i as u16),
            IndexSliceMut::U32(out) => out.iter_mut().zip(indices).for_each(|(o, i)| *o = i),
        }
    }

    /// How many indices there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The index at `position`.
    ///
    /// # Panics
    /// If `position` is past the end.
    pub fn get(&self, position: usize) -> u32 {
        match self.as_slice() {
            IndexSlice::U16(indices) => indices[position].into(),
            IndexSlice::U32(indices) => indices[position],
        }
    }

    /// Every index, widened to 32 bits.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        (0..self.len).map(|position| self.get(position))
    }

    /// The indices as they are stored.
    pub fn as_slice(&self) -> IndexSlice<'_> {
        if self.wide {
            IndexSlice::U32(&self.words)
        } else {
            IndexSlice::U16(&bytemuck::cast_slice(&self.words)[..self.len])
        }
    }

    /// The width of one index: 16 or 32.
    pub fn bits(&self) -> usize {
        if self.wide { 32 } else { 16 }
    }

    /// The bytes that the indices take.
    pub fn byte_len(&self) -> usize {
        self.len * self.bits() / 8
    }

    /// The indices as bytes, padded with zeros to a multiple of four, ready for a GPU buffer.
    pub fn padded_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    /// Room for `len` indices into `vertex_count` vertices; the caller must write them all.
    pub(crate) fn overwrite(&mut self, vertex_count: usize, len: usize) -> IndexSliceMut<'_> {
        assert!(
            u32::try_from(vertex_count).is_ok(),
            "32 bits cannot number {vertex_count} vertices"
        );
        self.wide = vertex_count > Self::MAX_16_BIT_VERTICES;
        self.len = len;
        let word_count = self.byte_len().div_ceil(4);
        resize_for_overwrite(&mut self.words, word_count);
        if let Some(maybe_padding) = self.words.last_mut() {
            *maybe_padding = 0;
        }
        self.as_mut_slice()
    }

    pub(crate) fn reverse_each(&mut self, group_len: usize) {
        match self.as_mut_slice() {
            IndexSliceMut::U16(indices) => indices.chunks_mut(group_len).for_each(<[_]>::reverse),
            IndexSliceMut::U32(indices) => indices.chunks_mut(group_len).for_each(<[_]>::reverse),
        }
    }

    fn as_mut_slice(&mut self) -> IndexSliceMut<'_> {
        if self.wide {
            IndexSliceMut::U32(&mut self.words)
        } else {
            IndexSliceMut::U16(&mut bytemuck::cast_slice_mut(&mut self.words)[..self.len])
        }
    }
}
