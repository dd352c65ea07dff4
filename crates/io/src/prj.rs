//! The units in a coordinate system's description, such as the `.prj` file beside a grid.

use crate::ground::{EARTH_RADIUS_M, FOOT_M, MapUnits, US_SURVEY_FOOT_M};

/// What a description says, where it says anything.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Units {
    pub map: Option<MapUnits>,
    /// The unit of height, in metres.
    pub height_m: Option<f64>,
}

/// Reads well-known text of version 1 or 2, or ArcInfo's older list of keywords.
pub(crate) fn units(text: &str) -> Units {
    let text = text.to_ascii_lowercase();
    if text.trim_start().starts_with("projection") {
        return arc_info_units(&text);
    }
    let vertical_start = ["vertcs[", "vert_cs[", "vertcrs["].iter().find_map(|key| text.find(key));
    let (horizontal, vertical) = text.split_at(vertical_start.unwrap_or(text.len()));
    let has = |keys: &[&str]| keys.iter().any(|key| horizontal.contains(key));

    let map = if names_web_mercator(horizontal) {
        Some(MapUnits::WebMercator)
    } else if has(&["projcs[", "projcrs[", "local_cs["]) {
        // Earlier units belong to the geographic system that the projection is built on.
        last_value(horizontal, "unit[").map(MapUnits::Length)
    } else if has(&["geogcs[", "geogcrs[", "geodcrs["]) {
        let radius = last_value(horizontal, "spheroid[").or(last_value(horizontal, "ellipsoid["));
        Some(MapUnits::Degrees { radius_m: radius.unwrap_or(EARTH_RADIUS_M) })
    } else {
        None
    };
    Units { map, height_m: last_value(vertical, "unit[") }
}

pub(crate) fn names_web_mercator(text: &str) -> bool {
    let words = text.to_ascii_lowercase().replace(['_', '-'], " ");
    ["pseudo mercator", "web mercator", "mercator auxiliary"].iter().any(|n| words.contains(n))
}

/// The metres in a unit that goes by `name`.
pub(crate) fn length_named(name: &str) -> Option<f64> {
    match name.trim().to_ascii_lowercase().as_str() {
        "m" | "metre" | "metres" | "meter" | "meters" => Some(1.0),
        "dm" | "decimetre" | "decimeter" => Some(0.1),
        "cm" | "centimetre" | "centimeter" => Some(0.01),
        "mm" | "millimetre" | "millimeter" => Some(0.001),
        "km" | "kilometre" | "kilometer" => Some(1000.0),
        "ft" | "foot" | "feet" => Some(FOOT_M),
        "ftus" | "us-ft" | "foot_us" | "us survey foot" => Some(US_SURVEY_FOOT_M),
        _ => None,
    }
}

/// The number in the last `key["name", number, ...]`.
fn last_value(text: &str, key: &str) -> Option<f64> {
    let (_, after_key) = text.rsplit_once(key)?;
    let after_name = after_key.splitn(3, '"').nth(2)?;
    after_name.split([',', ']']).nth(1)?.trim().parse().ok()
}

fn arc_info_units(text: &str) -> Units {
    let value = |key| text.split_whitespace().skip_while(|word| *word != key).nth(1);
    let map = match value("projection") {
        Some("geographic") => Some(MapUnits::DEGREES),
        _ => value("units").and_then(length_named).map(MapUnits::Length),
    };
    Units { map, height_m: value("zunits").and_then(length_named) }
}
