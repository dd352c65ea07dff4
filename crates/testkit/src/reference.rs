//! `BasicEffect`'s picture of a mesh, to hold a sample's own shader against.

use fogline_core::Picture;
use fogline_core::glam::{Mat4, Vec3};
use fogline_render::basic_effect::{Draw, Geometry, GpuMaterial, Instances, Scene, Technique};
use fogline_render::{BasicEffect, Camera, Fog, Gpu, Lighting, Target, TargetFormat};

/// One object, and all that `BasicEffect` needs to draw it.
#[expect(missing_docs, reason = "each field is the effect's input of that name")]
pub struct Reference {
    pub camera: Camera,
    pub lighting: Lighting,
    pub fog: Option<Fog>,
    pub technique: Technique,
    pub material: GpuMaterial,
    pub geometry: Geometry,
    pub world: Mat4,
    pub background: Vec3,
}

impl Reference {
    /// Draws it at `size`, with no multisampling.
    pub fn picture(&self, gpu: &Gpu, size: [u32; 2]) -> Picture {
        let target = Target::new(gpu, size, TargetFormat::OFFSCREEN).unwrap();
        let (scene, instances) =
            (&Scene::new(gpu), &Instances::new(gpu, &[self.world.into()]).unwrap());
        scene.set(gpu, &self.camera, &self.lighting, self.fog);
        let draw = Draw {
            technique: self.technique,
            scene,
            material: &self.material,
            geometry: &self.geometry,
            instances,
        };
        gpu.submit(|encoder| {
            let mut pass = target.begin_pass(encoder, self.background, None);
            BasicEffect::new(gpu).draw(gpu, &mut pass, target.format(), [draw]);
        });
        target.read(gpu).unwrap()
    }
}
