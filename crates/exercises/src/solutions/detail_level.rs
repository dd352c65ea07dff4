pub fn coarsest_level(
    errors: &[f32],
    distance: f32,
    fov_y_degrees: f32,
    height: f32,
    max_pixels: f32,
) -> usize {
    let metres_in_view = 2.0 * distance * (fov_y_degrees.to_radians() / 2.0).tan();
    let pixels_per_metre = height / metres_in_view;
    errors.iter().rposition(|error| error * pixels_per_metre <= max_pixels).unwrap_or(0)
}
