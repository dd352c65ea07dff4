use fogline_core::Heightfield;
use glam::Vec2;

pub fn height_at(field: &Heightfield, place: Vec2) -> f32 {
    let column_row = place / field.cell_size() + field.cells() / 2.0;
    let on_map = column_row.clamp(Vec2::ZERO, field.cells());
    let cell = on_map.floor().min(field.cells() - 1.0);
    let Vec2 { x: s, y: t } = on_map - cell;

    let corner = |east, south| field.height(cell.x as u32 + east, cell.y as u32 + south);
    let [a, b, c, d] = [corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)];
    if s + t <= 1.0 {
        a + s * (b - a) + t * (c - a)
    } else {
        d + (1.0 - s) * (c - d) + (1.0 - t) * (b - d)
    }
}
