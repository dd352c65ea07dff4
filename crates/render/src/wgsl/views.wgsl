// The debug views, for any shader that declares
//
//     var<uniform> scene          with a member `camera`
//     struct Varyings             what its vertex stage returns
//     fn surface(in: Varyings) -> Surface

// A point on what is being drawn, in world space.
struct Surface {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
}

@fragment
fn fs_normals(in: Varyings) -> @location(0) vec4f {
    return to_target(vec4f(surface(in).normal * 0.5 + 0.5, 1.0));
}

@fragment
fn fs_uv(in: Varyings) -> @location(0) vec4f {
    return to_target(vec4f(fract(surface(in).uv), 0.0, 1.0));
}

@fragment
fn fs_depth(in: Varyings) -> @location(0) vec4f {
    let camera = scene.camera;
    let depth = view_depth(camera, surface(in).position);
    return to_target(vec4f(vec3f((camera.far - depth) / (camera.far - camera.near)), 1.0));
}

@fragment
fn fs_mask(in: Varyings) -> @location(0) vec4f {
    // It may discard the pixel.
    _ = surface(in);
    return vec4f(1.0);
}
