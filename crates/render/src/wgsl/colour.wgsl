// Stored colours (sRGB, as in a PNG) and linear light, by the curves of IEC 61966-2-1.

// Whether the GPU will encode whatever the fragment stage returns.
override SRGB_TARGET: bool = false;

fn stored_to_linear(stored: vec3f) -> vec3f {
    let curved = pow((stored + 0.055) / 1.055, vec3f(2.4));
    return select(curved, stored / 12.92, stored <= vec3f(0.04045));
}

fn linear_to_stored(light: vec3f) -> vec3f {
    let curved = 1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055;
    return select(curved, light * 12.92, light <= vec3f(0.0031308));
}

// What to return so that `stored` ends up in the target, whichever kind it is.
fn to_target(stored: vec4f) -> vec4f {
    if SRGB_TARGET {
        return vec4f(stored_to_linear(saturate(stored.rgb)), stored.a);
    }
    return stored;
}
