use fogline_testkit::{Driver, assert_alike, for_each_gpu, scene};

use super::*;

#[test]
fn the_picture_is_the_same_with_indices_and_without() {
    for_each_gpu(|gpu| {
        for shape in ["shape=cube", "shape=coloured-cube", "shape=grid", "shape=torus"] {
            let [none, narrow, wide] =
                ["indices=none", "indices=16-bit", "indices=32-bit"].map(|s| {
                    let changes = [shape, s, "triangle=5", "view=normals"];
                    scene::<IndexBuffers>(gpu, &changes).screenshot([120, 90]).unwrap()
                });
            assert_alike(&none, &narrow, 1.0);
            assert_alike(&wide, &narrow, 1.0);
        }
    });
}

#[test]
fn the_panel_gives_the_sizes_of_the_buffers() {
    let mut driver = Driver::open::<IndexBuffers>(&[]);
    for size in ["No indices: 432 bytes", "16-bit indices: 168 bytes", "8-bit indices: 132 bytes"] {
        assert!(driver.shows(size), "{size}");
    }
    driver.click("none");
    assert!(driver.shows("36 in 432 bytes") && driver.shows("No index buffer"));
    driver.choose("cube", "coloured-cube");
    assert!(driver.shows("No indices: 576 bytes") && driver.shows("32-bit indices: 528 bytes"));
}

#[test]
fn the_panel_compares_the_two_orders_of_the_largest_grid() {
    let driver = Driver::open::<IndexBuffers>(&["shape=grid", "cells=128"]);
    assert!(driver.shows("Row order: 1.01") && driver.shows("Striped order: 0.59"));
    assert!(!driver.shows("8-bit"));
}

#[test]
fn the_slider_and_a_click_choose_the_triangle_that_lights_up() {
    let mut driver = Driver::open::<IndexBuffers>(&["triangle=999"]);
    assert_eq!(driver.setting("triangle"), "11");
    let size = driver.picture().size();
    let camera = driver.app().scene.camera(size).unwrap();
    let in_first = camera.project(vec3(-0.8, -0.5, 1.0)).unwrap();
    let [x, y] = [0, 1].map(|axis| in_first[axis] * size[axis] as f32);
    let is_lit = |driver: &mut Driver| driver.picture().pixel(x as u32, y as u32)[0] == 255;
    assert!(!is_lit(&mut driver));

    driver.drag(driver.picture_corner() + egui::vec2(x, y), egui::Vec2::ZERO);
    assert!(driver.setting("triangle") == "0" && is_lit(&mut driver));
    driver.slide("Triangle", 1.0);
    assert!(!is_lit(&mut driver));
}
