//! Lights, materials and fog, with XNA's names and defaults.
//!
//! Colours are stored values, where 1 is full intensity and more is allowed. Each type has a
//! `uniform` that lays it out for WGSL, where a `vec3f` starts on a multiple of 16 bytes: the
//! fourth part of each `Vec4` here is that padding.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4, vec3};

/// Where the lighting equation is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shading {
    /// Nowhere: a surface shows its diffuse and emissive colours.
    Unlit = 0,
    /// At the corners, with the colours blended between. Highlights break up on coarse meshes.
    PerVertex = 1,
    /// At every pixel, from a blended normal.
    #[default]
    PerPixel = 2,
}

/// A light so far away that its rays are parallel, like the sun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DirectionalLight {
    /// The way the light travels, so away from its source. Any length.
    pub direction: Vec3,
    /// The colour that it gives to matt surfaces.
    pub diffuse: Vec3,
    /// The colour of its highlights.
    pub specular: Vec3,
}

/// All the light in a scene. The default is darkness.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lighting {
    /// Light that reaches every surface, whichever way it faces.
    pub ambient: Vec3,
    /// Up to three lights; `None` is switched off.
    pub lights: [Option<DirectionalLight>; 3],
}

impl Lighting {
    /// The key, fill and back lights that XNA's `EnableDefaultLighting` sets up.
    pub const DEFAULT_RIG: Self = Self {
        ambient: vec3(0.053_333_32, 0.098_823_54, 0.181_960_8),
        lights: [
            Some(DirectionalLight {
                direction: vec3(-0.526_540_8, -0.573_576_5, -0.627_506_9),
                diffuse: vec3(1.0, 0.960_784_4, 0.807_843_2),
                specular: vec3(1.0, 0.960_784_4, 0.807_843_2),
            }),
            Some(DirectionalLight {
                direction: vec3(0.719_846_4, 0.342_020_1, 0.604_022_7),
                diffuse: vec3(0.964_705_9, 0.760_784_4, 0.407_843_2),
                specular: Vec3::ZERO,
            }),
            Some(DirectionalLight {
                direction: vec3(0.454_519_5, -0.766_044_4, 0.454_519_5),
                diffuse: vec3(0.323_137_3, 0.360_784_4, 0.393_725_5),
                specular: vec3(0.323_137_3, 0.360_784_4, 0.393_725_5),
            }),
        ],
    };

    /// The lighting as `lighting.wgsl` declares it. A light that is off becomes a black one.
    pub fn uniform(&self) -> LightingUniform {
        let lights = self.lights.map(|light| {
            light.map_or(LightUniform::zeroed(), |light| LightUniform {
                direction: light.direction.normalize_or_zero().extend(0.0),
                diffuse: light.diffuse.extend(0.0),
                specular: light.specular.extend(0.0),
            })
        });
        LightingUniform { ambient: self.ambient.extend(0.0), lights }
    }
}

/// How a surface answers light. The default is white and shiny.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// The share of light that it scatters in all directions.
    pub diffuse: Vec3,
    /// Light that it gives off by itself.
    pub emissive: Vec3,
    /// The share of light that it returns as a highlight.
    pub specular: Vec3,
    /// The higher this is, the smaller and sharper the highlight.
    pub specular_power: f32,
    /// From 0, invisible, to 1, opaque.
    pub alpha: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            diffuse: Vec3::ONE,
            emissive: Vec3::ZERO,
            specular: Vec3::ONE,
            specular_power: 16.0,
            alpha: 1.0,
        }
    }
}

impl Material {
    /// The material as `lighting.wgsl` declares it.
    pub fn uniform(&self) -> MaterialUniform {
        let Self { diffuse, emissive, specular, specular_power, alpha } = *self;
        MaterialUniform { diffuse, alpha, specular, specular_power, emissive: emissive.extend(0.0) }
    }
}

/// Fog that thickens evenly between two depths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// What distant things fade to.
    pub colour: Vec3,
    /// The depth up to which there is none.
    pub start: f32,
    /// The depth from which there is nothing else. If it equals `start`, all is fog.
    pub end: f32,
}

impl Fog {
    /// The fog, or its absence, as `fog.wgsl` declares it.
    pub fn uniform(fog: Option<Self>) -> FogUniform {
        fog.map_or(FogUniform::zeroed(), |Self { colour, start, end }| FogUniform {
            colour,
            strength: 1.0,
            start,
            end,
            padding: [0.0; 2],
        })
    }
}

/// `Light` in `lighting.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[expect(missing_docs, reason = "the shader documents the fields")]
pub struct LightUniform {
    pub direction: Vec4,
    pub diffuse: Vec4,
    pub specular: Vec4,
}

/// `Lighting` in `lighting.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[expect(missing_docs, reason = "the shader documents the fields")]
pub struct LightingUniform {
    pub ambient: Vec4,
    pub lights: [LightUniform; 3],
}

/// `Material` in `lighting.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[expect(missing_docs, reason = "the shader documents the fields")]
pub struct MaterialUniform {
    pub diffuse: Vec3,
    pub alpha: f32,
    pub specular: Vec3,
    pub specular_power: f32,
    pub emissive: Vec4,
}

/// `Fog` in `fog.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[expect(missing_docs, reason = "the shader documents the fields")]
pub struct FogUniform {
    pub colour: Vec3,
    pub strength: f32,
    pub start: f32,
    pub end: f32,
    pub padding: [f32; 2],
}
