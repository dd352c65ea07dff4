//! `BasicEffect` against pictures drawn by XNA's own.

#[path = "../examples/xna_scene/draw.rs"]
mod draw;
#[path = "../examples/xna_scene/format.rs"]
mod format;

use std::path::{Path, PathBuf};

use fogline_io::read_texture;
use fogline_render::TargetFormat;
use fogline_testkit::{Difference, assert_alike, for_each_gpu};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/xna")
}

#[test]
fn every_scene_matches() {
    let mut scenes: Vec<_> =
        folder().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    scenes.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    scenes.sort();
    assert_eq!(scenes.len(), 22);
    for_each_gpu(|gpu| {
        for scene in &scenes {
            let drawn = draw::draw_file(gpu, scene, TargetFormat::OFFSCREEN).unwrap();
            let difference =
                Difference::between(&drawn, &read_texture(&scene.with_extension("png")).unwrap());
            let name = scene.file_stem().unwrap().to_string_lossy();
            println!(
                "{name:32} error {:.3}, {:.2} % agree",
                difference.mean,
                100.0 * difference.agreeing
            );
            // APIs fix which pixels a triangle covers, but leave lines partly to the driver.
            let (mean, agreeing) =
                if name.contains("wireframe") { (3.0, 0.97) } else { (0.5, 0.995) };
            assert!(difference.mean <= mean && difference.agreeing >= agreeing, "{name}");
        }
    });
}

#[test]
fn an_srgb_target_gets_the_same_bytes() {
    let scene = folder().join("terrain_lit_fog.json");
    let srgb =
        TargetFormat { colour: wgpu::TextureFormat::Rgba8UnormSrgb, ..TargetFormat::OFFSCREEN };
    let reference = read_texture(&scene.with_extension("png")).unwrap();
    for_each_gpu(|gpu| {
        assert_alike(&draw::draw_file(gpu, &scene, srgb).unwrap(), &reference, 0.995)
    });
}
