// A sky that depends only on how far up one looks.

struct Sky {
    // Takes (x, y, 1) on the screen to the world direction seen there.
    screen_to_ray: mat4x4f,
    horizon: vec3f,
    zenith: vec3f,
}

@group(0) @binding(0) var<uniform> sky: Sky;

struct Varyings {
    @builtin(position) clip_position: vec4f,
    @location(0) ray: vec3f,
}

// One triangle, large enough to cover the screen, on the far plane.
@vertex
fn vs_main(@builtin(vertex_index) corner: u32) -> Varyings {
    let screen = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return Varyings(vec4f(screen, 1.0, 1.0), (sky.screen_to_ray * vec4f(screen, 1.0, 0.0)).xyz);
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    // Most of the change is low down, where the eye looks through the most air.
    let low = 1.0 - saturate(normalize(in.ray).y);
    return to_target(vec4f(mix(sky.zenith, sky.horizon, low * low * low * low), 1.0));
}
