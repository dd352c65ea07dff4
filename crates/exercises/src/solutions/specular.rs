use glam::Vec3;

pub fn specular_term(normal: Vec3, light_direction: Vec3, to_eye: Vec3, power: f32) -> f32 {
    let to_light = -light_direction;
    if normal.dot(to_light) < 0.0 {
        return 0.0;
    }
    let halfway = (to_light + to_eye).normalize();
    normal.dot(halfway).max(0.0).powf(power)
}
