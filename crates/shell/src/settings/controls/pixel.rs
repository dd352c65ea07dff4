//! One pixel of the picture, or none.

use toml::Value;

use crate::settings::Control;

/// A column and a row, from the top left.
#[derive(Clone, Copy, Debug)]
pub struct Pixel;

/// A pixel, or `"none"`.
pub fn pixel() -> Pixel {
    Pixel
}

impl Control<Option<[u32; 2]>> for Pixel {
    fn write(&self, value: &Option<[u32; 2]>) -> Value {
        value.map_or_else(|| "none".into(), |pixel| pixel.to_vec().into())
    }

    fn read(&self, written: &Value) -> Option<Option<[u32; 2]>> {
        if written.as_str() == Some("none") {
            return Some(None);
        }
        let [x, y] = written.as_array()?.as_slice() else { return None };
        let whole = |number: &Value| number.as_integer()?.try_into().ok();
        Some(Some([whole(x)?, whole(y)?]))
    }

    fn expects(&self) -> String {
        "[x, y] in whole pixels from the picture's top left, or \"none\"".to_owned()
    }

    fn show(&self, ui: &mut egui::Ui, value: &mut Option<[u32; 2]>) -> egui::Response {
        let mut chosen = value.is_some();
        let switch = ui.add(egui::Checkbox::without_text(&mut chosen));
        if switch.changed() {
            let middle = ui.ctx().content_rect().size() * ui.pixels_per_point() * 0.4;
            *value = chosen.then_some([middle.x as u32, middle.y as u32]);
        }
        for (number, axis) in value.iter_mut().flatten().zip(["x ", "y "]) {
            ui.add(egui::DragValue::new(number).prefix(axis));
        }
        switch
    }
}
