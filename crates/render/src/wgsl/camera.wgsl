// The camera, as every shader sees it.

struct Camera {
    // From world space to clip space.
    view_projection: mat4x4f,
    eye: vec3f,
    near: f32,
    // The unit direction that it looks in.
    forward: vec3f,
    far: f32,
}

// ANCHOR: depth
// How far in front of the camera a point is. This is less than its distance from the eye,
// except in the very middle of the picture.
fn view_depth(camera: Camera, world_position: vec3f) -> f32 {
    return dot(world_position - camera.eye, camera.forward);
}
// ANCHOR_END: depth
