// XNA's BasicEffect, from the parts in lighting.wgsl and fog.wgsl.

// The values of `Shading` in Rust.
const UNLIT: u32 = 0u;
const PER_PIXEL: u32 = 2u;
override SHADING: u32 = PER_PIXEL;
// Whose edges a wireframe leaves out: −1 for back faces, 1 for front faces, 0 for none.
override CULLED_SIDE: f32 = 0.0;

struct Scene {
    camera: Camera,
    lighting: Lighting,
    fog: Fog,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var<uniform> material: Material;
@group(2) @binding(0) var colour_map: texture_2d<f32>;
@group(2) @binding(1) var colour_sampler: sampler;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

// ANCHOR: instance
// Read once for each copy of the mesh, where `Vertex` is read once for each vertex.
struct Instance {
    @location(4) x_axis: vec3f,
    @location(5) y_axis: vec3f,
    @location(6) z_axis: vec3f,
    @location(7) origin: vec3f,
    @location(8) tint: vec4f,
}
// ANCHOR_END: instance

struct Varyings {
    @builtin(position) clip_position: vec4f,
    @location(0) world_position: vec3f,
    @location(1) world_normal: vec3f,
    @location(2) uv: vec2f,
    // Per pixel this is the vertex's colour; otherwise it has the diffuse light in it as well.
    @location(3) colour: vec4f,
    @location(4) specular: vec3f,
    @location(5) fog: f32,
}

fn surface(in: Varyings) -> Surface {
    return Surface(in.world_position, normalize(in.world_normal), in.uv);
}

fn light(position: vec3f, normal: vec3f, colour: vec3f) -> Lit {
    var lit = unlit(material);
    if SHADING != UNLIT {
        lit = illuminate(scene.lighting, material, normal, normalize(scene.camera.eye - position));
    }
    return Lit(lit.diffuse * colour, lit.specular);
}

fn place(vertex: Vertex, colour: vec4f, instance: Instance) -> Varyings {
    let world = mat3x3f(instance.x_axis, instance.y_axis, instance.z_axis);
    var out: Varyings;
    out.world_position = world * vertex.position + instance.origin;
    out.world_normal = normalize(normal_matrix(world) * vertex.normal);
    out.clip_position = scene.camera.view_projection * vec4f(out.world_position, 1.0);
    out.uv = vertex.uv;
    out.colour = colour * instance.tint;
    out.fog = fog_amount(scene.fog, view_depth(scene.camera, out.world_position));
    if SHADING != PER_PIXEL {
        let lit = light(out.world_position, out.world_normal, out.colour.rgb);
        let clamped = clamp_for_interpolation(lit);
        out.colour = vec4f(clamped.diffuse, out.colour.a);
        out.specular = clamped.specular;
    }
    return out;
}

@vertex
fn vs_plain(vertex: Vertex, instance: Instance) -> Varyings {
    return place(vertex, vec4f(1.0), instance);
}

@vertex
fn vs_coloured(vertex: Vertex, instance: Instance, @location(3) colour: vec4f) -> Varyings {
    return place(vertex, colour, instance);
}

// The GPU culls triangles but not lines, so each vertex carries its triangle's plane, and the
// three of a culled triangle all move out of sight.
@vertex
fn vs_wireframe(
    vertex: Vertex,
    instance: Instance,
    @location(3) colour: vec4f,
    @location(9) plane: vec4f,
) -> Varyings {
    let world = mat3x3f(instance.x_axis, instance.y_axis, instance.z_axis);
    let volume = determinant(world);
    let normal = normal_matrix(world) * plane.xyz * select(1.0, -1.0, volume < 0.0);
    let side = dot(normal, scene.camera.eye - instance.origin) - plane.w * volume;

    var out = place(vertex, colour, instance);
    if side * CULLED_SIDE > 0.0 {
        out.clip_position = vec4f(2.0, 2.0, 2.0, 1.0);
    }
    return out;
}

fn shade(in: Varyings) -> Terms {
    var lit = Lit(in.colour.rgb, in.specular);
    if SHADING == PER_PIXEL {
        lit = light(in.world_position, surface(in).normal, in.colour.rgb);
    }
    let texel = textureSample(colour_map, colour_sampler, in.uv);
    let colour = combine(lit, texel, material.alpha * in.colour.a);
    var tinted = material;
    tinted.diffuse *= in.colour.rgb;
    tinted.emissive *= in.colour.rgb;
    let fog = vec4f(scene.fog.colour, in.fog);
    return Terms(SHADING == PER_PIXEL, tinted, lit, texel, fog, apply_fog(scene.fog, colour, in.fog));
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    return to_target(shade(in).colour);
}
