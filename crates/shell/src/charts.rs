//! Figures as pictures, for a sample's panel.

use egui::{Align2, Color32, Rect, Sense, TextStyle, Ui, pos2, vec2};

use crate::gui::ACCENT;
use crate::widgets::row;

/// One row of [`bars`].
#[derive(Clone, Debug)]
pub struct Bar<'a> {
    /// What was measured.
    pub label: &'a str,
    /// The length of the bar, in any unit.
    pub value: f64,
    /// The value in words.
    pub text: String,
    /// Whether this is the case that is on show.
    pub current: bool,
}

/// A row for each of `bars`, to the scale of the longest.
pub fn bars<'a>(ui: &mut Ui, bars: impl IntoIterator<Item = Bar<'a>>) {
    let bars: Vec<_> = bars.into_iter().collect();
    let longest = bars.iter().map(|bar| bar.value).fold(f64::MIN_POSITIVE, f64::max);
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 15.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        for bar in &bars {
            row(ui, bar.label, |ui| show_bar(ui, bar, (bar.value / longest) as f32));
        }
    });
}

fn show_bar(ui: &mut Ui, bar: &Bar<'_>, share: f32) {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let description = || format!("{}: {}", bar.label, bar.text);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, description()));
    let (fill, ink) = match bar.current {
        true => (ACCENT, Color32::WHITE),
        false => (ui.visuals().widgets.inactive.bg_fill, ui.visuals().text_color()),
    };
    let painter = ui.painter();
    painter.rect_filled(rect, 2.0, ui.visuals().extreme_bg_color);
    painter.rect_filled(rect.with_max_x(rect.left() + share * rect.width()), 2.0, fill);
    let font = TextStyle::Body.resolve(ui.style());
    painter.text(rect.left_center() + vec2(5.0, 0.0), Align2::LEFT_CENTER, &bar.text, font, ink);
}

/// A column for each of the last `capacity` of `values`, the latest on the right.
pub fn history(ui: &mut Ui, values: &[f64], capacity: usize, unit: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::hover());
    let painter = ui.painter();
    painter.rect_filled(rect, 2.0, ui.visuals().extreme_bg_color);
    let latest = values.iter().rev().take(capacity);
    let Some(highest) = latest.clone().copied().reduce(f64::max) else { return };
    let width = rect.width() / capacity as f32;
    for (age, value) in latest.enumerate() {
        let height = (rect.height() * (value / highest) as f32).max(1.0);
        let corner = pos2(rect.right() - (age + 1) as f32 * width, rect.bottom() - height);
        painter.rect_filled(Rect::from_min_size(corner, vec2(width, height)), 0.0, ACCENT);
    }
    let (font, scale) = (TextStyle::Small.resolve(ui.style()), format!("{highest:.2} {unit}"));
    painter.text(rect.left_top() + vec2(4.0, 2.0), Align2::LEFT_TOP, scale, font, Color32::WHITE);
}
