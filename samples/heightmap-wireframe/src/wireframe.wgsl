// Lines coloured by height, and the dim surface that hides the lines behind it.

// A mistake to make on purpose: see mistakes.rs.
override COLOUR_IGNORED: bool = false;

struct Scene {
    camera: Camera,
    line_colour: vec3f,
    // 1 to colour by height, 0 to use `line_colour`.
    by_height: f32,
    background: vec3f,
    padding: f32,
    // The lowest and highest points of the terrain.
    height_range: vec2f,
}

@group(0) @binding(0) var<uniform> scene: Scene;

struct Varyings {
    @builtin(position) clip_position: vec4f,
    @location(0) world_position: vec3f,
    @location(1) world_normal: vec3f,
    @location(2) uv: vec2f,
}

fn surface(in: Varyings) -> Surface {
    return Surface(in.world_position, normalize(in.world_normal), in.uv);
}

// How squarely the ground faces a light in the west.
fn facing(in: Varyings) -> f32 {
    return saturate(dot(surface(in).normal, normalize(vec3f(-1.0, 0.7, 0.3))));
}

fn line_colour(in: Varyings) -> vec3f {
    let lowest = scene.height_range.x;
    // On a flat map, rounding must not pass for relief.
    let span = max(scene.height_range.y - lowest, 1e-4 * abs(lowest) + 1e-6);
    let t = (in.world_position.y - lowest) / span;
    var colour = mix(vec3f(0.13, 0.42, 0.80), vec3f(0.20, 0.80, 0.62), smoothstep(0.0, 0.3, t));
    colour = mix(colour, vec3f(0.98, 0.78, 0.35), smoothstep(0.3, 0.65, t));
    colour = mix(colour, vec3f(1.0), smoothstep(0.65, 0.95, t));
    // Where the lines are too fine to tell apart, light is all that shows the shape.
    let light = 0.55 + 0.45 * smoothstep(0.0, 0.8, facing(in));
    return mix(scene.line_colour, colour * light, scene.by_height);
}

// ANCHOR: stages
@vertex
fn vs_main(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
) -> Varyings {
    return Varyings(scene.camera.view_projection * vec4f(position, 1.0), position, normal, uv);
}

@fragment
fn fs_line(in: Varyings) -> @location(0) vec4f {
    return vec4f(select(line_colour(in), vec3f(1.0), COLOUR_IGNORED), 1.0);
}
// ANCHOR_END: stages

// The background, with a hint of the lines' colour on slopes that face west, to show the relief.
@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    return vec4f(mix(scene.background, line_colour(in), 0.4 * facing(in) * facing(in)), 1.0);
}

// There is no lighting here for the pixel probe to explain.
fn shading_row(in: Varyings, row: u32) -> vec4f {
    return vec4f(0.0);
}
