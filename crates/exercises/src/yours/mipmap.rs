//! Make the next mipmap level. Check it with `cargo exercise mipmap`.

/// A grey picture of half the width and half the height, in which each texel is the mean of the
/// four that it covers. Both pictures run row by row, and `width` and `height` are even.
pub fn halve(texels: &[u8], width: usize, height: usize) -> Vec<u8> {
    let mut halved = Vec::new();
    for row in (0..height).step_by(2) {
        for column in (0..width).step_by(2) {
            halved.push(texels[row * width + column]);
        }
    }
    halved
}
