//! The flags that the user stands on the ground.

use egui::Color32;
use fogline_core::{Diagonal, HeightPyramid};
use fogline_shell::Viewport;
use fogline_shell::settings::Control;
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use toml::Value;

const MOST_FLAGS: usize = 1000;
pub const FLAG_HEIGHT: f32 = 4.0;
pub const FLAG_COLOUR: Color32 = Color32::from_rgb(235, 70, 50);

/// Stands a flag where the picture was clicked, and marks those too far away to make out.
pub fn place_and_mark(viewport: &mut Viewport<'_>, ground: &HeightPyramid, flags: &mut Vec<Vec2>) {
    let eye = viewport.camera.eye;
    let hit = viewport.clicked_ray().and_then(|ray| ground.cast(eye, ray, f32::INFINITY));
    flags.extend(hit.filter(|_| flags.len() < MOST_FLAGS).map(|hit| hit.position.xz()));

    for &flag in flags.iter() {
        let foot = vec3(flag.x, ground.field().height_at(flag, Diagonal::default()), flag.y);
        let top = foot + Vec3::Y * FLAG_HEIGHT;
        if eye.distance(top) > 50.0 * FLAG_HEIGHT && ground.line_of_sight(eye, top) {
            mark(viewport, top, eye.distance(top));
        }
    }
}

fn mark(viewport: &Viewport<'_>, point: Vec3, distance: f32) {
    let Some(tip) = viewport.project(point) else { return };
    let painter = viewport.ui.painter();
    let corners = vec![tip, tip + egui::vec2(-5.0, -11.0), tip + egui::vec2(5.0, -11.0)];
    painter.add(egui::Shape::convex_polygon(corners, FLAG_COLOUR, (1.0, Color32::WHITE)));
    let (place, font) = (tip - egui::vec2(0.0, 13.0), egui::FontId::proportional(12.0));
    painter.text(
        place,
        egui::Align2::CENTER_BOTTOM,
        format!("{distance:.0} m"),
        font,
        Color32::WHITE,
    );
}

/// The setting that holds them: a world X and Z for each.
pub struct Places;

impl Control<Vec<Vec2>> for Places {
    fn write(&self, places: &Vec<Vec2>) -> Value {
        places.iter().map(|place| place.to_array().to_vec()).collect::<Vec<_>>().into()
    }

    fn read(&self, written: &Value) -> Option<Vec<Vec2>> {
        let pairs: Vec<Vec<f32>> = written.clone().try_into().ok()?;
        let place = |pair: Vec<f32>| {
            Some(Vec2::from(<[f32; 2]>::try_from(pair).ok()?)).filter(|place| place.is_finite())
        };
        pairs
            .into_iter()
            .map(place)
            .collect::<Option<Vec<_>>>()
            .filter(|places| places.len() <= MOST_FLAGS)
    }

    fn expects(&self) -> String {
        format!("a list of up to {MOST_FLAGS} [x, z] in metres")
    }

    fn show(&self, ui: &mut egui::Ui, places: &mut Vec<Vec2>) -> egui::Response {
        if places.is_empty() {
            return ui.weak("Click the ground to add one");
        }
        let response = ui.button(format!("Remove the last of {}", places.len()));
        if response.clicked() {
            places.pop();
        }
        response
    }
}
