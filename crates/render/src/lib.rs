//! wgpu helpers, and XNA's `BasicEffect`, for any wgpu program. There is no window in here.
//!
//! Wrap your device and queue with [`Gpu::from_device`], describe your attachments with a
//! [`TargetFormat`], and draw into your own render pass. [`BasicEffect`] has a whole example.
//! Everything works within WebGL2's limits and needs no optional feature.

pub mod basic_effect;
mod buffer;
mod camera;
mod comparison;
mod gpu;
mod lighting;
mod mesh;
mod overlay;
mod pipeline;
mod probe;
mod readback;
pub mod shader;
mod sky;
mod target;
pub mod terrain;
mod texture;

pub use wgpu;

pub use basic_effect::BasicEffect;
pub use buffer::{Buffer, Uniform};
pub use camera::{Camera, CameraUniform};
pub use comparison::{Comparison, Join};
pub use gpu::{Error, Gpu};
pub use lighting::{
    DirectionalLight, Fog, FogUniform, LightUniform, Lighting, LightingUniform, Material,
    MaterialUniform, Shading,
};
pub use mesh::{DrawCounts, GpuIndices, GpuMesh, VERTEX_LAYOUT};
pub use overlay::{MeshOverlay, OverlayUniform};
pub use pipeline::{Pipelines, Recipe, View};
pub use probe::{LightTerms, Probe, Reading, Term, Terms};
pub use readback::Readback;
pub use sky::{Sky, SkyUniform};
pub use target::{Target, TargetFormat};
pub use texture::{Filter, Texture, TextureBinding};
