//! A coarse map of what each place is like: how sunny, how open, how wooded and how damp.
//!
//! The ground's shader and the planting of trees both read it, so they agree.

use egui::{Color32, ColorImage};
use fogline_core::{Diagonal, Heightfield, Picture};
use fogline_render::{Gpu, Texture};
use fogline_shell::Ground;
use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles, vec3};

use crate::noise;

const SIDE: u32 = 1024;

/// All that the cover depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Climate {
    pub field: Heightfield,
    /// `None` for no shadows.
    pub to_sun: Option<Vec3>,
    pub water_level: f32,
    pub snow_line: f32,
    pub forest: f32,
}

impl Climate {
    pub fn ground(&self, eye_height: f32) -> Ground {
        let (field, water_level) = (self.field.clone(), Some(self.water_level));
        Ground { field, diagonal: Diagonal::default(), water_level, eye_height }
    }

    /// How high a height is between the lowest dry land, at 0, and the snow, at 1.
    pub fn altitude(&self, height: f32) -> f32 {
        let floor = self.field.height_range()[0].max(self.water_level);
        (height - floor) / (self.snow_line - floor).max(1.0)
    }

    /// From 0 where no tree could grow to 1 where any could.
    pub fn suits_trees(&self, height: f32, normal: Vec3) -> f32 {
        let is_dry = f32::from(height > self.water_level + 1.5);
        is_dry * ramp(self.altitude(height), 0.72, 0.5) * ramp(normal.y, 0.72, 0.8)
    }
}

pub struct Cover {
    pub climate: Climate,
    /// Sunlight, openness to the sky, forest and dampness, in red, green, blue and alpha.
    picture: Picture,
    pub texture: Texture,
    pub minimap: ColorImage,
    /// Where the camera is until it is moved.
    pub start: Vec2,
}

impl Cover {
    pub fn new(gpu: &Gpu, climate: Climate) -> Self {
        let coarse = climate.field.reduced(SIDE);
        let sunlight = climate.to_sun.map(|to_sun| coarse.sunlight(to_sun));
        let surroundings = [(SIDE / 4, 3), (SIDE / 16, 3)]
            .map(|(side, passes)| coarse.reduced(side).smoothed(passes));
        // A walker starts in a clearing, so that the first view is not of a tree trunk.
        let [start, peak] = climate.ground(0.0).viewpoint();
        let radius = 80_f32.max(1.5 * coarse.cell_size().max_element());
        let clearing = start + radius * 1.125 * (peak - start).normalize_or_zero();
        // Woods of one size all over a larger map would look like a pattern.
        let largest_wood = 700_f32.max(coarse.extent().max_element() / 15.0);
        let octaves = 5 + (largest_wood / 700.0).log2().min(2.0) as u32;
        let picture = Picture::from_fn(coarse.size(), |column, row| {
            let point = coarse.position(column, row);
            // How far it lies below the ground around it, as a slope, close by and further off.
            let [gully, valley] = surroundings.each_ref().map(|around| {
                (around.height_at(point.xz(), Diagonal::default()) - point.y) / around.cell_size().x
            });
            let sun = sunlight
                .as_ref()
                .map_or(1.0, |light| light[(row * coarse.size()[0] + column) as usize]);
            let openness = 0.8 - 0.55 * gully - 0.35 * valley;
            let dampness = 0.5 + 2.5 * gully + 0.8 * valley;

            let woods = noise::fractal(point.xz() / largest_wood, octaves, None, 7)
                + 0.1 * (dampness.saturate() - 0.5)
                - 0.7 * ramp(point.xz().distance(clearing), 2.375 * radius, radius);
            let edge = 0.8 - 0.6 * climate.forest;
            let suits =
                climate.suits_trees(point.y, coarse.normal_at(point.xz(), Diagonal::default()));
            let forest = ramp(woods - 0.2 * (1.0 - suits), edge - 0.03, edge + 0.05)
                * suits.sqrt()
                * (20.0 * climate.forest).min(1.0);
            [sun, openness, forest, dampness].map(|share| (255.0 * share + 0.5) as u8)
        });
        let mut cover = Self {
            climate,
            texture: Texture::new(gpu, "cover", &picture),
            picture,
            minimap: ColorImage::default(),
            start,
        };
        cover.minimap =
            fogline_shell::thumbnail(&coarse, 256, |small, x, z| cover.map_colour(small, x, z));
        cover
    }

    /// How dense the forest is at a world X and Z, from 0 to 1.
    pub fn forest_at(&self, place: Vec2) -> f32 {
        let last = glam::UVec2::from(self.picture.size()) - 1;
        let texel = ((place / self.climate.field.extent() + 0.5) * last.as_vec2() + 0.5)
            .as_uvec2()
            .min(last);
        f32::from(self.picture.pixel(texel.x, texel.y)[2]) / 255.0
    }

    /// A map-maker's colours, lit from the north-west.
    fn map_colour(&self, small: &Heightfield, column: u32, row: u32) -> Color32 {
        let point = small.position(column, row);
        let altitude = self.climate.altitude(point.y);
        let land = vec3(0.56, 0.68, 0.38)
            .lerp(vec3(0.27, 0.45, 0.27), self.forest_at(point.xz()))
            .lerp(vec3(0.66, 0.61, 0.54), ramp(altitude, 0.45, 0.8))
            .lerp(Vec3::ONE, ramp(altitude, 0.9, 1.05));
        let light = 0.62
            + 0.55 * small.normal_at(point.xz(), Diagonal::default()).dot(vec3(-0.6, 0.55, -0.6));
        let colour =
            if point.y < self.climate.water_level { vec3(0.3, 0.52, 0.7) } else { land * light };
        let [r, g, b] = colour.to_array().map(|channel| (255.0 * channel) as u8);
        Color32::from_rgb(r, g, b)
    }
}

/// 0 at `from`, 1 at `to`, and level beyond them.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    f32::inverse_lerp(from, to, value).saturate()
}
