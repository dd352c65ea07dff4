//! Editing the shader of a running sample. The sample is made here, so that no file of the
//! checkout is touched.

use anyhow::Result;
use fogline_core::Bounds;
use fogline_core::glam::Vec3;
use fogline_render::shader::{COLOUR, ShaderFile};
use fogline_render::{DrawCounts, Gpu, Pipelines};
use fogline_shell::settings::*;
use fogline_shell::{About, Frame, Sample, Stage, Update};
use fogline_testkit::Driver;

const FILE: ShaderFile = ShaderFile {
    path: concat!(env!("CARGO_TARGET_TMPDIR"), "/flat.wgsl"),
    text: "@vertex fn vs_main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        return vec4f(vec2f(f32(i & 1u), f32(i >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
    }
    @fragment fn fs_main() -> @location(0) vec4f {
        return to_target(vec4f(1, 0, 0, 1));
    }
    @fragment fn fs_mask() -> @location(0) vec4f { return vec4f(1); }",
};

settings! {
    struct Nothing {}
}

struct Flat(Pipelines<&'static str>);

impl Sample for Flat {
    const ABOUT: &About = &About { name: "flat", summary: "", chapter: "", presets: "" };
    type Settings = Nothing;

    fn new(_: &Gpu) -> Result<Self> {
        Ok(Self(Pipelines::default()))
    }

    fn update(&mut self, _: &mut Update<'_>, _: &mut Nothing) -> Result<Option<Stage>> {
        Ok(Some(Stage::around(Bounds { min: Vec3::ZERO, max: Vec3::ONE }, Vec3::ZERO)))
    }

    fn draw(
        &mut self,
        frame: &Frame<'_>,
        _: &mut Nothing,
        pass: &mut wgpu::RenderPass<'_>,
    ) -> Result<DrawCounts> {
        pass.set_pipeline(self.0.get(frame.gpu, frame.view.entry_point(), |entry_point| {
            let module = &frame.gpu.shader(&[COLOUR, FILE]);
            frame.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                primitive: Default::default(),
                depth_stencil: Some(frame.format.depth_test()),
                multisample: frame.format.multisample(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(entry_point),
                    compilation_options: Default::default(),
                    targets: &[Some(frame.format.colour_target(None))],
                }),
                multiview_mask: None,
                cache: None,
            })
        }));
        pass.draw(0..3, 0..1);
        Ok(DrawCounts::one_call(1))
    }

    fn panel(&mut self, _: &mut egui::Ui, _: &mut Nothing) {}

    fn gpu_bytes(&self) -> u64 {
        0
    }
}

/// Saves the shader as many editors do, with `old` changed to `new`.
fn save(old: &str, new: &str) {
    let draft = format!("{}~", FILE.path);
    std::fs::write(&draft, FILE.text.replace(old, new)).unwrap();
    std::fs::rename(draft, FILE.path).unwrap();
}

#[test]
fn a_good_edit_shows_at_once_and_a_bad_one_leaves_the_last_good_shader() {
    let ([red, green], colour) = ([[255, 0, 0, 255], [0, 255, 0, 255]], "vec4f(1, 0, 0, 1)");
    let seen = |driver: &mut Driver| driver.picture().pixel(9, 9);
    save(colour, colour);
    let mut driver = Driver::open::<Flat>(&[]);
    assert_eq!(seen(&mut driver), red);
    save(colour, "vec4f(0, 1, 0, 1)");
    driver.run_until("the edit", |driver| seen(driver) == green);

    for (old, new, complaint) in [
        (colour, "crimson", "flat.wgsl:5: no definition in scope for identifier: `crimson`"),
        (
            "@location(0) vec4f { return vec4f(1)",
            "vec4f { return vec4f(1)",
            "flat.wgsl:7: Entry point fs_mask",
        ),
        ("fs_main", "fs_renamed", "flat.wgsl does not fit its pipeline"),
    ] {
        save(old, new);
        driver.run_until(complaint, |driver| driver.shows(complaint));
        driver.settle();
        assert_eq!(seen(&mut driver), green);
    }

    // This one does no harm until another pipeline is wanted.
    save("fs_mask", "fs_renamed");
    driver.run_until("the mended shader", |driver| seen(driver) == red);
    assert!(driver.app().problems().is_empty());
    assign(&mut driver.app().scene.settings, "view=mask").unwrap();
    driver.settle();
    assert!(driver.shows("fs_mask") && seen(&mut driver) == [255; 4]);
}
