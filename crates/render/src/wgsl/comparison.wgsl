// Two pictures of the same size as one: side by side, or their difference.

struct Comparison {
    // The column at which the second picture takes over.
    divide: f32,
    // What the difference is multiplied by, or 0 for side by side.
    gain: f32,
    padding: vec2f,
}

@group(0) @binding(0) var<uniform> comparison: Comparison;
@group(1) @binding(0) var first: texture_2d<f32>;
@group(1) @binding(1) var second: texture_2d<f32>;

@vertex
fn vs_main(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fs_main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let left = textureLoad(first, vec2u(pixel.xy), 0).rgb;
    let right = textureLoad(second, vec2u(pixel.xy), 0).rgb;
    var colour = select(right, left, pixel.x < comparison.divide);
    if comparison.gain > 0.0 {
        colour = comparison.gain * abs(left - right);
    } else if abs(pixel.x - comparison.divide) < 1.0 {
        colour = vec3f(1.0);
    }
    return to_target(vec4f(colour, 1.0));
}
