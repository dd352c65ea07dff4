//! The shell's instruments, tried on this sample.

use egui::vec2;
use fogline_core::Picture;
use fogline_testkit::*;

use crate::*;

const COARSE: &str = "shape={ring_segments=12,tube_segments=8}";

#[test]
fn the_terms_of_a_pixel_add_up_to_it() {
    for shading in ["lighting.shading=per-pixel", "lighting.shading=per-vertex"] {
        let material = "material={emissive='#101820',diffuse='#e0c0ff',specular_power=5}";
        assert_terms_add_up::<LitTorus>(&[
            shading,
            material,
            "show.arrows=false",
            "shape.stretch=2",
        ]);
    }
}

#[test]
fn a_click_explains_the_pixel_until_it_is_closed() {
    let mut driver = Driver::open::<LitTorus>(&[COARSE]);
    let (size, drawn) = (driver.picture().size(), driver.app().scenes_drawn());
    let mesh = driver.app().scene.settings.own::<Settings>().shape.torus().build();
    let [a, b, c] = mesh.triangles().nth(50).unwrap();
    let middle = mesh.corners([a, b, c]).map(|v| v.position).into_iter().sum::<Vec3>() / 3.0;
    let place = driver.app().scene.camera(size).unwrap().project(middle).unwrap();
    let [x, y] = [0, 1].map(|axis| (place[axis] * size[axis] as f32) as u32);

    driver.drag(driver.picture_corner() + vec2(x as f32 + 0.5, y as f32 + 0.5), vec2(0.0, 0.0));
    assert_eq!(driver.setting("probe.pixel"), format!("[{x}, {y}]"));
    assert_eq!(driver.app().scenes_drawn(), drawn);
    let [r, g, blue, _] = driver.picture().pixel(x, y);
    assert!(driver.shows(&format!("{a} {b} {c}")) && driver.shows(&format!("({r}, {g}, {blue})")));

    assert!(driver.shows("Light 1"));
    driver.click("Enabled");
    assert!(!driver.shows("Light 1") && driver.shows("Light 2"));
    driver.click("Close");
    assert!(!driver.shows("Light 2"));
}

#[test]
fn a_pin_holds_one_side_of_the_wipe_while_the_other_changes() {
    let mut driver = Driver::open::<LitTorus>(&[COARSE]);
    let per_pixel = driver.picture();
    driver.click("Pin and compare");
    driver.click("per-vertex");
    assert_eq!(driver.setting("compare.changes"), "[\"lighting.shading=per-pixel\"]");
    let drawn = driver.app().scenes_drawn();
    let [width, height] = per_pixel.size();
    driver.drag(driver.picture_corner() + vec2(width as f32 / 2.0, 100.0), vec2(40.0, 0.0));
    let wiped = driver.picture();
    driver.click("difference");
    let difference = driver.picture();
    assert_eq!(driver.app().scenes_drawn(), drawn, "joining the pictures draws neither again");
    driver.click("Stop comparing");
    let per_vertex = driver.picture();

    assert!(Difference::between(&per_pixel, &per_vertex).agreeing < 0.99);
    let expected =
        Picture::from_fn([width, height], |x, y| match x as i32 - width as i32 / 2 - 40 {
            ..-1 => per_pixel.pixel(x, y),
            1.. => per_vertex.pixel(x, y),
            _ => [255; 4],
        });
    assert_alike(&wiped, &expected, 1.0);
    let expected = Picture::from_fn([width, height], |x, y| {
        let (a, b) = (per_pixel.pixel(x, y), per_vertex.pixel(x, y));
        std::array::from_fn(|channel| a[channel].abs_diff(b[channel]).saturating_mul(4))
    });
    assert_alike(&difference, &expected, 1.0);
}

#[test]
fn both_sides_of_a_comparison_share_the_camera_through_drags_and_presets() {
    let mut driver = Driver::open::<LitTorus>(&["msaa=4"]);
    driver.click("Pin and compare");
    driver.choose("Choose…", "normals");
    assert!(driver.setting("compare.changes").contains("show.normals=false"));
    driver.click("Reset");
    driver.click("difference");
    driver.drag(Driver::IN_PICTURE, vec2(60.0, 20.0));
    assert_ne!(driver.setting("camera.eye"), "\"auto\"");
    assert_eq!(share_of(&driver.picture(), |pixel| pixel == [0, 0, 0, 255]), 1.0);
}

#[test]
fn each_mistake_shows() {
    assert_each_mistake_shows::<LitTorus>(|mistake| match mistake {
        "short_indices" => vec!["shape={ring_segments=400,tube_segments=200}"],
        "no_depth_test" => vec!["camera.eye=[0,2,8]"],
        _ => vec![COARSE, "shape.stretch=0.5"],
    });
}

#[test]
fn a_mistake_is_explained_while_it_is_being_made() {
    let mut driver = Driver::open::<LitTorus>(&[]);
    driver.click("Break it");
    assert!(!driver.shows("Cure:"));
    driver.click("Wrapped seam");
    assert!(driver.setting("break.wrapped_seam") == "true" && driver.shows("Cure: repeat them"));
}

#[test]
#[cfg(unix)]
fn the_copied_command_gives_the_same_settings() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("it's \"$HOME\" & *.png");
    std::fs::write(&path, fogline_assets::GRASS).unwrap();
    let mut driver = Driver::open::<LitTorus>(&[]);
    driver.choose("Choose…", "classic");
    driver.drop_file(&path);
    driver.drag(Driver::IN_PICTURE, vec2(60.0, 20.0));
    driver.click("Pin and compare");
    driver.slide("Stretch", 2.0);

    let copied = driver.copy_with("Copy as command");
    assert!(copied.starts_with("cargo run --bin lit-torus -- --preset classic"), "{copied}");
    assert_eq!(copied.matches("--set").count(), 5, "{copied}");
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(root()).arg("-c").arg(copied + " --print-settings");
    assert_eq!(stdout_of(&mut shell), driver.app().scene.settings.to_text());
}

#[test]
fn saving_the_open_texture_changes_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let (path, draft) = (folder.path().join("paint.png"), folder.path().join("draft"));
    std::fs::write(&path, fogline_assets::GRASS).unwrap();
    let mut driver = Driver::open::<LitTorus>(&[]);
    let tiled = driver.picture();
    driver.drop_file(&path);
    let grassy = driver.picture();
    assert!(grassy != tiled);

    std::fs::write(&path, &fogline_assets::TILES[..100]).unwrap();
    driver.run_until("the half-written file", |driver| driver.shows("paint.png: "));
    assert!(driver.picture() == grassy);
    std::fs::write(&draft, fogline_assets::TILES).unwrap();
    std::fs::rename(draft, path).unwrap();
    driver.run_until("the new texture", |driver| driver.picture() == tiled);
    assert!(driver.app().problems().is_empty());
}
