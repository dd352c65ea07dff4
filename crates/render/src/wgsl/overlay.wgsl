// Lines over a mesh: its edges, and its normals.

struct Overlay {
    // From world space to clip space.
    to_clip: mat4x4f,
    edge_colour: vec4f,
    // The mesh's scale along each axis.
    stretch: vec3f,
    normal_length: f32,
}

@group(0) @binding(0) var<uniform> overlay: Overlay;

struct Varyings {
    @builtin(position) clip_position: vec4f,
    @location(0) colour: vec4f,
}

@vertex
fn vs_edge(@location(0) position: vec3f) -> Varyings {
    return Varyings(overlay.to_clip * vec4f(position * overlay.stretch, 1.0), overlay.edge_colour);
}

@vertex
fn vs_normal(
    @builtin(vertex_index) end: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
) -> Varyings {
    let direction = normalize(normal / overlay.stretch);
    let point = position * overlay.stretch + f32(end) * overlay.normal_length * direction;
    return Varyings(overlay.to_clip * vec4f(point, 1.0), vec4f(direction * 0.5 + 0.5, 1.0));
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    return to_target(in.colour);
}
