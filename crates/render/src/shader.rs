//! Shaders put together from several WGSL files.
//!
//! WGSL has no `#include`, but it does not care about the order of declarations either, so
//! joining files end to end is enough.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::Gpu;

/// A WGSL file that is compiled into the program. Make one with [`wgsl!`](crate::wgsl).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShaderFile {
    /// Where it was when the program was built.
    pub path: &'static str,
    /// What it held then.
    pub text: &'static str,
}

/// The [`ShaderFile`] at this path under the calling crate's `src`.
#[macro_export]
macro_rules! wgsl {
    ($path:literal) => {
        $crate::shader::ShaderFile {
            path: concat!(env!("CARGO_MANIFEST_DIR"), "/src/", $path),
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/", $path)),
        }
    };
}

/// `Camera`, and the depth of a point in front of it.
pub const CAMERA: ShaderFile = wgsl!("wgsl/camera.wgsl");
/// `Lighting`, `Material`, and the lighting equation.
pub const LIGHTING: ShaderFile = wgsl!("wgsl/lighting.wgsl");
/// `Fog`, and how much of it lies before a point.
pub const FOG: ShaderFile = wgsl!("wgsl/fog.wgsl");
/// Anisotropic filtering in the shader: see [`Filter::shader_taps`](crate::Filter::shader_taps).
pub const ANISOTROPY: ShaderFile = wgsl!("wgsl/anisotropy.wgsl");
/// Smooth random patterns.
pub const NOISE: ShaderFile = wgsl!("wgsl/noise.wgsl");
/// Conversions between stored colours, linear light and what a target expects.
pub const COLOUR: ShaderFile = wgsl!("wgsl/colour.wgsl");
/// An entry point for each debug [`View`](crate::View). Needs [`CAMERA`] and [`COLOUR`].
pub const VIEWS: ShaderFile = wgsl!("wgsl/views.wgsl");
/// The entry point for a [`Probe`](crate::Probe). Needs [`VIEWS`].
pub const PROBE: ShaderFile = wgsl!("wgsl/probe.wgsl");
/// `Terms`, and what a probe says about them. Needs [`LIGHTING`] and [`VIEWS`].
pub const TERMS: ShaderFile = wgsl!("wgsl/terms.wgsl");

/// The text of shader files: as built in, unless it has been replaced. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Sources(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    replaced: BTreeMap<&'static str, String>,
    compiled: Vec<&'static [ShaderFile]>,
    version: u64,
}

impl Sources {
    /// The current text of `file`.
    pub fn text(&self, file: ShaderFile) -> String {
        self.state().replaced.get(file.path).map_or(file.text, String::as_str).to_owned()
    }

    /// The current text of `files`, each followed by a line break.
    pub fn join(&self, files: &[ShaderFile]) -> String {
        files.iter().map(|&file| self.text(file) + "\n").collect()
    }

    /// Uses `text` for `file` from now on. Every [`Pipelines`](crate::Pipelines) starts afresh.
    pub fn replace(&self, file: ShaderFile, text: String) {
        let mut state = self.state();
        state.replaced.insert(file.path, text);
        state.version += 1;
    }

    /// Each list of files that has been compiled so far.
    pub fn compiled(&self) -> Vec<&'static [ShaderFile]> {
        self.state().compiled.clone()
    }

    /// A number that changes whenever a text does.
    pub fn version(&self) -> u64 {
        self.state().version
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("nothing panics while holding the lock")
    }
}

impl Gpu {
    /// Compiles `files` as one shader, named after the last.
    pub fn shader(&self, files: &'static [ShaderFile]) -> wgpu::ShaderModule {
        if !self.shaders.compiled().contains(&files) {
            self.shaders.state().compiled.push(files);
        }
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: files.last().and_then(|file| file.path.rsplit('/').next()),
            source: wgpu::ShaderSource::Wgsl(self.shaders.join(files).into()),
        })
    }
}
