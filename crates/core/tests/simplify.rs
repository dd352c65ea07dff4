//! Simplified terrains and solids, checked sample by sample on seeded random maps.

use std::cell::Cell;
use std::collections::BTreeSet;

use fastrand::Rng;
use fogline_core::glam::{DVec2, Vec3Swizzles, dvec2, vec2};
use fogline_core::*;

/// Waves, noise, cliffs or terraces, of any aspect.
fn random_field(rng: &mut Rng) -> Heightfield {
    let mut size = [rng.u32(2..120), rng.u32(2..25)];
    rng.shuffle(&mut size);
    let kind = rng.u8(..4);
    let heights = (0..size[0] * size[1]).map(|i| {
        let (x, z) = ((i % size[0]) as f32, (i / size[0]) as f32);
        let waves = 10.0 + 5.0 * (x / 9.0).sin() + 5.0 * (z / 5.0 + x / 20.0).cos();
        [waves, 20.0 * rng.f32(), if waves > 9.0 { 20.0 } else { 0.0 }, waves.round()]
            [kind as usize]
    });
    let heights: Vec<f32> = heights.collect();
    let field = if rng.bool() {
        Heightfield::from_f32(size, heights).unwrap()
    } else {
        let steps = heights.iter().map(|height| (height * 3000.0) as u16).collect();
        Heightfield::from_u16(size, steps).unwrap().scaled(1.0 / 3000.0)
    };
    field.raised(rng.f32()).with_cell_size(vec2(0.5 + rng.f32(), 0.5 + 3.0 * rng.f32()))
}

fn fields() -> impl Iterator<Item = (Heightfield, Rng)> {
    (0..80).map(Rng::with_seed).map(|mut rng| (random_field(&mut rng), rng))
}

fn within(max_error: f32) -> Simplify {
    Simplify { max_error, ..Default::default() }
}

/// The greatest error, by brute force. Also checks that the triangles tile the map, face up.
fn measured_error(field: &Heightfield, mesh: &Mesh) -> f64 {
    let (mut worst, mut covered, mut total_area) = (0.0_f64, BTreeSet::new(), 0.0);
    let area = |a: DVec2, b: DVec2, c: DVec2| (c - a).perp_dot(b - a) / 2.0;
    for corners in mesh.triangles().map(|triangle| mesh.corners(triangle)) {
        let [a, b, c] = corners.map(|corner| (corner.uv * field.cells()).round().as_dvec2());
        assert!(area(a, b, c) > 0.0);
        total_area += area(a, b, c);
        let (low, high) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).as_uvec2());
        for (x, z) in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| (x, z))) {
            let p = dvec2(x.into(), z.into());
            let weights = [area(p, b, c), area(a, p, c), area(a, b, p)];
            if weights.iter().all(|&weight| weight >= 0.0) {
                let sum: f64 = (0..3).map(|i| weights[i] * f64::from(corners[i].position.y)).sum();
                worst = worst.max((sum / area(a, b, c) - f64::from(field.height(x, z))).abs());
                covered.insert((x, z));
            }
        }
    }
    assert_eq!(covered.len() as u32, field.size()[0] * field.size()[1]);
    assert_eq!(total_area, f64::from(field.cells().element_product()));
    worst
}

/// Checks that each edge is used once in each direction, and returns the volume.
fn closed_volume(mesh: &Mesh) -> f64 {
    let edges: BTreeSet<_> =
        mesh.triangles().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    assert_eq!(edges.len(), 3 * mesh.triangle_count());
    assert!(edges.iter().all(|&(a, b)| edges.contains(&(b, a))));
    let corners = mesh.triangles().map(|t| mesh.corners(t).map(|v| v.position.as_dvec3()));
    corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

#[test]
fn no_sample_is_further_from_the_mesh_than_the_bound() {
    for (field, mut rng) in fields() {
        let max_error = [0.0, 0.05, 0.5, 1.0, 6.0][rng.usize(..5)];
        let Simplified { mesh, error } = within(max_error).build(&field, |_| {});
        let measured = measured_error(&field, &mesh);
        assert!(measured <= f64::from(max_error) + 1e-5, "{measured} > {max_error}");
        assert!((measured - f64::from(error)).abs() < 1e-4, "{measured} reported as {error}");
    }
}

#[test]
fn a_budget_is_kept_and_used() {
    for (field, mut rng) in fields() {
        let budget = rng.usize(2..600);
        let simplify = Simplify { max_triangles: Some(budget), ..Default::default() };
        let Simplified { mesh, error } = simplify.build(&field, |_| {});
        assert!(mesh.triangle_count() <= budget);
        assert!(error == 0.0 || mesh.triangle_count() + (budget / 16).max(3) >= budget);
        assert!((measured_error(&field, &mesh) - f64::from(error)).abs() < 1e-4);
    }
}

#[test]
fn a_budget_buys_about_the_error_that_needs_as_many_triangles() {
    let field = landscape::mountains(257, 3, |_| {}).unwrap().scaled(40.0);
    let needed = within(0.2).build(&field, |_| {}).mesh.triangle_count();
    assert!(needed < 2 * 256 * 256 / 4, "{needed}");
    let simplify = Simplify { max_triangles: Some(needed), ..Default::default() };
    assert!(simplify.build(&field, |_| {}).error < 0.22);
}

#[test]
fn a_plane_needs_two_triangles_and_a_spike_is_kept() {
    let mut ramp: Vec<u16> = (0..70 * 31).map(|i| 3 * (i % 70) + 7 * (i / 70)).collect();
    let plane = Heightfield::from_u16([70, 31], ramp.clone()).unwrap();
    assert_eq!(within(0.0).build(&plane, |_| {}).mesh.triangle_count(), 2);
    ramp[1000] = 9000;
    let spiked = Heightfield::from_u16([70, 31], ramp).unwrap();
    assert_eq!(within(5.0).build(&spiked, |_| {}).mesh.bounds().unwrap().max.y, 9000.0);
    assert_eq!(within(0.0).build(&spiked.scaled(0.0), |_| {}).mesh.triangle_count(), 2);
}

#[test]
fn a_map_longer_than_16_bits_can_count() {
    for size in [[70_001, 2], [2, 70_001]] {
        let heights = (0..140_002).map(|i| (i as f32 / 3000.0).sin()).collect();
        let field = Heightfield::from_f32(size, heights).unwrap();
        assert!(measured_error(&field, &within(0.01).build(&field, |_| {}).mesh) <= 0.01);
    }
}

#[test]
fn vertices_are_those_of_the_full_grid() {
    for (field, _) in fields() {
        let grid = Grid::default().build(&field);
        for vertex in within(0.5).build(&field, |_| {}).mesh.vertices {
            let at = (vertex.uv * field.cells()).round().as_uvec2();
            let full = grid.vertices[(at.y * field.size()[0] + at.x) as usize];
            assert_eq!((vertex.position, vertex.uv), (full.position, full.uv));
            assert!(vertex.normal.abs_diff_eq(full.normal, 1e-4));
        }
    }
}

#[test]
fn progress_only_rises_and_ends_at_one() {
    let (field, last) = (landscape::mountains(65, 1, |_| {}).unwrap(), Cell::new(0.0));
    within(0.001).build(&field, |share| assert!(share >= last.replace(share)));
    assert_eq!(last.get(), 1.0);
}

#[test]
fn a_base_closes_the_surface_and_holds_the_right_volume() {
    for (field, _) in fields() {
        for surface in [Grid::default().build(&field), within(0.7).build(&field, |_| {}).mesh] {
            let floor = f64::from(surface.bounds().unwrap().min.y) - 2.0;
            let prism = |triangle| {
                let [a, b, c] = surface.corners(triangle).map(|v| v.position.as_dvec3());
                (c - a).xz().perp_dot((b - a).xz()) / 2.0 * ((a.y + b.y + c.y) / 3.0 - floor)
            };
            let expected: f64 = surface.triangles().map(prism).sum();
            let solid = surface.with_base(2.0);
            assert!((closed_volume(&solid) / expected - 1.0).abs() < 1e-5);
            assert!(solid.vertices.iter().all(|vertex| vertex.normal.is_normalized()));
        }
    }
}

#[test]
fn the_budget_counts_the_base() {
    for (field, mut rng) in fields() {
        let budget = rng.usize(14..400);
        let simplify = Simplify { max_error: 0.0, max_triangles: Some(budget), base: Some(1.0) };
        let solid = simplify.build(&field, |_| {}).mesh;
        assert!(solid.triangle_count() <= budget && closed_volume(&solid) > 0.0);
    }
}
