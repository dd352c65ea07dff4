//! What marks each exercise. Where `fogline-core` does the same job, it gives the right answer.

pub mod detail_level;
pub mod fog;
pub mod grid_indices;
pub mod grid_vertex;
pub mod height;
pub mod mipmap;
pub mod normals;
pub mod project;
pub mod seam;
pub mod specular;
pub mod torus_vertex;
pub mod weld;
