//! One picture: choose the patches, then draw ground, things on it and sky, near before far.

use anyhow::Result;
use fogline_core::Diagonal;
use fogline_core::detail::{Selection, Viewer};
use fogline_render::terrain::{Paint, Slice, TerrainRenderer, Vantage};
use fogline_render::{DrawCounts, Gpu, Pipelines, Recipe, TargetFormat, VERTEX_LAYOUT, View};
use fogline_shell::Frame;
use glam::Vec3Swizzles;

use crate::land::Ready;
use crate::props::{self, INSTANCE_LAYOUT, Props};
use crate::scenery::{SHADER, Scenery};
use crate::settings::{Quality, Settings};

/// As in `grass.wgsl`: tufts along each side of the square that follows the eye, blades in a
/// tuft, and the distance at which they have shrunk away.
const TUFTS: u32 = 128;
const BLADES: u32 = 6;
const GRASS_RANGE: f32 = 22.0;

/// At low quality, distant ground with cells smaller than this is shaded only at its vertices.
const TINY_CELL_PIXELS: f32 = 6.0;

/// What is drawn besides the terrain.
#[derive(Clone, Copy, PartialEq)]
enum Extra {
    Props,
    Grass,
    Sky,
}

/// With the terrain's constants, and the scenery's.
type Variant = (Extra, TargetFormat, [(&'static str, f64); 2], [(&'static str, f64); 3]);

pub struct Painter {
    pub scenery: Scenery,
    pub props: Props,
    pub selection: Selection,
    /// Whom `selection` was made for.
    pub viewer: Option<Viewer>,
    terrain: TerrainRenderer,
    pipelines: Pipelines<Variant>,
}

impl Painter {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            scenery: Scenery::new(gpu)?,
            props: Props::new(gpu)?,
            selection: Selection::default(),
            viewer: None,
            terrain: TerrainRenderer::new(gpu)?,
            pipelines: Pipelines::default(),
        })
    }

    pub fn draw(
        &mut self,
        frame: &Frame<'_>,
        settings: &mut Settings,
        land: &mut Ready,
        pass: &mut wgpu::RenderPass<'_>,
    ) -> Result<DrawCounts> {
        let Frame { gpu, format, view, camera, exact_eye, size, .. } = *frame;
        let (heights, cover, field) =
            (&land.terrain.heights, &land.cover, &land.cover.climate.field);
        let is_shaded = view == View::Shaded;

        land.terrain.tree.select(self.viewer.insert(viewer(frame, settings)), &mut self.selection);
        let patches = &self.selection.patches;
        let tiny_cell_radians = f32::from(shades_vertices(frame, settings))
            * TINY_CELL_PIXELS
            * camera.fov_y_degrees.to_radians()
            / size[1] as f32;
        let vantage = Vantage { camera, eye: exact_eye, tiny_cell_radians };
        self.terrain.prepare(gpu, heights, field, vantage, patches)?;
        if is_shaded {
            self.props.place(
                frame,
                settings,
                cover,
                patches,
                self.terrain.near_slice_reach(&camera),
            )?;
        }
        self.scenery.set_tree_shadows(&self.props.planting.shadows);
        self.scenery.bind(frame, pass, settings, &cover.climate, &self.props.planting.shadows);

        let groups = [&self.scenery.uniform.layout, &self.scenery.textures_layout];
        let (constants, pixel_normals) =
            (self.scenery.constants(settings), is_shaded && settings.quality == Quality::High);
        let paint = Paint {
            files: SHADER,
            groups: &groups,
            constants: &constants,
            pixel_normals,
            format,
            view,
        };
        let clearance = camera.eye.y - field.height_at(camera.eye.xz(), Diagonal::default());
        let has_grass = settings.land.props
            && settings.quality == Quality::High
            && clearance < GRASS_RANGE
            && settings.land.drape.is_none()
            && !settings.detail.show_levels;
        let slices: &[_] =
            if land.whole_mesh.is_some() { &[Slice::Both] } else { &[Slice::Near, Slice::Far] };
        let mut counts = DrawCounts::default();
        for &slice in slices {
            self.terrain.begin(pass, heights, slice, size);
            counts += match &land.whole_mesh {
                Some(mesh) => self.terrain.draw_whole(gpu, pass, heights, mesh, &paint),
                None => self.terrain.draw(gpu, pass, heights, slice, &paint),
            };
            if !is_shaded {
                continue;
            }
            let mut set_pipeline = |pass: &mut wgpu::RenderPass<'_>, extra| {
                let variant = (extra, format, self.terrain.constants(heights), constants);
                let create = |variant| {
                    create_pipeline(gpu, &[self.terrain.layouts(heights), groups].concat(), variant)
                };
                pass.set_pipeline(self.pipelines.get(gpu, variant, create));
            };
            set_pipeline(pass, Extra::Props);
            counts += self.props.draw(pass, slice);
            if has_grass && (slice != Slice::Far || (camera.near * camera.far).sqrt() < GRASS_RANGE)
            {
                set_pipeline(pass, Extra::Grass);
                pass.draw(0..3 * BLADES * TUFTS * TUFTS, 0..1);
                counts += DrawCounts::one_call((BLADES * TUFTS * TUFTS).into());
            }
            if slice != Slice::Near {
                set_pipeline(pass, Extra::Sky);
                pass.draw(0..3, 0..1);
                counts += DrawCounts::one_call(0);
            }
        }
        Ok(counts)
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.scenery.gpu_bytes() + self.props.gpu_bytes() + self.terrain.gpu_bytes()
    }
}

/// A drape and the teaching lines have detail between the vertices.
fn shades_vertices(frame: &Frame<'_>, Settings { quality, land, detail, .. }: &Settings) -> bool {
    let has_fine_detail = land.drape.is_some() || detail.show_levels || detail.wireframe;
    frame.view == View::Shaded && *quality == Quality::Low && !has_fine_detail
}

/// The camera that patches are chosen for: the real one, or the one that was frozen.
fn viewer(frame: &Frame<'_>, settings: &mut Settings) -> Viewer {
    let Settings { detail, land, quality, flags, .. } = settings;
    let (mut eye, mut forward) = (frame.exact_eye, frame.camera.forward);
    let frozen = &mut detail.frozen_view;
    if detail.freeze {
        eye = frozen.eye.or(eye);
        let target = frozen.target.or(eye + 100.0 * forward.as_dvec3());
        frozen.eye.choose(Some(eye));
        frozen.target.choose(Some(target));
        forward = (target - eye).as_vec3().normalize_or(forward);
    } else {
        *frozen = Default::default();
    }
    let has_props = frame.view == View::Shaded && (land.props || !flags.is_empty());
    Viewer {
        max_pixel_error: detail.max_pixel_error,
        skip_hidden: detail.skip_hidden,
        headroom: props::TALLEST_TREE,
        headroom_range: f32::from(has_props)
            * props::LONGEST_REACH
            * props::full_forest_range(*quality),
        ..Viewer::new(eye, forward, frame.camera.fov_y_degrees, frame.size)
    }
}

fn create_pipeline(
    gpu: &Gpu,
    groups: &[&wgpu::BindGroupLayout],
    (extra, format, terrain, scenery): Variant,
) -> wgpu::RenderPipeline {
    let (entry_points, buffers): (_, &[_]) = match extra {
        Extra::Props => (["vs_prop", "fs_prop"], &[Some(VERTEX_LAYOUT), Some(INSTANCE_LAYOUT)]),
        Extra::Grass => (["vs_grass", "fs_prop"], &[]),
        Extra::Sky => (["vs_sky", "fs_sky"], &[]),
    };
    let constants = &[&terrain[..], &scenery].concat();
    Recipe {
        label: "scenery",
        files: SHADER,
        groups,
        entry_points,
        buffers,
        constants,
        ..Default::default()
    }
    .create(gpu, format)
}
