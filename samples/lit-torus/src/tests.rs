mod instruments;

use fogline_render::basic_effect::{Geometry, GpuMaterial, Technique};
use fogline_testkit::{
    Difference, Driver, Reference, assert_alike, assert_layout, for_each_gpu, scene,
};

use super::*;

#[test]
fn the_uniform_matches_the_shader() {
    assert_layout!(pipeline::SHADER, "Scene", SceneUniform { camera, lighting, material, world });
}

#[test]
fn it_draws_what_basic_effect_does() {
    let size = [240, 160];
    for_each_gpu(|gpu| {
        for shading in ["lighting.shading=per-vertex", "lighting.shading=per-pixel"] {
            let changes = [
                shading,
                "msaa=1",
                "show.arrows=false",
                "shape={stretch=2,ring_segments=14}",
                "material.emissive=#202000",
            ];
            let mut scene = scene::<LitTorus>(gpu, &changes);
            let drawn = scene.screenshot(size).unwrap();
            let Settings { shape, lighting, material, show, .. } =
                scene.settings.own::<Settings>().clone();
            let tiles = TextureSource::built_in(gpu, "tiles.png", fogline_assets::TILES).unwrap();
            let reference = Reference {
                camera: scene.camera(size).unwrap(),
                lighting: lighting.lighting(),
                fog: None,
                technique: Technique { shading: lighting.shading, ..Technique::default() },
                material: GpuMaterial::new(
                    gpu,
                    &material.material(),
                    Some(TextureBinding::new(gpu, &tiles, Filter::Anisotropic)),
                ),
                geometry: Geometry::solid(gpu, &shape.torus().build(), None).unwrap(),
                world: Mat4::from_scale(shape.scale()),
                background: show.background,
            };
            assert_alike(&drawn, &reference.picture(gpu, size), 0.999);
        }
    });
}

#[test]
fn the_panel_changes_the_picture_and_reset_brings_it_back() {
    let mut driver = Driver::open::<LitTorus>(&["msaa=4"]);
    let first = driver.picture();
    driver.slide("Ring segments", 5.0);
    assert_eq!(driver.setting("shape.ring_segments"), "5");
    assert!(Difference::between(&first, &driver.picture()).agreeing < 0.95);

    driver.choose("Choose…", "normals");
    assert_eq!(
        [driver.setting("shape.ring_segments"), driver.setting("show.normals")],
        ["24", "true"]
    );
    driver.click("Reset");
    assert!(driver.picture() == first);
}

#[test]
fn showing_a_value_beyond_its_slider_does_not_change_it() {
    let mut driver =
        Driver::open::<LitTorus>(&["shape.ring_radius=12.3456", "lighting.ambient=[0.123,0,0]"]);
    assert_eq!(driver.setting("shape.ring_radius"), "12.3456");
    assert_eq!(driver.setting("lighting.ambient"), "[0.123, 0.0, 0.0]");
}

#[test]
fn input_moves_the_camera_only_over_the_picture_and_nothing_else_redraws() {
    let mut driver = Driver::open::<LitTorus>(&[]);
    let drawn = driver.app().scenes_drawn();
    driver.drag(Driver::ON_PANEL, egui::vec2(200.0, 50.0));
    driver.hold(egui::Key::W, 3, Driver::ON_PANEL);
    assert_eq!(
        (driver.setting("camera.eye"), driver.app().scenes_drawn()),
        ("\"auto\"".into(), drawn)
    );

    driver.drag(Driver::IN_PICTURE, egui::vec2(60.0, 0.0));
    assert!(driver.app().scene.settings.camera().eye.value().x < -1.0);
}

#[test]
fn dragging_a_handle_turns_its_light_and_not_the_camera() {
    let mut driver = Driver::open::<LitTorus>(&[]);
    let size = driver.picture().size();
    let camera = driver.app().scene.camera(size).unwrap();
    let handle = |driver: &mut Driver| {
        let Settings { shape, lighting, .. } = driver.app().scene.settings.own();
        let place = camera
            .project(-lighting.key.direction.normalize() * arrows::TAIL * shape.reach())
            .unwrap();
        driver.picture_corner() + egui::vec2(place.x * size[0] as f32, place.y * size[1] as f32)
    };
    let (from, by) = (handle(&mut driver), egui::vec2(70.0, 30.0));
    driver.drag(from, by);
    assert!(handle(&mut driver).distance(from + by) < 1.0);
    assert_eq!(driver.setting("camera.eye"), "\"auto\"");
}
