//! DirectDraw Surface textures. `image_dds` decodes the named formats. Older files describe their
//! pixels with bit masks instead, and those are unpacked here.

use std::io::{Read, Seek, SeekFrom};

use fogline_core::Picture;
use image_dds::{ImageFormat, Surface};

use crate::Cause;
use crate::limits::{MAX_TEXTURE_PIXELS, check_holds, count_within, zeroed};
use crate::source::Source;

// Positions in the header, in 32-bit words from the start of the file.
const FLAGS: usize = 2;
const HEIGHT: usize = 3;
const WIDTH: usize = 4;
const LEVEL_COUNT: usize = 7;
const PIXEL_FLAGS: usize = 20;
const FOUR_CC: usize = 21;
const BIT_COUNT: usize = 22;
const RED_MASK: usize = 23;

const HEADER_LEN: u64 = 128;
const DX10_HEADER_LEN: u64 = 20;

const HAS_LEVEL_COUNT: u32 = 0x2_0000;
const HAS_ALPHA: u32 = 0x1;
const HAS_FOUR_CC: u32 = 0x4;
const IS_RGB: u32 = 0x40;
const IS_LUMINANCE: u32 = 0x2_0000;

#[derive(Clone, Copy)]
enum Storage {
    /// Blocks of 4 × 4 pixels, and the bytes in each.
    Blocks(ImageFormat, u64),
    /// The bits that hold red, green, blue and alpha, and the bytes in each pixel.
    Masks([u32; 4], u64),
}

/// The largest level of the first image.
pub(crate) fn read(mut source: Source) -> Result<Picture, Cause> {
    let bytes: [u8; HEADER_LEN as usize] = source.array_at(0)?;
    let header: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let size = [header[WIDTH], header[HEIGHT]];
    count_within(size, MAX_TEXTURE_PIXELS)?;

    let (storage, start) = if &header[FOUR_CC].to_le_bytes() == b"DX10" {
        let format = u32::from_le_bytes(source.array_at(HEADER_LEN)?);
        (Storage::of_dxgi(format), HEADER_LEN + DX10_HEADER_LEN)
    } else {
        (Storage::of_header(&header), HEADER_LEN)
    };
    let storage = storage.ok_or(Cause::Unsupported(
        "its pixel format is not supported; save it as DXT1, DXT3, DXT5 or 8-bit RGBA".to_owned(),
    ))?;

    let most_levels = size[0].max(size[1]).ilog2() + 1;
    let levels = if header[FLAGS] & HAS_LEVEL_COUNT == 0 { 1 } else { header[LEVEL_COUNT] };
    let level_len = |level: u32| storage.byte_len(size.map(|side| (side >> level).max(1)));
    let all_levels_len: u64 = (0..levels.clamp(1, most_levels)).map(level_len).sum();
    check_holds(source.len, start + all_levels_len)?;

    let mut data = zeroed(level_len(0))?;
    source.stream.seek(SeekFrom::Start(start))?;
    source.stream.read_exact(&mut data)?;
    Ok(Picture::new(size, storage.decode(size, &data)?))
}

impl Storage {
    fn of_header(header: &[u32]) -> Option<Self> {
        let flags = header[PIXEL_FLAGS];
        if flags & HAS_FOUR_CC != 0 {
            return Self::of_dxgi(match &header[FOUR_CC].to_le_bytes() {
                b"DXT1" => 71,
                b"DXT2" | b"DXT3" => 74,
                b"DXT4" | b"DXT5" => 77,
                b"ATI1" | b"BC4U" => 80,
                b"ATI2" | b"BC5U" => 83,
                _ => return None,
            });
        }
        let [red, green, blue, alpha] = std::array::from_fn(|i| header[RED_MASK + i]);
        let alpha = if flags & HAS_ALPHA == 0 { 0 } else { alpha };
        let bits = Some(header[BIT_COUNT]).filter(|bits| matches!(bits, 8 | 16 | 24 | 32))?;
        let masks = if flags & IS_LUMINANCE != 0 {
            // Writers disagree on these masks, but grey always comes first and alpha after it.
            let grey_bits = if alpha == 0 { bits } else { bits / 2 };
            let grey = u32::MAX >> (32 - grey_bits);
            [grey, grey, grey, if alpha == 0 { 0 } else { grey << grey_bits }]
        } else {
            (flags & IS_RGB != 0).then_some([red, green, blue, alpha])?
        };
        Some(Self::Masks(masks, (bits / 8).into()))
    }

    /// From a `DXGI_FORMAT`. Each comes typeless, linear and sRGB, with the same bytes.
    fn of_dxgi(format: u32) -> Option<Self> {
        Some(match format {
            27..=29 => Self::Masks([0xFF, 0xFF00, 0xFF_0000, 0xFF00_0000], 4),
            87 | 90 | 91 => Self::Masks([0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000], 4),
            88 | 92 | 93 => Self::Masks([0xFF_0000, 0xFF00, 0xFF, 0], 4),
            70..=72 => Self::Blocks(ImageFormat::BC1RgbaUnorm, 8),
            73..=75 => Self::Blocks(ImageFormat::BC2RgbaUnorm, 16),
            76..=78 => Self::Blocks(ImageFormat::BC3RgbaUnorm, 16),
            79 | 80 => Self::Blocks(ImageFormat::BC4RUnorm, 8),
            82 | 83 => Self::Blocks(ImageFormat::BC5RgUnorm, 16),
            97..=99 => Self::Blocks(ImageFormat::BC7RgbaUnorm, 16),
            _ => return None,
        })
    }

    fn byte_len(self, size: [u32; 2]) -> u64 {
        let [width, height] = size.map(u64::from);
        match self {
            Self::Blocks(_, block_len) => width.div_ceil(4) * height.div_ceil(4) * block_len,
            Self::Masks(_, pixel_len) => width * height * pixel_len,
        }
    }

    fn decode(self, [width, height]: [u32; 2], data: &[u8]) -> Result<Vec<[u8; 4]>, Cause> {
        match self {
            Self::Blocks(image_format, _) => {
                let (depth, layers, mipmaps) = (1, 1, 1);
                let surface = Surface { width, height, depth, layers, mipmaps, image_format, data };
                Ok(surface.decode_rgba8().map_err(Cause::damaged)?.data.as_chunks().0.to_vec())
            }
            Self::Masks([red, green, blue, alpha], pixel_len) => {
                let unpack = |pixel: &[u8]| {
                    let bits =
                        pixel.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
                    [(red, 0), (green, 0), (blue, 0), (alpha, 255)]
                        .map(|(mask, if_absent)| channel(bits, mask).unwrap_or(if_absent))
                };
                Ok(data.chunks_exact(pixel_len as usize).map(unpack).collect())
            }
        }
    }
}

/// The bits under `mask`, stretched to 0..=255.
fn channel(bits: u32, mask: u32) -> Option<u8> {
    let (value, full_scale) = (u64::from(bits & mask), u64::from(mask));
    (255 * value + full_scale / 2).checked_div(full_scale).map(|byte| byte as u8)
}
