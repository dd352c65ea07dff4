//! How a TIFF's samples are stored, checked against the length of its file.

use tiff::tags::Tag;

use super::{Decoder, unsupported};
use crate::Cause;
use crate::limits::{BEST_DEFLATE_RATIO, check_holds};
use crate::raster::SIGNED_BIAS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Colour {
    WhiteIsZero,
    Grey,
    Rgb,
    Palette,
    /// As JPEG compression stores colour.
    YCbCr,
    Cmyk,
}

impl Colour {
    /// The bands that make a colour. Alpha, if any, comes next.
    pub fn channels(self) -> usize {
        match self {
            Self::WhiteIsZero | Self::Grey | Self::Palette => 1,
            Self::Rgb | Self::YCbCr => 3,
            Self::Cmyk => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Compression {
    None,
    Lzw,
    Deflate,
    PackBits,
    Zstd,
    Jpeg,
}

/// A chunk is a strip or a tile: a rectangle that is compressed by itself.
pub(super) struct Layout {
    pub size: [u32; 2],
    pub kind: Kind,
    pub bits: u32,
    pub colour: Colour,
    pub bands: usize,
    pub has_alpha: bool,
    /// Whether each band has chunks of its own.
    pub is_planar: bool,
    pub compression: Compression,
    pub predictor: u16,
    pub chunk_size: [u32; 2],
    /// Where each chunk starts and how long it is. GDAL leaves out chunks with no data.
    pub chunks: Vec<(u64, u64)>,
}

impl Layout {
    pub fn read(decoder: &mut Decoder, file_len: u64) -> Result<Self, Cause> {
        let mut first = |tag, default: u16| -> Result<u16, Cause> {
            let values = decoder.find_tag_unsigned_vec(tag)?.unwrap_or_default();
            Ok(values.first().copied().unwrap_or(default))
        };
        let bits = first(Tag::BitsPerSample, 1)?.into();
        let kind = match (first(Tag::SampleFormat, 1)?, bits) {
            (1 | 4, 1..=32 | 64) => Kind::Unsigned,
            (2, 8 | 16 | 32 | 64) => Kind::Signed,
            (3, 16 | 32 | 64) => Kind::Float,
            (format, _) => {
                return Err(unsupported(format!("{bits} bits of sample format {format}")));
            }
        };
        let colour = match first(Tag::PhotometricInterpretation, 1)? {
            0 => Colour::WhiteIsZero,
            1 | 4 => Colour::Grey,
            2 => Colour::Rgb,
            3 => Colour::Palette,
            6 if first(Tag::Compression, 1)? == 7 => Colour::YCbCr,
            5 => Colour::Cmyk,
            other => return Err(unsupported(format!("colour model {other}"))),
        };
        let compression = match first(Tag::Compression, 1)? {
            1 => Compression::None,
            5 => Compression::Lzw,
            7 => Compression::Jpeg,
            8 | 32946 => Compression::Deflate,
            32773 => Compression::PackBits,
            50000 => Compression::Zstd,
            34887 => return Err(unsupported("LERC compression")),
            34925 => return Err(unsupported("LZMA compression")),
            other => return Err(unsupported(format!("compression method {other}"))),
        };
        let bands = first(Tag::SamplesPerPixel, 1)?.into();
        if bands < colour.channels() {
            return Err(Cause::damaged("it has too few bands for its colours"));
        }
        // Some writers do not say that the fourth band of a colour picture is alpha.
        let extra_band = first(Tag::ExtraSamples, (colour == Colour::Rgb).into())?;
        let has_alpha = bands > colour.channels() && matches!(extra_band, 1 | 2);
        let is_planar = first(Tag::PlanarConfiguration, 1)? == 2;
        let predictor = first(Tag::Predictor, 1)?;
        // The crate leaves out bands that are neither colour nor alpha.
        if compression == Compression::Jpeg
            && (bits != 8 || bands > colour.channels() + usize::from(has_alpha))
        {
            return Err(unsupported("this use of JPEG compression"));
        }

        let size: [u32; 2] = decoder.dimensions()?.into();
        let mut chunk_size: [u32; 2] = decoder.chunk_dimensions().into();
        let (starts, lens) = match decoder.get_chunk_type() {
            tiff::decoder::ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
            tiff::decoder::ChunkType::Strip => {
                chunk_size[1] = chunk_size[1].min(size[1]);
                (Tag::StripOffsets, Tag::StripByteCounts)
            }
        };
        let starts = decoder.get_tag_u64_vec(starts)?;
        let chunks = starts.into_iter().zip(decoder.get_tag_u64_vec(lens)?).collect();
        let layout = Self {
            size,
            kind,
            bits,
            colour,
            bands,
            has_alpha,
            is_planar,
            compression,
            predictor,
            chunk_size,
            chunks,
        };
        layout.check(file_len)?;
        Ok(layout)
    }

    pub fn is_picture(&self) -> bool {
        self.kind == Kind::Unsigned && self.bits <= 16
    }

    pub fn full_scale(&self) -> u64 {
        u64::MAX >> (64 - self.bits)
    }

    /// What each sample gains on being read.
    pub fn bias(&self) -> f32 {
        if self.kind == Kind::Signed && self.bits <= 16 { SIGNED_BIAS } else { 0.0 }
    }

    /// The values that each pixel has in one chunk.
    pub fn values_per_pixel(&self) -> usize {
        if self.is_planar { 1 } else { self.bands }
    }

    /// The bytes in a row of a chunk, once it is decompressed.
    pub fn chunk_row_len(&self) -> u64 {
        (u64::from(self.chunk_size[0]) * self.values_per_pixel() as u64 * u64::from(self.bits))
            .div_ceil(8)
    }

    /// The first column and row, and the size on the map, of each chunk of a band.
    pub fn rectangles(&self) -> impl Iterator<Item = ([usize; 2], [usize; 2])> + Clone + use<> {
        let [columns, rows] = self.size.map(|side| side as usize);
        let [width, length] = self.chunk_size.map(|side| side as usize);
        (0..rows).step_by(length).flat_map(move |row| {
            let size = move |column| [width.min(columns - column), length.min(rows - row)];
            (0..columns).step_by(width).map(move |column| ([column, row], size(column)))
        })
    }

    /// Fails unless each chunk is in the file, and long enough to hold its samples.
    fn check(&self, file_len: u64) -> Result<(), Cause> {
        let best_ratio = match self.compression {
            Compression::None => 1,
            Compression::PackBits => 64,
            Compression::Deflate | Compression::Jpeg => BEST_DEFLATE_RATIO,
            // A 12-bit code for up to 4096 bytes, and a 4-byte block for up to 128 KiB.
            Compression::Lzw => 2731,
            Compression::Zstd => 1 << 15,
        };
        for (&(start, len), (_, [_, rows])) in self.chunks.iter().zip(self.rectangles().cycle()) {
            check_holds(file_len, start.saturating_add(len))?;
            if len > 0 {
                check_holds(len, self.chunk_row_len().saturating_mul(rows as u64) / best_ratio)?;
            }
        }
        if self.chunks.iter().all(|&(_, len)| len == 0) {
            return Err(fogline_core::HeightfieldError::AllMissing.into());
        }
        Ok(())
    }
}
