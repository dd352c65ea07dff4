//! Meshes out, for modelling programs, engines and 3D printers.

mod glb;
mod obj;
mod stl;

use std::io::{self, Write};
use std::path::Path;

use fogline_core::Mesh;

use crate::error::{Cause, Error, about};
use crate::replace_file;
use crate::source::extension;

/// The extensions that [`write_mesh`] knows, for a file dialog.
pub const MESH_EXTENSIONS: &[&str] = &["glb", "obj", "stl"];

/// A kind of mesh file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeshFormat {
    /// Binary glTF 2.0, with normals and UVs. +Y is up.
    Glb,
    /// Wavefront OBJ, with normals and UVs. +Y is up.
    Obj,
    /// Binary STL. +Z is up and +Y north, as slicers expect.
    Stl,
}

impl MeshFormat {
    /// The format that the extension of `path` asks for.
    pub fn of(path: &Path) -> Result<Self, Error> {
        about(path, || match extension(path).as_str() {
            "glb" => Ok(Self::Glb),
            "obj" => Ok(Self::Obj),
            "stl" => Ok(Self::Stl),
            _ => Err(Cause::Foreign("a name that ends in .glb, .obj or .stl")),
        })
    }
}

/// Saves `mesh` in the format that the extension of `path` asks for.
pub fn write_mesh(path: &Path, mesh: &Mesh) -> Result<(), Error> {
    let format = MeshFormat::of(path)?;
    replace_file(path, |file| encode_mesh(file, format, mesh))
}

/// Writes `mesh` to `out`, which should be buffered. A mesh with no triangles, or with a vertex
/// that is not finite, is refused.
pub fn encode_mesh(out: &mut dyn Write, format: MeshFormat, mesh: &Mesh) -> io::Result<()> {
    if mesh.triangle_count() == 0 {
        return Err(io::Error::other("the mesh has no triangles"));
    }
    let numbers: &[f32] = bytemuck::cast_slice(&mesh.vertices);
    if !numbers.iter().fold(true, |finite, number| finite & number.is_finite()) {
        return Err(io::Error::other("the mesh has a vertex that is not finite; check its scale"));
    }
    match format {
        MeshFormat::Glb => glb::write(out, mesh),
        MeshFormat::Obj => obj::write(out, mesh),
        MeshFormat::Stl => stl::write(out, mesh),
    }
}
