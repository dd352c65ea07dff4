// Smooth random patterns that are the same on every GPU, being made from whole numbers.

// A number in 0..1 for each square of a grid.
fn random(square: vec2i) -> f32 {
    var bits = (u32(square.x) * 0x9e3779b1u) ^ (u32(square.y) * 0x85ebca77u);
    bits = (bits ^ (bits >> 15u)) * 0x7feb352du;
    return f32(bits >> 8u) / 16777216.0;
}

// Rolls smoothly between 0 and 1, with a hump or a hollow about every unit.
fn noise(place: vec2f) -> f32 {
    let square = vec2i(floor(place));
    let t = smoothstep(vec2f(0.0), vec2f(1.0), fract(place));
    let north = mix(random(square), random(square + vec2i(1, 0)), t.x);
    let south = mix(random(square + vec2i(0, 1)), random(square + vec2i(1, 1)), t.x);
    return mix(north, south, t.y);
}
