use fogline_core::{Grid, landscape};
use fogline_render::basic_effect::{Geometry, GpuMaterial, Technique};
use fogline_render::{Lighting, Material, Shading};
use fogline_testkit::{
    Driver, Reference, assert_alike, assert_layout, for_each_gpu, scene, share_of,
};
use glam::{Mat4, Vec3};

use super::*;

#[test]
fn the_uniform_matches_the_shader() {
    assert_layout!(
        pipeline::SHADER,
        "Scene",
        SceneUniform { camera, line_colour, by_height, background, padding, height_range }
    );
}

#[test]
fn it_draws_what_basic_effect_does() {
    let size = [320, 200];
    let field = landscape::spikes(65, 1).unwrap().scaled(8.0).reduced(9);
    let lines = "lines={by_height=false,see_through=true,colour=[0,1,0],background=[0,0,0]}";
    for_each_gpu(|gpu| {
        let changes = [
            lines,
            "msaa=1",
            "terrain={map='spikes',cell_size=1,max_height=8}",
            "mesh.resolution=9",
        ];
        let mut scene = scene::<HeightmapWireframe>(gpu, &changes);
        let drawn = scene.screenshot(size).unwrap();
        let reference = Reference {
            camera: scene.camera(size).unwrap(),
            lighting: Lighting::default(),
            fog: None,
            technique: Technique { shading: Shading::Unlit, cull: None, ..Technique::default() },
            material: GpuMaterial::new(
                gpu,
                &Material { diffuse: Vec3::Y, ..Material::default() },
                None,
            ),
            geometry: Geometry::wireframe(gpu, &Grid::default().build(&field), None).unwrap(),
            world: Mat4::IDENTITY,
            background: Vec3::ZERO,
        };
        // The effect draws a shared edge in both directions, which can differ by an end pixel.
        assert_alike(&drawn, &reference.picture(gpu, size), 0.997);
    });
}

#[test]
fn hills_hide_the_lines_behind_them_unless_they_are_see_through() {
    let mut driver = Driver::open::<HeightmapWireframe>(&[
        "terrain={map='spikes',exaggeration=3}",
        "mesh.resolution=12",
        "lines={by_height=false,colour=[0,1,0]}",
    ]);
    let lines = |driver: &mut Driver| share_of(&driver.picture(), |pixel| pixel[1] == 255);
    let hidden = lines(&mut driver);
    driver.click("See through");
    assert!(hidden > 0.005 && lines(&mut driver) > 1.1 * hidden);
}

#[test]
fn the_counts_follow_the_resolution() {
    let mut driver = Driver::open::<HeightmapWireframe>(&[]);
    driver.slide("Resolution", 3.0);
    assert!(driver.shows("9 in 288 bytes") && driver.shows("16-bit, in 48 bytes"));
    driver.slide("Resolution", 256.0);
    assert!(driver.shows("130,050") && driver.shows("32-bit"));
    driver.click("Back to auto");
    assert!(driver.shows("18,432"));
}

#[test]
fn a_large_map_is_reduced_and_the_panel_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.png");
    fogline_io::write_heightmap_png(
        &path,
        &Heightfield::from_u16([1025, 5], vec![0; 5125]).unwrap(),
    )
    .unwrap();
    let mut driver = Driver::open::<HeightmapWireframe>(&[]);
    driver.drop_file(&path);
    assert!(driver.shows("This 1025 × 5 map is shown reduced, at 513 × 3"));
}

#[test]
fn a_triangle_budget_is_kept_and_its_error_shown() {
    let driver =
        Driver::open::<HeightmapWireframe>(&["simplify.max_triangles=2", "mesh.resolution=33"]);
    assert!(driver.shows("4 in 128 bytes") && driver.shows("Greatest error"));
}

#[test]
fn missing_samples_are_counted_and_hints_end_with_their_file() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first.asc", "second.asc"].map(|name| folder.path().join(name));
    let grid = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n5 -9999 5\n9 9 9";
    [&first, &second].iter().for_each(|path| std::fs::write(path, grid).unwrap());
    let mut driver = Driver::open::<HeightmapWireframe>(&["terrain.cell_size=7"]);
    driver.drop_file(&first);
    assert_eq!(driver.setting("terrain.cell_size"), "\"auto\"", "the file's own scale counts");
    driver.click("Missing samples");
    assert!(driver.shows("missing samples in pink"));

    let before = driver.picture();
    driver.click("Hints");
    driver.click("Flip rows");
    assert!(driver.picture() != before);
    driver.drop_file(&second);
    assert!(driver.picture() == before);
}

#[test]
fn a_probed_pixel_gives_its_point_of_the_grid() {
    let changes = ["terrain={map='spikes',cell_size=1,max_height=0}", "mesh.resolution=2"];
    for_each_gpu(|gpu| {
        let reading = scene::<HeightmapWireframe>(gpu, &changes).probe([90, 60], [55, 35]);
        let fogline_render::Reading { position, normal, uv, terms } = reading.unwrap().unwrap();
        assert!(uv.abs_diff_eq(0.5 + glam::vec2(position.x, position.z) / 64.0, 1e-4));
        assert!(normal.abs_diff_eq(Vec3::Y, 1e-4) && terms.is_none());
    });
    let driver =
        Driver::open::<HeightmapWireframe>(&[changes[0], changes[1], "probe.pixel=[250,470]"]);
    assert!(driver.shows("1 2 3"), "the south-east triangle's vertices");
}

#[test]
fn each_mistake_shows() {
    fogline_testkit::assert_each_mistake_shows::<HeightmapWireframe>(|_| vec!["mesh.resolution=9"]);
}

#[test]
fn loading_settings_leaves_an_automatic_cell_size_automatic() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    std::fs::write(&path, "view = 'uv'").unwrap();
    let mut driver = Driver::open::<HeightmapWireframe>(&["terrain.map=spikes"]);
    driver.drop_file(&path);
    assert_eq!(
        [driver.setting("view"), driver.setting("terrain.cell_size")],
        ["\"uv\"", "\"auto\""]
    );
}
