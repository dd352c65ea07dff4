//! Two pictures shown as one.

use glam::Vec3;

use crate::pipeline::Recipe;
use crate::shader::{COLOUR, ShaderFile};
use crate::{Error, Gpu, Pipelines, Target, TargetFormat, Uniform, wgsl};

/// How a [`Comparison`] joins its pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Join {
    /// The first on the left of a white line, this share of the way across; then the second.
    Wipe(f32),
    /// Black where they agree, and elsewhere their difference times this positive number.
    Difference(f32),
}

/// Joins whatever is in two targets of the same size.
#[derive(Debug)]
pub struct Comparison {
    sources: [wgpu::TextureView; 2],
    layout: wgpu::BindGroupLayout,
    pictures: wgpu::BindGroup,
    uniform: Uniform<[f32; 4]>,
    pipelines: Pipelines<()>,
    target: Target,
}

impl Comparison {
    const SHADER: &[ShaderFile] = &[COLOUR, wgsl!("wgsl/comparison.wgsl")];

    /// A comparison of `targets`.
    pub fn new(gpu: &Gpu, targets: [&Target; 2]) -> Result<Self, Error> {
        let entries = [0, 1].map(|binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty: wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Float { filterable: false },
                view_dimension: wgpu::TextureViewDimension::D2,
                multisampled: false,
            },
            count: None,
        });
        let layout = gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("compared pictures"),
            entries: &entries,
        });
        let views = targets.map(|target| wgpu::BindingResource::TextureView(target.colour()));
        Ok(Self {
            sources: targets.map(|target| target.colour().clone()),
            pictures: gpu.bind_group("compared pictures", &layout, views),
            layout,
            uniform: Uniform::new(gpu, "comparison"),
            pipelines: Pipelines::default(),
            target: Target::new(gpu, targets[0].size(), TargetFormat::OFFSCREEN)?,
        })
    }

    /// Whether it was made for these `targets`.
    pub fn is_of(&self, targets: [&Target; 2]) -> bool {
        self.sources.each_ref() == targets.map(Target::colour)
    }

    /// Submits the joined picture.
    pub fn draw(&mut self, gpu: &Gpu, join: Join) {
        let (divide, gain) = match join {
            Join::Wipe(share) => ((share * self.target.size()[0] as f32).round(), 0.0),
            Join::Difference(gain) => (0.0, gain),
        };
        self.uniform.write(gpu, &[divide, gain, 0.0, 0.0]);
        gpu.submit(|encoder| {
            let mut pass = self.target.begin_pass(encoder, Vec3::ZERO, None);
            pass.set_pipeline(self.pipelines.get(gpu, (), |()| {
                let groups = &[&self.uniform.layout, &self.layout];
                Recipe { label: "comparison", files: Self::SHADER, groups, ..Default::default() }
                    .create(gpu, self.target.format())
            }));
            pass.set_bind_group(0, &self.uniform.bind_group, &[]);
            pass.set_bind_group(1, &self.pictures, &[]);
            pass.draw(0..3, 0..1);
        });
    }

    /// The joined picture.
    pub fn target(&self) -> &Target {
        &self.target
    }
}
