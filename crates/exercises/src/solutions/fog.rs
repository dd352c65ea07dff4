use glam::Vec3;

pub fn fogged(surface: Vec3, fog: Vec3, depth: f32, start: f32, end: f32) -> Vec3 {
    let amount = ((depth - start) / (end - start)).clamp(0.0, 1.0);
    (1.0 - amount) * surface + amount * fog
}
