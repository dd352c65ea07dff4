//! Well-known ways of getting this picture wrong, each behind a switch.

use egui::Color32;
use fogline_core::{Heightfield, Mesh};
use fogline_shell::Viewport;
use fogline_shell::settings::*;
use glam::{Vec2, vec3};

settings! {
    pub struct Mistakes {
        /// The mesh sits half a cell north-west of the red frame, which shows best at a low
        /// resolution. Cure: W samples span W − 1 cells, so move them by (W − 1) / 2, not W / 2.
        off_centre: bool => switch(),
        /// The lines are white whatever colour they are given. Cure: have the shader use it; in
        /// XNA, set VertexColorEnabled.
        colour_ignored: bool => switch(),
    }
}

/// Where the vertices go if they are moved by half the samples, and not by half the cells.
pub fn move_off_centre(mesh: &mut Mesh, cell_size: Vec2) {
    for vertex in &mut mesh.vertices {
        vertex.position -= vec3(cell_size.x, 0.0, cell_size.y) / 2.0;
    }
}

/// Draws where the border of the mesh ought to be.
pub fn frame(viewport: &Viewport<'_>, field: &Heightfield) {
    let [east, south] = field.size().map(|side| side - 1);
    let border = ((0..east).map(|column| (column, 0)))
        .chain((0..south).map(|row| (east, row)))
        .chain((1..=east).rev().map(|column| (column, south)))
        .chain((0..=south).rev().map(|row| (0, row)));
    let places: Vec<_> = border.map(|(c, r)| viewport.project(field.position(c, r))).collect();
    let painter = viewport.ui.painter_at(viewport.rect());
    for side in places.windows(2) {
        if let [Some(from), Some(to)] = *side {
            painter.line_segment([from, to], (1.5, Color32::from_rgb(255, 96, 86)));
        }
    }
}
