//! Rays and shadows against brute force.

mod terrains;

use fastrand::Rng;
use fogline_core::glam::{DVec3, Vec3, Vec3Swizzles, vec2, vec3};
use fogline_core::{Diagonal, Grid, HeightPyramid, Heightfield, Mesh, compass, landscape};

/// The nearest of all the triangles, each tested on its own (Möller and Trumbore's method).
fn brute_force(mesh: &Mesh, origin: DVec3, direction: DVec3) -> Option<f64> {
    let distances = mesh.triangles().filter_map(|triangle| {
        let [a, b, c] = mesh.corners(triangle).map(|corner| corner.position.as_dvec3());
        let (p, q) = (direction.cross(c - a), (origin - a).cross(b - a));
        let [u, v, t] =
            [(origin - a).dot(p), direction.dot(q), (c - a).dot(q)].map(|n| n / (b - a).dot(p));
        (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && t >= 0.0).then_some(t)
    });
    distances.min_by(f64::total_cmp)
}

fn anywhere(rng: &mut Rng, field: &Heightfield, spread: f32) -> Vec3 {
    let share = vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5;
    field.bounds().centre() + share * spread * (field.bounds().size() + Vec3::Y)
}

#[test]
fn rays_from_anywhere_agree_with_brute_force() {
    let mut hits = 0;
    for mut rng in (0..60).map(Rng::with_seed) {
        let field = terrains::awkward(&mut rng, 50);
        let (ground, mesh) = (HeightPyramid::new(&field), Grid::default().build(&field));
        for _ in 0..60 {
            let (origin, target) =
                (anywhere(&mut rng, &field, 2.0), anywhere(&mut rng, &field, 1.0));
            let expected =
                brute_force(&mesh, origin.as_dvec3(), (target - origin).as_dvec3().normalize());
            let hit = ground.cast(origin, target - origin, f32::INFINITY);
            assert_eq!(hit.is_some(), expected.is_some(), "from {origin} to {target}");
            if let (Some(hit), Some(expected)) = (hit, expected) {
                assert!(
                    (f64::from(hit.distance) - expected).abs() < 5e-3,
                    "{hit:?} against {expected}"
                );
                assert!(ground.cast(origin, target - origin, hit.distance - 0.01).is_none());
                hits += 1;
            }
            let blocked =
                expected.is_some_and(|distance| distance < origin.distance(target).into());
            assert_eq!(ground.line_of_sight(origin, target), !blocked);
        }
    }
    assert!((1000..3000).contains(&hits), "{hits}");
}

#[test]
fn no_ray_slips_through_a_vertex_or_along_an_edge() {
    for mut rng in (0..60).map(Rng::with_seed) {
        let field = terrains::awkward(&mut rng, 70);
        let (ground, [columns, rows]) = (HeightPyramid::new(&field), field.size());
        let sky = field.height_range()[1] + 5.0;
        for (column, row) in (0..columns * rows).map(|i| (i % columns, i / columns)) {
            let vertex = field.position(column, row);
            for (height, direction) in [(sky, Vec3::NEG_Y), (-99.0, Vec3::Y)] {
                let hit = ground
                    .cast(vertex.with_y(height), direction, f32::INFINITY)
                    .expect("a vertical ray");
                assert!((hit.position.y - vertex.y).abs() < 1e-3);
            }
            // Along a row, a column or a diagonal, from the sky to a point under the ground.
            for [x, z] in [
                [0, row],
                [column, 0],
                [column + (columns - 1 - column).min(row), row - (columns - 1 - column).min(row)],
            ] {
                let from = field.position(x, z).with_y(sky);
                assert!(!ground.line_of_sight(from, vertex - 0.1 * Vec3::Y));
            }
        }
    }
}

#[test]
fn points_on_flat_ground_see_each_other_and_nonsense_hits_nothing() {
    let ground = HeightPyramid::new(&Heightfield::from_f32([40, 40], vec![7.3; 1600]).unwrap());
    assert!(ground.line_of_sight(vec3(-9.0, 7.3, 2.0), vec3(11.0, 7.3, 5.0)));
    assert!(ground.line_of_sight(Vec3::splat(9.0), Vec3::splat(9.0)));
    assert_eq!(ground.cast(Vec3::Y * 9.0, Vec3::ZERO, 99.0), None);
    assert_eq!(ground.cast(Vec3::NAN, Vec3::NEG_Y, 99.0), None);
    assert!(ground.cast(Vec3::Y * 1e9, Vec3::NEG_Y, f32::INFINITY).is_some());
}

#[test]
fn shadows_fall_where_rays_to_the_sun_are_blocked() {
    let field =
        landscape::mountains(129, 2, |_| {}).unwrap().scaled(30.0).with_cell_size(vec2(1.0, 1.5));
    let ground = HeightPyramid::new(&field);
    for azimuth in [0.0, 50.0, 100.0, 200.0, 290.0] {
        let to_sun = compass(azimuth, 15.0);
        let light = field.sunlight(to_sun);
        let agreeing = (0..).zip(&light).filter(|&(i, &light)| {
            let point = field.position(i % 129, i / 129);
            let point = point.with_y(field.height_at(point.xz(), Diagonal::Anti) + 0.01);
            (light > 0.5) == ground.cast(point, to_sun, f32::INFINITY).is_none()
        });
        let shaded = light.iter().filter(|&&light| light < 0.5).count();
        assert!(agreeing.count() > light.len() * 94 / 100 && shaded > light.len() / 5, "{azimuth}");
    }
    assert!(field.sunlight(Vec3::Y).iter().all(|&light| light == 1.0));
}
