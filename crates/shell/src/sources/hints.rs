//! What a heightmap file cannot say, as settings.

use fogline_io::{ByteOrder, CellUnits, Encoding, Hints, RawSample};

use crate::settings::*;

settings! {
    /// What the reader is told about a file. `auto` leaves it to work that out.
    pub struct HintSettings {
        /// How a colour picture holds its heights: in its red, or as a web map's tile does.
        encoding: Option<Encoding> => choice(&[
            ("auto", None),
            ("plain", Some(Encoding::Plain)),
            ("terrain-rgb", Some(Encoding::TerrainRgb)),
            ("terrarium", Some(Encoding::Terrarium)),
        ]),
        /// The width of a RAW file. It counts once the rows are given too; 0 is unknown.
        raw_columns: u32 => number(0..=u32::MAX).slider(0..=8193).unit("px"),
        /// The length of a RAW file. It counts once the columns are given too; 0 is unknown.
        raw_rows: u32 => number(0..=u32::MAX).slider(0..=8193).unit("px"),
        /// The type of a RAW file's samples.
        raw_sample: Option<RawSample> => choice(&[
            ("auto", None),
            ("u8", Some(RawSample::U8)),
            ("u16", Some(RawSample::U16)),
            ("f32", Some(RawSample::F32)),
        ]),
        /// The byte order of a RAW or .hgt file.
        byte_order: Option<ByteOrder> => choice(&[
            ("auto", None),
            ("little", Some(ByteOrder::Little)),
            ("big", Some(ByteOrder::Big)),
        ]),
        /// The unit of the cell size in an ASCII grid or a GeoTIFF.
        cell_units: Option<CellUnits> => choice(&[
            ("auto", None),
            ("degrees", Some(CellUnits::Degrees)),
            ("metres", Some(CellUnits::Metres)),
            ("feet", Some(CellUnits::Feet)),
        ]),
        /// Swap north and south, for a file that was saved bottom row first.
        flip_rows: bool => switch(),
    }
}

impl From<&HintSettings> for Hints {
    fn from(settings: &HintSettings) -> Self {
        let HintSettings {
            encoding,
            raw_columns,
            raw_rows,
            raw_sample,
            byte_order,
            cell_units,
            flip_rows,
        } = *settings;
        let raw_size = Some([raw_columns, raw_rows]).filter(|size| !size.contains(&0));
        Self { encoding, raw_size, raw_sample, byte_order, cell_units, flip_rows }
    }
}
