//! The picture on screen, as something to draw labels on and to point at.

use egui::{Color32, Pos2, Rect};
use fogline_render::Camera;
use glam::{Vec2, Vec3, vec2};

/// What [`Sample::overlay`](crate::Sample::overlay) works with.
pub struct Viewport<'a> {
    /// Covers the picture. Widgets put here take the pointer from the camera.
    pub ui: &'a mut egui::Ui,
    /// The camera that the picture was drawn with.
    pub camera: Camera,
    pub(crate) rect: Rect,
    pub(crate) click: Option<Pos2>,
    pub(crate) destination: Option<Vec2>,
}

impl Viewport<'_> {
    /// Where the picture is in the window.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Where a point of the world is in the window, unless it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        self.camera.project(point).map(|place| self.rect.lerp_inside(egui::vec2(place.x, place.y)))
    }

    /// Outlines a triangle. Its sides are separate lines, since the join at a sharp corner
    /// would run on as a spike.
    pub fn outline(&self, [a, b, c]: [Pos2; 3], colour: egui::Color32) {
        for side in [[a, b], [b, c], [c, a]] {
            self.ui.painter_at(self.rect).line_segment(side, (1.5, colour));
        }
    }

    /// The unit direction from the camera's eye through a place in the window.
    pub fn ray_through(&self, place: Pos2) -> Vec3 {
        let share = (place - self.rect.min) / self.rect.size();
        self.camera.ray_through(vec2(share.x, share.y))
    }

    /// The direction in which the picture was clicked, if it was in this frame.
    pub fn clicked_ray(&self) -> Option<Vec3> {
        self.click.map(|place| self.ray_through(place))
    }

    /// Shows `contents` on a card of `width` at the right of the picture, which scrolls if it
    /// has to.
    pub fn card(&mut self, width: f32, contents: impl FnOnce(&mut egui::Ui)) {
        self.card_at("sample's card", egui::Align::Max, width, contents);
    }

    pub(crate) fn card_at(
        &mut self,
        name: &str,
        side: egui::Align,
        width: f32,
        contents: impl FnOnce(&mut egui::Ui),
    ) {
        let room = self.rect.shrink(10.0);
        let size = egui::vec2(width.min(room.width()), room.height()).max(egui::Vec2::ZERO);
        let room = egui::Align2([side, egui::Align::Min]).align_size_within_rect(size, room);
        // Sensing clicks and drags keeps them from the picture underneath.
        let place = egui::UiBuilder::new().id_salt(name).max_rect(room);
        let place = place.sense(egui::Sense::CLICK | egui::Sense::DRAG);
        self.ui.scope_builder(place, |ui| {
            let fill = ui.visuals().panel_fill;
            egui::Frame::new().fill(fill).corner_radius(6).inner_margin(10).show(ui, |ui| {
                egui::ScrollArea::vertical().auto_shrink([false, true]).show(ui, contents);
            });
        });
    }

    /// Writes `text` on a small plate of `colour`, centred on `place`.
    pub fn tag(&self, place: Pos2, text: impl Into<String>, colour: Color32) {
        let painter = self.ui.painter_at(self.rect);
        let ink = if colour.intensity() > 0.5 { Color32::BLACK } else { Color32::WHITE };
        let text = painter.layout_no_wrap(text.into(), egui::FontId::proportional(13.0), ink);
        let plate = Rect::from_center_size(place, text.size());
        painter.rect_filled(plate.expand2(egui::vec2(6.0, 2.0)), 9.0, colour);
        painter.galley(plate.min, text, ink);
    }

    /// Writes `text` in a corner of the picture.
    pub(crate) fn caption(&self, corner: egui::Align2, text: String) {
        let (painter, room) = (self.ui.painter_at(self.rect), self.rect.shrink(16.0));
        let font = egui::FontId::proportional(13.0);
        let text = painter.layout(text, font, Color32::WHITE, (0.45 * room.width()).max(1.0));
        let plate = corner.align_size_within_rect(text.size(), room);
        painter.rect_filled(plate.expand(6.0), 6.0, Color32::from_black_alpha(180));
        painter.galley(plate.min, text, Color32::WHITE);
    }

    /// Moves the camera to a world X and Z, keeping its heading and its height over the ground.
    pub fn go_to(&mut self, place: Vec2) {
        self.destination = Some(place);
    }
}
