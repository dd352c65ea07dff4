// Trees, rocks and flags. They are small on screen, so they are lit and hazed at their vertices.

const BARK = vec3f(0.075, 0.05, 0.035);
const CLOTH = vec3f(0.75, 0.035, 0.02);

struct PropVaryings {
    @builtin(position) clip_position: vec4f,
    @location(0) light: vec3f,
}

struct PropInstance {
    @location(3) foot: vec3f,
    @location(4) height: f32,
    @location(5) variety: f32,
}

fn lit_vertex(position: vec3f, light: vec3f) -> PropVaryings {
    return PropVaryings(scene.camera.view_projection * vec4f(position, 1.0), through_air(light, position));
}

// Mostly dark spruce, with a paler or a golden larch here and there.
fn needles(variety: f32) -> vec3f {
    let shade = fract(variety * 37.0);
    let green = mix(vec3f(0.022, 0.062, 0.028), vec3f(0.062, 0.115, 0.026), shade);
    return mix(green, vec3f(0.26, 0.19, 0.025), smoothstep(0.93, 1.0, shade));
}

// `material_and_exposure` is described in shapes.rs.
@vertex
fn vs_prop(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) material_and_exposure: vec2f,
    prop: PropInstance,
) -> PropVaryings {
    let angle = 6.2832 * prop.variety;
    let turn = mat3x3f(vec3f(cos(angle), 0.0, sin(angle)), vec3f(0.0, 1.0, 0.0), vec3f(-sin(angle), 0.0, cos(angle)));
    let girth = 0.85 + 0.35 * fract(prop.variety * 91.0);
    let offset = turn * position * vec3f(girth, 1.0, girth) * prop.height;

    var colours = array(BARK, needles(prop.variety), ROCK * girth, CLOTH);
    let exposure = material_and_exposure.y;
    var cover = cover_at(prop.foot);
    // Low in a forest, other trees are in the way.
    cover.sun *= (0.25 + 0.75 * exposure) * (1.0 - 0.7 * cover.forest * saturate(1.0 - offset.y / 11.0));
    cover.openness *= 0.45 + 0.75 * exposure;
    // Leaning towards the sun stands for the light that comes through needles and cloth.
    let is_thin = u32(material_and_exposure.x) % 2u == 1u;
    let facing = normalize(turn * normal + select(0.0, 0.45, is_thin) * world.to_sun);
    return lit_vertex(prop.foot + offset, colours[u32(material_and_exposure.x)] * daylight(facing, cover));
}

@fragment
fn fs_prop(in: PropVaryings) -> @location(0) vec4f {
    return develop(max(in.light, vec3f(0.0)));
}
