//! The promises about detail, checked on real pictures, and the sample's own controls.

use std::path::Path;

use fogline_core::{HeightPyramid, Heightfield, Picture, landscape};
use fogline_render::terrain::{GpuHeights, TerrainUniform};
use fogline_shell::Scene;
use fogline_shell::settings::assign;
use fogline_testkit::{Driver, assert_alike, assert_layout, for_each_gpu, scene, share_of};
use glam::{Vec2, Vec3Swizzles, vec2, vec3};

use super::*;
use crate::scenery::{SHADER, WorldUniform};

const SIZE: [u32; 2] = [320, 200];
const SMALL_WORLD: [&str; 2] = ["land.samples=1025", "quality=low"];

/// Saves heights in metres as a RAW file, and gives the assignment that opens it.
fn map(
    folder: &Path,
    [columns, rows]: [u32; 2],
    cell: f32,
    height: impl Fn(u32, u32) -> f32,
) -> (String, Heightfield) {
    let heights: Vec<f32> = (0..columns * rows).map(|i| height(i % columns, i / columns)).collect();
    let path = folder.join(format!("{columns}x{rows}.r32"));
    std::fs::write(&path, bytemuck::cast_slice(&heights)).unwrap();
    let hints =
        format!("{{raw_columns={columns},raw_rows={rows},raw_sample='f32',byte_order='little'}}");
    let assignment =
        format!("terrain={{file='{}',cell_size={cell:?},hints={hints}}}", path.display());
    (
        assignment,
        Heightfield::from_f32([columns, rows], heights).unwrap().with_cell_size(Vec2::splat(cell)),
    )
}

/// Waves, a slanting cliff and lone spikes.
fn awkward(x: u32, z: u32) -> f32 {
    let (east, south) = (x as f32, z as f32);
    let spike = f32::from(landscape::random(x, z, 3) < 2e-4);
    9.0 * (0.05 * east).sin() * (0.07 * south).cos()
        + 14.0 * f32::from((x + z / 3) % 500 > 250)
        + 25.0 * spike
        + 0.4 * landscape::random(x, z, 1)
}

fn take(scene: &mut Scene, changes: &[&str]) -> Picture {
    changes.iter().for_each(|change| assign(&mut scene.settings, change).unwrap());
    scene.screenshot(SIZE).unwrap()
}

/// The first row of each column that has terrain in it.
fn skyline(mask: &Picture) -> Vec<i32> {
    (0..SIZE[0])
        .map(|x| (0..SIZE[1]).take_while(|&y| mask.pixel(x, y)[0] == 0).count() as i32)
        .collect()
}

#[test]
fn the_uniforms_match_the_shaders() {
    assert_layout!(
        SHADER,
        "Scene",
        TerrainUniform {
            camera,
            eye_cell,
            eye_in_cell,
            cell_size,
            cells,
            tile_size,
            per_tile,
            tiles_across,
            height_scale,
            height_offset,
            typical_rise,
            eye_from_centre,
            fine_range
        }
    );
    assert_layout!(
        SHADER,
        "World",
        WorldUniform {
            screen_to_ray,
            to_sun,
            haze,
            sunlight,
            mist,
            zenith,
            mist_depth,
            horizon,
            clouds,
            pattern_origin,
            water_level,
            tree_shadows_centre,
            floor,
            snow_line,
            tree_range,
            show_levels,
            wireframe
        }
    );
}

#[test]
fn the_picture_is_within_the_bound_of_the_whole_mesh_and_has_no_pinholes() {
    let folder = tempfile::tempdir().unwrap();
    // One is wider than a WebGL2 texture, and none is a size that patches fit exactly.
    let maps =
        [[2300, 190], [300, 421], [2, 2]].map(|size| map(folder.path(), size, 1.0, awkward).0);
    let cameras = [
        "camera={eye=[-90,32,60],target=[200,0,-50]}",
        "camera={eye=[140,260,90],target=[-60,0,0]}",
        "camera={eye=[2,6,3],target=[0,0,0]}",
    ];
    for_each_gpu(|gpu| {
        let mut saved_something = false;
        for map in &maps {
            let start = |method| {
                scene::<OpenWorld>(
                    gpu,
                    &[map, method, "view=mask", "msaa=1", "detail.max_pixel_error=3"],
                )
            };
            let (mut patches, mut whole) =
                (start("detail.method=quadtree"), start("detail.method=whole-mesh"));
            for camera in cameras {
                let (drawn, truth) = (take(&mut patches, &[camera]), take(&mut whole, &[camera]));
                saved_something |= drawn != truth;
                for (x, y) in (4..SIZE[1] - 4).flat_map(|y| (4..SIZE[0] - 4).map(move |x| (x, y))) {
                    let mut nearby = (0..81).map(|i| truth.pixel(x + i % 9 - 4, y + i / 9 - 4));
                    assert!(
                        nearby.any(|pixel| pixel == drawn.pixel(x, y)),
                        "({x}, {y}) of {camera} on {map}"
                    );
                }
            }
        }
        assert!(saved_something);
    });
}

#[test]
fn skipping_what_is_hidden_changes_no_pixel() {
    let mut scene = scene::<OpenWorld>(&fogline_testkit::gpu(), &SMALL_WORLD);
    for i in 0..12 {
        let [x, z, turn] = [1, 2, 3].map(|salt| 8000.0 * (landscape::random(i, 0, salt) - 0.5));
        let eye = vec3(x, 150.0 + 60.0 * i as f32, z);
        let camera = format!("camera={{eye={eye},target={}}}", eye + compass(turn, -5.0));
        let [with, without] = ["true", "false"]
            .map(|skip| take(&mut scene, &[&camera, &format!("detail.skip_hidden={skip}")]));
        assert!(with == without, "{camera}");
    }
}

#[test]
fn ground_that_is_shaded_at_its_vertices_has_the_colours_that_it_has_by_the_pixel() {
    for_each_gpu(|gpu| {
        let view = ["camera={eye=[1000,900,3000],target=[-2000,300,0]}", "land.props=false"];
        let mut scene = scene::<OpenWorld>(gpu, &[SMALL_WORLD, view].concat());
        // The whole mesh has no patches, so all of it is shaded by the pixel.
        let pictures = ["detail.max_pixel_error=0.3", "detail.method=whole-mesh"]
            .map(|change| take(&mut scene, &[change]));
        for channel in 0..3 {
            let [ours, theirs] = pictures.each_ref().map(|picture| {
                let values = picture.pixels().iter().map(|pixel| f64::from(pixel[channel]));
                values.sum::<f64>() / picture.pixels().len() as f64
            });
            assert!((ours - theirs).abs() < 1.0, "{ours} against {theirs}");
        }
    });
}

#[test]
fn depths_agree_with_rays_on_a_map_of_many_tiles() {
    let folder = tempfile::tempdir().unwrap();
    let (assignment, field) = map(folder.path(), [6200, 40], 1.0, |x, z| {
        30.0 * (0.004 * x as f32).sin() + 0.2 * z as f32
    });
    let ground = HeightPyramid::new(&field);
    for_each_gpu(|gpu| {
        let mut scene =
            scene::<OpenWorld>(gpu, &[&assignment, "view=depth", "detail.max_pixel_error=0.3"]);
        for east in [-3000, -1550, 0, 1550, 3000] {
            let picture = take(
                &mut scene,
                &[&format!("camera={{eye=[{east},62,0],target=[{east},0,0],fov_y_degrees=20}}")],
            );
            let camera = scene.camera(SIZE).unwrap();
            for x in (0..SIZE[0]).step_by(16) {
                let ray = camera.ray_through(vec2(x as f32 + 0.5, 100.5) / vec2(320.0, 200.0));
                let depth = ground.cast(camera.eye, ray, f32::INFINITY).unwrap().distance
                    * ray.dot(camera.forward);
                let grey = 255.0 * (camera.far - depth) / (camera.far - camera.near);
                assert!(
                    (f32::from(picture.pixel(x, 100)[0]) - grey).abs() < 1.5,
                    "column {x} at {east}"
                );
            }
        }
    });
}

#[test]
fn the_skyline_never_jumps_from_one_frame_to_the_next() {
    let gpu = fogline_testkit::gpu();
    let mut scene = scene::<OpenWorld>(
        &gpu,
        &[SMALL_WORLD[0], SMALL_WORLD[1], "view=mask", "detail.max_pixel_error=14"],
    );
    // The picture is taken from one place, while the camera that picks the patches flies in.
    take(
        &mut scene,
        &[
            "camera={eye=[0,500,2000],target=[-3000,800,0]}",
            "detail={freeze=true,skip_hidden=false}",
        ],
    );
    let skylines: Vec<_> = (0..240)
        .map(|step| {
            let eye =
                vec3(0.0, 500.0, 2000.0) + vec3(3000.0, 0.0, 2000.0) * (0.6 - 0.0025 * step as f32);
            skyline(&take(
                &mut scene,
                &[&format!(
                    "detail.frozen_view={{eye={eye},target={}}}",
                    eye + vec3(-3000.0, 300.0, -2000.0)
                )],
            ))
        })
        .collect();
    let furthest =
        |a: &[i32], b: &[i32]| a.iter().zip(b).map(|(a, b)| (a - b).abs()).max().unwrap();
    assert!(furthest(&skylines[0], &skylines[239]) >= 5, "the levels did change");
    assert!(skylines.windows(2).all(|pair| furthest(&pair[0], &pair[1]) <= 1));
}

#[test]
fn ground_far_from_the_origin_looks_as_it_does_near_it() {
    let folder = tempfile::tempdir().unwrap();
    let (assignment, _) =
        map(folder.path(), [16385, 3], 128.0, |x, z| 40.0 * landscape::random(x % 16, z, 1));
    let mut scene = scene::<OpenWorld>(
        &fogline_testkit::gpu(),
        &[&assignment, "view=mask", "msaa=1", "detail.max_pixel_error=0.05"],
    );
    let ground = 40.0 * landscape::random(0, 1, 1);
    // A thousand kilometres out, 32-bit floats are 6 cm apart.
    let [near, far] = [0.0, 1_024_000.0].map(|east: f64| {
        let camera = format!(
            "camera={{eye=[{},{},0.3],target=[{east},{ground},0]}}",
            east + 0.031,
            ground + 0.2
        );
        take(
            &mut scene,
            &[
                &camera,
                "view=shaded",
                "quality=low",
                "land={props=false,forest=0}",
                "detail.wireframe=true",
            ],
        )
    });
    let is_line = |pixel: [u8; 4]| pixel[1] < 60;
    let lines = |picture: &Picture| {
        Picture::from_fn(SIZE, |x, y| [255 * u8::from(is_line(picture.pixel(x, y))); 4])
    };
    assert!(share_of(&near, is_line) > 0.003);
    assert_alike(&lines(&near), &lines(&far), 0.997);
}

#[test]
fn a_distant_ridge_does_not_show_through_the_one_before_it() {
    let folder = tempfile::tempdir().unwrap();
    // Fifty kilometres off stand two walls, 200 m apart; the nearer is the steeper.
    let profile = |x| {
        [(1000, 3000.0), (1003, 1400.0), (1004, 2800.0)]
            .into_iter()
            .find(|wall| wall.0 == x)
            .map_or(0.0, |wall| wall.1)
    };
    let (assignment, _) = map(folder.path(), [1025, 65], 50.0, |x, _| profile(x));
    for_each_gpu(|gpu| {
        let mut scene = scene::<OpenWorld>(
            gpu,
            &[
                &assignment,
                "view=uv",
                "camera={eye=[-25500,0.3,0],target=[24400,1400,0],fov_y_degrees=2}",
            ],
        );
        let picture = take(&mut scene, &[]);
        assert_eq!(
            share_of(&picture, |[u, ..]| u == 249),
            1.0,
            "only the wall at 1000 / 1024 shows"
        );
    });
}

#[test]
fn things_stand_on_the_ground_as_it_is_drawn_however_coarse() {
    let folder = tempfile::tempdir().unwrap();
    // A gully, which coarse patches bridge, and a crest, which they cut off.
    for true_height in [-6.0, 6.0] {
        let (assignment, _) =
            map(folder.path(), [65, 65], 1.0, |x, _| 20.0 + true_height * f32::from(x == 33));
        let camera = "camera={eye=[1,21,200],target=[1,21,0],fov_y_degrees=5}";
        let mut scene = scene::<OpenWorld>(
            &fogline_testkit::gpu(),
            &[&assignment, camera, "quality=low", "land.props=false", "detail.max_pixel_error=200"],
        );
        let (bare, flagged) = (take(&mut scene, &[]), take(&mut scene, &["flags=[[1,0]]"]));
        let rows: Vec<_> = (0..SIZE[1])
            .filter(|&y| (158..162).any(|x| bare.pixel(x, y) != flagged.pixel(x, y)))
            .collect();
        let row_of = |scene: &mut Scene, height| {
            scene.camera(SIZE).unwrap().project(vec3(1.0, height, 0.0)).unwrap().y * 200.0
        };
        let top = rows[0] as f32;
        assert!((top - row_of(&mut scene, 20.0 + flags::FLAG_HEIGHT)).abs() < 3.0, "{rows:?}");
    }
}

#[test]
fn the_trees_are_the_same_however_the_camera_came_to_them() {
    let gpu = fogline_testkit::gpu();
    let from = |x: u32| format!("camera={{eye=[{x},200,900],target=[-500,100,300]}}");
    let mut traveller = scene::<OpenWorld>(&gpu, &SMALL_WORLD);
    for x in [900, 700, 660, 645] {
        let arrived = take(&mut traveller, &[&from(x)]);
        assert!(arrived == take(&mut scene::<OpenWorld>(&gpu, &SMALL_WORLD), &[&from(x)]), "{x}");
    }
    assert!(take(&mut traveller, &[]) != take(&mut traveller, &["land.props=false"]));
}

#[test]
fn a_click_stands_a_flag_under_the_pointer_and_the_minimap_moves_the_walker() {
    let mut driver = Driver::open::<OpenWorld>(&SMALL_WORLD);
    let (before, spot) = (driver.picture(), egui::pos2(520.0, 860.0));
    driver.drag(spot, egui::Vec2::ZERO);
    let [flag] = driver.app().scene.settings.own::<Settings>().flags[..] else {
        panic!("one flag")
    };
    let camera = driver.app().scene.camera(before.size()).unwrap();
    let place =
        (spot - driver.picture_corner()) / egui::Vec2::from(before.size().map(|side| side as f32));
    let bearing = camera.ray_through(vec2(place.x, place.y)).xz().normalize();
    assert!(
        (flag - camera.eye.xz()).normalize().abs_diff_eq(bearing, 1e-3)
            && driver.picture() != before
    );

    driver.click("Minimap");
    assert!(
        driver.app().scene.settings.camera().eye.value().xz().length() < 100.0,
        "the middle of the map"
    );
    assert_eq!(driver.app().scene.settings.own::<Settings>().flags.len(), 1);
}

#[test]
fn frozen_patches_stay_behind_when_the_camera_turns() {
    let mut driver = Driver::open::<OpenWorld>(&[SMALL_WORLD[0], SMALL_WORLD[1], "view=mask"]);
    let ground = |driver: &mut Driver| share_of(&driver.picture(), |pixel| pixel[0] == 255);
    driver.click("Freeze");
    (0..2).for_each(|_| driver.drag(Driver::IN_PICTURE, egui::vec2(500.0, 0.0)));
    let frozen = ground(&mut driver);
    driver.click("Freeze");
    assert!(ground(&mut driver) > frozen + 0.05);
}

#[test]
fn a_drape_lies_with_north_at_the_top() {
    let folder = tempfile::tempdir().unwrap();
    let (flat, _) = map(folder.path(), [9, 9], 10.0, |x, _| 5.0 + x as f32);
    let (path, colours) = (
        folder.path().join("photo.png"),
        [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]],
    );
    fogline_io::write_png(
        &path,
        &Picture::from_fn([16, 16], |x, y| colours[(x / 8 + y / 8 * 2) as usize]),
    )
    .unwrap();
    let drape = format!("land={{drape='{}',props=false}}", path.display());
    let picture = take(
        &mut scene::<OpenWorld>(&fogline_testkit::gpu(), &[&flat, &drape, "quality=low"]),
        &["camera={eye=[0,90,0],target=[0,0,0]}"],
    );
    for (channel, (x, y)) in [(110, 50), (210, 50), (110, 150)].into_iter().enumerate() {
        assert_eq!((0..3).max_by_key(|&c| picture.pixel(x, y)[c]), Some(channel));
    }
}

#[test]
fn a_map_that_is_too_large_is_told_its_size_and_the_limit() {
    for_each_gpu(|gpu| {
        assert!(GpuHeights::check_fits(gpu, [16385; 2], 4).is_ok());
        let error = GpuHeights::check_fits(gpu, [40_000; 2], 2).unwrap_err().to_string();
        assert!(error.contains("400 tiles") && error.contains("256"), "{error}");
    });
}
