// The lighting equation of XNA's BasicEffect: Lambert's diffuse term and Blinn's highlight.
// It works on stored colour values, with no conversion to linear light.

struct Light {
    // The unit direction that the light travels in: away from its source.
    direction: vec3f,
    diffuse: vec3f,
    specular: vec3f,
}

struct Lighting {
    ambient: vec3f,
    // A light that is switched off is black.
    lights: array<Light, 3>,
}

struct Material {
    diffuse: vec3f,
    alpha: f32,
    specular: vec3f,
    specular_power: f32,
    emissive: vec3f,
}

// Light leaving a surface. The two parts stay apart because a texture tints only the first.
struct Lit {
    diffuse: vec3f,
    specular: vec3f,
}

// ANCHOR: terms
// A surface catches less light the further it turns from it, and none from behind.
fn diffuse_term(normal: vec3f, to_light: vec3f) -> f32 {
    return max(dot(normal, to_light), 0.0);
}

// Brightest where the normal lies halfway between the ways to the light and to the eye.
fn specular_term(normal: vec3f, to_light: vec3f, to_eye: vec3f, power: f32) -> f32 {
    let n_dot_h = dot(normal, normalize(to_light + to_eye));
    let lit = dot(normal, to_light) >= 0.0 && n_dot_h > 0.0;
    return select(0.0, pow(n_dot_h, power), lit);
}
// ANCHOR_END: terms

// ANCHOR: illuminate
// What one light adds. `normal` and `to_eye` must be unit vectors.
fn one_light(light: Light, material: Material, normal: vec3f, to_eye: vec3f) -> Lit {
    let to_light = -light.direction;
    let highlight = specular_term(normal, to_light, to_eye, material.specular_power);
    return Lit(
        material.diffuse * light.diffuse * diffuse_term(normal, to_light),
        material.specular * light.specular * highlight,
    );
}

fn illuminate(lighting: Lighting, material: Material, normal: vec3f, to_eye: vec3f) -> Lit {
    let first = one_light(lighting.lights[0], material, normal, to_eye);
    let second = one_light(lighting.lights[1], material, normal, to_eye);
    let third = one_light(lighting.lights[2], material, normal, to_eye);
    let everywhere = material.emissive + material.diffuse * lighting.ambient;
    return Lit(
        material.alpha * (everywhere + first.diffuse + second.diffuse + third.diffuse),
        first.specular + second.specular + third.specular,
    );
}
// ANCHOR_END: illuminate

fn unlit(material: Material) -> Lit {
    return Lit(material.alpha * (material.emissive + material.diffuse), vec3f(0.0));
}

// XNA passes per-vertex light on in colour registers, which hold nothing brighter than 1.
fn clamp_for_interpolation(lit: Lit) -> Lit {
    return Lit(saturate(lit.diffuse), saturate(lit.specular));
}

// The surface's colour, with alpha already multiplied in.
fn combine(lit: Lit, texel: vec4f, material_alpha: f32) -> vec4f {
    let alpha = texel.a * material_alpha;
    return vec4f(texel.rgb * lit.diffuse + alpha * lit.specular, alpha);
}

// ANCHOR: normal_matrix
// Normals must stay at right angles to the surface, so they are not carried by the matrix that
// carries positions but by its inverse transpose. This is that matrix, apart from its length.
fn normal_matrix(world: mat3x3f) -> mat3x3f {
    let cofactors = mat3x3f(
        cross(world[1], world[2]),
        cross(world[2], world[0]),
        cross(world[0], world[1]),
    );
    return cofactors * sign(dot(world[0], cofactors[0]));
}
// ANCHOR_END: normal_matrix
