//! Find the ground under a point. Check it with `cargo exercise height`.

use fogline_core::Heightfield;
use glam::Vec2;

/// The height of the triangles at the world (x, z) of `place`. Cells are cut from north-east to
/// south-west. Off the map, it is the height at the nearest edge.
///
/// `field.cells()` is the number of cells each way, `field.cell_size()` is their size, and
/// `field.height(column, row)` is one sample.
pub fn height_at(field: &Heightfield, place: Vec2) -> f32 {
    let column_row = place / field.cell_size() + field.cells() / 2.0;
    field.height(column_row.x as u32, column_row.y as u32)
}
