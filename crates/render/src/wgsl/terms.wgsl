// The probe's rows for a shader that is lit by lighting.wgsl and declares
//
//     var<uniform> scene          with members `camera` and `lighting`
//     fn shade(in: Varyings) -> Terms

// A pixel's colour, and what it was made from.
struct Terms {
    // If not, `lit` was worked out at the vertices and blended.
    per_pixel: bool,
    material: Material,
    lit: Lit,
    texel: vec4f,
    // Its colour, and how much of it there is.
    fog: vec4f,
    colour: vec4f,
}

const NO_FOG = vec4f(0.0);

fn shading_row(in: Varyings, row: u32) -> vec4f {
    let terms = shade(in);
    let point = surface(in);
    let material = terms.material;
    let to_eye = normalize(scene.camera.eye - point.position);
    let everywhere = material.emissive + material.diffuse * scene.lighting.ambient;
    switch row {
        case 2u: { return vec4f(to_eye, material.specular_power); }
        case 3u: { return vec4f(material.alpha * everywhere, f32(terms.per_pixel)); }
        case 4u: { return vec4f(terms.lit.diffuse, 0.0); }
        case 5u: { return vec4f(terms.lit.specular, 0.0); }
        case 6u: { return terms.texel; }
        case 7u: { return terms.fog; }
        case 8u: { return terms.colour; }
        default: {}
    }

    // Then five rows for each light.
    let light_row = max(row, 9u) - 9u;
    let light = scene.lighting.lights[light_row / 5u];
    let to_light = -light.direction;
    let added = one_light(light, material, point.normal, to_eye);
    let facing = diffuse_term(point.normal, to_light);
    let highlight = specular_term(point.normal, to_light, to_eye, material.specular_power);
    switch light_row % 5u {
        case 0u: { return vec4f(to_light, dot(point.normal, to_light)); }
        case 1u: { return vec4f(material.alpha * material.diffuse * light.diffuse, facing); }
        case 2u: { return vec4f(material.alpha * added.diffuse, 0.0); }
        case 3u: { return vec4f(material.specular * light.specular, highlight); }
        default: { return vec4f(added.specular, dot(point.normal, normalize(to_light + to_eye))); }
    }
}
