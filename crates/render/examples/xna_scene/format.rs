//! The scene file, field for field. `tests/xna/README.md` says what each one means.

use std::num::NonZeroU16;
use std::path::PathBuf;

use serde::Deserialize;

type Triple = [f32; 3];

#[derive(Deserialize)]
pub struct SceneFile {
    pub size: [std::num::NonZeroU32; 2],
    pub clear: Bytes,
    pub camera: Camera,
    #[serde(default)]
    pub lighting: Lighting,
    pub fog: Option<Fog>,
    pub objects: Vec<Object>,
}

/// A colour from 0 to 255, with or without alpha.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "three or four numbers from 0 to 255")]
pub enum Bytes {
    Rgb([u8; 3]),
    Rgba([u8; 4]),
}

impl Bytes {
    pub fn rgba(self) -> [u8; 4] {
        match self {
            Self::Rgb([r, g, b]) => [r, g, b, 255],
            Self::Rgba(rgba) => rgba,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    pub eye: Triple,
    pub target: Triple,
    pub up: Triple,
    pub fov_y_degrees: f32,
    pub near: f32,
    pub far: f32,
    pub aspect: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lighting {
    pub mode: Mode,
    pub ambient: Triple,
    pub lights: Vec<Light>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Off,
    PerVertex,
    PerPixel,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub enabled: bool,
    pub direction: Triple,
    pub diffuse: Triple,
    pub specular: Triple,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fog {
    pub enabled: bool,
    pub color: Triple,
    pub start: f32,
    pub end: f32,
}

#[derive(Deserialize)]
pub struct Object {
    pub geometry: Shape,
    #[serde(default)]
    pub transform: Transform,
    #[serde(default)]
    pub fill: Fill,
    #[serde(default)]
    pub cull: Cull,
    #[serde(default)]
    pub blend: Blend,
    #[serde(default)]
    pub material: Material,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Shape {
    Torus { r1: f32, r2: f32, c1: NonZeroU16, c2: NonZeroU16, seam: Seam },
    Terrain(Terrain),
    Cube { size: f32 },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seam {
    Wrapped,
    Split,
}

#[derive(Deserialize)]
pub struct Terrain {
    pub heightmap: PathBuf,
    pub cell_size: f32,
    pub max_height: f32,
    pub centered: bool,
    pub diagonal: Diagonal,
    pub uv_divisor: f32,
    pub normals: Normals,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Diagonal {
    Anti,
    Main,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Normals {
    Central,
    ConstantZ,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Transform {
    pub scale: Triple,
    pub rotation_degrees: Triple,
    pub translation: Triple,
}

impl Default for Transform {
    fn default() -> Self {
        Self { scale: [1.0; 3], rotation_degrees: [0.0; 3], translation: [0.0; 3] }
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fill {
    #[default]
    Solid,
    Wireframe,
}

/// The winding on screen that is left out.
#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cull {
    #[default]
    Ccw,
    Cw,
    None,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Blend {
    #[default]
    Opaque,
    Alpha,
}

/// What is left out takes `fogline_render::Material`'s default, which is XNA's.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Material {
    pub diffuse: Option<Triple>,
    pub emissive: Option<Triple>,
    pub specular: Option<Triple>,
    pub specular_power: Option<f32>,
    pub alpha: Option<f32>,
    pub texture: Option<PathBuf>,
    pub vertex_color: Option<Bytes>,
}
