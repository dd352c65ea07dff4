//! What a reader may be told because a file cannot say it.

/// Facts about a heightmap that its file leaves out. The default gives none, and a hint that
/// is meant for another format is ignored, except that a grey picture is refused as a tile.
///
/// With the `clap` feature these are also flags: add `#[command(flatten)] hints: Hints`.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(about = None, long_about = None))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hints {
    /// How a colour picture holds its heights
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true, help_heading = HEADING))]
    pub encoding: Option<Encoding>,

    /// The columns and rows of a RAW file, such as 400x144
    #[cfg_attr(feature = "clap", arg(long, value_name = "WxH", value_parser = parse_size))]
    #[cfg_attr(feature = "clap", arg(help_heading = HEADING))]
    pub raw_size: Option<[u32; 2]>,

    /// The type of a RAW file's samples
    #[cfg_attr(feature = "clap", arg(long, value_name = "TYPE", ignore_case = true))]
    #[cfg_attr(feature = "clap", arg(help_heading = HEADING))]
    pub raw_sample: Option<RawSample>,

    /// The byte order of a RAW or .hgt file
    #[cfg_attr(feature = "clap", arg(long, value_name = "ORDER", ignore_case = true))]
    #[cfg_attr(feature = "clap", arg(help_heading = HEADING))]
    pub byte_order: Option<ByteOrder>,

    /// The unit of the cell size in an ASCII grid or GeoTIFF, whatever the file says
    #[cfg_attr(feature = "clap", arg(long, value_name = "UNITS", ignore_case = true))]
    #[cfg_attr(feature = "clap", arg(help_heading = HEADING))]
    pub cell_units: Option<CellUnits>,

    /// Swap north and south, for a file that was saved bottom row first
    #[cfg_attr(feature = "clap", arg(long, help_heading = HEADING))]
    pub flip_rows: bool,
}

/// How a colour picture holds its heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Encoding {
    /// An ordinary picture: the red value, as a fraction
    Plain,
    /// Mapbox tiles: (65536 R + 256 G + B) / 10 − 10000 metres
    TerrainRgb,
    /// Mapzen tiles: 256 R + G + B / 256 − 32768 metres
    Terrarium,
}

/// The type of a RAW file's samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum RawSample {
    /// One byte, as a fraction of 255
    U8,
    /// Two bytes, as a fraction of 65535
    U16,
    /// A four-byte float, in metres
    F32,
}

/// Which end of a number comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ByteOrder {
    /// Low byte first, which exporters call "Windows" or "PC"
    Little,
    /// High byte first, which exporters call "Mac"
    Big,
}

/// The unit of a file's cell size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum CellUnits {
    /// Degrees of longitude and latitude
    Degrees,
    /// Metres
    #[cfg_attr(feature = "clap", value(alias = "meters"))]
    Metres,
    /// Feet of 0.3048 m
    Feet,
}

#[cfg(feature = "clap")]
const HEADING: &str = "Hints, for what a heightmap file cannot say";

#[cfg(feature = "clap")]
fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side >= 2);
    text.split_once(['x', 'X', '×'])
        .and_then(|(columns, rows)| Some([side(columns)?, side(rows)?]))
        .ok_or("give columns and rows of at least 2, such as 400x144")
}
