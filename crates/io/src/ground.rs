//! From a cell size in a map's own units to metres on the ground.

use glam::{DVec2, UVec2, Vec2, dvec2};

use crate::{Cause, CellUnits, Hints};

/// The WGS 84 ellipsoid.
pub(crate) const EARTH_RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

pub(crate) const FOOT_M: f64 = 0.3048;
pub(crate) const US_SURVEY_FOOT_M: f64 = 1200.0 / 3937.0;

/// What a map's coordinates are measured in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MapUnits {
    /// Longitude and latitude on a planet of this radius.
    Degrees { radius_m: f64 },
    /// A projection whose unit is this many metres.
    Length(f64),
    /// Metres that are true only at the equator.
    WebMercator,
}

impl MapUnits {
    pub const DEGREES: Self = Self::Degrees { radius_m: EARTH_RADIUS_M };
    pub const METRES: Self = Self::Length(1.0);
}

/// Where a grid is on its map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    /// The distance between columns and between rows.
    pub cell: DVec2,
    /// The middle of the grid: east, then north.
    pub centre: DVec2,
    pub units: Option<MapUnits>,
}

impl Placement {
    /// The size of a cell at the middle of a grid of `size`, whose heights span `relief` metres.
    pub fn cell_size_m(
        self,
        size: [u32; 2],
        relief: f64,
        hints: &Hints,
        notes: &mut Vec<String>,
    ) -> Result<Vec2, Cause> {
        let hinted = hints.cell_units.map(|units| match units {
            CellUnits::Degrees => MapUnits::DEGREES,
            CellUnits::Metres => MapUnits::METRES,
            CellUnits::Feet => MapUnits::Length(FOOT_M),
        });
        let units = hinted.or(self.units).unwrap_or_else(|| {
            let (units, name) = match self.looks_like_degrees(size, relief) {
                true => (MapUnits::DEGREES, "degrees"),
                false => (MapUnits::METRES, "metres"),
            };
            notes.push(format!(
                "The cell size, {}, has no unit and was taken as {name}; \
                 --cell-units says otherwise.",
                self.cell.x as f32
            ));
            units
        });

        let cell_m = match units {
            MapUnits::Length(unit_m) => self.cell * unit_m,
            MapUnits::Degrees { .. } if self.centre.y.abs() >= 90.0 => {
                return Err(Cause::NeedsHint(format!(
                    "in degrees it would be at latitude {}; give --cell-units metres or feet",
                    self.centre.y as f32
                )));
            }
            MapUnits::Degrees { radius_m } => {
                self.cell * 1_f64.to_radians() * radius_m * local_radii(self.centre.y.to_radians())
            }
            MapUnits::WebMercator => {
                let latitude = (self.centre.y / EARTH_RADIUS_M).sinh().atan();
                notes.push(format!(
                    "Web Mercator's stretch at latitude {:.1} was taken out of the cell size; \
                     --cell-units metres keeps it.",
                    latitude.to_degrees()
                ));
                self.cell * local_radii(latitude) * dvec2(1.0, latitude.cos())
            }
        };
        if !cell_m.to_array().iter().all(|side| (1e-9..1e9).contains(side)) {
            return Err(Cause::damaged(format!("its cells are {:e} × {:e} m", cell_m.x, cell_m.y)));
        }
        Ok(cell_m.as_vec2())
    }

    /// Small numbers alone do not tell: model grids and flumes have them too. But those start at
    /// the origin, or have slopes that are believable in metres.
    fn looks_like_degrees(self, size: [u32; 2], relief: f64) -> bool {
        let extent = self.cell * UVec2::from(size).as_dvec2();
        let reach = self.centre.abs() + extent / 2.0 - self.cell;
        let fits_on_a_globe = reach.x <= 360.0 && reach.y <= 90.0;
        let is_placed = (self.centre - extent / 2.0).abs().cmpgt(self.cell).any();
        let is_too_steep = relief > 2.0 * extent.max_element();
        fits_on_a_globe
            && match self.cell.max_element() {
                ..0.01 => is_placed || is_too_steep,
                ..1.0 => is_placed && is_too_steep,
                _ => is_placed && is_too_steep && extent.x >= 90.0,
            }
    }
}

/// The ground covered by one radian east and one radian north, in equatorial radii.
fn local_radii(latitude: f64) -> DVec2 {
    let w = (1.0 - ECCENTRICITY_SQUARED * latitude.sin().powi(2)).sqrt();
    dvec2(latitude.cos() / w, (1.0 - ECCENTRICITY_SQUARED) / w.powi(3))
}
