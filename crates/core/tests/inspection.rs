//! The vertex cache, picking and assembling.

use fogline_core::glam::{Mat4, Vec3, vec3};
use fogline_core::{CellOrder, Cube, Diagonal, Grid, Indices, Mesh, Torus};

#[test]
fn the_cache_forgets_the_oldest_vertex_even_if_it_was_just_used() {
    let mut indices = Indices::default();
    indices.refill(3, [0, 1, 0, 2, 0, 2].into_iter());
    let misses: Vec<_> = indices.cache_misses(2).collect();
    assert_eq!(misses, [true, true, false, true, true, false]);
    assert_eq!(indices.misses_per_triangle(0), 3.0);
    assert_eq!(Indices::default().misses_per_triangle(16), 0.0);
}

#[test]
fn stripes_shade_far_fewer_vertices_than_rows() {
    for diagonal in [Diagonal::Anti, Diagonal::Main] {
        for side in [129, 257, 1025] {
            let [usual, rows] = [CellOrder::default(), CellOrder::Rows].map(|order| {
                let mut indices = Indices::default();
                Grid { diagonal, order }.fill_indices([side, side], &mut indices);
                indices.misses_per_triangle(16)
            });
            assert!(usual <= 0.6 && (rows - 1.0).abs() < 0.01, "{side}: {usual}, {rows}");
        }
    }
}

#[test]
fn a_ray_crosses_a_cube_going_in_and_coming_out() {
    let cube = Cube { size: 2.0 }.build();
    let origin = vec3(0.5, 0.2, 5.0);
    let crossings: Vec<_> = cube.crossings(origin, -2.0 * Vec3::Z).collect();
    assert_eq!(crossings, [(9, 2.0), (10, 3.0)]);
    assert_eq!(cube.crossings(origin, Vec3::Z).count(), 0);
    assert_eq!(cube.crossings(origin + Vec3::X, Vec3::NEG_Z).count(), 0);
}

#[test]
fn an_appended_part_keeps_its_normals_square_to_its_surface() {
    let torus = Torus::default().build();
    let mut whole = Mesh::default();
    whole.append(&torus, Mat4::from_translation(Vec3::Y * 9.0));
    whole.append(&torus, Mat4::from_scale(vec3(1.0, 2.0, 1.0)));
    assert_eq!(whole.triangle_count(), 2 * torus.triangle_count());
    let mut from_faces = whole.clone();
    from_faces.smooth_normals();
    let mut pairs = whole.vertices.iter().zip(&from_faces.vertices);
    assert!(pairs.all(|(a, b)| a.normal.dot(b.normal) > 0.96));
}
