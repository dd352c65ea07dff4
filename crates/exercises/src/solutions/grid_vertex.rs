use glam::{Vec2, Vec3, vec3};

pub fn position(pixel: Vec2, grey: u8, size: Vec2, cell_size: f32, max_height: f32) -> Vec3 {
    let cells = size - 1.0;
    let ground = (pixel - cells / 2.0) * cell_size;
    vec3(ground.x, f32::from(grey) / 255.0 * max_height, ground.y)
}
