//! The controls, and what each way of storing the mesh costs.

use egui::Ui;
use fogline_shell::charts::{Bar, bars};
use fogline_shell::widgets::{bytes, count, counter, named_controls, readout, section};

use crate::IndexBuffers;
use crate::model::{Shape, Storage};
use crate::settings::{ORDERS, Settings};

impl IndexBuffers {
    pub fn controls(&self, ui: &mut Ui, settings: &mut Settings) {
        let keys: &[_] = match settings.shape {
            Shape::Cube | Shape::ColouredCube => &["shape", "indices"],
            Shape::Torus => &["shape", "indices", "cells"],
            Shape::Grid => &["shape", "indices", "cells", "order"],
        };
        named_controls(ui, settings, keys);
        let Some(stored) = self.stored(settings.indices) else { return };
        let triangles = stored.model.mesh.triangle_count() as u32;
        counter(ui, "Triangle", &mut settings.triangle, triangles).on_hover_text(
            "The triangle that lights up. Those drawn before it are bright. You can also click one.",
        );

        section(ui, "Memory", |ui| {
            let (mesh, buffers) = (&stored.model.mesh, &stored.buffers);
            let amount = |items: usize, size| format!("{} in {}", count(items as u64), bytes(size));
            readout(ui, "Vertices", amount(mesh.vertices.len(), buffers.vertex_bytes()));
            let indices = if settings.indices == Storage::Plain { 0 } else { mesh.indices.len() };
            readout(ui, "Index buffer", amount(indices, buffers.index_bytes()));
            ui.add_space(4.0);
            self.memory_chart(ui, settings.indices);
        });
        section(ui, "Vertex cache", |ui| {
            named_controls(ui, settings, &["cache_size"]);
            ui.weak("Misses a triangle: how many vertices are shaded for each. Fewer is faster.");
            self.cache_chart(ui, settings);
        });
    }

    fn memory_chart(&self, ui: &mut Ui, current: Storage) {
        let [plain, narrow, wide] = self.stored.as_slice() else { return };
        // No such buffer can be made, so this one alone is worked out.
        let tiny = narrow.buffers.vertex_bytes() + narrow.model.mesh.indices.len() as u64;
        let fits_8_bits = narrow.model.mesh.vertices.len() <= 256;
        let cases = [
            ("No indices", plain.bytes(), Some(plain.storage)),
            ("32-bit indices", wide.bytes(), Some(wide.storage)),
            ("16-bit indices", narrow.bytes(), Some(narrow.storage)),
        ];
        let cases = cases.into_iter().chain(fits_8_bits.then_some(("8-bit indices", tiny, None)));
        let bar = |(label, size, storage): (_, u64, _)| Bar {
            label,
            value: size as f64,
            text: format!("{} · {:.0}%", bytes(size), 100.0 * size as f64 / plain.bytes() as f64),
            current: storage == Some(current),
        };
        bars(ui, cases.map(bar));
        if fits_8_bits {
            ui.weak("Textbooks count 8-bit indices, but wgpu has none.");
        }
    }

    fn cache_chart(&self, ui: &mut Ui, settings: &Settings) {
        let is_plain = settings.indices == Storage::Plain;
        let mut cases = vec![("No indices", self.cache.plain, is_plain)];
        for ((_, order), misses) in ORDERS.iter().zip(self.cache.by_order) {
            let label = match (settings.shape, order) {
                (Shape::Grid, fogline_core::CellOrder::Rows) => "Row order",
                (Shape::Grid, _) => "Striped order",
                _ if *order == settings.order => "Indexed",
                _ => continue,
            };
            cases.push((label, misses, !is_plain && *order == settings.order));
        }
        let bar = |(label, misses, current): (_, f32, _)| Bar {
            label,
            value: misses.into(),
            text: format!("{misses:.2}"),
            current,
        };
        bars(ui, cases.into_iter().map(bar));
    }
}
