//! Asking a shader how it coloured one pixel.

use glam::{Vec2, Vec3, Vec4, vec2};

use crate::{Error, Gpu, Readback, Target, TargetFormat};

/// The table that `probe.wgsl` and `terms.wgsl` fill: nine rows, and five for each light.
const ROWS: u32 = 9 + 3 * 5;

/// Draws one pixel with [`View::Probe`](crate::View::Probe), and fetches what its shader says.
#[derive(Debug)]
pub struct Probe {
    target: Target,
}

impl Probe {
    /// What the pipelines that draw for a probe must be made for.
    pub const FORMAT: TargetFormat =
        TargetFormat { colour: wgpu::TextureFormat::Rgba32Uint, ..TargetFormat::OFFSCREEN };

    /// A probe that can be used any number of times.
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        Ok(Self { target: Target::new(gpu, [2 * ROWS, 2], Self::FORMAT)? })
    }

    /// Starts to probe `pixel`, which must be within a picture of `size`. `draw` is called many
    /// times, and must record the same picture each time. Give the bytes to [`Reading::decode`].
    pub fn start<E: From<Error>>(
        &self,
        gpu: &Gpu,
        size: [u32; 2],
        pixel: [u32; 2],
        mut draw: impl FnMut(&mut wgpu::RenderPass<'_>) -> Result<(), E>,
    ) -> Result<Readback, E> {
        let ([width, height], [x, y]) = (size.map(|n| n as f32), pixel.map(|n| n as f32));
        gpu.submit(|encoder| {
            let mut pass = self.target.begin_pass(encoder, Vec3::ZERO, None);
            (0..ROWS).try_for_each(|row| {
                // Slide the whole picture until the pixel is over this row's place. Mipmaps are
                // chosen in blocks of 2 × 2, so it slides by even numbers only.
                let [left, top] = [2 * row + pixel[0] % 2, pixel[1] % 2];
                pass.set_viewport(left as f32 - x, top as f32 - y, width, height, 0.0, 1.0);
                pass.set_scissor_rect(left, top, 1, 1);
                draw(&mut pass)
            })
        })?;
        Ok(Readback::of_texture(gpu, self.target.colour().texture())?)
    }
}

/// What a shader saw at the centre of a pixel, in world space.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// The point of the surface.
    pub position: Vec3,
    /// The normal that it was shaded with.
    pub normal: Vec3,
    /// Its texture coordinates.
    pub uv: Vec2,
    /// How it got its colour, if the shader uses the lighting equation.
    pub terms: Option<Terms>,
}

/// The lighting equation at one pixel: `colour = mix(texel × diffuse + specular, fog_colour, fog)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Terms {
    /// Whether `diffuse` and `specular` are sums at this pixel, or blends of sums at vertices.
    pub per_pixel: bool,
    /// The unit vector towards the eye.
    pub to_eye: Vec3,
    /// The material's exponent.
    pub specular_power: f32,
    /// The ambient and emissive light.
    pub everywhere: Vec3,
    /// What each light that is on adds at this pixel.
    pub lights: [Option<LightTerms>; 3],
    /// All the light that the texture tints.
    pub diffuse: Vec3,
    /// All the highlights.
    pub specular: Vec3,
    /// The texture's colour.
    pub texel: Vec3,
    /// The fog's colour.
    pub fog_colour: Vec3,
    /// How much fog there is, from 0 to 1.
    pub fog: f32,
    /// What the shader returned.
    pub colour: Vec3,
}

/// What one light adds to a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightTerms {
    /// The unit vector towards the light.
    pub to_light: Vec3,
    /// Lambert's term, from N·L.
    pub diffuse: Term,
    /// Blinn's term, from N·H.
    pub specular: Term,
}

/// One product in the lighting equation: `added = colour × factor`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term {
    /// The dot product that the factor comes from.
    pub cosine: f32,
    /// The light's colour times the material's.
    pub colour: Vec3,
    /// From 0 to 1.
    pub factor: f32,
    /// What it adds to the sum.
    pub added: Vec3,
}

impl Reading {
    /// The reading of `pixel` in the `bytes` of a [`Probe`], or `None` if nothing is drawn there.
    pub fn decode(bytes: &[u8], pixel: [u32; 2]) -> Option<Self> {
        let texels: Vec<Vec4> = bytemuck::pod_collect_to_vec(bytes);
        let first = (pixel[1] % 2 * 2 * ROWS + pixel[0] % 2) as usize;
        let row = |row: usize| (texels[first + 2 * row].truncate(), texels[first + 2 * row].w);
        let light = |number: usize| {
            let [(to_light, n_dot_l), matt, diffuse, shiny, (specular, n_dot_h)] =
                std::array::from_fn(|i| row(9 + 5 * number + i));
            let term = |cosine, (colour, factor), added| Term { cosine, colour, factor, added };
            (to_light != Vec3::ZERO).then_some(LightTerms {
                to_light,
                diffuse: term(n_dot_l, matt, diffuse.0),
                specular: term(n_dot_h, shiny, specular),
            })
        };
        let [(position, u), (normal, v), (to_eye, specular_power), (everywhere, per_pixel)] =
            std::array::from_fn(row);
        let (fog_colour, fog) = row(7);
        let terms = (to_eye != Vec3::ZERO).then(|| Terms {
            per_pixel: per_pixel == 1.0,
            to_eye,
            specular_power,
            everywhere,
            lights: std::array::from_fn(light),
            diffuse: row(4).0,
            specular: row(5).0,
            texel: row(6).0,
            fog_colour,
            fog,
            colour: row(8).0,
        });
        (normal != Vec3::ZERO).then_some(Self { position, normal, uv: vec2(u, v), terms })
    }
}
