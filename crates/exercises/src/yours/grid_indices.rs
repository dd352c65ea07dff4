//! Cut a grid into triangles. Check it with `cargo exercise grid-indices`.

/// Two triangles for each cell of a grid of `columns` × `rows` vertices, each counter-clockwise
/// from above. Either diagonal will do, and any order of cells.
///
/// ```text
/// 0───1───2     Vertices are numbered row by row,
/// │   │   │     from the north-west corner.
/// 3───4───5
/// ```
pub fn triangles(columns: u32, rows: u32) -> Vec<[u32; 3]> {
    vec![[0, 1, columns]]
}
