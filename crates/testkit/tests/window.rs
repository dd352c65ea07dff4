//! The samples in a real window.
#![cfg(target_os = "linux")]

use fogline_core::Picture;
use fogline_testkit::*;

const PANEL_WIDTH: u32 = 320;

fn beside_panel(window: &Picture, scale: u32) -> Picture {
    let ([width, height], left) = (window.size(), PANEL_WIDTH * scale);
    Picture::from_fn([width - left, height], |x, y| window.pixel(x + left, y))
}

/// Waits for the window to show what `--screenshot` draws with `arguments`.
fn wait_for_scene(desktop: &mut Desktop, backend: &str, arguments: &[&str], scale: u32) {
    let expected = screenshot_of(command("lit-torus").env("WGPU_BACKEND", backend).args(arguments));
    desktop.wait_for(&format!("the scene of {arguments:?} on {backend}"), |desktop| {
        let shown = beside_panel(&desktop.grab(), scale);
        shown.size() == expected.size() && Difference::between(&shown, &expected).agreeing > 0.99
    });
}

#[test]
fn the_window_shows_what_a_screenshot_does_through_drags_saves_and_resizes() {
    for backend in BACKENDS {
        let mut desktop =
            Desktop::open("lit-torus", &["--preset", "classic"], &[("WGPU_BACKEND", backend)]);
        wait_for_scene(&mut desktop, backend, &["--preset", "classic", "--size", "480x500"], 1);

        let before = beside_panel(&desktop.grab(), 1);
        desktop.xdotool("mousemove 500 400 sleep 0.1 mousedown 1 sleep 0.1 mousemove 560 340 sleep 0.1 mouseup 1");
        desktop.wait_for("the orbit", |desktop| beside_panel(&desktop.grab(), 1) != before);

        let saved = desktop.answer_dialog("ctrl+s", "view.toml");
        desktop.wait_for("the saved settings", |_| saved.exists());
        let saved = ["--settings", saved.to_str().unwrap()];
        let picture = desktop.answer_dialog("F12", "view.png");
        desktop.wait_for("the saved picture", |_| picture.exists());
        let expected = screenshot_of(
            command("lit-torus")
                .env("WGPU_BACKEND", backend)
                .args(saved)
                .args(["--size", "480x500"]),
        );
        assert_alike(&fogline_io::read_texture(&picture).unwrap(), &expected, 1.0);

        let mesh = desktop.answer_dialog("ctrl+e", "torus.obj");
        desktop.wait_for("the exported mesh", |_| mesh.exists());

        desktop.xdotool(
            "windowsize WINDOW 1 1 sleep 0.2 windowunmap WINDOW sleep 0.2 windowmap WINDOW",
        );
        desktop.xdotool("windowsize --sync WINDOW 900 400 sleep 0.2 windowfocus --sync WINDOW mousemove 500 300 key f");
        wait_for_scene(&mut desktop, backend, &["--preset", "classic", "--size", "580x400"], 1);

        desktop.answer_dialog("ctrl+o", "view.toml");
        wait_for_scene(&mut desktop, backend, &[saved[0], saved[1], "--size", "580x400"], 1);
    }
}

#[test]
fn a_dense_screen_gets_every_pixel() {
    let environment = [("WINIT_X11_SCALE_FACTOR", "2"), ("WGPU_BACKEND", BACKENDS[0])];
    let mut desktop = Desktop::open("lit-torus", &["--preset", "classic"], &environment);
    wait_for_scene(&mut desktop, BACKENDS[0], &["--preset", "classic", "--size", "960x1000"], 2);
}

#[test]
fn with_no_display_it_says_what_to_pass() {
    let complaint =
        complaint_of(command("lit-torus").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    assert!(complaint.contains("--screenshot"), "{complaint}");
}

#[test]
#[ignore = "takes minutes"]
fn memory_stays_flat_through_ten_thousand_random_inputs_resizes_and_reloads() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.png");
    let save_map = |seed| {
        fogline_io::write_heightmap_png(&path, &fogline_core::landscape::spikes(33, seed).unwrap())
            .unwrap()
    };
    save_map(0);
    let desktop =
        Desktop::open("textured-terrain", &[path.to_str().unwrap(), "--set", "msaa=1"], &[]);
    let (mut rng, mut memory) = (fastrand::Rng::with_seed(1), Vec::new());
    for round in 1..=100 {
        let mut input = || match rng.u8(..6) {
            0 => format!("key {}", rng.choice(["w", "a", "s", "d", "f", "Escape"]).unwrap()),
            1 => format!("{} {}", rng.choice(["mousedown", "mouseup"]).unwrap(), rng.u8(1..=3)),
            2 => format!("click {}", rng.u8(4..=5)),
            _ => format!("mousemove {} {}", rng.u16(325..420), rng.u16(0..200)),
        };
        let inputs: Vec<_> = (0..100).map(|_| input() + " sleep 0.012").collect();
        desktop.xdotool(&format!(
            "windowsize WINDOW {} {} {}",
            rng.u16(420..480),
            rng.u16(200..240),
            inputs.join(" ")
        ));
        save_map(round);
        memory.push(desktop.resident_bytes());
    }
    let [early, late] = [&memory[10..30], &memory[80..]].map(|spell| *spell.iter().max().unwrap());
    println!("{early} bytes early on, and {late} at the end");
    assert!(late < early + early / 20);
}
