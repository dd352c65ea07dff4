//! Settings as people type and save them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use fogline_render::{DrawCounts, Gpu};
use fogline_shell::settings::*;
use fogline_shell::{About, Frame, Sample, Stage, Update};
use glam::{Vec2, Vec3};

settings! {
    struct Lamp {
        /// A count.
        bulbs: u32 = 1 => number(1..=9),
        /// A group.
        shade: Shade => group(),
    }

    struct Shade {
        /// A pair.
        size: Auto<Vec2> => or_auto(number(0.1..=5.0).unit("m")),
        /// A colour.
        tint: Vec3 => colour(),
        /// A file.
        print: Option<PathBuf> => file(&["png"]),
    }
}

struct Unlit;

impl Sample for Unlit {
    const ABOUT: &About = &About {
        name: "lamp",
        summary: "",
        chapter: "",
        presets: "bright = { about = 'Every bulb', bulbs = 9 }",
    };
    type Settings = Lamp;

    fn new(_: &Gpu) -> Result<Self> {
        Ok(Self)
    }

    fn update(&mut self, _: &mut Update<'_>, _: &mut Lamp) -> Result<Option<Stage>> {
        Ok(None)
    }

    fn draw(
        &mut self,
        _: &Frame<'_>,
        _: &mut Lamp,
        _: &mut wgpu::RenderPass<'_>,
    ) -> Result<DrawCounts> {
        Ok(DrawCounts::default())
    }

    fn panel(&mut self, _: &mut egui::Ui, _: &mut Lamp) {}

    fn gpu_bytes(&self) -> u64 {
        0
    }
}

fn assigned(assignment: &str) -> Result<Lamp> {
    let mut lamp = Lamp::default();
    assign(&mut lamp, assignment).map(|()| lamp)
}

fn loaded(bytes: &[u8]) -> Result<(Lamp, PathBuf)> {
    let folder = tempfile::tempdir()?;
    let (path, mut settings) = (folder.path().join("lamp.toml"), Settings::of::<Unlit>());
    std::fs::write(&path, bytes)?;
    settings.apply_file(&path)?;
    Ok((settings.own::<Lamp>().clone(), folder.path().to_owned()))
}

#[test]
fn values_can_be_typed_in_the_ways_one_would_expect() -> Result<()> {
    assert_eq!(assigned("bulbs = 3.0")?.bulbs, 3);
    assert_eq!(assigned("shade.size=2")?.shade.size.chosen(), Some(Vec2::splat(2.0)));
    assert_eq!(assigned("shade.size=[0.1, 5]")?.shade.size.chosen(), Some(Vec2::new(0.1, 5.0)));
    assert_eq!(assigned("shade={tint='#ff0000'}")?.shade.tint, Vec3::X);
    assert_eq!(assigned("shade.tint=#00FF00")?.shade.tint, Vec3::Y);
    assert!(assigned("shade.print=2024")?.shade.print.unwrap().ends_with("2024"));
    assert!(assigned("shade.print=my a=b.png")?.shade.print.unwrap().ends_with("my a=b.png"));
    Ok(())
}

#[test]
fn a_refusal_gives_the_whole_key_and_what_would_do() {
    for (assignment, expected) in [
        ("bulbs=2.5", "bulbs must be a whole number from 1 to 9, not 2.5"),
        ("shade.size=nan", "shade.size must be [x, z], or one number for both, from 0.1 to 5 m"),
        ("shade.tint=[255,0,0]", "each from 0 to 1"),
        ("shade={tnit=1}", "no setting called shade.tnit"),
        ("shade.sise=1", "did you mean shade.size?"),
        ("shade=1", "such as shade.size"),
        ("bulbs", "KEY=VALUE"),
    ] {
        let error = assigned(assignment).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_file_reads_the_same_however_an_editor_saved_it() -> Result<()> {
    let text = "\u{feff}bulbs = 4\r\n\r\n[shade]\r\nprint = 'rosé.png'\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let (lamp, folder) = loaded(bytes)?;
        assert_eq!((lamp.bulbs, lamp.shade.print), (4, Some(folder.join("rosé.png"))));
    }
    Ok(())
}

#[test]
fn a_bad_file_is_named_with_its_cause() {
    for (bytes, expected) in [
        (&b"format = 99"[..], "format 99"),
        (b"format = '1'", "format must be the number 1"),
        (b"\r\n", "it is empty"),
        (b"sample = 'other'", "for the sample \"other\""),
        (b"bulbs = 1\nshade.size = 1,5", "line 2"),
        (b"[shade]\nlace = true", "shade.lace"),
        (b"[lace]", "no setting called lace"),
        (b"shade.print = 'ros\xe9'", "UTF-8"),
        (&vec![b' '; 2 << 20], "1 MiB"),
    ] {
        let error = format!("{:#}", loaded(bytes).unwrap_err());
        assert!(error.contains("lamp.toml") && error.contains(expected), "{error}");
    }
}

#[test]
fn a_mangled_file_is_refused_or_gives_settings_that_save_and_load_again() {
    let mut settings = Settings::of::<Unlit>();
    assign(&mut settings, "camera={eye=[1,2,3],fov_y_degrees=0.1}").unwrap();
    let clean = settings.to_text().into_bytes();
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..2000 {
        let mut bytes = clean.clone();
        bytes[rng.usize(..clean.len())] = *rng.choice(b"0129-e.,[]\"= \nx").unwrap();
        let mut mangled = settings.defaults();
        if mangled.apply_text(std::str::from_utf8(&bytes).unwrap(), Path::new("")).is_ok() {
            let mut again = settings.defaults();
            again.apply_text(&mangled.to_text(), Path::new("")).unwrap();
            assert_eq!(again.to_table(), mangled.to_table());
            accepted += 1;
        }
    }
    assert!((50..1900).contains(&accepted), "{accepted}");
}

#[test]
fn a_link_carries_what_differs_from_its_preset_but_no_file() {
    let linked = |link: &str| Settings::of::<Unlit>().with_link(link).unwrap();
    let (mut settings, preset) = linked("preset=bright");
    for change in ["view=uv", "msaa=1", "shade.size=[0.5, 2]", "shade.tint=#ff8000"] {
        assign(&mut settings, change).unwrap();
    }
    let expected = settings.to_table();
    assign(&mut settings, "shade.print=secret.png").unwrap();
    assign(&mut settings, "compare.changes=['shade.print=old-secret.png']").unwrap();

    let link = settings.to_link(linked("preset=bright").0, preset.as_deref());
    assert!(link.starts_with("preset=bright&view=uv&"), "{link}");
    assert!(!link.contains("bulbs") && !link.contains("secret"), "{link}");
    assert_eq!(linked(&link).0.to_table(), expected);
}

#[test]
fn a_faulty_link_is_refused_by_name() {
    for (link, complaint) in [
        ("preset=dim", "no preset called dim"),
        ("bulbs=10", "bulbs must be"),
        ("bulbs", "bulbs must be"),
        ("%FF%=1", "no setting called"),
        ("shade.print=a.png", "cannot set shade.print"),
        ("compare.changes=['shade.print=a.png']", "cannot set shade.print"),
        ("shade={print='a.png'}", "cannot set shade.print"),
    ] {
        let error = Settings::of::<Unlit>().with_link(link).err().expect(link).to_string();
        assert!(error.contains(complaint), "{link}: {error}");
    }
}
