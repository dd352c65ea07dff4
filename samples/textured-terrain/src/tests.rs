use std::path::Path;

use egui::Key;
use fogline_core::landscape;
use fogline_render::Filter;
use fogline_render::basic_effect::{Geometry, GpuMaterial, Technique};
use fogline_testkit::{
    Driver, Reference, assert_alike, assert_layout, for_each_gpu, scene, share_of,
};
use glam::{DVec3, Mat4, Vec3Swizzles};

use super::*;

const SPIKES: &str = "terrain={map='spikes',cell_size=2,max_height=3}";

fn spikes() -> Heightfield {
    landscape::spikes(65, 1).unwrap().scaled(3.0).with_cell_size(Vec2::splat(2.0))
}

fn save_map(path: &Path, seed: u32) {
    fogline_io::write_heightmap_png(path, &landscape::mountains(33, seed, |_| {}).unwrap())
        .unwrap();
}

fn eye(driver: &mut Driver) -> DVec3 {
    driver.app().scene.settings.camera().eye.value()
}

#[test]
fn the_uniform_matches_the_shader() {
    assert_layout!(
        pipeline::SHADER,
        "Scene",
        SceneUniform { camera, lighting, material, fog, repeats, variety, shader_taps }
    );
}

#[test]
fn without_variety_it_draws_what_basic_effect_does() {
    let (size, sky) = ([240, 160], Vec3::splat(0.6));
    let mut mesh = Grid::default().build(&spikes());
    mesh.vertices.iter_mut().for_each(|vertex| vertex.uv *= 2.0);
    for_each_gpu(|gpu| {
        let fog = "fog={start=100,end=300,colour='#999999',sky='#999999'}";
        let mut scene = scene::<TexturedTerrain>(
            gpu,
            &[SPIKES, fog, "msaa=1", "texture={variety=0,tile_size=64,filter='linear'}"],
        );
        let drawn = scene.screenshot(size).unwrap();
        let grass = TextureSource::built_in(gpu, "grass.jpg", fogline_assets::GRASS).unwrap();
        let reference = Reference {
            camera: scene.camera(size).unwrap(),
            lighting: scene.settings.own::<Settings>().sun.lighting(),
            fog: Some(Fog { colour: sky, start: 100.0, end: 300.0 }),
            technique: Technique::default(),
            material: GpuMaterial::new(
                gpu,
                &Material::default(),
                Some(TextureBinding::new(gpu, &grass, Filter::Linear)),
            ),
            geometry: Geometry::solid(gpu, &mesh, None).unwrap(),
            world: Mat4::IDENTITY,
            background: sky,
        };
        assert_alike(&drawn, &reference.picture(gpu, size), 0.999);
    });
}

#[test]
fn the_first_view_frames_a_map_of_any_size() {
    let gpu = fogline_testkit::gpu();
    for scale in [
        "terrain={cell_size=0.001,max_height=0.01}",
        "terrain={cell_size=[90000,30000],max_height=9000}",
    ] {
        let mask = scene::<TexturedTerrain>(&gpu, &[SPIKES, scale, "view=mask", "msaa=1"])
            .screenshot([200, 150])
            .unwrap();
        assert!(share_of(&mask, |pixel| pixel[0] == 255) > 0.1, "{scale}");
        assert!(
            (0..150).all(|y| mask.pixel(0, y)[0] == 0 && mask.pixel(199, y)[0] == 0),
            "{scale}"
        );
    }
}

#[test]
fn a_walker_keeps_to_the_ground_and_covers_the_same_distance_at_any_frame_rate() {
    let distances = [10, 40].map(|frames| {
        let mut driver =
            Driver::open_at_rate::<TexturedTerrain>(&[SPIKES, "view=mask"], frames as f32);
        driver.click("walk");
        let start = eye(&mut driver);
        driver.hold(Key::W, frames, Driver::IN_PICTURE);
        let end = eye(&mut driver).as_vec3();
        assert!((end.y - spikes().height_at(end.xz(), Diagonal::default()) - 1.7).abs() < 1e-3);
        end.xz().distance(start.as_vec3().xz())
    });
    assert!(distances[0] > 3.0 && (distances[0] - distances[1]).abs() < 0.01, "{distances:?}");
}

#[test]
fn a_bad_file_shows_its_error_and_the_scene_stays() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = (folder.path().join("good.png"), folder.path().join("bad.png"));
    save_map(&good, 1);
    std::fs::write(&bad, &std::fs::read(&good).unwrap()[..100]).unwrap();

    let mut driver = Driver::open::<TexturedTerrain>(&[SPIKES]);
    driver.drag(Driver::IN_PICTURE, egui::vec2(30.0, 0.0));
    let before = driver.picture();
    driver.drop_file(&bad);
    assert!(driver.shows("bad.png: ") && driver.picture() == before);

    driver.drop_file(&good);
    assert!(driver.app().problems().is_empty() && driver.picture() != before);
    assert_eq!(driver.setting("camera.eye"), "\"auto\"", "a new map is framed");
}

#[test]
fn saving_the_open_map_changes_the_terrain_and_leaves_the_camera() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.png");
    save_map(&path, 1);
    let mut driver =
        Driver::open::<TexturedTerrain>(&[&format!("terrain.file={}", path.display())]);
    let (camera, before) = (eye(&mut driver), driver.picture());

    std::fs::write(&path, &std::fs::read(&path).unwrap()[..100]).unwrap();
    driver.run_until("the half-written file", |driver| driver.shows("map.png: "));
    assert!(driver.picture() == before);

    // This writes another file and renames it, as many editors do.
    let larger = landscape::mountains(49, 2, |_| {}).unwrap();
    fogline_io::write_heightmap_png(&path, &larger).unwrap();
    driver.run_until("the new map", |driver| driver.picture() != before);
    assert_eq!((eye(&mut driver), driver.app().problems()), (camera, vec![]));
}

#[test]
fn the_terms_of_a_pixel_add_up_to_it() {
    fogline_testkit::assert_terms_add_up::<TexturedTerrain>(&[SPIKES, "texture.tile_size=30"]);
}

#[test]
fn each_mistake_shows() {
    fogline_testkit::assert_each_mistake_shows::<TexturedTerrain>(|mistake| match mistake {
        "no_culling" => vec![SPIKES, "break.reversed_winding=true"],
        "near_plane_too_near" => vec!["camera.eye=[-900,420,-1500]"],
        _ => vec!["resolution=300"],
    });
}
