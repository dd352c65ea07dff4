// The fog of XNA's BasicEffect.

struct Fog {
    colour: vec3f,
    // 1 for fog, 0 for none.
    strength: f32,
    start: f32,
    end: f32,
}

// ANCHOR: fog
// From 0 at the fog's start to 1 at its end.
fn fog_amount(fog: Fog, depth: f32) -> f32 {
    if fog.start == fog.end {
        return fog.strength;
    }
    return fog.strength * saturate((depth - fog.start) / (fog.end - fog.start));
}

fn apply_fog(fog: Fog, colour: vec4f, amount: f32) -> vec4f {
    return vec4f(mix(colour.rgb, fog.colour * colour.a, amount), colour.a);
}
// ANCHOR_END: fog
