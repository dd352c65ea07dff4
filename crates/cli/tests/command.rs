//! The `fogline` command, run as a user runs it.

use std::fs::{self, File};
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const GRID: &str =
    "ncols 3\nnrows 2\nxllcorner 5e5\nyllcorner 4e6\ndx 30\ndy 20\n10 -9999 30\n40 50 70";

/// A folder that holds `grid.asc`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.0.path().join("grid.asc"), GRID).unwrap();
        folder
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fogline"));
        command.current_dir(&self.0).args(line.split(' '));
        command
    }

    fn succeeds(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn stl(&self, name: &str) -> stl_io::IndexedMesh {
        stl_io::read_stl(&mut File::open(self.0.path().join(name)).unwrap()).unwrap()
    }
}

fn far_corner(mesh: &stl_io::IndexedMesh) -> [f32; 3] {
    [0, 1, 2].map(|axis| mesh.vertices.iter().map(|vertex| vertex[axis]).fold(f32::MIN, f32::max))
}

#[test]
fn info_leaves_missing_samples_out() {
    let folder = Folder::new();
    let report =
        folder.succeeds("info grid.asc --json --probe 1,0 --probe 2,1 --cell-units metres");
    let expected = json!({
        "width": 3, "height": 2, "unit": "metres", "min": 10.0, "max": 70.0, "mean": 40.0,
        "nodata_count": 1, "cell_size_m": { "east_west": 30.0, "north_south": 20.0 }, "notes": [],
        "probes": [{ "column": 1, "row": 0, "value": null }, { "column": 2, "row": 1, "value": 70.0 }],
    });
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap(), expected);
    assert!(folder.succeeds("info grid.asc --flip-rows --probe 0,0").contains("0,0 is 40 m"));
}

#[test]
fn a_mesh_has_the_scale_of_its_file_or_flags() {
    let folder = Folder::new();
    let output = folder.command("mesh grid.asc -o a.stl").output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("Filled 1 missing sample"));
    assert_eq!(far_corner(&folder.stl("a.stl")), [30.0, 10.0, 70.0]);
    folder.succeeds("mesh grid.asc -o a.stl --cell-size 2,8 --exaggeration 3");
    assert_eq!(far_corner(&folder.stl("a.stl")), [2.0, 4.0, 210.0]);

    fs::write(folder.0.path().join("a.pgm"), "P2 2 2 4 0 1 1 2").unwrap();
    folder.succeeds("mesh a.pgm -o a.stl --cell-size 6 --max-height 100");
    assert_eq!(far_corner(&folder.stl("a.stl")), [3.0, 3.0, 50.0]);
}

#[test]
fn a_generated_map_becomes_a_solid_within_its_budget() {
    let folder = Folder::new();
    for (name, seed) in [("a", 5), ("again", 5), ("other", 6)] {
        folder.succeeds(&format!("generate -o {name}.png --size 70 --seed {seed}"));
    }
    assert!(folder.read("a.png") == folder.read("again.png"));
    assert!(folder.read("a.png") != folder.read("other.png"));

    folder.succeeds("mesh a.png -o solid.stl --max-triangles 900 --base 2");
    let solid = folder.stl("solid.stl");
    assert!((860..=900).contains(&solid.faces.len()));
    solid.validate().unwrap();

    let triangles = |flags: &str| {
        folder.succeeds(&format!("mesh a.png -o a.stl{flags}"));
        folder.stl("a.stl").faces.len()
    };
    assert_eq!(triangles(""), 2 * 69 * 69);
    assert!(triangles(" --max-error 0.5") < triangles(" --max-error 0.1"));
    folder.succeeds("mesh a.png -o a.glb");
    folder.succeeds("mesh a.png -o a.OBJ");
    assert!(folder.read("a.glb").starts_with(b"glTF") && folder.read("a.OBJ").starts_with(b"v "));
}

#[test]
fn a_mistake_is_named_and_nothing_is_written() {
    let folder = Folder::new();
    fs::hard_link(folder.0.path().join("grid.asc"), folder.0.path().join("same.obj")).unwrap();
    for (line, named) in [
        ("info absent.png", "absent.png"),
        ("info .", "folder"),
        ("info grid.asc --probe 3,0", "--probe"),
        ("info grid.asc --raw-size 12", "--raw-size"),
        ("info grid.asc --encoding mapbox", "terrain-rgb"),
        ("mesh grid.asc -o a.fbx", ".glb"),
        ("mesh grid.asc -o same.obj", "input"),
        ("mesh grid.asc -o absent/a.glb", "absent/a.glb"),
        ("mesh grid.asc -o a.glb --max-error -1", "--max-error"),
        ("mesh grid.asc -o a.glb --max-error nan", "--max-error"),
        ("mesh grid.asc -o a.glb --max-triangles 13 --base 1", "at least 14"),
        ("mesh grid.asc -o a.glb --base 0", "--base"),
        ("mesh grid.asc -o a.glb --cell-size 1,0", "--cell-size"),
        ("mesh grid.asc -o a.glb --max-height 9", "--exaggeration"),
        ("generate -o a.jpg --size 9", ".png"),
        ("generate -o a.png --size 1", "--size"),
    ] {
        let Output { status, stdout, stderr } = folder.command(line).output().unwrap();
        let message = String::from_utf8(stderr).unwrap();
        assert!(matches!(status.code(), Some(1 | 2)) && stdout.is_empty(), "{line}");
        assert!(message.starts_with("error: ") && message.contains(named), "{line}: {message}");
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
    assert_eq!(folder.read("grid.asc"), GRID.as_bytes());
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    let output = folder.command("info grid.asc").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
