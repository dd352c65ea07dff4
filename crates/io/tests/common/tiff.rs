//! A TIFF writer that can make the kinds which the `tiff` crate's cannot.

use std::collections::BTreeMap;
use std::io::Write;

#[derive(Clone)]
pub enum Value {
    Shorts(Vec<u16>),
    Longs(Vec<u32>),
    Doubles(Vec<f64>),
    Text(&'static str),
}

#[derive(Clone, Default)]
pub struct Tiff {
    pub size: [u32; 2],
    /// The bits of each sample, a band at a time.
    pub bands: Vec<Vec<u64>>,
    pub bits: u16,
    /// 1 for unsigned, 2 for signed and 3 for floats.
    pub format: u16,
    pub big_endian: bool,
    pub planar: bool,
    pub tile: Option<[u32; 2]>,
    pub compression: u16,
    pub predictor: u16,
    /// Whether the first chunk is left out.
    pub sparse: bool,
    pub tags: BTreeMap<u16, Value>,
}

impl Tiff {
    /// One uncompressed band, in strips of three rows.
    pub fn new(size: [u32; 2], format: u16, bits: u16, band: Vec<u64>) -> Self {
        let (bands, compression, predictor) = (vec![band], 1, 1);
        Self { size, bands, bits, format, compression, predictor, ..Self::default() }
    }

    pub fn with(mut self, tag: u16, value: Value) -> Self {
        self.tags.insert(tag, value);
        self
    }

    /// Georeferences the grid, by its north-west corner, its cell size and some GeoKeys.
    pub fn placed(self, corner: [f64; 2], cell: [f64; 2], keys: &[(u16, u16)]) -> Self {
        let entries = keys.iter().flat_map(|&(key, code)| [key, 0, 1, code]);
        self.with(33550, Value::Doubles(vec![cell[0], cell[1], 0.0]))
            .with(33922, Value::Doubles(vec![0.0, 0.0, 0.0, corner[0], corner[1], 0.0]))
            .with(
                34735,
                Value::Shorts([1, 1, 0, keys.len() as u16].into_iter().chain(entries).collect()),
            )
    }

    pub fn bytes(&self) -> Vec<u8> {
        let chunks = self.chunks();
        let lens: Vec<u32> = chunks.iter().map(|chunk| chunk.len() as u32).collect();
        let starts = (0..lens.len()).map(|i| 8 + lens[..i].iter().sum::<u32>()).collect();
        let (short, long) = (|n| Value::Shorts(vec![n]), |n| Value::Longs(vec![n]));
        let mut tags = BTreeMap::from([
            (256, long(self.size[0])),
            (257, long(self.size[1])),
            (258, short(self.bits)),
            (259, short(self.compression)),
            (262, short(1)),
            (277, short(self.bands.len() as u16)),
            (284, short(1 + u16::from(self.planar))),
            (317, short(self.predictor)),
            (339, short(self.format)),
        ]);
        let (starts, lens) = (Value::Longs(starts), Value::Longs(lens));
        match self.tile {
            Some([w, h]) => {
                tags.extend([(322, long(w)), (323, long(h)), (324, starts), (325, lens)]);
            }
            None => tags.extend([(278, long(3)), (273, starts), (279, lens)]),
        }
        tags.extend(self.tags.clone());

        let mut body = chunks.concat();
        let mut directory = self.number(tags.len() as u64, 2);
        for (tag, value) in tags {
            let (kind, width, numbers): (u64, usize, Vec<u64>) = match value {
                Value::Text(text) => (2, 1, text.bytes().chain([0]).map(u64::from).collect()),
                Value::Shorts(values) => (3, 2, values.into_iter().map(u64::from).collect()),
                Value::Longs(values) => (4, 4, values.into_iter().map(u64::from).collect()),
                Value::Doubles(values) => (12, 8, values.into_iter().map(f64::to_bits).collect()),
            };
            let mut bytes: Vec<u8> = numbers.iter().flat_map(|&n| self.number(n, width)).collect();
            if bytes.len() > 4 {
                let offset = self.number(8 + body.len() as u64, 4);
                body.extend(std::mem::replace(&mut bytes, offset));
            }
            bytes.resize(4, 0);
            let count = self.number(numbers.len() as u64, 4);
            directory
                .extend([self.number(tag.into(), 2), self.number(kind, 2), count, bytes].concat());
        }
        let signature = if self.big_endian { b"MM\0*" } else { b"II*\0" };
        [signature.to_vec(), self.number(8 + body.len() as u64, 4), body, directory, vec![0; 4]]
            .concat()
    }

    fn number(&self, value: u64, width: usize) -> Vec<u8> {
        match self.big_endian {
            true => value.to_be_bytes()[8 - width..].to_vec(),
            false => value.to_le_bytes()[..width].to_vec(),
        }
    }

    fn chunks(&self) -> Vec<Vec<u8>> {
        let [columns, rows] = self.size;
        let [width, length] = self.tile.unwrap_or([columns, 3]);
        let mut chunks = Vec::new();
        for bands in self.bands.chunks(if self.planar { 1 } else { self.bands.len() }) {
            let index = |x: u32, z: u32| (z.min(rows - 1) * columns + x.min(columns - 1)) as usize;
            let pixel = |x, z| bands.iter().map(move |band| band[index(x, z)]);
            for top in (0..rows).step_by(length as usize) {
                for left in (0..columns).step_by(width as usize) {
                    let row = |z| (left..left + width).flat_map(|x| pixel(x, z)).collect();
                    let bytes = (top..top + length).flat_map(|z| self.pack(row(z), bands.len()));
                    chunks.push(self.compress(bytes.collect()));
                }
            }
        }
        if self.sparse {
            chunks[0].clear();
        }
        chunks
    }

    fn pack(&self, mut row: Vec<u64>, stride: usize) -> Vec<u8> {
        let width = usize::from(self.bits / 8);
        if !self.bits.is_multiple_of(8) {
            let bits = |&value: &u64| (0..self.bits).rev().map(move |bit| (value >> bit) as u8 & 1);
            let bits: Vec<u8> = row.iter().flat_map(bits).collect();
            let byte = |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum();
            return bits.chunks(8).map(byte).collect();
        }
        if self.predictor == 3 {
            let plane = |byte: usize| row.iter().map(move |value| (value >> (8 * byte)) as u8);
            let mut bytes: Vec<u8> = (0..width).rev().flat_map(plane).collect();
            (stride..bytes.len())
                .rev()
                .for_each(|i| bytes[i] = bytes[i].wrapping_sub(bytes[i - stride]));
            return bytes;
        }
        if self.predictor == 2 {
            (stride..row.len()).rev().for_each(|i| row[i] = row[i].wrapping_sub(row[i - stride]));
        }
        row.into_iter().flat_map(|value| self.number(value, width)).collect()
    }

    fn compress(&self, bytes: Vec<u8>) -> Vec<u8> {
        match self.compression {
            5 => {
                let mut lzw =
                    weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
                lzw.encode(&bytes).unwrap()
            }
            8 => {
                let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
                zlib.write_all(&bytes).unwrap();
                zlib.finish().unwrap()
            }
            32773 => (bytes.chunks(2))
                .flat_map(|run| match *run {
                    [a, b] if a == b => vec![0xFF, a],
                    _ => [&[run.len() as u8 - 1], run].concat(),
                })
                .collect(),
            50000 => {
                use ruzstd::encoding::{CompressionLevel, compress_to_vec};
                compress_to_vec(bytes.as_slice(), CompressionLevel::Fastest)
            }
            _ => bytes,
        }
    }
}
