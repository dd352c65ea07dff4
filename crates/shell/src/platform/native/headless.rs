//! A screenshot with the panel in it, drawn with no window.

use anyhow::{Result, bail};
use fogline_core::Picture;
use fogline_render::{Target, TargetFormat};

use crate::{App, Scene};

/// egui lays some things out from the frame before, so a few must pass before it settles.
const FRAMES_TO_SETTLE: u32 = 4;

pub(crate) fn screenshot_with_panel(
    scene: Scene,
    preset: Option<String>,
    size: [u32; 2],
) -> Result<Picture> {
    let gpu = scene.gpu.clone();
    let target = Target::new(&gpu, size, TargetFormat::OFFSCREEN)?;
    let context = egui::Context::default();
    let mut app = App::still(scene, &context, target.format().colour).with_preset_name(preset);
    for frame in 1..=FRAMES_TO_SETTLE {
        let input = egui::RawInput { time: Some(frame.into()), ..input_for(size) };
        let output = context.run_ui(input, |ui| app.ui(ui));
        app.gui.paint(&context, output, (frame == FRAMES_TO_SETTLE).then_some(target.colour()));
        if let Some(problem) = app.problems().first() {
            bail!("{problem}");
        }
    }
    Ok(target.read(&gpu)?)
}

/// A frame of a window of `size` in which nothing is pressed or moved.
pub(super) fn input_for(size: [u32; 2]) -> egui::RawInput {
    let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, size.map(|side| side as f32).into());
    egui::RawInput { screen_rect: Some(screen), ..Default::default() }
}
