//! Turning a grid so that its first row is the top and its first column the left.

/// What to do to a grid, in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Orientation {
    pub transpose: bool,
    pub flip_columns: bool,
    pub flip_rows: bool,
}

impl Orientation {
    /// From the value of the Orientation tag, which TIFF and EXIF share.
    pub fn from_tag(value: u8) -> Self {
        Self {
            transpose: matches!(value, 5..=8),
            flip_columns: matches!(value, 2 | 3 | 6 | 7),
            flip_rows: matches!(value, 3 | 4 | 7 | 8),
        }
    }

    /// Turns `values`, which are `size` (columns, rows), and returns their new size.
    pub fn apply<T: Copy>(self, values: &mut Vec<T>, mut size: [u32; 2]) -> [u32; 2] {
        if self.transpose {
            let columns = size[0] as usize;
            let column = |first: usize| values[first..].iter().step_by(columns).copied();
            *values = (0..columns).flat_map(column).collect();
            size.reverse();
        }
        // Reversing the whole list flips both ways; reversing each row flips the columns again.
        if self.flip_rows {
            values.reverse();
        }
        if self.flip_rows != self.flip_columns {
            values.chunks_mut(size[0] as usize).for_each(<[T]>::reverse);
        }
        size
    }
}
