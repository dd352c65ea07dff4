//! `--bench-sliders`: how long the window's thread is held up while each slider is dragged.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use fogline_render::TargetFormat;
use web_time::Instant;

use super::bench::Spread;
use super::headless::input_for;
use crate::settings::leaves;
use crate::{App, Scene};

/// The places at which a slider stops between its ends.
const STOPS: u32 = 11;

/// For each slider's key, the milliseconds that the slowest frame at each stop took, not
/// counting its wait for the GPU. The other sliders stay where they were.
pub(super) fn run(scene: Scene, size: [u32; 2]) -> Result<BTreeMap<String, Option<Spread>>> {
    let context = egui::Context::default();
    let mut app = App::live(scene, &context, TargetFormat::OFFSCREEN.colour);
    let mut figures = BTreeMap::new();
    settle(&mut app, &context, size)?;
    let at_first: Vec<_> =
        leaves(&mut app.scene.settings).into_iter().map(|leaf| (leaf.key, leaf.setting.get())).collect();
    for (number, (key, before)) in at_first.into_iter().enumerate() {
        let mut times = Vec::new();
        for stop in 0..STOPS {
            let share = (f64::from(stop) + 0.5) / f64::from(STOPS);
            if leaves(&mut app.scene.settings)[number].setting.slide(share) {
                times.push(1e3 * settle(&mut app, &context, size)?.as_secs_f64());
            }
        }
        if !times.is_empty() {
            leaves(&mut app.scene.settings)[number].setting.set(&before);
            figures.insert(key, Spread::of(times));
            settle(&mut app, &context, size)?;
        }
    }
    Ok(figures)
}

/// Runs frames until the picture has caught up with the settings, and returns the longest.
fn settle(app: &mut App, context: &egui::Context, size: [u32; 2]) -> Result<Duration> {
    let mut longest = Duration::ZERO;
    loop {
        let (start, waited_before) = (Instant::now(), app.waited);
        let output = context.run_ui(input_for(size), |ui| app.ui(ui));
        longest = longest.max(start.elapsed() - (app.waited - waited_before));
        app.gui.paint(context, output, None);
        app.scene.gpu.wait()?;
        if !app.is_busy() {
            return Ok(longest);
        }
        std::thread::sleep(Duration::from_millis(16));
    }
}
