//! Whole frames, through each sample's `--bench`. Build the samples in the same profile first.

use anyhow::Result;
use fogline_bench::{SAMPLES, figures_of, world};
use serde_json::Value;

const FULL_HD_NORMALS: &str = "open-world --size 1920x1080 --set view=normals";

fn main() -> Result<()> {
    println!(
        "| Command | First frame | Frame | CPU | Triangles | GPU memory |\n|---|---|---|---|---|---|"
    );
    for sample in SAMPLES {
        measure(sample, 20)?;
    }
    measure("open-world", 3)?;

    let mut ratios = Vec::new();
    let presets = ["lake", "forest", "flight", "evening"].map(|name| format!(" --preset {name}"));
    let field = world::mountains(4097)?;
    let walks = (1..=7).map(|i| {
        let eye = world::above(&field, i, 1.7);
        let camera = format!("{{eye={eye},target={}}}", eye + 100.0 * world::bearing(i, 0.0));
        format!(" --set camera={}", camera.replace(' ', ""))
    });
    for view in presets.into_iter().chain(walks) {
        let patches = measure(&format!("{FULL_HD_NORMALS}{view}"), 20)?;
        let whole = measure(&format!("{FULL_HD_NORMALS}{view} --set detail.method=whole-mesh"), 5)?;
        ratios.push((
            format!("Whole mesh against patches{view}"),
            median(&whole, "frame_ms") / median(&patches, "frame_ms"),
        ));
    }
    let same_view = "--set camera={eye=[1000,600,3000],target=[-2000,500,1000]}";
    let [small, large] = [4097, 16385].map(|side| {
        measure(&format!("{FULL_HD_NORMALS} {same_view} --set land.samples={side}"), 20)
    });
    ratios.push((
        "16385² against 4097²".to_owned(),
        median(&large?, "frame_ms") / median(&small?, "frame_ms"),
    ));
    let crowd = |strategy| {
        measure(
            &format!(
                "shared-geometry --size 320x180 --set count=10000 --set moving=true --set strategy={strategy}"
            ),
            5,
        )
    };
    ratios.push((
        "CPU time, separate against instanced".to_owned(),
        median(&crowd("separate")?, "cpu_ms") / median(&crowd("instanced")?, "cpu_ms"),
    ));

    println!("\n| Comparison | Ratio |\n|---|---|");
    ratios.iter().for_each(|(name, ratio)| println!("| {name} | {ratio:.2}× |"));
    Ok(())
}

fn median(figures: &Value, name: &str) -> f64 {
    figures[name]["median"].as_f64().unwrap_or(f64::NAN)
}

/// Runs `command`, prints its row, and returns its figures.
fn measure(command: &str, frames: u32) -> Result<Value> {
    let figures = figures_of(&format!("{command} --bench {frames}"))?;
    let number = |name: &str| figures[name].as_f64().unwrap_or(f64::NAN);
    println!(
        "| `{command}` | {:.0} ms | {:.1} ms | {:.2} ms | {} | {:.1} MB |",
        number("first_frame_ms"),
        median(&figures, "frame_ms"),
        median(&figures, "cpu_ms"),
        number("triangles"),
        number("gpu_bytes") / 1e6,
    );
    Ok(figures)
}
