//! Everything that the panel, the flags and the presets can change.

use fogline_core::CellOrder;
use fogline_shell::settings::*;

use crate::model::{Shape, Storage};

pub const ORDERS: &[(&str, CellOrder)] =
    &[("rows", CellOrder::Rows), ("stripes", CellOrder::Stripes)];

settings! {
    pub struct Settings {
        /// The mesh. A coloured cube cannot share its corners, since each is in three colours.
        shape: Shape => choice(&[
            ("cube", Shape::Cube),
            ("coloured-cube", Shape::ColouredCube),
            ("grid", Shape::Grid),
            ("torus", Shape::Torus),
        ]),
        /// With none, each triangle has three vertices of its own. Otherwise each vertex is
        /// stored once, and a triangle is three numbers of this many bits.
        indices: Storage => choice(&[
            ("none", Storage::Plain),
            ("16-bit", Storage::Indexed16),
            ("32-bit", Storage::Indexed32),
        ]),
        /// Cells along a side of the grid, or round the tube of the torus.
        cells: u32 = 8 => number(3..=128).logarithmic(),
        /// The order of the grid's cells: whole rows, or stripes narrow enough for the cache.
        order: CellOrder => choice(ORDERS),
        /// The triangle that lights up, counted from 0. You can also click one.
        triangle: u32 = 0 => number(0..=u32::MAX),
        /// How many shaded vertices the GPU is taken to remember, first in, first out.
        cache_size: u32 = 16 => number(3..=64),
    }
}
