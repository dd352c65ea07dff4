//! Each uniform struct in Rust against its declaration in WGSL.

use fogline_render::basic_effect::SceneUniform;
use fogline_render::*;
use fogline_testkit::assert_layout;

#[test]
fn basic_effect() {
    let files = BasicEffect::SHADER;
    assert_layout!(files, "Camera", CameraUniform { view_projection, eye, near, forward, far });
    assert_layout!(files, "Light", LightUniform { direction, diffuse, specular });
    assert_layout!(files, "Lighting", LightingUniform { ambient, lights });
    assert_layout!(
        files,
        "Material",
        MaterialUniform { diffuse, alpha, specular, specular_power, emissive }
    );
    assert_layout!(files, "Fog", FogUniform { colour, strength, start, end });
    assert_layout!(files, "Scene", SceneUniform { camera, lighting, fog });
}

#[test]
fn sky_and_overlay() {
    assert_layout!(Sky::SHADER, "Sky", SkyUniform { screen_to_ray, horizon, zenith });
    assert_layout!(
        MeshOverlay::SHADER,
        "Overlay",
        OverlayUniform { to_clip, edge_colour, stretch, normal_length }
    );
}
