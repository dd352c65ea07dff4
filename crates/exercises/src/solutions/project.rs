use glam::{Vec2, Vec3, vec2};

pub fn pixel(point: Vec3, fov_y_degrees: f32, size: Vec2) -> Vec2 {
    let f = 1.0 / (fov_y_degrees.to_radians() / 2.0).tan();
    let aspect = size.x / size.y;
    let clip = vec2(point.x * f / aspect, point.y * f);
    let w = -point.z;
    vec2(1.0 + clip.x / w, 1.0 - clip.y / w) / 2.0 * size
}
