// Flat triangles from bare positions. A shader never learns whether there was an index buffer.

struct Scene {
    camera: Camera,
}

@group(0) @binding(0) var<uniform> scene: Scene;

struct Varyings {
    @builtin(position) clip_position: vec4f,
    @location(0) world_position: vec3f,
    @location(1) colour: vec3f,
}

// The vertices have no normals, so this takes the triangle's from how the position changes
// between one pixel and the next. They have no UVs either: those are a map seen from above.
fn surface(in: Varyings) -> Surface {
    let position = in.world_position;
    let normal = normalize(cross(dpdx(position), dpdy(position)));
    let facing_us = faceForward(normal, position - scene.camera.eye, normal);
    return Surface(position, facing_us, 0.5 + position.xz / 6.0);
}

fn shaded(in: Varyings) -> vec3f {
    return in.colour * (0.7 + 0.3 * dot(surface(in).normal, normalize(vec3f(-0.3, 0.8, 0.5))));
}

fn place(position: vec3f, colour: vec3f) -> Varyings {
    return Varyings(scene.camera.view_projection * vec4f(position, 1.0), position, colour);
}

@vertex
fn vs_plain(@location(0) position: vec3f) -> Varyings {
    return place(position, vec3f(0.36, 0.64, 0.92));
}

@vertex
fn vs_coloured(@location(0) position: vec3f, @location(1) colour: vec4f) -> Varyings {
    return place(position, colour.rgb);
}

@fragment
fn fs_earlier(in: Varyings) -> @location(0) vec4f {
    return vec4f(shaded(in), 1.0);
}

@fragment
fn fs_current() -> @location(0) vec4f {
    return vec4f(1.0, 0.77, 0.28, 1.0);
}

@fragment
fn fs_later(in: Varyings) -> @location(0) vec4f {
    return vec4f(0.45 * shaded(in) + 0.07, 1.0);
}

@fragment
fn fs_edge() -> @location(0) vec4f {
    return vec4f(0.85, 0.92, 1.0, 0.4);
}
