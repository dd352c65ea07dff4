//! The functions for you to fill in.

#![allow(unused_variables, unused_imports, reason = "they are there for you to use")]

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
