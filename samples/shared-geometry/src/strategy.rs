//! Four ways to hand the same pieces to `BasicEffect`, each sharing more than the last.
//!
//! ```text
//!                   camera    material   mesh      draw call
//!   separate        own       own        own       own
//!   shared-camera   shared    own        own       own
//!   by-material     shared    shared     own       own
//!   instanced       shared    shared     shared    shared
//! ```

use anyhow::{Result, ensure};
use fogline_core::Mesh;
use fogline_render::basic_effect::{Draw, Geometry, GpuMaterial, Instance, Instances, Scene};
use fogline_render::{Gpu, Material};
use fogline_shell::Frame;
use fogline_shell::widgets::{bytes, count};
use glam::{Mat4, Vec3, vec3};

use crate::LIGHTING;
use crate::layout::{Piece, Side};

/// No adapter says how much it can hold until it is too late, so these stop well short.
const MOST_BUFFERS: usize = 100_000;
const MOST_BYTES: usize = 1 << 29;
/// An upload borrows memory until the GPU has it. Thousands given back together would leave
/// thousands of gaps between the buffers, for every later allocation to search through.
const UPLOADS_AT_ONCE: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Strategy {
    Separate,
    SharedCamera,
    ByMaterial,
    #[default]
    Instanced,
}

impl Strategy {
    pub const NAMED: &[(&str, Self)] = &[
        ("separate", Self::Separate),
        ("shared-camera", Self::SharedCamera),
        ("by-material", Self::ByMaterial),
        ("instanced", Self::Instanced),
    ];

    /// Fails, and says why, if `pieces` are more than this strategy can hold.
    fn check(self, pieces: &[Piece], meshes: &[Mesh]) -> Result<()> {
        // Vertices, indices and a place, and then a material and a camera.
        let buffers_each = match self {
            Self::Separate => 5,
            Self::SharedCamera => 4,
            Self::ByMaterial => 3,
            Self::Instanced => return Ok(()),
        };
        let name = Self::NAMED[self as usize].0;
        let size: u64 = pieces.iter().map(|p| meshes[p.kind as usize].byte_len() as u64).sum();
        let [wanted, most] = [pieces.len(), MOST_BUFFERS / buffers_each].map(|n| count(n as u64));
        ensure!(
            pieces.len() * buffers_each <= MOST_BUFFERS,
            "{name} cannot hold {wanted} pieces: each takes {buffers_each} buffers, so it stops \
             at {most}. Lower count, or set strategy=instanced"
        );
        ensure!(
            size <= MOST_BYTES as u64,
            "{name} cannot hold {wanted} pieces: their meshes would take {}. Lower count or \
             segments, or set strategy=instanced",
            bytes(size)
        );
        Ok(())
    }
}

/// What one draw call has to itself. Where it has `None`, it uses the shared one.
struct Batch {
    scene: Option<Scene>,
    material: Option<GpuMaterial>,
    geometry: Option<Geometry>,
    instances: Instances,
    pieces: Vec<Piece>,
    /// False only while a pixel is being probed that none of its pieces is near.
    matters: bool,
}

/// The pieces on the GPU.
pub struct Set {
    pub strategy: Strategy,
    /// One for each `Kind`.
    pub meshes: [Mesh; 6],
    /// The pieces of each batch that has yet to be uploaded.
    waiting: std::vec::IntoIter<Vec<Piece>>,
    batches: Vec<Batch>,
    /// Shared, by side and by kind; empty where the strategy shares none.
    materials: Vec<GpuMaterial>,
    geometries: Vec<Geometry>,
    /// Kept so that moving the pieces allocates nothing.
    places: Vec<Instance>,
}

impl Set {
    /// Uploads what is shared, and sorts the pieces into batches.
    pub fn new(gpu: &Gpu, strategy: Strategy, pieces: &[Piece], meshes: [Mesh; 6]) -> Result<Self> {
        strategy.check(pieces, &meshes)?;
        let (mut pieces, mut materials, mut geometries) = (pieces.to_vec(), vec![], vec![]);
        if strategy >= Strategy::ByMaterial {
            materials.extend([Side::White, Side::Black].map(|side| finish(gpu, side)));
            // With like next to like, a material is bound once for all who wear it.
            pieces.sort_by_key(|piece| (piece.side as u8, piece.kind as u8));
        }
        let instanced = strategy == Strategy::Instanced;
        if instanced {
            let uploads = meshes.iter().map(|mesh| Geometry::solid(gpu, mesh, None));
            geometries = uploads.collect::<Result<_, _>>()?;
        }
        let groups = pieces.chunk_by(|a, b| instanced && (a.side, a.kind) == (b.side, b.kind));
        let waiting = groups.map(<[_]>::to_vec).collect::<Vec<_>>().into_iter();
        let (batches, places) = (vec![], vec![]);
        Ok(Self { strategy, meshes, waiting, batches, materials, geometries, places })
    }

    /// Uploads what a few more batches have to themselves, and returns the share that is done.
    pub fn upload_some(&mut self, gpu: &Gpu) -> Result<f32> {
        for pieces in self.waiting.by_ref().take(UPLOADS_AT_ONCE) {
            let own_mesh = || Geometry::solid(gpu, &self.meshes[pieces[0].kind as usize], None);
            self.batches.push(Batch {
                scene: (self.strategy == Strategy::Separate).then(|| Scene::new(gpu)),
                material: self.materials.is_empty().then(|| finish(gpu, pieces[0].side)),
                geometry: self.geometries.is_empty().then(own_mesh).transpose()?,
                instances: Instances::new(gpu, &vec![Mat4::IDENTITY.into(); pieces.len()])?,
                pieces,
                matters: true,
            });
        }
        Ok(self.batches.len() as f32 / (self.batches.len() + self.waiting.len()) as f32)
    }

    /// Sends what changes from one picture to the next: the places, and any cameras of their own.
    pub fn write(&mut self, frame: &Frame<'_>, seconds: f32) -> Result<()> {
        let Frame { gpu, camera, probed_ray, .. } = frame;
        let matters = |piece: &&Piece| probed_ray.is_none_or(|ray| piece.is_near(camera.eye, ray));
        for batch in &mut self.batches {
            let pieces = batch.pieces.iter().filter(matters);
            self.places.clear();
            self.places.extend(pieces.map(|piece| Instance::from(piece.world(seconds))));
            batch.matters = !self.places.is_empty();
            if !batch.matters {
                continue;
            }
            batch.instances.set(gpu, &self.places)?;
            if let Some(scene) = &batch.scene {
                scene.set(gpu, camera, &LIGHTING, None);
            }
        }
        Ok(())
    }

    /// A draw for each batch, which takes its technique and any shared camera from `like`.
    pub fn draws<'a>(&'a self, like: Draw<'a>) -> impl Iterator<Item = Draw<'a>> {
        self.batches.iter().filter(|batch| batch.matters).map(move |batch| {
            let Piece { side, kind, .. } = batch.pieces[0];
            Draw {
                technique: like.technique,
                scene: batch.scene.as_ref().unwrap_or(like.scene),
                material: batch.material.as_ref().unwrap_or_else(|| &self.materials[side as usize]),
                geometry: batch
                    .geometry
                    .as_ref()
                    .unwrap_or_else(|| &self.geometries[kind as usize]),
                instances: &batch.instances,
            }
        })
    }

    pub fn gpu_bytes(&self) -> u64 {
        let all = self.batches.iter();
        let scenes = all.clone().flat_map(|batch| &batch.scene);
        let materials = all.clone().flat_map(|batch| &batch.material).chain(&self.materials);
        let geometries = all.clone().flat_map(|batch| &batch.geometry).chain(&self.geometries);
        (all.map(|batch| batch.instances.gpu_bytes()))
            .chain(scenes.map(Scene::gpu_bytes))
            .chain(materials.map(GpuMaterial::gpu_bytes))
            .chain(geometries.map(Geometry::gpu_bytes))
            .sum()
    }
}

/// Boxwood and ebony.
fn finish(gpu: &Gpu, side: Side) -> GpuMaterial {
    let (diffuse, shine) = match side {
        Side::White => (vec3(0.95, 0.87, 0.72), 0.3),
        Side::Black => (vec3(0.2, 0.17, 0.17), 0.55),
    };
    let specular = Vec3::splat(shine);
    let material = Material { diffuse, specular, specular_power: 36.0, ..Material::default() };
    GpuMaterial::new(gpu, &material, None)
}
