//! What the GeoTIFF standard's tags, and GDAL's, say about where a grid is and what it holds.

use glam::{DAffine2, DVec2, UVec2, dvec2};
use tiff::tags::Tag;

use super::Decoder;
use crate::ground::{EARTH_RADIUS_M, FOOT_M, MapUnits, Placement, US_SURVEY_FOOT_M};
use crate::orientation::Orientation;
use crate::{Cause, prj};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

// GeoKeys, and the EPSG codes that they hold.
const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const ANGULAR_UNITS: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const PROJECTED_CRS: u16 = 3072;
const LINEAR_UNITS: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_CRS: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;

const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const ARC_SECOND: u16 = 9104;
const GRAD: u16 = 9105;
const WEB_MERCATOR: [u16; 2] = [3857, 3785];

pub(super) struct Geo {
    pub placement: Option<Placement>,
    pub orientation: Orientation,
    pub void: Option<f64>,
    /// A height in metres is `sample × scale + offset`.
    pub scale: f64,
    pub offset: f64,
    pub notes: Vec<String>,
}

impl Geo {
    pub fn read(decoder: &mut Decoder, size: [u32; 2]) -> Result<Self, Cause> {
        let (keys, mut notes) = (Keys::read(decoder)?, Vec::new());
        let void = text(decoder, Tag::GdalNodata)?.trim().replace(',', ".").parse().ok();
        let metadata = text(decoder, GDAL_METADATA)?;
        let number = |role| first_band_item(&metadata, role)?.trim().parse::<f64>().ok();
        let named_unit = first_band_item(&metadata, "unittype").and_then(prj::length_named);
        let unit_m = named_unit.or(keys.height_unit_m()).unwrap_or(1.0);
        if unit_m != 1.0 {
            notes.push(format!(
                "Heights were converted to metres from units of {} m.",
                unit_m as f32
            ));
        }
        let scale = unit_m * number("scale").filter(|&scale| scale != 0.0).unwrap_or(1.0);
        let offset = unit_m * number("offset").unwrap_or(0.0);

        let (mut placement, mut orientation) = (None, Orientation::default());
        if let Some(to_map) = grid_to_map(decoder)? {
            let (along_row, down_column) = (to_map.x_axis, to_map.y_axis);
            // Seen from above, a north-up grid's axes turn clockwise. Any other is a mirror image.
            orientation.flip_columns = along_row.x < 0.0;
            orientation.flip_rows =
                (along_row.perp_dot(down_column) > 0.0) != orientation.flip_columns;
            if orientation.flip_rows {
                notes.push("The file is stored south-up, and was turned north-up.".to_owned());
            }
            if along_row.y.abs() > 0.01 * along_row.x.abs() {
                notes.push("The grid is at an angle to north, and was left so.".to_owned());
            }
            let first_centre =
                if keys.code(RASTER_TYPE) == Some(PIXEL_IS_POINT) { 0.0 } else { 0.5 };
            let middle = (UVec2::from(size) - 1).as_dvec2() / 2.0 + first_centre;
            let to_units = keys.angle_in_degrees();
            placement = Some(Placement {
                cell: dvec2(along_row.length(), down_column.length()) * to_units,
                centre: to_map.transform_point2(middle) * to_units,
                units: keys.map_units(),
            });
        }
        Ok(Self { placement, orientation, void, scale, offset, notes })
    }
}

/// From columns and rows to the map's east and north.
fn grid_to_map(decoder: &mut Decoder) -> Result<Option<DAffine2>, Cause> {
    if let [width, length, ..] = numbers(decoder, Tag::ModelPixelScaleTag)?[..] {
        let step = dvec2(width, -length);
        let origin = match numbers(decoder, Tag::ModelTiepointTag)?[..] {
            [column, row, _, east, north, ..] => dvec2(east, north) - step * dvec2(column, row),
            _ => DVec2::ZERO,
        };
        return Ok(Some(DAffine2::from_scale_angle_translation(step, 0.0, origin)));
    }
    Ok(match numbers(decoder, Tag::ModelTransformationTag)?[..] {
        [a, b, _, c, d, e, _, f, ..] => Some(DAffine2::from_cols_array(&[a, d, b, e, c, f])),
        _ => None,
    })
}

struct Keys {
    /// Four numbers each: the key, the tag that has its value, a count, and the value or its place.
    directory: Vec<u16>,
    numbers: Vec<f64>,
    /// The names of the coordinate systems, such as "NAD83 / Oregon (ft) + NAVD88 height (ft)".
    citations: String,
}

impl Keys {
    fn read(decoder: &mut Decoder) -> Result<Self, Cause> {
        Ok(Self {
            directory: decoder.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default(),
            numbers: numbers(decoder, Tag::GeoDoubleParamsTag)?,
            citations: text(decoder, Tag::GeoAsciiParamsTag)?,
        })
    }

    fn entry(&self, key: u16, tag: u16) -> Option<u16> {
        let mut entries = self.directory.as_chunks::<4>().0.iter().skip(1);
        entries.find(|entry| entry[..2] == [key, tag]).map(|entry| entry[3])
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.entry(key, 0)
    }

    fn number(&self, key: u16) -> Option<f64> {
        let place = self.entry(key, Tag::GeoDoubleParamsTag.to_u16())?;
        self.numbers.get(usize::from(place)).copied()
    }

    fn angle_in_degrees(&self) -> f64 {
        match (self.code(MODEL_TYPE), self.code(ANGULAR_UNITS)) {
            (Some(GEOGRAPHIC), Some(ARC_SECOND)) => 1.0 / 3600.0,
            (Some(GEOGRAPHIC), Some(GRAD)) => 0.9,
            _ => 1.0,
        }
    }

    fn map_units(&self) -> Option<MapUnits> {
        if self.code(MODEL_TYPE) == Some(GEOGRAPHIC) {
            let radius_m = self.number(SEMI_MAJOR_AXIS).unwrap_or(EARTH_RADIUS_M);
            return Some(MapUnits::Degrees { radius_m });
        }
        let crs = self.code(PROJECTED_CRS).unwrap_or(0);
        if WEB_MERCATOR.contains(&crs) || prj::names_web_mercator(&self.citations) {
            return Some(MapUnits::WebMercator);
        }
        // Version 1.1 lets a file leave out the unit of a system that EPSG lists. The names of
        // those in feet say so, and the UTM zones are all in metres.
        let name = self.citations.split(" + ").next().unwrap_or_default();
        let is_known = self.code(MODEL_TYPE) == Some(PROJECTED)
            && (name.contains(" / ")
                || matches!(crs, 32601..=32760 | 26901..=26923 | 25828..=25838));
        let unit_m = (self.code(LINEAR_UNITS).and_then(length_coded))
            .or(self.number(LINEAR_UNIT_SIZE))
            .or(feet_in_name(name))
            .or(is_known.then_some(1.0));
        unit_m.map(MapUnits::Length).or(prj::units(&self.citations).map)
    }

    fn height_unit_m(&self) -> Option<f64> {
        let by_crs = match self.code(VERTICAL_CRS) {
            Some(5702 | 6360) => Some(US_SURVEY_FOOT_M),
            Some(8228) => Some(FOOT_M),
            _ => None,
        };
        let by_name = self.citations.split_once(" + ").and_then(|(_, name)| feet_in_name(name));
        self.code(VERTICAL_UNITS).and_then(length_coded).or(by_crs).or(by_name)
    }
}

fn length_coded(epsg_code: u16) -> Option<f64> {
    match epsg_code {
        9001 => Some(1.0),
        9002 => Some(FOOT_M),
        9003 => Some(US_SURVEY_FOOT_M),
        9005 => Some(0.304_797_265_4),
        9036 => Some(1000.0),
        _ => None,
    }
}

fn feet_in_name(name: &str) -> Option<f64> {
    let first = name.split('|').next()?;
    first.split(['(', ')']).filter(|part| part.starts_with("ft")).find_map(prj::length_named)
}

/// The text of `<Item name="SCALE" sample="0" role="scale">0.1</Item>` and its like.
fn first_band_item<'a>(metadata: &'a str, role: &str) -> Option<&'a str> {
    metadata.split("<Item ").find_map(|item| {
        let (attributes, rest) = item.split_once('>')?;
        let wanted = [r#"sample="0""#, &format!(r#"role="{role}""#)];
        wanted.iter().all(|a| attributes.contains(a)).then(|| rest.split('<').next())?
    })
}

fn numbers(decoder: &mut Decoder, tag: Tag) -> Result<Vec<f64>, Cause> {
    Ok(decoder.find_tag(tag)?.map(|value| value.into_f64_vec()).transpose()?.unwrap_or_default())
}

/// Text that is not ASCII, such as an accent in a place's name, is no reason to refuse a file.
fn text(decoder: &mut Decoder, tag: Tag) -> Result<String, Cause> {
    match decoder.get_tag_ascii_string(tag) {
        Err(tiff::TiffError::IoError(error)) => Err(error.into()),
        text => Ok(text.unwrap_or_default()),
    }
}
