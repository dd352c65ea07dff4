//! ESRI ASCII grids: a few lines of `key value`, then the heights from the north-west corner.
//!
//! Line breaks mean nothing in this format, so rows may be wrapped or run together.

use std::io::Read;

use fogline_core::Samples;
use glam::{DVec2, UVec2, dvec2};

use crate::ground::Placement;
use crate::limits::{check_holds, sample_count, zeroed};
use crate::raster::Raster;
use crate::source::{Source, as_text, first_text};
use crate::{Cause, prj};

const KEYS: [&str; 11] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];

/// What stands for a missing sample when the header does not say.
const DEFAULT_VOID: f32 = -9999.0;

/// Text is read this many bytes at a time.
const BLOCK_LEN: u64 = 1 << 18;

pub(super) fn starts_like_one(head: &[u8]) -> bool {
    first_text(head).is_ok_and(|text| !Header::parse(text.as_bytes()).entries.is_empty())
}

pub(super) fn read(source: Source) -> Result<Raster, Cause> {
    let mut text = as_text(source.stream);
    let mut block = Vec::new();
    let mut more = read_block(&mut text, &mut block)?;
    let header = Header::parse(&block);
    let size = [header.side("ncols")?, header.side("nrows")?];
    let count = sample_count(size)?;
    check_holds(source.len, 2 * count as u64)?;
    let units = source.prj.as_deref().map(prj::units).unwrap_or_default();
    let placement = Placement { units: units.map, ..header.placement(size)? };
    let void = header.number(&["nodata_value", "nodata"])?.map_or(DEFAULT_VOID, |void| void as f32);

    let mut heights = Heights { values: zeroed(count as u64)?, size, ..Heights::default() };
    block.drain(..header.len);
    while more {
        // The last word may go on in the next block.
        let whole = block.iter().rposition(|&byte| is_separator(byte));
        let whole = whole.or_else(|| block.iter().rposition(|&byte| byte == b','));
        let whole = whole.map_or(block.len(), |separator| separator + 1);
        heights.parse(&block[..whole])?;
        block.drain(..whole);
        more = read_block(&mut text, &mut block)?;
    }
    heights.parse(&block)?;
    let mut notes = Vec::from_iter(heights.finish()?);
    let scale = units.height_m.unwrap_or(1.0) as f32;
    if scale != 1.0 {
        notes.push(format!("Heights were converted to metres from units of {scale} m."));
    }
    let raster = Raster::of_metres(size, Samples::F32(heights.values));
    Ok(Raster { scale, void: Some(void), placement: Some(placement), notes, ..raster })
}

/// Adds to `block`, and says whether there may be more.
fn read_block(text: &mut impl Read, block: &mut Vec<u8>) -> Result<bool, Cause> {
    Ok(text.take(BLOCK_LEN).read_to_end(block)? as u64 == BLOCK_LEN)
}

/// White space and control codes, and what a spreadsheet puts between cells.
fn is_separator(byte: u8) -> bool {
    byte <= b' ' || byte == b';'
}

struct Header {
    entries: Vec<(String, String)>,
    /// Where the heights start.
    len: usize,
}

impl Header {
    fn parse(text: &[u8]) -> Self {
        let (mut entries, mut len) = (Vec::new(), 0);
        let is_gap = |byte: &u8| is_separator(*byte) || b"=:".contains(byte);
        let mut words = text.split_inclusive(is_gap).filter_map(|piece| {
            len += piece.len();
            let word = String::from_utf8_lossy(piece.split(is_gap).next()?).to_ascii_lowercase();
            (!word.is_empty()).then_some((word, len))
        });
        let mut end = 0;
        while let Some((key, _)) = words.next()
            && let key = key.replace("centre", "center")
            && KEYS.contains(&key.as_str())
            && let Some((value, after_value)) = words.next()
        {
            entries.push((key, value));
            end = after_value;
        }
        Self { entries, len: end }
    }

    /// The value of whichever of `keys` is there.
    fn number(&self, keys: &[&str]) -> Result<Option<f64>, Cause> {
        let entry = self.entries.iter().find(|(key, _)| keys.contains(&key.as_str()));
        let parse = |(key, value): &(String, String)| {
            let number = value.replace(',', ".").parse();
            number.map_err(|_| Cause::damaged(format!("its {key}, {value:.20}, is not a number")))
        };
        entry.map(parse).transpose()
    }

    fn required(&self, keys: &[&str]) -> Result<f64, Cause> {
        let lacking = || Cause::damaged(format!("its header has no {}, or is truncated", keys[0]));
        self.number(keys)?.ok_or_else(lacking)
    }

    fn side(&self, key: &str) -> Result<u32, Cause> {
        match self.required(&[key])? {
            side if side >= 0.0 && side.fract() == 0.0 => Ok(side as u32),
            side => Err(Cause::damaged(format!("its {key}, {side}, is not a count"))),
        }
    }

    fn placement(&self, size: [u32; 2]) -> Result<Placement, Cause> {
        let cell = dvec2(self.required(&["cellsize", "dx"])?, self.required(&["cellsize", "dy"])?);
        let edge = |corner, centre, cell: f64| -> Result<f64, Cause> {
            let from_centre = self.number(&[centre])?.map(|centre| centre - cell / 2.0);
            Ok(self.number(&[corner])?.or(from_centre).unwrap_or(0.0))
        };
        let south_west: DVec2 =
            dvec2(edge("xllcorner", "xllcenter", cell.x)?, edge("yllcorner", "yllcenter", cell.y)?);
        let centre = south_west + cell * UVec2::from(size).as_dvec2() / 2.0;
        Ok(Placement { cell, centre, units: None })
    }
}

#[derive(Default)]
struct Heights {
    values: Vec<f32>,
    size: [u32; 2],
    filled: usize,
    /// A number such as 1,250, whose comma may or may not be a decimal point.
    doubtful_comma: Option<String>,
    has_decimal_comma: bool,
}

impl Heights {
    fn parse(&mut self, mut text: &[u8]) -> Result<(), Cause> {
        while let Some(start) = text.iter().position(|&byte| !is_separator(byte)) {
            text = &text[start..];
            if let Ok((value, len)) = fast_float2::parse_partial(text)
                && text.get(len).is_none_or(|&next| is_separator(next))
            {
                self.push(value)?;
                text = &text[len..];
            } else {
                let len = text.iter().position(|&byte| is_separator(byte)).unwrap_or(text.len());
                self.parse_unusual(&String::from_utf8_lossy(&text[..len]))?;
                text = &text[len..];
            }
        }
        Ok(())
    }

    /// One comma inside a number is a decimal point. Any others part numbers, and if that is
    /// wrong the count will not come out.
    fn parse_unusual(&mut self, word: &str) -> Result<(), Cause> {
        let mut numbers = word.replace('−', "-");
        if let Some((whole, decimals)) = word.split_once(',')
            && decimals.starts_with(|c: char| c.is_ascii_digit())
            && !(word.contains('.') || decimals.contains(','))
        {
            let digits = whole.trim_start_matches('-');
            if decimals.len() == 3 && (1..=2).contains(&digits.len()) && !digits.starts_with('0') {
                self.doubtful_comma.get_or_insert_with(|| word.to_owned());
            } else {
                self.has_decimal_comma = true;
            }
            numbers = numbers.replace(',', ".");
        }
        let is_between = |c: char| c == ',' || c.is_whitespace();
        for number in numbers.split(is_between).filter(|number| !number.is_empty()) {
            let columns = self.size[0] as usize;
            let (row, column) = (self.filled / columns + 1, self.filled % columns + 1);
            let bad = |_| {
                Cause::damaged(format!(
                    "{word:.20}, at value {column} of row {row}, is not a number"
                ))
            };
            self.push(number.parse().map_err(bad)?)?;
        }
        Ok(())
    }

    #[inline]
    fn push(&mut self, value: f32) -> Result<(), Cause> {
        let Some(slot) = self.values.get_mut(self.filled) else {
            let [columns, rows] = self.size;
            return Err(Cause::damaged(format!("it has more than {columns} × {rows} values")));
        };
        *slot = value;
        self.filled += 1;
        Ok(())
    }

    /// Checks that all is there, and returns a note if anything was assumed.
    fn finish(&self) -> Result<Option<String>, Cause> {
        check_holds(self.filled as u64, self.values.len() as u64)?;
        match &self.doubtful_comma {
            _ if self.has_decimal_comma => Ok(Some("Commas were read as decimal points.".into())),
            Some(word) => Err(Cause::Unsupported(format!(
                "the comma in {word} could mark decimals or thousands; \
                 save it with decimal points and no thousands marks"
            ))),
            None => Ok(None),
        }
    }
}
