// Anisotropic filtering by hand, for adapters whose samplers are not asked to do it.

// Seen at a slant, a pixel covers a long, thin strip of texture. This averages up to `most_taps`
// samples along the strip, each from a mipmap that suits the strip's width and not its length.
// With `most_taps` at 1 it is a plain `textureSample`.
fn sample_along_slant(picture: texture_2d<f32>, filtering: sampler, uv: vec2f, most_taps: f32) -> vec4f {
    var along = dpdx(uv);
    var across = dpdy(uv);
    if most_taps <= 1.0 {
        return textureSampleGrad(picture, filtering, uv, along, across);
    }
    if length(across) > length(along) {
        let longer = across;
        across = along;
        along = longer;
    }
    // A strip that is a large part of the texture wide averages to the same colour either way.
    let width = max(length(across), 1.0 / f32(textureDimensions(picture).x));
    let taps = select(clamp(round(length(along) / width), 1.0, most_taps), 1.0, width > 0.1);
    var sum = vec4f(0.0);
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        let place = uv + (tap / taps - 0.5) * along;
        sum += textureSampleGrad(picture, filtering, place, along / taps, across);
    }
    return sum / taps;
}
