//! Showing what a probe found: its numbers on a card, and its vectors in the scene.

use egui::{Align, Color32, Layout, Pos2, RichText, Stroke, Ui};
use fogline_render::{Reading, Term, Terms};
use glam::Vec3;

use crate::Viewport;
use crate::widgets::count;

const CARD_WIDTH: f32 = 316.0;
/// The length of a vector that lies flat to the screen, as a share of the picture's height.
const VECTOR_LENGTH: f32 = 0.17;
const NORMAL: Color32 = Color32::from_rgb(110, 220, 255);
const TO_LIGHT: Color32 = Color32::from_rgb(255, 214, 90);
const HALFWAY: Color32 = Color32::from_rgb(255, 150, 210);

pub(super) struct Explanation {
    pub pixel: [u32; 2],
    /// `None` for the background.
    pub reading: Option<Reading>,
    pub triangle: Option<Triangle>,
}

pub(super) struct Triangle {
    pub number: usize,
    pub vertices: [u32; 3],
    pub corners: [Vec3; 3],
}

/// Shows `explanation` of a picture of `size`, and says whether the user has closed it.
pub(super) fn show(viewport: &mut Viewport<'_>, size: [u32; 2], explanation: &Explanation) -> bool {
    let Explanation { pixel, reading, triangle } = explanation;
    let [across, down] = [0, 1].map(|axis| (pixel[axis] as f32 + 0.5) / size[axis] as f32);
    let place = viewport.rect().lerp_inside(egui::vec2(across, down));
    draw_in_scene(viewport, place, explanation);

    let mut closed = false;
    let side = if across > 0.5 { Align::Min } else { Align::Max };
    viewport.card_at("explanation", side, CARD_WIDTH, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 15.0;
        ui.horizontal(|ui| {
            ui.strong(format!("Pixel {}, {}", pixel[0], pixel[1])).on_hover_text(
                "As the shader saw the surface at the pixel's centre. Lines, shadows and the \
                 smoothing of edges come afterwards.",
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                closed = ui.small_button("Close").on_hover_text("Esc").clicked();
            });
        });
        let Some(Reading { position, normal, uv, terms }) = reading else {
            ui.label("No triangle covers it: this is the background.");
            return;
        };
        if let Some(Triangle { number, vertices: [a, b, c], .. }) = triangle {
            line(ui, "Triangle", count(*number as u64));
            line(ui, "Its vertices", format!("{a} {b} {c}"));
        }
        let decimals = if position.abs().max_element() < 100.0 { 3 } else { 1 };
        line(ui, "Position", numbers(*position, decimals));
        line(ui, RichText::new("Normal N").color(NORMAL), numbers(*normal, 3));
        line(ui, "UV", format!("{:.3} {:.3}", uv.x, uv.y));
        if let Some(terms) = terms {
            show_terms(ui, terms);
        }
    });
    closed
}

fn show_terms(ui: &mut Ui, terms: &Terms) {
    ui.separator();
    if terms.per_pixel {
        for (number, light) in (1..).zip(&terms.lights) {
            let Some(light) = light else { continue };
            ui.horizontal(|ui| {
                ui.strong(format!("Light {number}"));
                ui.colored_label(TO_LIGHT, format!("N·L = {:.3}", light.diffuse.cosine));
                ui.colored_label(HALFWAY, format!("N·H = {:.3}", light.specular.cosine));
            });
            product(ui, "max(N·L, 0)", light.diffuse);
            product(ui, &format!("(N·H)^{:.0}", terms.specular_power), light.specular);
            ui.add_space(3.0);
        }
        colour_line(ui, "Ambient and emissive", terms.everywhere);
        ui.separator();
        colour_line(ui, "Diffuse, with ambient", terms.diffuse);
        colour_line(ui, "Specular, all lights", terms.specular);
    } else {
        ui.weak("Lit at the three vertices, and blended to here:");
        colour_line(ui, "Diffuse", terms.diffuse);
        colour_line(ui, "Specular", terms.specular);
    }
    colour_line(ui, "Texel", terms.texel);
    let formula = if terms.fog > 0.0 {
        colour_line(ui, &format!("Fog, factor {:.3}", terms.fog), terms.fog_colour);
        "mix(texel × diffuse + specular, fog, factor)"
    } else {
        ui.label("Fog factor 0");
        "texel × diffuse + specular"
    };
    ui.separator();
    ui.weak(formula);
    let [r, g, b] = bytes(terms.colour);
    colour_line(ui, &format!("Colour ({r}, {g}, {b})"), terms.colour);
}

fn line(ui: &mut Ui, label: impl Into<egui::WidgetText>, value: String) {
    egui::Sides::new().show(ui, |ui| ui.label(label), |ui| ui.monospace(value));
}

fn colour_line(ui: &mut Ui, label: &str, colour: Vec3) {
    egui::Sides::new().show(ui, |ui| ui.label(label), |ui| result(ui, colour));
}

fn product(ui: &mut Ui, formula: &str, Term { colour, factor, added, .. }: Term) {
    let factors = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let help = format!("The light's colour times the material's: {}", numbers(colour, 3));
        swatch(ui, colour).on_hover_text(help);
        ui.label(format!("× {formula} = {factor:.3}"));
    };
    egui::Sides::new().show(ui, factors, |ui| result(ui, added));
}

/// From right to left.
fn result(ui: &mut Ui, colour: Vec3) {
    swatch(ui, colour);
    ui.monospace(numbers(colour, 2));
}

fn swatch(ui: &mut Ui, colour: Vec3) -> egui::Response {
    let [r, g, b] = bytes(colour);
    let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(12.0), egui::Sense::hover());
    let (fill, edge) = (Color32::from_rgb(r, g, b), Stroke::new(1.0, Color32::GRAY));
    ui.painter().rect(rect, 2.0, fill, edge, egui::StrokeKind::Inside);
    response
}

fn bytes(colour: Vec3) -> [u8; 3] {
    colour.to_array().map(|channel| (255.0 * channel).round() as u8)
}

fn numbers(Vec3 { x, y, z }: Vec3, decimals: usize) -> String {
    format!("{x:.decimals$} {y:.decimals$} {z:.decimals$}")
}

/// The triangle's outline, N, and L and H for each light that reaches the point.
fn draw_in_scene(viewport: &Viewport<'_>, place: Pos2, explanation: &Explanation) {
    let painter = viewport.ui.painter_at(viewport.rect());
    let shadow = Stroke::new(4.0, Color32::from_black_alpha(170));
    for stroke in [shadow, Stroke::new(1.5, Color32::WHITE)] {
        painter.circle_stroke(place, 4.0, stroke);
    }
    let Some(Reading { position, normal, terms, .. }) = &explanation.reading else { return };
    // Measured from the pixel, so that they stay on it while the next reading is awaited.
    let on_screen = |point| Some(place + (viewport.project(point)? - viewport.project(*position)?));
    if let Some(Triangle { corners, .. }) = &explanation.triangle
        && let [Some(a), Some(b), Some(c)] = corners.map(on_screen)
    {
        viewport.outline([a, b, c], Color32::WHITE);
    }

    let mut vectors = Vec::new();
    if let Some(Terms { lights, to_eye, .. }) = terms {
        for (number, light) in (1..).zip(lights) {
            let Some(light) = light.filter(|light| light.diffuse.cosine > 0.0) else { continue };
            let halfway = (light.to_light + *to_eye).normalize_or_zero();
            vectors.push((format!("L{number}"), light.to_light, TO_LIGHT));
            if light.specular.colour != Vec3::ZERO {
                vectors.push((format!("H{number}"), halfway, HALFWAY));
            }
        }
    }
    vectors.push(("N".to_owned(), *normal, NORMAL));
    let camera = &viewport.camera;
    let height = 2.0 * (camera.fov_y_degrees.to_radians() / 2.0).tan().min(1.0);
    let length = VECTOR_LENGTH * height * position.distance(camera.eye);
    for (name, direction, colour) in vectors {
        let Some(tip) = on_screen(position + length * direction) else { continue };
        for stroke in [shadow, Stroke::new(2.0, colour)] {
            painter.line_segment([place, tip], stroke);
        }
        viewport.tag(tip + 10.0 * (tip - place).normalized(), name, colour);
    }
}
