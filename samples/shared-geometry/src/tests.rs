use fogline_testkit::{Driver, assert_alike, for_each_gpu, scene};

use super::*;

#[test]
fn every_strategy_draws_the_same_picture() {
    for_each_gpu(|gpu| {
        let pictures = Strategy::NAMED.iter().map(|(name, _)| {
            let changes = [&format!("strategy={name}"), "count=45", "segments=12", "msaa=1"];
            scene::<SharedGeometry>(gpu, &changes).screenshot([240, 160]).unwrap()
        });
        let pictures: Vec<_> = pictures.collect();
        pictures[1..].iter().for_each(|picture| assert_alike(picture, &pictures[0], 1.0));
    });
}

#[test]
fn measuring_all_four_counts_what_each_submits() {
    let mut driver = Driver::open::<SharedGeometry>(&["moving=false", "segments=4"]);
    driver.click("Measure all four");
    driver.run_until("the tour", |driver| !driver.shows(": —"));
    driver.run_until("the way back", |driver| driver.setting("strategy") == "\"instanced\"");
    // The pipeline and the texture are bound once, and a mesh is two bindings.
    let bindings = [2 + 32 * 5, 3 + 32 * 4, 5 + 32 * 3, 5 + 12 * 3];
    for (((name, _), draw_calls), bindings) in
        Strategy::NAMED.iter().zip([32, 32, 32, 12]).zip(bindings)
    {
        assert!(driver.shows(&format!("{name}: {draw_calls}")), "{name}");
        assert!(driver.shows(&format!("{name}: {bindings}")), "{name}");
    }
}

#[test]
fn a_strategy_that_cannot_hold_the_count_says_so_and_the_picture_stays() {
    let mut driver = Driver::open::<SharedGeometry>(&["moving=false", "strategy=separate"]);
    let before = driver.picture();
    driver.slide("Count", 100_000.0);
    assert!(driver.shows("separate cannot hold 100,000 pieces") && driver.picture() == before);
    driver.slide("Count", 3.0);
    assert!(driver.app().problems().is_empty() && driver.picture() != before);

    let heavy = ["strategy=by-material", "count=20000", "segments=64"];
    let refusal = scene::<SharedGeometry>(&fogline_testkit::gpu(), &heavy).screenshot([8, 8]);
    assert!(refusal.unwrap_err().to_string().contains("meshes would take"));
}

#[test]
fn the_pieces_move_only_when_asked_to() {
    let mut driver = Driver::open::<SharedGeometry>(&["segments=4"]);
    let first = driver.picture();
    driver.run_until("a hop", |driver| driver.picture() != first);
    driver.click("Moving");
    let drawn = driver.app().scenes_drawn();
    driver.settle();
    assert_eq!(driver.app().scenes_drawn(), drawn);
}

#[test]
fn every_piece_faces_outwards_at_any_detail() {
    for (kind, segments) in Kind::ALL.into_iter().flat_map(|kind| [4, 12, 64].map(|s| (kind, s))) {
        let mesh = kind.mesh(segments);
        assert!(mesh.vertices.iter().all(|vertex| vertex.normal.is_normalized()), "{kind:?}");
        // The first triangle that a ray meets must be a front face, here of the knight's head.
        let (origin, ray) = (vec3(0.02, 0.85, 5.0), Vec3::NEG_Z);
        let (first, _) = mesh.crossings(origin, ray).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        let [a, b, c] = mesh.corners(mesh.triangles().nth(first).unwrap()).map(|v| v.position);
        assert!((b - a).cross(c - a).dot(ray) < 0.0, "{kind:?} {segments}");
    }
}

#[test]
fn the_terms_of_a_pixel_add_up_to_it() {
    // From just above the board, so that the pixels miss the shadows, which are drawn over it.
    let camera = "camera={eye=[30,0.001,3],target=[0,0.45,3.3],fov_y_degrees=2}";
    for strategy in ["strategy=separate", "strategy=instanced"] {
        let changes = [strategy, camera, "segments=8"];
        fogline_testkit::assert_terms_add_up::<SharedGeometry>(&changes);
    }
}
