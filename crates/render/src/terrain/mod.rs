//! Drawing a terrain of any size, from the patches that `fogline_core::detail` chooses.
//!
//! This module places the triangles, and you colour them: join [`SHADER`] to a file of your own
//! that has an `fs_main`, and name the lot in a [`Paint`]. Bind groups 0 and 1 are the
//! terrain's. Shaders work *relative to the eye*, so that nothing jitters far from the origin.

mod heights;
mod patches;
mod whole;

pub use heights::GpuHeights;
pub use whole::WholeMesh;

use std::hash::{DefaultHasher, Hash, Hasher};

use bytemuck::{Pod, Zeroable};
use fogline_core::Heightfield;
use fogline_core::detail::{PATCH_CELLS, Patch};
use glam::{DVec2, DVec3, IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};

use crate::shader::ShaderFile;
use crate::{
    Camera, CameraUniform, DrawCounts, Error, Gpu, Pipelines, Recipe, TargetFormat, Uniform,
    VERTEX_LAYOUT, View, wgsl,
};
use patches::{Batch, PATCH_LAYOUT, Patterns};

/// The terrain's bindings, vertex stages and `surface`. Needs `CAMERA`, `COLOUR` and `VIEWS`.
pub const SHADER: ShaderFile = wgsl!("terrain/terrain.wgsl");

/// `Scene` in `terrain.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[expect(missing_docs, reason = "the shader documents the fields")]
pub struct TerrainUniform {
    pub camera: CameraUniform,
    pub eye_cell: IVec2,
    pub eye_in_cell: Vec2,
    pub cell_size: Vec2,
    pub cells: IVec2,
    pub tile_size: IVec2,
    pub per_tile: Vec2,
    pub tiles_across: u32,
    pub height_scale: f32,
    pub height_offset: f32,
    pub typical_rise: f32,
    pub eye_from_centre: Vec3,
    pub fine_range: f32,
}

/// One of the two ranges of depth that a picture is drawn in, each with half the depth buffer.
///
/// One projection from a footstep to the horizon would leave distant ridges sharing a depth.
/// Reversing the depths would cure that too, but not on OpenGL or WebGL2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slice {
    /// Up to the geometric mean of the camera's near and far depths.
    Near,
    /// From there on.
    Far,
    /// Both at once, with one projection: for a [`WholeMesh`], which is too slow to draw twice.
    Both,
}

/// Where the terrain is seen from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vantage {
    /// The camera.
    pub camera: Camera,
    /// Its exact position.
    pub eye: DVec3,
    /// Distant patches whose cells look smaller than this are drawn by your `vs_tiny` and
    /// `fs_tiny`; at 0, none is. A GPU shades pixels in blocks, so it wastes most of its work on
    /// triangles a pixel or two across, and shading their vertices instead is far cheaper.
    pub tiny_cell_radians: f32,
}

/// How the terrain is to be coloured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint<'a> {
    /// The whole shader, [`SHADER`] included.
    pub files: &'static [ShaderFile],
    /// The layouts of your bind groups 2 and up, which you set before drawing.
    pub groups: &'a [&'a wgpu::BindGroupLayout],
    /// Values for your `override` constants.
    pub constants: &'a [(&'a str, f64)],
    /// Whether normals are looked up for each pixel, which shows detail between the vertices.
    /// If not they are looked up for each vertex, which a software adapter does far faster.
    pub pixel_normals: bool,
    /// The attachments.
    pub format: TargetFormat,
    /// Your `fs_main`, or a debug view.
    pub view: View,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    /// Close enough for fine normals, if the map has any.
    ClosePatches,
    Patches,
    TinyPatches,
    Whole,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Variant {
    entry_points: [&'static str; 2],
    /// A hash of the shader's name and its constants.
    shader: u64,
    format: TargetFormat,
}

/// Draws patches, or a [`WholeMesh`].
#[derive(Debug)]
pub struct TerrainRenderer {
    scenes: [Uniform<TerrainUniform>; 3],
    /// The near slice; then the far one's close, ordinary and tiny patches.
    batches: [Batch; 4],
    patterns: Patterns,
    pipelines: Pipelines<Variant>,
    slice_depth: f32,
    /// Whether patches can reach past the map's edges, and have to be trimmed.
    overhangs: bool,
    has_fine_normals: bool,
}

impl TerrainRenderer {
    /// A renderer with nothing to draw yet.
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        Ok(Self {
            scenes: [(); 3].map(|()| Uniform::new(gpu, "terrain")),
            batches: [(); 4].map(|()| Batch::new(gpu)),
            patterns: Patterns::new(gpu)?,
            pipelines: Pipelines::default(),
            slice_depth: 0.0,
            overhangs: false,
            has_fine_normals: false,
        })
    }

    /// Sets the camera and the patches for the next submission. `field` must have the samples
    /// that `heights` were made from.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        heights: &GpuHeights,
        field: &Heightfield,
        Vantage { camera, eye, tiny_cell_radians }: Vantage,
        patches: &[Patch],
    ) -> Result<(), Error> {
        let (cells, eye_on_grid) = (UVec2::from(field.size()) - 1, field.world_to_grid(eye.xz()));
        self.overhangs = cells.x != cells.y || !cells.x.is_power_of_two() || cells.x < PATCH_CELLS;
        self.slice_depth = camera.near.sqrt() * camera.far.sqrt();
        let eye_cell = eye_on_grid.clamp(DVec2::ZERO, cells.as_dvec2()).floor();
        // Where a texel of the overview is over 6 pixels wide in a picture 1080 high.
        let texel = (field.extent() / heights.overview_size().as_vec2()).max_element();
        let is_coarse = heights.overview_size() != cells;
        let fine_range =
            f32::from(is_coarse) * texel * 90.0 / (camera.fov_y_degrees.to_radians() / 2.0).tan();
        self.has_fine_normals = is_coarse;
        let at_origin = Camera { eye: Vec3::ZERO, ..camera };
        // The slices overlap a little, or rounding could leave a line of pixels in neither.
        let depths = [
            (camera.near, 1.02 * self.slice_depth),
            (self.slice_depth, camera.far),
            (camera.near, camera.far),
        ];
        for (scene, (near, far)) in self.scenes.iter().zip(depths) {
            let view_projection = Camera { near, far, ..at_origin }.uniform().view_projection;
            let uniform = TerrainUniform {
                camera: CameraUniform { view_projection, ..at_origin.uniform() },
                eye_cell: eye_cell.as_ivec2(),
                eye_in_cell: (eye_on_grid - eye_cell).as_vec2(),
                cell_size: field.cell_size(),
                cells: cells.as_ivec2(),
                tile_size: heights.tile_size.as_ivec2(),
                per_tile: heights.tile_size.as_vec2().recip(),
                tiles_across: heights.tiles_across,
                height_scale: field.scale(),
                height_offset: (f64::from(field.offset()) - eye.y) as f32,
                typical_rise: heights.typical_rise,
                eye_from_centre: eye.as_vec3(),
                fine_range,
            };
            scene.write(gpu, &uniform);
        }

        let (near_reach, eye_on_grid) = (self.near_slice_reach(&camera), eye_on_grid.as_vec2());
        let [near, close, ordinary, tiny] = &mut self.batches;
        for &patch in patches {
            let (first, last) = (patch.corner, patch.corner + patch.cells());
            let gap = (first.as_vec2() - eye_on_grid).max(eye_on_grid - last.as_vec2());
            let distance = (gap.max(Vec2::ZERO) * field.cell_size()).length();
            let cell = (1 << patch.level) as f32 * field.cell_size().max_element();
            if distance < near_reach {
                near.add(patch);
            }
            // What hangs over the map's edge is trimmed pixel by pixel.
            if cell < tiny_cell_radians * distance && last.cmple(cells).all() {
                tiny.add(patch);
            } else if distance < fine_range {
                close.add(patch);
            } else {
                ordinary.add(patch);
            }
        }
        // Each is written even if another fails, or it would keep these patches for next time.
        self.batches.each_mut().map(|batch| batch.write(gpu)).into_iter().collect()
    }

    /// The distance from the eye beyond which nothing is in the near slice, once prepared.
    pub fn near_slice_reach(&self, camera: &Camera) -> f32 {
        1.02 * self.slice_depth * camera.screen_to_ray().transform_vector3(Vec3::ONE).length()
    }

    /// The layouts of bind groups 0 and 1, for other things that share the terrain's shader.
    pub fn layouts<'a>(&'a self, heights: &'a GpuHeights) -> [&'a wgpu::BindGroupLayout; 2] {
        [&self.scenes[0].layout, &heights.layout]
    }

    /// The values of the terrain's own `override` constants, for the same things.
    pub fn constants(&self, heights: &GpuHeights) -> [(&'static str, f64); 2] {
        [("FLOAT_HEIGHTS", heights.is_float.into()), ("OVERHANGS", self.overhangs.into())]
    }

    /// Sends what is drawn next into `slice` of a picture of `size`, and sets groups 0 and 1.
    pub fn begin(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        heights: &GpuHeights,
        slice: Slice,
        [width, height]: [u32; 2],
    ) {
        let (first, last) = [(0.0, 0.5), (0.5, 1.0), (0.0, 1.0)][slice as usize];
        pass.set_viewport(0.0, 0.0, width as f32, height as f32, first, last);
        pass.set_bind_group(0, &self.scenes[slice as usize].bind_group, &[]);
        pass.set_bind_group(1, &heights.bind_group, &[]);
    }

    /// Draws the patches that reach into `slice`: a few draw calls, however many there are.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        heights: &GpuHeights,
        slice: Slice,
        paint: &Paint<'_>,
    ) -> DrawCounts {
        let batches: &[_] = if slice == Slice::Near {
            &[(0, Part::ClosePatches)]
        } else {
            &[(1, Part::ClosePatches), (2, Part::Patches), (3, Part::TinyPatches)]
        };
        let mut counts = DrawCounts::default();
        for &(batch, part) in batches {
            // A shader need not have the entry points for tiny patches.
            if part != Part::TinyPatches || !self.batches[batch].is_empty() {
                self.set_pipeline(gpu, pass, heights, part, paint);
                counts += self.batches[batch].draw(pass, &self.patterns);
            }
        }
        counts
    }

    /// Draws every triangle of `mesh`, with the same shading.
    pub fn draw_whole(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        heights: &GpuHeights,
        mesh: &WholeMesh,
        paint: &Paint<'_>,
    ) -> DrawCounts {
        self.set_pipeline(gpu, pass, heights, Part::Whole, paint);
        mesh.bands.iter().fold(DrawCounts::default(), |counts, band| counts + band.draw(pass))
    }

    /// The GPU memory that it holds.
    pub fn gpu_bytes(&self) -> u64 {
        let patterns = self.patterns.patch.gpu_bytes() + self.patterns.stitch.gpu_bytes();
        patterns + self.batches.iter().map(Batch::gpu_bytes).sum::<u64>()
    }

    fn set_pipeline(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        heights: &GpuHeights,
        part: Part,
        paint: &Paint<'_>,
    ) {
        let Paint { files, groups, constants, format, view, pixel_normals } = *paint;
        let pixel_normals = pixel_normals && part != Part::TinyPatches;
        let fine_normals = pixel_normals && self.has_fine_normals && part != Part::Patches;
        let normals =
            [("PIXEL_NORMALS", pixel_normals.into()), ("FINE_NORMALS", fine_normals.into())];
        let constants = &[&self.constants(heights), &normals, constants].concat();
        let mut hasher = DefaultHasher::new();
        files.last().map(|file| file.path).hash(&mut hasher);
        constants.iter().for_each(|(name, value)| (name, value.to_bits()).hash(&mut hasher));
        let (entry_points, buffer) = match part {
            Part::ClosePatches | Part::Patches => (["vs_patch", view.entry_point()], PATCH_LAYOUT),
            Part::TinyPatches => (["vs_tiny", "fs_tiny"], PATCH_LAYOUT),
            Part::Whole => (["vs_whole", view.entry_point()], VERTEX_LAYOUT),
        };
        let variant = Variant { entry_points, shader: hasher.finish(), format };
        pass.set_pipeline(self.pipelines.get(gpu, variant, |_| {
            let recipe = Recipe {
                label: "terrain",
                files,
                groups: &[&[&self.scenes[0].layout, &heights.layout], groups].concat(),
                entry_points,
                buffers: &[Some(buffer)],
                constants,
                primitive: wgpu::PrimitiveState {
                    cull_mode: Some(wgpu::Face::Back),
                    ..Default::default()
                },
                blend: None,
            };
            recipe.create(gpu, format)
        }));
    }
}
