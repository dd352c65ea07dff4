//! The buffers as tables, and the vertex numbers in the scene.

use std::collections::BTreeSet;

use egui::{Color32, RichText, Ui};
use fogline_shell::Viewport;

use crate::model::Model;

/// The colour of the current triangle, as in `facets.wgsl`.
const CURRENT: Color32 = Color32::from_rgb(255, 196, 71);
const CACHED: Color32 = Color32::from_rgb(120, 220, 150);
const ROWS: u32 = 12;

/// Outlines the triangle, so that it can be found when it is hidden, and numbers its corners.
pub fn mark_triangle(viewport: &Viewport<'_>, model: &Model, triangle: u32) {
    let numbers = model.triangle(triangle);
    let [Some(a), Some(b), Some(c)] = numbers.map(|n| viewport.project(model.position(n))) else {
        return;
    };
    let painter = viewport.ui.painter_at(viewport.rect());
    viewport.outline([a, b, c], CURRENT);
    let middle = a + ((b - a) + (c - a)) / 3.0;
    for (number, corner) in numbers.into_iter().zip([a, b, c]) {
        painter.circle_filled(corner, 3.0, Color32::WHITE);
        viewport.tag(corner + 20.0 * (corner - middle).normalized(), number.to_string(), CURRENT);
    }
}

/// The rows of the index buffer around `current`, given which of its entries miss the cache.
pub fn index_table(ui: &mut Ui, model: &Model, misses: &[bool], current: u32) {
    ui.strong("Index buffer");
    ui.horizontal(|ui| {
        ui.weak("Three to a triangle.");
        ui.colored_label(CACHED, "Green is in the cache.");
    });
    table(ui, model.mesh.triangle_count(), &[current], |ui, triangle| {
        for (entry, vertex) in (3 * triangle as usize..).zip(model.triangle(triangle)) {
            let text = RichText::new(format!("{vertex:>6}")).monospace();
            ui.label(if misses.get(entry) == Some(&false) { text.color(CACHED) } else { text });
        }
    });
}

/// The rows of the vertex buffer around the corners of `current`.
pub fn vertex_table(ui: &mut Ui, model: &Model, current: u32) {
    ui.strong("Vertex buffer");
    ui.weak(if model.colours.is_empty() { "x, y and z" } else { "x, y, z and a colour" });
    table(ui, model.mesh.vertices.len(), &model.triangle(current), |ui, vertex| {
        for coordinate in model.position(vertex).to_array() {
            ui.monospace(format!("{coordinate:>6.2}"));
        }
        if let Some(&[r, g, b, _]) = model.colours.get(vertex as usize) {
            let colour = Color32::from_rgb(r, g, b);
            egui::color_picker::show_color(ui, colour, egui::vec2(16.0, 11.0));
        }
    });
}

/// As many of `len` rows as fit, chosen for being nearest to the `lit` ones.
fn table(ui: &mut Ui, len: usize, lit: &[u32], mut cells: impl FnMut(&mut Ui, u32)) {
    let outwards = (0..ROWS)
        .flat_map(|step| lit.iter().flat_map(move |&row| [row.saturating_sub(step), row + step]));
    let mut shown = BTreeSet::new();
    for row in outwards.filter(|&row| (row as usize) < len) {
        if shown.len() < ROWS as usize {
            shown.insert(row);
        }
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 15.0;
        for &row in &shown {
            if shown.first() != Some(&row) && !shown.contains(&(row - 1)) {
                ui.weak("       …");
            }
            let number = RichText::new(format!("{row:>5}")).monospace();
            let (number, fill) = match lit.contains(&row) {
                true => (number.color(CURRENT), CURRENT.gamma_multiply(0.22)),
                false => (number.weak(), Color32::TRANSPARENT),
            };
            egui::Frame::new().fill(fill).corner_radius(3).show(ui, |ui| {
                ui.set_min_width(ui.available_width());
                ui.horizontal(|ui| {
                    ui.label(number);
                    cells(ui, row);
                });
            });
        }
    });
}
