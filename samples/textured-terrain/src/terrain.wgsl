// A tiled texture, lit by the sun and faded by fog.

struct Scene {
    camera: Camera,
    lighting: Lighting,
    material: Material,
    fog: Fog,
    // How many copies of the texture fit across the map, east and south.
    repeats: vec2f,
    variety: f32,
    // More than 1 only where the sampler does not filter anisotropically by itself.
    shader_taps: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var ground_texture: texture_2d<f32>;
@group(1) @binding(1) var ground_sampler: sampler;

struct Varyings {
    @builtin(position) clip_position: vec4f,
    @location(0) world_position: vec3f,
    @location(1) world_normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) fog: f32,
}

fn surface(in: Varyings) -> Surface {
    return Surface(in.world_position, normalize(in.world_normal), in.uv);
}

// The eye finds a repeat by its blotches. So the texture has none, and they are added here,
// from noise that never repeats. Noise finer than a pixel would sparkle, so it fades out.
fn vary(texel: vec3f, uv: vec2f, normal: vec3f) -> vec3f {
    let tiles_per_pixel = length(fwidth(uv));
    let fine = (noise(uv * 0.9) - 0.5) * saturate(1.0 - tiles_per_pixel);
    let medium = (noise(uv / 7.0) - 0.5) * saturate(1.0 - tiles_per_pixel / 7.0);
    let patches = 0.45 * fine + 0.6 * medium + 0.6 * (noise(uv / 53.0) - 0.5);

    let grass = texel * mix(vec3f(0.8, 0.95, 0.9), vec3f(1.35, 1.12, 0.95), 0.5 + patches);
    let rock = vec3f(0.53, 0.49, 0.44) * (0.72 + 0.7 * texel.g + 0.4 * fine);
    let steepness = 1.0 - normal.y + 0.12 * patches;
    return mix(texel, mix(grass, rock, smoothstep(0.2, 0.3, steepness)), scene.variety);
}

// ANCHOR: stages
@vertex
fn vs_main(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
) -> Varyings {
    let clip_position = scene.camera.view_projection * vec4f(position, 1.0);
    let fog = fog_amount(scene.fog, view_depth(scene.camera, position));
    return Varyings(clip_position, position, normal, uv * scene.repeats, fog);
}

fn shade(in: Varyings) -> Terms {
    let point = surface(in);
    let plain = sample_along_slant(ground_texture, ground_sampler, point.uv, scene.shader_taps).rgb;
    let texel = vec4f(vary(plain, point.uv, point.normal), 1.0);
    let to_eye = normalize(scene.camera.eye - point.position);
    let lit = illuminate(scene.lighting, scene.material, point.normal, to_eye);
    let colour = apply_fog(scene.fog, combine(lit, texel, 1.0), in.fog);
    return Terms(true, scene.material, lit, texel, vec4f(scene.fog.colour, in.fog), colour);
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    return shade(in).colour;
}
// ANCHOR_END: stages
