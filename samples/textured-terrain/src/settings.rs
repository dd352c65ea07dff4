//! Everything that the panel, the flags and the presets can change.

use std::path::PathBuf;

use fogline_render::{DirectionalLight, Filter, Lighting};
use fogline_shell::settings::*;
use fogline_shell::sources::{TEXTURE_EXTENSIONS, TerrainSettings};
use fogline_shell::{Movement, SimplifySettings};
use glam::{Vec3, vec3};

use crate::mistakes::Mistakes;

settings! {
    pub struct Settings {
        /// Orbit the map, or walk on it with W, A, S and D.
        movement: Movement => choice(&[("orbit", Movement::Orbit), ("walk", Movement::Walk)]),
        /// How far a walker's eyes are above the ground.
        eye_height: f32 = 1.7 => number(0.1..=10_000.0).slider(0.3..=100.0).unit("m").logarithmic(),
        /// The most vertices along a side. A map with more samples than this is shown reduced.
        resolution: u32 = 1025 => number(2..=2049).logarithmic(),
        /// How many times each height is averaged with its neighbours.
        smoothing: u32 = 0 => number(0..=200),
        /// Which heightmap is shown, and how large it is.
        terrain: TerrainSettings => group(),
        /// What covers the ground.
        texture: TextureSettings => group(),
        /// What lights it.
        sun: SunSettings => group(),
        /// What distance does to it.
        fog: FogSettings => group(),
        /// How the mesh is thinned and closed when it is exported.
        simplify: SimplifySettings => group(),
        /// Mistakes to make on purpose.
        r#break: Mistakes => group(),
    }

    pub struct TextureSettings {
        /// Your own picture, in place of the grass.
        file: Option<PathBuf> => file(TEXTURE_EXTENSIONS),
        /// The width of one copy of the texture. As wide as the map or more, it is draped once.
        tile_size: Auto<f32> => or_auto(number(0.01..=1e8).slider(0.5..=10_000.0).unit("m").logarithmic()),
        /// How texels become a pixel's colour, from the cheapest way to the best.
        filter: Filter => choice(&[
            ("nearest", Filter::Nearest),
            ("linear", Filter::Linear),
            ("mipmaps", Filter::Mipmaps),
            ("anisotropic", Filter::Anisotropic),
        ]),
        /// Dry patches, and bare rock on steep slopes. They hide the tiling; 0 is the plain texture.
        variety: Auto<f32> => or_auto(number(0..=1).unit("×")),
    }

    pub struct SunSettings {
        /// Light the terrain. Without light, only the texture and the fog show its shape.
        enabled: bool = true => switch(),
        /// The sun's compass bearing: 0 is north and 90 is east.
        azimuth_degrees: f32 = 125.0 => number(0..=360).unit("°"),
        /// The sun's angle above the horizon.
        elevation_degrees: f32 = 30.0 => number(0..=90).unit("°"),
        /// The colour of sunlight.
        colour: Vec3 = vec3(1.0, 0.92, 0.74) => colour(),
        /// The light from the sky, which reaches slopes that the sun does not.
        ambient: Vec3 = vec3(0.36, 0.43, 0.58) => colour(),
    }

    pub struct FogSettings {
        /// Fade the terrain with depth.
        enabled: bool = true => switch(),
        /// What the terrain fades to, and the colour of the horizon.
        colour: Vec3 = vec3(0.76, 0.83, 0.90) => colour(),
        /// The depth at which the fog begins.
        start: Auto<f32> => or_auto(number(0.0..=1e9).slider(0..=20_000).unit("m").logarithmic()),
        /// The depth from which there is only fog.
        end: Auto<f32> => or_auto(number(0.0..=1e9).slider(10..=20_000).unit("m").logarithmic()),
        /// The colour of the sky overhead.
        sky: Vec3 = vec3(0.28, 0.50, 0.84) => colour(),
    }
}

impl SunSettings {
    pub fn lighting(&self) -> Lighting {
        if !self.enabled {
            return Lighting { ambient: Vec3::ONE, ..Lighting::default() };
        }
        let to_sun = fogline_core::compass(self.azimuth_degrees, self.elevation_degrees);
        let sun = DirectionalLight {
            direction: -to_sun,
            diffuse: 1.2 * self.colour,
            specular: Vec3::ZERO,
        };
        Lighting { ambient: self.ambient, lights: [Some(sun), None, None] }
    }
}
