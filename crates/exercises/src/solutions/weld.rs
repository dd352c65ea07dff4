use fogline_core::Vertex;

pub fn weld(corners: &[Vertex]) -> (Vec<Vertex>, Vec<usize>) {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for corner in corners {
        // For a large mesh, keep a hash map from a vertex's bytes to its index.
        let known = vertices.iter().position(|vertex| vertex == corner);
        indices.push(known.unwrap_or(vertices.len()));
        if known.is_none() {
            vertices.push(*corner);
        }
    }
    (vertices, indices)
}
