//! Meshes, heightfields and terrain queries, with no GPU in them.
//!
//! Space is right-handed with +Y up, and front faces wind counter-clockwise. A heightfield's
//! columns run along +X (east) and its rows along +Z (south), centred on the origin.
//!
//! Each builder has a `build` that returns a new [`Mesh`] and a `fill` that reuses one.
//!
//! ```
//! use fogline_core::{Diagonal, Grid, Heightfield, glam::vec2};
//!
//! let field = Heightfield::from_f32([3, 2], vec![0.0, 4.0, 0.0, 0.0, 4.0, 0.0])?;
//! let mesh = Grid::default().build(&field);
//! assert_eq!((mesh.vertices.len(), mesh.triangle_count()), (6, 4));
//! assert_eq!(field.height_at(vec2(-0.5, 0.0), Diagonal::default()), 2.0);
//! # Ok::<(), fogline_core::HeightfieldError>(())
//! ```

mod assemble;
mod base;
mod bounds;
mod cache;
mod compass;
mod cube;
pub mod detail;
mod edges;
mod filter;
mod grid;
mod heightfield;
mod indices;
pub mod landscape;
mod lathe;
mod mask;
mod mesh;
mod normals;
mod parallel;
mod pick;
mod picture;
mod pyramid;
mod query;
mod ray;
mod simplify;
mod sunlight;
mod table;
mod torus;
mod voids;

pub use glam;

pub use bounds::Bounds;
pub use compass::compass;
pub use cube::Cube;
pub use edges::Edges;
pub use grid::{CellOrder, Diagonal, Grid};
pub use heightfield::{Heightfield, HeightfieldError, Samples};
pub use indices::{IndexSlice, Indices};
pub use lathe::Lathe;
pub use mesh::{Mesh, Vertex};
pub use picture::Picture;
pub use pyramid::HeightPyramid;
pub use ray::Hit;
pub use simplify::{Simplified, Simplify};
pub use torus::{Seam, Torus};
