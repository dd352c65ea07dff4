//! A picture of where a map's samples were missing.

use egui::{Color32, ColorImage};
use fogline_core::Heightfield;

use crate::thumbnail;

const VOID: Color32 = Color32::from_rgb(255, 60, 200);

/// The map in grey with its missing samples marked, or `None` if it has none.
pub(super) fn picture(field: &Heightfield) -> Option<ColorImage> {
    if field.missing_count() == 0 {
        return None;
    }
    let [low, high] = field.height_range();
    let mut picture = thumbnail(field, 256, |small, column, row| {
        Color32::from_gray(
            (40.0 + 200.0 * (small.height(column, row) - low) / (high - low).max(1e-9)) as u8,
        )
    });
    // From the whole map, so that one missing sample in a million still shows.
    let ([columns, rows], [width, height]) = (field.size(), picture.resolution());
    for row in 0..rows {
        for column in (0..columns).filter(|&column| field.is_missing(column, row)) {
            picture[(
                column as usize * width / columns as usize,
                row as usize * height / rows as usize,
            )] = VOID;
        }
    }
    Some(picture)
}
