//! One right answer to each exercise.

#![allow(dead_code, reason = "most are run only by the tests")]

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
