//! The four things that a draw is made of. Each can be shared between any number of draws.

use bytemuck::{Pod, Zeroable};
use fogline_core::{Indices, Mesh};
use glam::{Mat4, Vec3, Vec4};

use crate::{
    Buffer, Camera, CameraUniform, Error, Fog, FogUniform, Gpu, GpuMesh, Lighting, LightingUniform,
    Material, MaterialUniform, TextureBinding, Uniform,
};

/// `Scene` in `basic_effect.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[expect(missing_docs, reason = "the shader documents the fields")]
pub struct SceneUniform {
    pub camera: CameraUniform,
    pub lighting: LightingUniform,
    pub fog: FogUniform,
}

/// A camera, its lights and its fog, on the GPU.
#[derive(Debug)]
pub struct Scene {
    pub(super) uniform: Uniform<SceneUniform>,
}

impl Scene {
    /// A scene that shows nothing until it is set.
    pub fn new(gpu: &Gpu) -> Self {
        Self { uniform: Uniform::new(gpu, "scene") }
    }

    /// Sets it for every draw that uses it in the next submission.
    pub fn set(&self, gpu: &Gpu, camera: &Camera, lighting: &Lighting, fog: Option<Fog>) {
        let scene = SceneUniform {
            camera: camera.uniform(),
            lighting: lighting.uniform(),
            fog: Fog::uniform(fog),
        };
        self.uniform.write(gpu, &scene);
    }

    /// The GPU memory that it holds.
    pub fn gpu_bytes(&self) -> u64 {
        self.uniform.gpu_bytes()
    }
}

/// A [`Material`] and perhaps a texture, on the GPU.
#[derive(Debug)]
pub struct GpuMaterial {
    pub(super) uniform: Uniform<MaterialUniform>,
    /// Multiplies the diffuse, ambient and emissive light.
    pub texture: Option<TextureBinding>,
}

impl GpuMaterial {
    /// Uploads `material`.
    pub fn new(gpu: &Gpu, material: &Material, texture: Option<TextureBinding>) -> Self {
        let uploaded = Self { uniform: Uniform::new(gpu, "material"), texture };
        uploaded.set(gpu, material);
        uploaded
    }

    /// Sets it for every draw that uses it in the next submission.
    pub fn set(&self, gpu: &Gpu, material: &Material) {
        self.uniform.write(gpu, &material.uniform());
    }

    /// The GPU memory that it holds, apart from the texture, which others may share.
    pub fn gpu_bytes(&self) -> u64 {
        self.uniform.gpu_bytes()
    }
}

/// A mesh on the GPU, to be drawn filled or as a wireframe.
#[derive(Debug)]
pub struct Geometry {
    pub(super) mesh: GpuMesh,
    pub(super) colours: Option<Buffer>,
    /// For a wireframe, the plane of each vertex's triangle.
    pub(super) planes: Option<Buffer>,
    pub(super) triangle_count: u64,
}

impl Geometry {
    /// Filled triangles, with a colour for each vertex if `colours` are given.
    ///
    /// # Panics
    /// If there are not as many colours as vertices.
    pub fn solid(gpu: &Gpu, mesh: &Mesh, colours: Option<&[[u8; 4]]>) -> Result<Self, Error> {
        assert!(
            colours.is_none_or(|c| c.len() == mesh.vertices.len()),
            "one colour for each vertex"
        );
        let mut gpu_mesh = GpuMesh::new(gpu);
        gpu_mesh.write(gpu, mesh)?;
        let colours =
            colours.map(|colours| vertex_buffer(gpu, "the colour buffer", colours)).transpose()?;
        Ok(Self {
            mesh: gpu_mesh,
            colours,
            planes: None,
            triangle_count: mesh.triangle_count() as u64,
        })
    }

    /// The three edges of each triangle, as lines one pixel wide. They are culled with their
    /// triangle, as in XNA, which takes three vertices for each one.
    pub fn wireframe(gpu: &Gpu, mesh: &Mesh, colours: Option<&[[u8; 4]]>) -> Result<Self, Error> {
        let vertices: Vec<_> =
            mesh.triangles().flat_map(|triangle| mesh.corners(triangle)).collect();
        let colours: Vec<_> =
            mesh.indices.iter().map(|i| colours.map_or([255; 4], |c| c[i as usize])).collect();
        let planes: Vec<[Vec4; 3]> = (vertices.as_chunks().0.iter())
            .map(|[a, b, c]| {
                let normal = (b.position - a.position).cross(c.position - a.position);
                [normal.extend(normal.dot(a.position)); 3]
            })
            .collect();
        let mut indices = Indices::default();
        let line_ends =
            (0..2 * vertices.len() as u32).map(|i| i / 6 * 3 + [0, 1, 1, 2, 2, 0][i as usize % 6]);
        indices.refill(vertices.len(), line_ends);
        Ok(Self {
            planes: Some(vertex_buffer(gpu, "the plane buffer", &planes)?),
            triangle_count: mesh.triangle_count() as u64,
            ..Self::solid(gpu, &Mesh { vertices, indices }, Some(&colours))?
        })
    }

    /// Sets its buffers, leaving slot 1 for the instances, and returns how many there were.
    pub(super) fn bind(&self, pass: &mut wgpu::RenderPass<'_>) -> u64 {
        self.mesh.indices.bind(pass);
        pass.set_vertex_buffer(0, self.mesh.vertices.slice());
        let mut slot = 2;
        for buffer in self.colours.iter().chain(&self.planes) {
            pass.set_vertex_buffer(slot, buffer.slice());
            slot += 1;
        }
        slot.into()
    }

    /// The GPU memory that it holds.
    pub fn gpu_bytes(&self) -> u64 {
        self.mesh.gpu_bytes()
            + self.colours.iter().chain(&self.planes).map(Buffer::gpu_bytes).sum::<u64>()
    }
}

/// Where one copy of a mesh stands, and its tint.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Instance {
    /// The world matrix's columns: where the mesh's X, Y and Z axes and its origin go.
    pub columns: [Vec3; 4],
    /// Multiplies the colour of each vertex.
    pub tint: [u8; 4],
}

impl From<Mat4> for Instance {
    fn from(world: Mat4) -> Self {
        Self { columns: [0, 1, 2, 3].map(|i| world.col(i).truncate()), tint: [255; 4] }
    }
}

/// Any number of [`Instance`]s, on the GPU. One draw call draws them all.
#[derive(Debug)]
pub struct Instances {
    pub(super) buffer: Buffer,
    pub(super) count: u32,
}

impl Instances {
    /// Uploads `instances`.
    pub fn new(gpu: &Gpu, instances: &[Instance]) -> Result<Self, Error> {
        Ok(Self {
            buffer: vertex_buffer(gpu, "the instance buffer", instances)?,
            count: instances.len() as u32,
        })
    }

    /// Replaces them for every draw that uses them in the next submission.
    pub fn set(&mut self, gpu: &Gpu, instances: &[Instance]) -> Result<(), Error> {
        self.buffer.write(gpu, instances)?;
        self.count = instances.len() as u32;
        Ok(())
    }

    /// The GPU memory that they hold.
    pub fn gpu_bytes(&self) -> u64 {
        self.buffer.gpu_bytes()
    }
}

fn vertex_buffer<T: Pod>(gpu: &Gpu, label: &'static str, items: &[T]) -> Result<Buffer, Error> {
    let mut buffer = Buffer::new(gpu, label, wgpu::BufferUsages::VERTEX);
    buffer.write(gpu, items)?;
    Ok(buffer)
}
