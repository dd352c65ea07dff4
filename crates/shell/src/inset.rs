//! A heightfield as a small picture beside the scene.

use egui::{Color32, ColorImage};
use fogline_core::Heightfield;

/// A picture of at most `max_side` pixels a side, painted by `colour` from a reduced copy of
/// `field`, a column and a row.
pub fn thumbnail(
    field: &Heightfield,
    max_side: u32,
    colour: impl Fn(&Heightfield, u32, u32) -> Color32,
) -> ColorImage {
    let small = field.reduced(max_side);
    let [columns, rows] = small.size();
    let pixels = (0..columns * rows).map(|i| colour(&small, i % columns, i / columns)).collect();
    ColorImage::new([columns as usize, rows as usize], pixels)
}

/// A picture of a map that sits in the top left corner of the viewport.
#[derive(Default)]
pub struct Inset {
    waiting: Option<ColorImage>,
    texture: Option<egui::TextureHandle>,
}

impl Inset {
    /// Changes the picture.
    pub fn set(&mut self, picture: ColorImage) {
        self.waiting = Some(picture);
    }

    /// Shows it with the proportions of `extent`, and reports hovers and clicks on it.
    pub fn show(
        &mut self,
        viewport: &mut crate::Viewport<'_>,
        extent: glam::Vec2,
        label: &str,
    ) -> Option<egui::Response> {
        if let Some(picture) = self.waiting.take() {
            let crisp = egui::TextureOptions {
                magnification: egui::TextureFilter::Nearest,
                ..Default::default()
            };
            self.texture = Some(viewport.ui.ctx().load_texture(label, picture, crisp));
        }
        let longest = (0.24 * viewport.rect().size().min_elem()).min(220.0);
        let size = (extent / extent.max_element() * longest).max(glam::Vec2::splat(8.0));
        let corner = viewport.rect().left_top() + egui::vec2(12.0, 12.0);
        let rect = egui::Rect::from_min_size(corner, egui::vec2(size.x, size.y));
        egui::Image::new(self.texture.as_ref()?).paint_at(viewport.ui, rect);
        viewport.ui.painter().rect_stroke(
            rect,
            1.0,
            (1.5, Color32::from_gray(225)),
            egui::StrokeKind::Outside,
        );
        let response = viewport.ui.interact(
            rect,
            egui::Id::unique(label),
            egui::Sense::CLICK | egui::Sense::DRAG,
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, label));
        Some(response)
    }
}
