//! Every sample, through its command line.

use std::collections::HashSet;

use fogline_core::Picture;
use fogline_testkit::*;

const SMALL: [&str; 2] = ["--size", "200x120"];

fn presets(sample: &str) -> Vec<String> {
    let lines = stdout_of(command(sample).arg("--list-presets"));
    lines.lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

fn colours(picture: &Picture) -> usize {
    picture.pixels().iter().collect::<HashSet<_>>().len()
}

#[test]
fn every_preset_draws_its_own_picture_and_the_same_one_on_each_backend() {
    for sample in sample_names() {
        let presets = presets(&sample);
        assert!(presets.len() >= 3, "{sample}");
        let mut seen: Vec<Picture> = Vec::new();
        for preset in presets {
            let mut pictures = BACKENDS.iter().map(|backend| {
                let mut command = command(&sample);
                command.env("WGPU_BACKEND", backend).env("FOGLINE_LIMITS", "webgl2");
                screenshot_of(command.args(SMALL).args(["--preset", &preset]))
            });
            let first = pictures.next().unwrap();
            assert!(colours(&first) >= 4, "{sample} {preset} is blank");
            assert!(!seen.contains(&first), "{sample} {preset} repeats another preset");
            for other in pictures {
                // The APIs differ in which samples a line or an edge covers, so compare the gist.
                let difference =
                    Difference::between(&first.halved().halved(), &other.halved().halved());
                assert!(difference.mean < 3.0, "{sample} {preset}: {difference:?}");
            }
            seen.push(first);
        }
    }
}

#[test]
fn every_view_shows_the_same_surface() {
    for sample in sample_names() {
        let take = |view| {
            screenshot_of(command(&sample).args(SMALL).args(["--set", "msaa=1", "--set", view]))
        };
        let mask = take("view=mask");
        assert_eq!(colours(&mask), 2, "{sample}");
        for view in ["view=normals", "view=uv", "view=depth"] {
            let picture = take(view);
            let off_the_mask =
                mask.pixels().iter().zip(picture.pixels()).filter(|(mask, _)| mask[0] == 0);
            assert!(
                off_the_mask.into_iter().all(|(_, pixel)| pixel == &[0, 0, 0, 255]),
                "{sample} {view}"
            );
            // A cube shows only three normals.
            let least = if view == "view=normals" { 3 } else { 8 };
            assert!(colours(&picture) > least, "{sample} {view}");
        }
    }
}

#[test]
fn printed_settings_load_again_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    for sample in sample_names() {
        for preset in presets(&sample) {
            let printed =
                stdout_of(command(&sample).args(["--preset", &preset, "--print-settings"]));
            std::fs::write(&path, &printed).unwrap();
            assert_eq!(
                stdout_of(command(&sample).arg("--print-settings").arg("--settings").arg(&path)),
                printed
            );
        }
    }
}

#[test]
fn a_screenshot_with_the_panel_is_the_same_every_time() {
    for sample in sample_names() {
        let take = || screenshot_of(command(&sample).args(["--size", "520x400", "--with-panel"]));
        let picture = take();
        assert_eq!(picture.size(), [520, 400]);
        assert!(picture == take(), "{sample}");
    }
}

#[test]
fn each_sample_names_a_chapter_that_exists() {
    for sample in sample_names() {
        let help = stdout_of(command(&sample).arg("--help"));
        let chapter = help.lines().find_map(|line| line.strip_prefix("Tutorial: ")).unwrap();
        assert!(root().join(chapter).is_file(), "{chapter}");
    }
}

#[test]
fn the_benchmark_prints_its_figures() {
    let arguments = [
        "--bench",
        "3",
        "--set",
        "show.arrows=false",
        "--set",
        "shape={ring_segments=10,tube_segments=7}",
    ];
    let figures: serde_json::Value =
        serde_json::from_str(&stdout_of(command("lit-torus").args(SMALL).args(arguments))).unwrap();
    assert_eq!([&figures["frames"], &figures["triangles"], &figures["draw_calls"]], [3, 140, 1]);
    let median = |name: &str| figures[name]["median"].as_f64().unwrap();
    assert!(0.0 < median("cpu_ms") && median("cpu_ms") <= median("frame_ms"));
    assert!(figures["gpu_bytes"].as_u64().unwrap() > 88 * 32 && figures["first_frame_ms"].is_f64());
}

#[test]
fn mistakes_are_named() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("junk.png"), "not a picture").unwrap();
    for (arguments, expected) in [
        (&["--set", "fog.strat=3"][..], "did you mean fog.start?"),
        (&["--set", "terrain.cell_size=[0, 1]"], "terrain.cell_size must be"),
        (&["--preset", "nope"], "try one of classic"),
        (&["--set", "compare.preset=nope"], "compare.preset: there is no preset"),
        (&["--set", "compare.changes=msaa=3"], "compare.changes: msaa must be"),
        (&["--set", "probe.pixel=[9, 999]", "--with-panel"], "outside the picture"),
        (&["--size", "0x4"], "1280x720"),
        (&["--size", "32000x32000"], "this adapter allows"),
        (&["--settings", "absent.toml"], "absent.toml"),
        (&["absent.png"], "absent.png"),
        (&["junk.png"], "junk.png"),
        (&["--set", "texture.file=junk.png", "--with-panel"], "junk.png"),
    ] {
        let mut command = command("textured-terrain");
        let complaint = complaint_of(
            command.current_dir(&folder).args(arguments).args(["--screenshot", "out.png"]),
        );
        assert!(complaint.contains(expected), "{arguments:?}: {complaint}");
        assert!(!folder.path().join("out.png").exists());
    }
}

#[test]
fn with_no_adapter_it_says_what_to_install() {
    let complaint =
        complaint_of(command("lit-torus").env("WGPU_BACKEND", "noop").args(["--bench", "1"]));
    assert!(complaint.contains("mesa-vulkan-drivers"), "{complaint}");
}

#[test]
fn every_sample_exports_a_mesh() {
    let folder = tempfile::tempdir().unwrap();
    for sample in sample_names() {
        let path = folder.path().join(format!("{sample}.stl"));
        let mut command = command(&sample);
        if stdout_of(self::command(&sample).arg("--print-settings")).contains("[simplify]") {
            command.args(["--set", "simplify.max_triangles=500"]);
        }
        stdout_of(command.arg("--export").arg(&path));
        let bytes = std::fs::read(path).unwrap();
        let triangles = u32::from_le_bytes(bytes[80..84].try_into().unwrap()) as usize;
        assert!(triangles >= 12 && bytes.len() == 84 + 50 * triangles, "{sample}");
    }
}

#[test]
fn a_file_is_exported_whole_however_it_is_shown_and_a_preset_keeps_its_camera_off_it() {
    let folder = tempfile::tempdir().unwrap();
    let [map, saved] = ["map.png", "saved.png"].map(|name| folder.path().join(name));
    let heights = (0..3000 * 3).map(|i| (i * 7 % 65536) as u16).collect();
    let field = fogline_core::Heightfield::from_u16([3000, 3], heights).unwrap();
    fogline_io::write_heightmap_png(&map, &field).unwrap();
    for (sample, preset) in [
        ("heightmap-wireframe", "valley"),
        ("textured-terrain", "ridges"),
        ("open-world", "forest"),
    ] {
        stdout_of(command(sample).arg(&map).arg("--export").arg(&saved));
        assert_eq!(fogline_io::read_texture(&saved).unwrap().size(), [3000, 3], "{sample}");

        let print = ["--preset", preset, "--print-settings"];
        assert!(stdout_of(command(sample).args(print)).contains("eye = ["), "{sample}");
        assert!(!stdout_of(command(sample).arg(&map).args(print)).contains("eye = ["), "{sample}");
    }
}

#[test]
fn hints_are_flags_and_no_output_replaces_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        let mut command = command("textured-terrain");
        command.current_dir(&folder).args(arguments.split(' '));
        command
    };
    let ramp: Vec<u8> = (0..6u16).flat_map(|i| (i * 13107).to_be_bytes()).collect();
    std::fs::write(folder.path().join("ramp.raw"), ramp).unwrap();
    stdout_of(&mut run(
        "ramp.raw --raw-size 3x2 --raw-sample u16 --byte-order big --flip-rows --export ramp.png",
    ));
    let saved = fogline_io::read_texture(&folder.path().join("ramp.png")).unwrap();
    assert!(
        saved.size() == [3, 2]
            && saved.pixel(0, 1)[0] == 0
            && saved.pixel(2, 0)[0] > saved.pixel(1, 0)[0]
    );

    for flag in ["--export", "--screenshot"] {
        assert!(
            complaint_of(&mut run(&format!("ramp.png {flag} ./ramp.png"))).contains("ramp.png")
        );
    }
    complaint_of(&mut run("--set compare.changes=terrain.file=ramp.png --screenshot ramp.png"));
    assert!(fogline_io::read_texture(&folder.path().join("ramp.png")).unwrap() == saved);
    assert!(complaint_of(&mut run("--screenshot view.jpg")).contains("ends in .png"));
    let too_few = "--set simplify={max_triangles=4,base=1} --export solid.stl";
    assert!(complaint_of(&mut run(too_few)).contains("at least 14"));
}

#[test]
fn every_sample_can_be_compared_with_itself() {
    for sample in sample_names() {
        let take = |change| {
            let mut command = command(&sample);
            command.args(SMALL).args(["--set", "compare.mode=difference", "--set", change]);
            screenshot_of(&mut command)
        };
        assert_eq!(colours(&take("compare.changes=view=shaded")), 1, "{sample}");
        assert!(colours(&take("compare.changes=view=mask")) > 1, "{sample}");
    }
}
