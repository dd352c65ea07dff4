//! The map in the corner: where you are, and a way to go elsewhere.

use egui::Color32;
use fogline_shell::{Inset, Viewport};
use glam::{Vec2, Vec3Swizzles, vec2};

use crate::flags::FLAG_COLOUR;

pub fn show(map: &mut Inset, viewport: &mut Viewport<'_>, extent: Vec2, flags: &[Vec2]) {
    let Some(response) = map.show(viewport, extent, "Minimap") else { return };
    let (rect, camera) = (response.rect, viewport.camera);
    let on_map = |place: Vec2| {
        rect.clamp(rect.lerp_inside(egui::Vec2::from((place / extent + 0.5).to_array())))
    };
    let painter = viewport.ui.painter_at(rect.expand(4.0));
    for &flag in flags {
        painter.circle(on_map(flag), 2.5, FLAG_COLOUR, (1.0, Color32::WHITE));
    }

    let (here, heading) = (on_map(camera.eye.xz()), camera.forward.xz().normalize_or(Vec2::NEG_Y));
    let half_angle = ((camera.fov_y_degrees.to_radians() / 2.0).tan() * camera.aspect).atan();
    let edge = |angle: f32| {
        here + 26.0 * egui::Vec2::from(Vec2::from_angle(angle).rotate(heading).to_array())
    };
    let field_of_view = vec![here, edge(-half_angle), edge(0.0), edge(half_angle)];
    painter.add(egui::Shape::convex_polygon(
        field_of_view,
        Color32::from_white_alpha(110),
        egui::Stroke::NONE,
    ));
    painter.circle(here, 3.5, Color32::WHITE, (1.0, Color32::BLACK));

    if let Some(pointer) = response.interact_pointer_pos() {
        let share = (rect.clamp(pointer) - rect.min) / rect.size();
        viewport.go_to((vec2(share.x, share.y) - 0.5) * extent);
    }
    response.on_hover_text("Click to go there");
}
