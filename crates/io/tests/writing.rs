//! Meshes and heightmaps out, and what happens to the file that was there.

mod common;

use std::fs;
use std::io::{self, Cursor};
use std::path::Path;

use common::*;
use fogline_core::glam::{Vec3, vec3};
use fogline_core::{Grid, Heightfield, Mesh, Torus, Vertex};
use fogline_io::*;

fn saved(format: MeshFormat, mesh: &Mesh) -> Vec<u8> {
    let mut file = Vec::new();
    encode_mesh(&mut file, format, mesh).unwrap();
    file
}

fn put(path: &Path, text: &str) -> Result<(), Error> {
    replace_file(path, |file| file.write_all(text.as_bytes()))
}

#[test]
fn a_glb_describes_its_buffers_at_either_index_width() {
    let large = Heightfield::from_u16([256; 2], vec![0; 256 * 256]).unwrap();
    for mesh in [Torus::default().build(), Grid::default().build(&large)] {
        let file = saved(MeshFormat::Glb, &mesh);
        let word = |at: usize| u32::from_le_bytes(file[at..][..4].try_into().unwrap()) as usize;
        assert_eq!((&file[..4], word(8)), (&b"glTF"[..], file.len()));
        let json: serde_json::Value = serde_json::from_slice(&file[20..][..word(12)]).unwrap();
        let number = |pointer| json.pointer(pointer).unwrap().as_u64().unwrap() as usize;

        let buffers = &file[28 + word(12)..];
        let vertices = &buffers[..number("/bufferViews/0/byteLength")];
        assert_eq!(bytemuck::pod_collect_to_vec::<u8, Vertex>(vertices), mesh.vertices);
        let width = if number("/accessors/3/componentType") == 5123 { 2 } else { 4 };
        let index = |bytes: &[u8]| bytes.iter().rev().fold(0, |n, &byte| n << 8 | u32::from(byte));
        let indices = buffers[number("/bufferViews/1/byteOffset")..].chunks(width).map(index);
        assert!(indices.take(number("/accessors/3/count")).eq(mesh.indices.iter()));
    }
}

#[test]
fn an_obj_has_every_number_exactly() {
    let mesh = Torus::default().build();
    let text = String::from_utf8(saved(MeshFormat::Obj, &mesh)).unwrap();
    let numbers = |keyword: &'static str| {
        let lines = text.lines().filter_map(move |line| line.strip_prefix(keyword));
        lines.flat_map(|line| line.split([' ', '/'])).map(|word| word.parse::<f32>().unwrap())
    };
    assert!(numbers("v ").eq(mesh.vertices.iter().flat_map(|v| v.position.to_array())));
    assert!(numbers("vn ").eq(mesh.vertices.iter().flat_map(|v| v.normal.to_array())));
    assert!(numbers("vt ").eq(mesh.vertices.iter().flat_map(|v| [v.uv.x, 1.0 - v.uv.y])));
    assert!(numbers("f ").eq(mesh.indices.iter().flat_map(|index| [index as f32 + 1.0; 3])));
}

#[test]
fn an_stl_is_z_up_and_not_mirrored() {
    let north_east_peak = Heightfield::from_f32([2, 2], vec![0.0, 5.0, 0.0, 0.0]).unwrap();
    let file = saved(MeshFormat::Stl, &Grid::default().build(&north_east_peak));
    let stl = stl_io::read_stl(&mut Cursor::new(file)).unwrap();
    assert!(stl.vertices.iter().any(|vertex| Vec3::from(vertex.0) == vec3(0.5, 0.5, 5.0)));
    assert!(stl.faces.len() == 2 && stl.faces.iter().all(|face| face.normal[2] > 0.0));
}

#[test]
fn heights_are_saved_as_fractions_or_stretched() {
    let saved = |heights: [f32; 4]| {
        let mut file = Vec::new();
        encode_heightmap_png(&mut file, &Heightfield::from_f32([2, 2], heights.into()).unwrap())
            .unwrap();
        decode("map.png", &file)
    };
    assert_heights(&saved([0.1, 0.2, 0.3, 0.9]), [0.1, 0.2, 0.3, 0.9], 1e-5);
    assert_heights(&saved([-100.0, 0.0, 400.0, 900.0]), [0.0, 0.1, 0.5, 1.0], 1e-5);
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mesh.GLB");
    put(&path, "old").unwrap();
    let failed = replace_file(&path, |file| {
        file.write_all(&[0; 100_000])?;
        Err(io::Error::other("disk full"))
    });
    assert!(failed.unwrap_err().to_string().ends_with("mesh.GLB: disk full"));
    assert!(write_mesh(&path, &Mesh::default()).unwrap_err().to_string().contains("no triangles"));
    assert!(write_mesh(&folder.path().join("mesh.fbx"), &Torus::default().build()).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive_and_the_input_is_known_by_any_name() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [file, link, hard, other] =
        ["file", "link", "hard", "other"].map(|n| folder.path().join(n));
    symlink("file", &link).unwrap();
    put(&link, "first").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    put(&link, "second").unwrap();
    assert!(link.is_symlink() && fs::read(&file).unwrap() == b"second");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);

    fs::hard_link(&file, &hard).unwrap();
    for alias in [&link, &hard, &folder.path().join("./file")] {
        assert!(check_not_input(alias, &file).is_err());
    }
    assert!(check_not_input(&other, &file).is_ok());

    fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(put(&file, "third").unwrap_err().to_string().contains("read-only"));
    symlink("other", &other).unwrap();
    assert!(put(&other, "a link to itself").is_err());
}
