//! Binary STL: a list of separate triangles, with +Z up.

use std::io::{self, Write};

use fogline_core::Mesh;
use glam::{Vec3, vec3};
use stl_io::{Triangle, Vector};

pub(super) fn write(mut out: &mut dyn Write, mesh: &Mesh) -> io::Result<()> {
    // A quarter turn about X. Swapping Y and Z instead would mirror the mesh.
    let z_up = |v: Vec3| vec3(v.x, -v.z, v.y);
    let triangles = mesh.triangles().map(|triangle| {
        let [a, b, c] = mesh.corners(triangle).map(|corner| z_up(corner.position));
        Triangle {
            normal: Vector::new((b - a).cross(c - a).normalize_or_zero().to_array()),
            vertices: [a, b, c].map(|corner| Vector::new(corner.to_array())),
        }
    });
    stl_io::write_stl(&mut out, triangles)
}
