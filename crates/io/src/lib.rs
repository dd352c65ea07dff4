//! Heightmaps and textures in; meshes, heightmaps and pictures out.
//!
//! Each `read_` function opens a path, and its `decode_` twin takes bytes that are already in
//! memory. Likewise each `write_` function replaces a file, and `encode_` fills any writer.
//! Every error names the file and the cause.
//!
//! ```
//! use fogline_io::{Hints, Unit, decode_heightmap};
//!
//! let text = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n5 -9999 5\n5 5 5";
//! let map = decode_heightmap("hill.asc".as_ref(), text.as_bytes(), &Hints::default())?;
//! assert_eq!((map.unit, map.values.missing_count()), (Unit::Metres, 1));
//!
//! let terrain = map.terrain(map.default_scale());
//! assert_eq!((terrain.extent().x, terrain.height(1, 0)), (60.0, 5.0));
//! # Ok::<(), fogline_io::Error>(())
//! ```

mod error;
mod export;
mod formats;
mod ground;
mod heightmap;
mod hints;
mod limits;
mod orientation;
mod prj;
mod raster;
mod read;
mod source;
mod texture;
mod write;

pub use error::{Cause, Error};
pub use export::{MESH_EXTENSIONS, MeshFormat, encode_mesh, write_mesh};
pub use formats::{HEIGHTMAP_EXTENSIONS, TEXTURE_EXTENSIONS};
pub use heightmap::{Heightmap, Scale, Unit};
pub use hints::{ByteOrder, CellUnits, Encoding, Hints, RawSample};
pub use limits::{MAX_SAMPLES, MAX_TEXTURE_PIXELS};
pub use read::{decode_heightmap, read_heightmap, read_heightmap_unfilled};
pub use texture::{decode_texture, read_texture};
pub use write::{
    check_not_input, check_png_name, encode_heightmap_png, encode_png, replace_file,
    write_heightmap_png, write_png,
};
