// Three lights on a textured surface, worked out at each vertex or at each pixel.

override PER_PIXEL: bool = true;
// Mistakes to make on purpose: see mistakes.rs.
override NO_NORMAL_MATRIX: bool = false;
override SHORT_NORMALS: bool = false;

struct Scene {
    camera: Camera,
    lighting: Lighting,
    material: Material,
    // From the mesh's own space to world space.
    world: mat4x4f,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var colour_map: texture_2d<f32>;
@group(1) @binding(1) var colour_sampler: sampler;

struct Varyings {
    @builtin(position) clip_position: vec4f,
    @location(0) world_position: vec3f,
    @location(1) world_normal: vec3f,
    @location(2) uv: vec2f,
    // The light at the vertices, when it is worked out there.
    @location(3) diffuse: vec3f,
    @location(4) specular: vec3f,
}

// ANCHOR: surface
fn surface(in: Varyings) -> Surface {
    // A blend of unit vectors is shorter than 1, so it has to be normalised again.
    let normal = select(normalize(in.world_normal), in.world_normal, SHORT_NORMALS);
    return Surface(in.world_position, normal, in.uv);
}
// ANCHOR_END: surface

// ANCHOR: stages
fn light(position: vec3f, normal: vec3f) -> Lit {
    let to_eye = normalize(scene.camera.eye - position);
    return illuminate(scene.lighting, scene.material, normal, to_eye);
}

@vertex
fn vs_main(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
) -> Varyings {
    let axes = mat3x3f(scene.world[0].xyz, scene.world[1].xyz, scene.world[2].xyz);
    var out: Varyings;
    out.world_position = (scene.world * vec4f(position, 1.0)).xyz;
    out.world_normal = normalize(select(normal_matrix(axes) * normal, axes * normal, NO_NORMAL_MATRIX));
    out.clip_position = scene.camera.view_projection * vec4f(out.world_position, 1.0);
    out.uv = uv;
    if !PER_PIXEL {
        let lit = clamp_for_interpolation(light(out.world_position, out.world_normal));
        out.diffuse = lit.diffuse;
        out.specular = lit.specular;
    }
    return out;
}

fn shade(in: Varyings) -> Terms {
    var lit = Lit(in.diffuse, in.specular);
    if PER_PIXEL {
        lit = light(in.world_position, surface(in).normal);
    }
    let texel = vec4f(textureSample(colour_map, colour_sampler, in.uv).rgb, 1.0);
    let colour = combine(lit, texel, scene.material.alpha);
    return Terms(PER_PIXEL, scene.material, lit, texel, NO_FOG, colour);
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    return shade(in).colour;
}
// ANCHOR_END: stages
