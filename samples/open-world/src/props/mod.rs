//! Trees, rocks and flags: a few meshes, each drawn many times, on the ground as it is drawn.

mod planting;
mod scatter;
mod shadows;
mod shapes;

pub use planting::Planting;
pub use scatter::{LONGEST_REACH, Outlook, TALLEST_TREE};
pub use shadows::TreeShadows;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use fogline_core::detail::Patch;
use fogline_render::terrain::Slice;
use fogline_render::{Buffer, DrawCounts, Gpu, GpuMesh};
use fogline_shell::Frame;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::cover::Cover;
use crate::flags::FLAG_HEIGHT;
use crate::settings::{Quality, Settings};
use shapes::Shape;

pub const INSTANCE_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![3 => Float32x3, 4 => Float32, 5 => Float32],
};

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Instance {
    /// Relative to the eye.
    pub foot: Vec3,
    pub height: f32,
    pub variety: f32,
}

/// The distance out to which every tree is drawn. Beyond it they thin out.
pub fn full_forest_range(quality: Quality) -> f32 {
    match quality {
        Quality::High => 560.0,
        Quality::Low => 220.0,
    }
}

pub struct Props {
    pub planting: Planting,
    /// That of the last picture with trees in it.
    pub outlook: Option<Outlook>,
    meshes: Vec<GpuMesh>,
    /// For each shape, those that reach into the near slice and then the others.
    lists: [[Vec<Instance>; 2]; Shape::ALL.len()],
    instances: Vec<Instance>,
    buffer: Buffer,
}

impl Props {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let upload = |shape: Shape| {
            let mut mesh = GpuMesh::new(gpu);
            mesh.write(gpu, &shape.mesh()).map(|()| mesh)
        };
        Ok(Self {
            planting: Planting::default(),
            outlook: None,
            meshes: Shape::ALL.into_iter().map(upload).collect::<Result<_, _>>()?,
            lists: Default::default(),
            instances: Vec::new(),
            buffer: Buffer::new(gpu, "the list of trees", wgpu::BufferUsages::VERTEX),
        })
    }

    /// Lists what stands on `patches`. `near_slice` is how far that slice reaches.
    pub fn place(
        &mut self,
        frame: &Frame<'_>,
        settings: &Settings,
        cover: &Cover,
        patches: &[Patch],
        near_slice: f32,
    ) -> Result<()> {
        let (field, eye) = (&cover.climate.field, frame.exact_eye);
        let outlook =
            Outlook { eye: frame.camera.eye.xz(), range: full_forest_range(settings.quality) };
        self.outlook = settings.land.props.then_some(outlook);
        self.lists.iter_mut().flatten().for_each(Vec::clear);
        let foot = |place: Vec2, ground: f32| {
            let beside = (place.as_dvec2() - eye.xz()).as_vec2();
            Vec3::new(beside.x, ground - eye.y as f32, beside.y)
        };
        let mut stand = |shape: Shape, instance: Instance| {
            let is_far = instance.foot.length() > near_slice + instance.height;
            self.lists[shape as usize][usize::from(is_far)].push(instance);
        };
        for &patch in patches {
            for &flag in settings.flags.iter().filter(|&&flag| field.contains(flag)) {
                let on_grid = field.world_to_grid(flag.as_dvec2());
                if patch.contains(on_grid) {
                    let foot = foot(flag, patch.drawn_height(field, on_grid));
                    stand(Shape::Flag, Instance { foot, height: FLAG_HEIGHT, variety: 0.05 });
                }
            }
            if !settings.land.props {
                continue;
            }
            for &(prop, ground) in self.planting.on(patch, cover, outlook) {
                let foot = foot(prop.place, ground);
                let distance = foot.length() / outlook.range;
                // It shrinks away over the last fifth of its reach, so that it never pops.
                let height = prop.height * (5.0 * (1.0 - distance / prop.reach)).min(1.0);
                let shape = match distance / prop.height {
                    _ if !prop.is_tree => Shape::Rock,
                    ..0.014 => Shape::NearTree,
                    ..0.055 => Shape::MiddleTree,
                    _ => Shape::FarTree,
                };
                if height > 0.0 {
                    stand(shape, Instance { foot, height, variety: prop.variety });
                }
            }
        }
        self.instances.clear();
        self.lists.iter().flatten().for_each(|list| self.instances.extend(list));
        if settings.land.props && settings.quality == Quality::High {
            self.planting.cast_shadows(frame.gpu, cover, outlook.eye);
        } else {
            self.planting.shadows = TreeShadows::default();
        }
        Ok(self.buffer.write(frame.gpu, &self.instances)?)
    }

    /// Draws them with the pass's pipeline: one draw call for each shape.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, slice: Slice) -> DrawCounts {
        let (mut counts, mut first) = (DrawCounts::default(), 0);
        for (mesh, [near, far]) in self.meshes.iter().zip(&self.lists) {
            let count = near.len() + if slice == Slice::Near { 0 } else { far.len() };
            if count > 0 {
                // WebGL2 cannot start a draw at a later instance, so the buffer is bound from there.
                pass.set_vertex_buffer(
                    1,
                    self.buffer.slice().slice((first * size_of::<Instance>()) as u64..),
                );
                pass.set_vertex_buffer(0, mesh.vertices.slice());
                mesh.indices.bind(pass);
                pass.draw_indexed(0..mesh.indices.count(), 0, 0..count as u32);
                counts += DrawCounts::one_call(mesh.triangle_count() * count as u64);
            }
            first += near.len() + far.len();
        }
        counts
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.buffer.gpu_bytes() + self.meshes.iter().map(GpuMesh::gpu_bytes).sum::<u64>()
    }
}
