//! Choose how coarse a piece of ground may be. Check it with `cargo exercise detail-level`.

/// The highest level whose error, seen from `distance`, covers no more than `max_pixels`.
///
/// `errors[level]` is how far that level strays from the true ground, in metres. Level 0 is exact,
/// and each is worse than the last. The picture is `height` pixels high.
pub fn coarsest_level(
    errors: &[f32],
    distance: f32,
    fov_y_degrees: f32,
    height: f32,
    max_pixels: f32,
) -> usize {
    0
}
