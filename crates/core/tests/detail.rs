//! The promises of detail levels, at every sample of awkward terrains.

mod terrains;

use fastrand::Rng;
use fogline_core::detail::{DetailTree, Patch, Selection, Viewer};
use fogline_core::glam::{DVec2, Vec2, Vec3, Vec3Swizzles, camera, dvec2, vec2, vec3};
use fogline_core::{Diagonal, HeightPyramid, Heightfield, compass, landscape};

fn random_viewer(rng: &mut Rng, field: &Heightfield) -> Viewer {
    let place = (vec2(rng.f32(), rng.f32()) - 0.5)
        * field.extent()
        * *rng.choice(&[1.0, 1.0, 3.0]).unwrap();
    let height = field.height_at(place, Diagonal::Anti) + *rng.choice(&[1.0, 20.0, 150.0]).unwrap();
    let eye = vec3(place.x, height, place.y);
    let forward = (-eye).normalize() + 0.6 * compass(rng.f32() * 360.0, rng.f32() * 90.0 - 45.0);
    let viewer = Viewer::new(
        eye.as_dvec3(),
        forward,
        20.0 + 80.0 * rng.f32(),
        [rng.u32(100..400), rng.u32(100..300)],
    );
    Viewer { max_pixel_error: 1.0 + 4.0 * rng.f32(), ..viewer }
}

fn select(tree: &mut DetailTree, viewer: &Viewer) -> Vec<Patch> {
    let mut selection = Selection::default();
    tree.select(viewer, &mut selection);
    selection.patches
}

/// Pixels from the middle of the picture, for a point in front of the camera.
fn on_screen(viewer: &Viewer, point: Vec3) -> Option<Vec2> {
    let seen =
        camera::rh::view::look_to_mat4(viewer.eye.as_vec3(), viewer.forward.normalize(), Vec3::Y)
            .transform_point3(point);
    let focal_length =
        viewer.pixels[1] as f32 / 2.0 / (viewer.fov_y_degrees.to_radians() / 2.0).tan();
    (seen.z < 0.0).then(|| seen.xy() / -seen.z * focal_length)
}

/// Each sample that is in the picture, with its place on the grid and in the world.
fn samples_in_view(field: &Heightfield, viewer: &Viewer) -> Vec<(DVec2, Vec3)> {
    let [columns, rows] = field.size();
    let half = vec2(viewer.pixels[0] as f32, viewer.pixels[1] as f32) / 2.0;
    let all = (0..columns * rows).map(|i| {
        (
            dvec2((i % columns).into(), (i / columns).into()),
            field.position(i % columns, i / columns),
        )
    });
    all.filter(|(_, point)| {
        on_screen(viewer, *point).is_some_and(|pixel| pixel.abs().cmplt(half).all())
    })
    .collect()
}

/// The height that each patch touching a sample draws it at.
fn drawn_heights(patches: &[Patch], field: &Heightfield, at: DVec2) -> Vec<f32> {
    let touches = |patch: &&Patch| {
        (at - patch.corner.as_dvec2() - f64::from(patch.cells()) / 2.0).abs().max_element()
            <= f64::from(patch.cells()) / 2.0
    };
    patches.iter().filter(touches).map(|patch| patch.drawn_height(field, at)).collect()
}

#[test]
fn every_sample_in_view_is_drawn_within_the_bound_and_with_no_crack() {
    let mut worst_share = 0.0_f32;
    for mut rng in (0..120).map(Rng::with_seed) {
        let field = terrains::awkward(&mut rng, 260);
        let mut tree = DetailTree::new(HeightPyramid::new(&field.raw()));
        tree.rescale(&field);
        for _ in 0..3 {
            let viewer = Viewer { skip_hidden: false, ..random_viewer(&mut rng, &field) };
            let patches = select(&mut tree, &viewer);
            for (at, point) in samples_in_view(&field, &viewer) {
                let heights = drawn_heights(&patches, &field, at);
                assert!(
                    heights.iter().all(|height| (height - heights[0]).abs() < 1e-4),
                    "a crack at {at}"
                );
                let [drawn, truth] = [point.with_y(heights[0]), point]
                    .map(|point| on_screen(&viewer, point).unwrap());
                worst_share = worst_share.max(drawn.distance(truth) / viewer.max_pixel_error);
            }
        }
    }
    assert!(
        (0.8..=1.001).contains(&worst_share),
        "the bound holds, and is not wasteful: {worst_share}"
    );
}

#[test]
fn only_hidden_ground_is_skipped() {
    let mountains = landscape::mountains(257, 4, |_| {}).unwrap();
    let mut skipped = [0; 3];
    for (kind, seed) in (0..3).flat_map(|kind| (0..40).map(move |seed| (kind, seed))) {
        let mut rng = Rng::with_seed(seed);
        let field = match kind {
            0 => mountains.clone().scaled(60.0),
            1 => mountains.clone().scaled(-60.0),
            _ => terrains::awkward(&mut rng, 260),
        };
        let mut tree = DetailTree::new(HeightPyramid::new(&field));
        let viewer = Viewer { max_pixel_error: 0.01, ..random_viewer(&mut rng, &field) };
        let patches = select(&mut tree, &viewer);
        let last_cell = field.cells().as_dvec2() - 0.5;
        for (at, point) in samples_in_view(&field, &viewer) {
            if !patches.iter().any(|patch| patch.contains(at.min(last_cell))) {
                let can_be_seen = tree.ground().line_of_sight(viewer.eye.as_vec3(), point);
                assert!(!can_be_seen, "{at} of kind {kind} with seed {seed}");
                skipped[kind] += 1;
            }
        }
    }
    assert!(skipped[0] > 20_000 && skipped[1] > 20_000 && skipped[2] > 5000, "{skipped:?}");
}

#[test]
fn the_surface_slides_as_the_camera_moves_and_never_jumps() {
    for mut rng in (0..12).map(Rng::with_seed) {
        let field = terrains::awkward(&mut rng, 130);
        let mut tree = DetailTree::new(HeightPyramid::new(&field));
        let mut viewer =
            Viewer::new(vec3(0.0, 60.0, 500.0).as_dvec3(), vec3(0.0, -0.2, -1.0), 45.0, [300, 200]);
        (viewer.max_pixel_error, viewer.skip_hidden) = (4.0, false);
        let mut before = select(&mut tree, &viewer);
        while viewer.eye.z > 200.0 {
            viewer.eye.z *= 0.995;
            let now = select(&mut tree, &viewer);
            for (at, point) in samples_in_view(&field, &viewer).into_iter().step_by(3) {
                let [was, is] = [&before, &now]
                    .map(|patches| drawn_heights(patches, &field, at).first().copied());
                let [was, is] = [was.or(is), is]
                    .map(|height| on_screen(&viewer, point.with_y(height.unwrap())).unwrap());
                assert!(was.distance(is) < 0.6, "{at} jumped {} pixels", was.distance(is));
            }
            before = now;
        }
    }
}

#[test]
fn a_plain_takes_one_patch_and_a_spike_refines_only_its_neighbourhood() {
    let viewer =
        Viewer::new(vec3(0.0, 300.0, 900.0).as_dvec3(), vec3(0.0, -0.3, -1.0), 60.0, [1920, 1080]);
    let patches = |spike| {
        let mut heights = vec![0; 1025 * 1025];
        heights[333 * 1025 + 701] = spike;
        select(
            &mut DetailTree::new(HeightPyramid::new(
                &Heightfield::from_u16([1025; 2], heights).unwrap(),
            )),
            &viewer,
        )
    };
    assert_eq!(patches(0).len(), 1);
    assert!(patches(50).len() < 100 && patches(50).iter().any(|patch| patch.level == 0));
}
