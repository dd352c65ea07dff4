//! Making pipelines and bind groups, and keeping pipelines until their shaders change.

use crate::Gpu;

/// What a picture shows: the finished scene, or one of the things it is made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum View {
    /// The scene, lit and textured.
    #[default]
    Shaded,
    /// World-space normals, with X, Y and Z from −1..1 as red, green and blue from 0..1.
    Normals,
    /// The fractional part of the texture coordinates, as red and green.
    Uv,
    /// Depth, from white at the near plane to black at the far one.
    Depth,
    /// White wherever the surface is.
    Mask,
    /// Numbers, not colours, for a [`Probe`](crate::Probe). Only shaders with `probe.wgsl` have it.
    Probe,
}

impl View {
    /// The fragment function that draws it: a shader's own `fs_main`, or one in `views.wgsl`.
    pub fn entry_point(self) -> &'static str {
        match self {
            Self::Shaded => "fs_main",
            Self::Normals => "fs_normals",
            Self::Uv => "fs_uv",
            Self::Depth => "fs_depth",
            Self::Mask => "fs_mask",
            Self::Probe => "fs_probe",
        }
    }
}

/// Pipelines, each made the first time that its `Key` is asked for.
#[derive(Debug)]
pub struct Pipelines<Key> {
    made: Vec<(Key, wgpu::RenderPipeline)>,
    shader_version: u64,
}

impl<Key> Default for Pipelines<Key> {
    fn default() -> Self {
        Self { made: Vec::new(), shader_version: 0 }
    }
}

impl<Key: Copy + PartialEq> Pipelines<Key> {
    /// The pipeline for `key`, which must hold everything that `create` depends on.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        key: Key,
        create: impl FnOnce(Key) -> wgpu::RenderPipeline,
    ) -> &wgpu::RenderPipeline {
        let version = gpu.shaders.version();
        if std::mem::replace(&mut self.shader_version, version) != version {
            self.made.clear();
        }
        let place =
            self.made.iter().position(|(made_for, _)| *made_for == key).unwrap_or_else(|| {
                self.made.push((key, create(key)));
                self.made.len() - 1
            });
        &self.made[place].1
    }
}

impl Gpu {
    /// The layout of a pipeline whose bind groups, from 0 up, are laid out as `groups`.
    pub fn pipeline_layout(&self, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        let groups: Vec<_> = groups.iter().copied().map(Some).collect();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..Default::default()
        })
    }

    /// A layout with `bindings` at 0, 1, 2 and so on, each visible to both shader stages.
    pub fn bind_group_layout(
        &self,
        label: &str,
        bindings: &[wgpu::BindingType],
    ) -> wgpu::BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry =
            |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries: &entries,
        })
    }

    /// A bind group with `resources` at bindings 0, 1, 2 and so on.
    pub fn bind_group<const N: usize>(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource<'_>; N],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        })
    }
}

/// The parts in which pipelines usually differ. The first samples spell theirs out in full.
pub struct Recipe<'a> {
    /// Its name in error messages and debuggers.
    pub label: &'a str,
    /// The shader, which must include `colour.wgsl`.
    pub files: &'static [crate::shader::ShaderFile],
    /// The layout of each bind group, from 0 up.
    pub groups: &'a [&'a wgpu::BindGroupLayout],
    /// The vertex and fragment functions.
    pub entry_points: [&'a str; 2],
    /// The layout of each vertex buffer.
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    /// Values for the shader's `override` constants.
    pub constants: &'a [(&'a str, f64)],
    /// Topology and culling.
    pub primitive: wgpu::PrimitiveState,
    /// How it mixes with what is already drawn.
    pub blend: Option<wgpu::BlendState>,
}

impl Default for Recipe<'_> {
    fn default() -> Self {
        Self {
            label: "",
            files: &[],
            groups: &[],
            entry_points: ["vs_main", "fs_main"],
            buffers: &[],
            constants: &[],
            primitive: wgpu::PrimitiveState::default(),
            blend: None,
        }
    }
}

impl Recipe<'_> {
    /// The pipeline, with the usual depth test, for drawing into `format`.
    pub fn create(&self, gpu: &Gpu, format: crate::TargetFormat) -> wgpu::RenderPipeline {
        let module = &gpu.shader(self.files);
        let mut constants = self.constants.to_vec();
        constants.push(("SRGB_TARGET", format.colour.is_srgb().into()));
        let options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.label),
            layout: Some(&gpu.pipeline_layout(self.groups)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.entry_points[0]),
                compilation_options: options.clone(),
                buffers: self.buffers,
            },
            primitive: self.primitive,
            depth_stencil: Some(format.depth_test()),
            multisample: format.multisample(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(self.entry_points[1]),
                compilation_options: options,
                targets: &[Some(format.colour_target(self.blend))],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
