//! The boards, and a soft shadow for each piece: two draw calls, whatever the strategy.

use anyhow::Result;
use fogline_core::{Lathe, Mesh, Picture};
use fogline_render::basic_effect::{Draw, Geometry, GpuMaterial, Instances, Scene, Technique};
use fogline_render::{Filter, Gpu, Material, Shading, Texture, TextureBinding, View};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::layout::Layout;

/// From the middle of a board to its edge.
const REACH: f32 = 4.75;
const MAPLE: Vec3 = vec3(0.86, 0.73, 0.53);
const WALNUT: Vec3 = vec3(0.47, 0.29, 0.18);
const FRAME: Vec3 = vec3(0.31, 0.18, 0.11);

/// One mesh in one material, in many places.
pub struct Scenery {
    pub mesh: Mesh,
    geometry: Geometry,
    material: GpuMaterial,
    instances: Instances,
    technique: Technique,
}

impl Scenery {
    pub fn boards(gpu: &Gpu) -> Result<Self> {
        let edge = [vec2(REACH, -0.4), vec2(REACH, -0.1), vec2(REACH - 0.12, 0.0), Vec2::ZERO];
        let picture = paint(760, |place| wood(place * REACH).extend(1.0));
        let varnish = Material { specular: Vec3::splat(0.12), ..Material::default() };
        Self::new(gpu, square(&edge), &picture, varnish, Technique::default())
    }

    pub fn shadows(gpu: &Gpu) -> Result<Self> {
        let darkness = |place: Vec2| 0.8 * (1.0 - place.length_squared()).max(0.0).powi(2);
        let picture = paint(64, |place| Vec3::ZERO.extend(darkness(place)));
        let technique = Technique { shading: Shading::Unlit, blend: true, ..Technique::default() };
        Self::new(gpu, square(&[Vec2::X, Vec2::ZERO]), &picture, Material::default(), technique)
    }

    fn new(
        gpu: &Gpu,
        mesh: Mesh,
        picture: &Picture,
        material: Material,
        technique: Technique,
    ) -> Result<Self> {
        let texture = Texture::new(gpu, "scenery", picture);
        let texture = TextureBinding::new(gpu, &texture, Filter::Anisotropic);
        Ok(Self {
            geometry: Geometry::solid(gpu, &mesh, None)?,
            material: GpuMaterial::new(gpu, &material, Some(texture)),
            instances: Instances::new(gpu, &[])?,
            mesh,
            technique,
        })
    }

    pub fn place_boards(&mut self, gpu: &Gpu, layout: &Layout) -> Result<()> {
        let places = layout.boards.iter().map(|&centre| Mat4::from_translation(centre).into());
        Ok(self.instances.set(gpu, &places.collect::<Vec<_>>())?)
    }

    pub fn place_shadows(&mut self, gpu: &Gpu, layout: &Layout) -> Result<()> {
        let places = layout.pieces.iter().map(|piece| {
            let size = Mat4::from_scale(Vec3::splat(1.45 * piece.kind.foot_radius()));
            (Mat4::from_translation(piece.home + vec3(0.06, 0.008, -0.03)) * size).into()
        });
        Ok(self.instances.set(gpu, &places.collect::<Vec<_>>())?)
    }

    pub fn draw<'a>(&'a self, scene: &'a Scene, view: View) -> Draw<'a> {
        let Self { geometry, material, instances, technique, .. } = self;
        Draw { technique: Technique { view, ..*technique }, scene, material, geometry, instances }
    }

    pub fn gpu_bytes(&self) -> u64 {
        let texture = self.material.texture.as_ref().map_or(0, TextureBinding::gpu_bytes);
        self.geometry.gpu_bytes() + self.material.gpu_bytes() + self.instances.gpu_bytes() + texture
    }
}

/// A lathe with four segments turns a square. The texture is laid on it from above.
fn square(outline: &[Vec2]) -> Mesh {
    let diagonal = std::f32::consts::SQRT_2;
    let upright = Mat4::from_rotation_y(std::f32::consts::FRAC_PI_4)
        * Mat4::from_scale(vec3(diagonal, 1.0, diagonal));
    let mut mesh = Mesh::default();
    mesh.append(&Lathe { outline, segments: 4 }.build().flat_shaded(), upright);
    for vertex in &mut mesh.vertices {
        vertex.uv = 0.5 + 0.495 * vertex.position.xz() / outline[0].x;
    }
    mesh
}

/// A picture whose `colour` is given for places from −1 to 1, with the margin of `square`.
fn paint(side: u32, colour: impl Fn(Vec2) -> glam::Vec4 + Sync) -> Picture {
    Picture::from_fn([side, side], |x, y| {
        let place = ((vec2(x as f32, y as f32) + 0.5) / side as f32 - 0.5) / 0.495;
        colour(place).to_array().map(|channel| (255.0 * channel) as u8)
    })
}

/// The board's colour at a place. Each player has a light square on the right.
fn wood(place: Vec2) -> Vec3 {
    let cell = place.floor();
    let is_light = (cell.x + cell.y) % 2.0 == 0.0;
    let (colour, runs_south, offset) = match place.abs().max_element() {
        ..4.0 => (if is_light { MAPLE } else { WALNUT }, is_light, cell.dot(vec2(3.7, 9.1))),
        4.1..4.15 => return MAPLE,
        _ => (FRAME, place.x.abs() > place.y.abs(), 0.0),
    };
    let Vec2 { x: across, y: along } = offset + if runs_south { place } else { place.perp() };
    let rings = across + 0.06 * (1.9 * along + 2.0 * across).sin();
    let grain = (47.0 * rings + 3.0 * (13.0 * rings).sin()).sin() + (9.0 * rings).sin();
    colour * (1.0 + 0.025 * grain)
}
