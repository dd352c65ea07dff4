//! Binary glTF: a JSON chunk that describes the buffers, then the buffers as the GPU reads them.

use std::io::{self, Write};
use std::mem::offset_of;

use fogline_core::{Mesh, Vertex};
use serde_json::{Value, json};

// glTF's names for things are OpenGL's numbers.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

const _: () = assert!(cfg!(target_endian = "little"), "glTF's buffers are little-endian");

pub(super) fn write(out: &mut dyn Write, mesh: &Mesh) -> io::Result<()> {
    let (vertices, indices) = (bytemuck::cast_slice(&mesh.vertices), mesh.indices.padded_bytes());
    let mut json = describe(mesh).to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');

    let length = |bytes: usize| match u32::try_from(bytes) {
        Ok(bytes) => Ok(bytes.to_le_bytes()),
        Err(_) => Err(io::Error::other("a .glb file holds at most 4 GiB; simplify the mesh")),
    };
    let buffers_len = size_of_val::<[u8]>(vertices) + indices.len();
    let file_header = [*b"glTF", 2_u32.to_le_bytes(), length(28 + json.len() + buffers_len)?];
    let json_header = [length(json.len())?, *b"JSON"];
    let buffers_header = [length(buffers_len)?, *b"BIN\0"];
    [
        file_header.as_flattened(),
        json_header.as_flattened(),
        &json,
        buffers_header.as_flattened(),
        vertices,
        indices,
    ]
    .iter()
    .try_for_each(|part| out.write_all(part))
}

fn describe(mesh: &Mesh) -> Value {
    let vertices_len = size_of_val(mesh.vertices.as_slice());
    let attribute = |offset: usize, kind: &str| {
        json!({
            "bufferView": 0, "byteOffset": offset, "count": mesh.vertices.len(),
            "componentType": FLOAT, "type": kind,
        })
    };
    let bounds = mesh.bounds().unwrap_or_default();
    let mut position = attribute(offset_of!(Vertex, position), "VEC3");
    position["min"] = json!(bounds.min.to_array());
    position["max"] = json!(bounds.max.to_array());
    let index_type = if mesh.indices.bits() == 16 { UNSIGNED_SHORT } else { UNSIGNED_INT };

    json!({
        "asset": { "version": "2.0", "generator": concat!("Fogline ", env!("CARGO_PKG_VERSION")) },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{
            "attributes": { "POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2 },
            "indices": 3,
            "material": 0,
        }] }],
        // glTF's default material is metal, which most viewers show nearly black.
        "materials": [{ "pbrMetallicRoughness": { "metallicFactor": 0 } }],
        "accessors": [
            position,
            attribute(offset_of!(Vertex, normal), "VEC3"),
            attribute(offset_of!(Vertex, uv), "VEC2"),
            {
                "bufferView": 1, "count": mesh.indices.len(),
                "componentType": index_type, "type": "SCALAR",
            },
        ],
        "bufferViews": [
            {
                "buffer": 0, "byteLength": vertices_len,
                "byteStride": size_of::<Vertex>(), "target": ARRAY_BUFFER,
            },
            {
                "buffer": 0, "byteOffset": vertices_len,
                "byteLength": mesh.indices.byte_len(), "target": ELEMENT_ARRAY_BUFFER,
            },
        ],
        "buffers": [{ "byteLength": vertices_len + mesh.indices.padded_bytes().len() }],
    })
}
