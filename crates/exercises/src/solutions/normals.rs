use glam::Vec3;

pub fn smooth_normals(positions: &[Vec3], triangles: &[[usize; 3]]) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; positions.len()];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| positions[index]);
        // Its length is twice the area, which is the weight that we want.
        let face_normal = (b - a).cross(c - a);
        for &index in triangle {
            sums[index] += face_normal;
        }
    }
    sums.into_iter().map(Vec3::normalize).collect()
}
