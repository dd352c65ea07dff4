//! What every shader here shares: the sun, the air, the water and the textures.

use std::path::Path;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use fogline_core::Picture;
use fogline_render::shader::{CAMERA, COLOUR, NOISE, ShaderFile, VIEWS};
use fogline_render::{Filter, Gpu, Texture, TextureBinding, Uniform, terrain, wgsl};
use fogline_shell::Frame;
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, vec3};

use crate::cover::{Climate, ramp};
use crate::props::TreeShadows;
use crate::settings::{Quality, Settings};

pub const SHADER: &[ShaderFile] = &[
    CAMERA,
    COLOUR,
    NOISE,
    VIEWS,
    terrain::SHADER,
    wgsl!("shaders/world.wgsl"),
    wgsl!("shaders/air.wgsl"),
    wgsl!("shaders/water.wgsl"),
    wgsl!("shaders/props.wgsl"),
    wgsl!("shaders/grass.wgsl"),
    wgsl!("shaders/ground.wgsl"),
];

/// Every pattern on the ground repeats within this many metres, so the eye's position can be
/// taken modulo it, and texture coordinates stay small and exact.
const PATTERN_PERIOD: f64 = 4096.0;

/// `World` in `world.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct WorldUniform {
    pub screen_to_ray: Mat4,
    pub to_sun: Vec3,
    pub haze: f32,
    pub sunlight: Vec3,
    pub mist: f32,
    pub zenith: Vec3,
    pub mist_depth: f32,
    pub horizon: Vec3,
    pub clouds: f32,
    pub pattern_origin: Vec3,
    pub water_level: f32,
    pub tree_shadows_centre: Vec2,
    pub floor: f32,
    pub snow_line: f32,
    pub tree_range: f32,
    pub show_levels: f32,
    pub wireframe: f32,
    pub padding: f32,
}

pub struct Scenery {
    pub uniform: Uniform<WorldUniform>,
    pub textures_layout: wgpu::BindGroupLayout,
    /// Noise, grass, cover, drape and tree shadows, as `world.wgsl` binds them.
    textures: [Texture; 5],
    bind_group: Option<wgpu::BindGroup>,
    blank: Texture,
}

impl Scenery {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let grass = fogline_io::decode_texture(Path::new("grass.png"), fogline_assets::GRASS)?;
        let (noise, grass) = (
            Texture::new(gpu, "noise", &crate::noise::texture()),
            Texture::two_channel(gpu, "grass", &grass),
        );
        let blank = Texture::new(gpu, "blank", &Picture::new([1, 1], vec![[0; 4]]));
        let mut bindings = [TextureBinding::TEXTURE; 6];
        bindings[5] = TextureBinding::SAMPLER;
        Ok(Self {
            uniform: Uniform::new(gpu, "world"),
            textures_layout: gpu.bind_group_layout("scenery", &bindings),
            textures: [noise, grass, blank.clone(), blank.clone(), blank.clone()],
            bind_group: None,
            blank,
        })
    }

    pub fn set_cover(&mut self, cover: &Texture) {
        self.set_texture(2, Some(cover));
    }

    pub fn set_drape(&mut self, drape: Option<&Texture>) {
        self.set_texture(3, drape);
    }

    pub fn set_tree_shadows(&mut self, shadows: &TreeShadows) {
        self.set_texture(4, shadows.texture());
    }

    fn set_texture(&mut self, binding: usize, texture: Option<&Texture>) {
        let texture = texture.unwrap_or(&self.blank);
        if self.textures[binding] != *texture {
            (self.textures[binding], self.bind_group) = (texture.clone(), None);
        }
    }

    /// The values of the `override` constants in `world.wgsl`. What they rule out costs nothing.
    pub fn constants(
        &self,
        Settings { quality, detail, .. }: &Settings,
    ) -> [(&'static str, f64); 3] {
        [
            ("HIGH", (*quality == Quality::High).into()),
            ("DRAPED", (self.textures[3] != self.blank).into()),
            ("TEACHING", (detail.show_levels || detail.wireframe).into()),
        ]
    }

    /// Writes the uniform, and sets bind groups 2 and 3.
    pub fn bind(
        &mut self,
        frame: &Frame<'_>,
        pass: &mut wgpu::RenderPass<'_>,
        settings: &Settings,
        climate: &Climate,
        shadows: &TreeShadows,
    ) {
        let ([low, high], width) =
            (climate.field.height_range(), climate.field.extent().max_element());
        let (sky, eye, to_sun) = (&settings.sky, frame.exact_eye, crate::to_sun(settings));
        // Low sunlight has come through more air, which scatters the blue out of it.
        let air = 1.0 / (to_sun.y.max(0.0) + 0.08);
        let day = ramp(to_sun.y, 0.0, 0.38);
        let uniform = WorldUniform {
            screen_to_ray: frame.camera.screen_to_ray(),
            to_sun,
            sunlight: 3.4 * ramp(to_sun.y, -0.02, 0.04) * (-air * vec3(0.02, 0.085, 0.21)).exp(),
            zenith: vec3(0.015, 0.035, 0.11).lerp(vec3(0.075, 0.21, 0.62), day),
            horizon: vec3(0.3, 0.13, 0.1).lerp(vec3(0.46, 0.6, 0.82), day),
            haze: 0.26 * sky.haze / width.max(4000.0),
            mist: 0.3 * sky.mist / width.max(4000.0),
            mist_depth: (0.12 * (high - low)).max(20.0),
            clouds: sky.clouds,
            pattern_origin: eye.rem_euclid(glam::DVec3::splat(PATTERN_PERIOD)).as_vec3(),
            water_level: climate.water_level - eye.y as f32,
            floor: low.max(climate.water_level) - eye.y as f32,
            snow_line: climate.snow_line - eye.y as f32,
            tree_shadows_centre: (shadows.centre().as_dvec2() - eye.xz()).as_vec2(),
            tree_range: if settings.land.props {
                crate::props::full_forest_range(settings.quality)
            } else {
                0.0
            },
            padding: 0.0,
            show_levels: settings.detail.show_levels.into(),
            wireframe: settings.detail.wireframe.into(),
        };
        self.uniform.write(frame.gpu, &uniform);
        let textures = self.bind_group.get_or_insert_with(|| {
            let sampler = Filter::Anisotropic.sampler(frame.gpu);
            let [a, b, c, d, e] =
                self.textures.each_ref().map(|t| wgpu::BindingResource::TextureView(t.view()));
            frame.gpu.bind_group(
                "scenery",
                &self.textures_layout,
                [a, b, c, d, e, wgpu::BindingResource::Sampler(&sampler)],
            )
        });
        pass.set_bind_group(2, &self.uniform.bind_group, &[]);
        pass.set_bind_group(3, &*textures, &[]);
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.textures.iter().map(Texture::gpu_bytes).sum()
    }
}
