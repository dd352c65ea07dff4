//! Everything that the panel, the flags and the presets can change.

use std::path::PathBuf;

use fogline_core::{Seam, Torus};
use fogline_render::{DirectionalLight, Lighting, Material, Shading};
use fogline_shell::settings::*;
use fogline_shell::sources::TEXTURE_EXTENSIONS;
use glam::{Vec3, vec3};

use crate::mistakes::Mistakes;

settings! {
    pub struct Settings {
        /// The torus's size, and how finely it is divided.
        shape: ShapeSettings => group(),
        /// Where the lighting is worked out, and the lights.
        lighting: LightingSettings => group(),
        /// How the surface answers light.
        material: MaterialSettings => group(),
        /// What is drawn as well as the torus.
        show: ShowSettings => group(),
        /// Mistakes to make on purpose.
        r#break: Mistakes => group(),
    }

    pub struct ShapeSettings {
        /// From the centre to the middle of the tube.
        ring_radius: f32 = 2.0 => number(0.0..=100.0).slider(0.5..=4.0).unit("m"),
        /// From the middle of the tube to its surface.
        tube_radius: f32 = 0.8 => number(0.01..=100.0).slider(0.05..=2.0).unit("m"),
        /// The number of steps round the ring.
        ring_segments: u32 = 96 => number(3..=1024).logarithmic(),
        /// The number of steps round the tube.
        tube_segments: u32 = 48 => number(3..=1024).logarithmic(),
        /// Split repeats the first vertices at the end, so that the texture joins up. Wrapped
        /// reuses them, and squeezes the whole texture backwards into the last strip.
        seam: Seam => choice(&[("split", Seam::Split), ("wrapped", Seam::Wrapped)]),
        /// Scales the torus along Y with its world matrix. The mesh stays as it is.
        stretch: f32 = 1.0 => number(0.1..=4.0).unit("×").logarithmic(),
    }

    pub struct LightingSettings {
        /// Work out the light at each vertex and blend it across the triangles, or at each pixel.
        shading: Shading => choice(&[("per-vertex", Shading::PerVertex), ("per-pixel", Shading::PerPixel)]),
        /// Light that reaches every surface, whichever way it faces.
        ambient: Vec3 = vec3(0.10, 0.11, 0.16) => colour(),
        /// The main light.
        key: LightSettings = light(vec3(0.6, -0.75, -0.3), vec3(1.0, 0.93, 0.8), 1.0) => group(),
        /// A weaker light that softens the key light's shadows.
        fill: LightSettings = light(vec3(-0.85, 0.0, -0.5), vec3(0.25, 0.34, 0.52), 0.0) => group(),
        /// A light from behind that picks out the outline.
        back: LightSettings = light(vec3(-0.35, -0.3, 0.9), vec3(0.5, 0.3, 0.25), 1.0) => group(),
    }

    pub struct LightSettings {
        /// Whether it shines.
        enabled: bool = true => switch(),
        /// The way that the light travels. You can also drag the handle on its arrow.
        direction: Vec3 = Vec3::NEG_Y => direction(),
        /// The colour that it gives to matt surfaces.
        diffuse: Vec3 = Vec3::ONE => colour(),
        /// The colour of its highlights.
        specular: Vec3 = Vec3::ONE => colour(),
    }

    pub struct MaterialSettings {
        /// Multiply the diffuse light by a picture.
        textured: bool = true => switch(),
        /// Your own picture, in place of the tiles.
        texture: Option<PathBuf> => file(TEXTURE_EXTENSIONS),
        /// The share of light that is scattered in all directions.
        diffuse: Vec3 = Vec3::ONE => colour(),
        /// The share of light that comes back as a highlight.
        specular: Vec3 = Vec3::splat(0.65) => colour(),
        /// The exponent of the highlight: the higher, the smaller and sharper.
        specular_power: f32 = 70.0 => number(1..=1024).logarithmic(),
        /// Light that the surface gives off by itself.
        emissive: Vec3 = Vec3::ZERO => colour(),
    }

    pub struct ShowSettings {
        /// The edges of the triangles.
        wireframe: bool = false => switch(),
        /// A line along each vertex's normal.
        normals: bool = false => switch(),
        /// An arrow for each light, pointing the way that it travels.
        arrows: bool = true => switch(),
        /// The colour behind everything.
        background: Vec3 = vec3(0.075, 0.09, 0.13) => colour(),
    }
}

fn light(direction: Vec3, diffuse: Vec3, shine: f32) -> LightSettings {
    LightSettings { enabled: true, direction, diffuse, specular: diffuse * shine }
}

impl ShapeSettings {
    pub fn torus(&self) -> Torus {
        let Self { ring_radius, tube_radius, ring_segments, tube_segments, seam, stretch: _ } =
            *self;
        Torus { ring_radius, tube_radius, ring_segments, tube_segments, seam }
    }

    pub fn scale(&self) -> Vec3 {
        vec3(1.0, self.stretch, 1.0)
    }

    /// The radius of a ball that holds the torus.
    pub fn reach(&self) -> f32 {
        self.ring_radius + self.tube_radius * self.stretch.max(1.0)
    }
}

impl LightingSettings {
    pub fn lighting(&self) -> Lighting {
        let lights = [&self.key, &self.fill, &self.back].map(|light| {
            let LightSettings { enabled, direction, diffuse, specular } = *light;
            enabled.then_some(DirectionalLight { direction, diffuse, specular })
        });
        Lighting { ambient: self.ambient, lights }
    }
}

impl MaterialSettings {
    pub fn material(&self) -> Material {
        let Self { diffuse, specular, specular_power, emissive, .. } = *self;
        Material { diffuse, specular, specular_power, emissive, alpha: 1.0 }
    }
}
