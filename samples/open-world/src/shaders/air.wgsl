// The sky, and the haze between the eye and everything else.

// The colour of a great depth of air, which is brighter towards the sun.
fn air_colour(ray: vec3f) -> vec3f {
    let towards = saturate(0.5 + 0.5 * dot(ray, world.to_sun));
    let squared = towards * towards;
    return world.horizon + world.sunlight * (0.03 * squared + 0.14 * squared * squared * squared * squared);
}

// The share of a point's light that is lost on the way to the eye.
fn haze_amount(start: vec3f, end: vec3f) -> f32 {
    // Mist thins exponentially with height, so its mean along a line has a closed form.
    let low = max(min(start.y, end.y) - world.floor, 0.0) / world.mist_depth;
    let climb = max(abs(end.y - start.y) / world.mist_depth, 1e-3);
    let mist = world.mist * exp(-low) * (1.0 - exp(-climb)) / climb;
    return 1.0 - exp(-(world.haze + mist) * distance(start, end));
}

fn through_air(light: vec3f, position: vec3f) -> vec3f {
    // Blue is scattered most, so it arrives first.
    let amount = haze_amount(vec3f(0.0), position);
    let by_colour = mix(amount * vec3f(0.72, 0.86, 1.1), vec3f(amount), amount);
    return mix(light, air_colour(normalize(position)), by_colour);
}

fn clear_sky(ray: vec3f) -> vec3f {
    let low = 1.0 - saturate(ray.y);
    let towards = saturate(dot(ray, world.to_sun));
    let glow = world.sunlight * 0.005 / (1.012 - towards);
    return mix(world.zenith, air_colour(ray), low * low * low * low) + glow * saturate(8.0 * ray.y);
}

// A thin layer, lit on the side that faces the sun.
fn with_clouds(sky: vec3f, ray: vec3f) -> vec3f {
    let place = ray.xz / (max(ray.y, 0.0) + 0.14);
    var shape = pattern(place + 1.3, 11.0);
    if HIGH {
        shape += 0.22 * pattern(vec2f(place.x + place.y, place.y - place.x), 3.1);
    }
    let thickness = shape.r + 0.7 * (world.clouds - 0.58);
    let lit = 0.2 - 0.22 * dot(shape.ba, world.to_sun.xz) - 0.35 * saturate(thickness);
    let cloud = 0.8 * world.horizon + world.sunlight * max(lit, 0.02);
    return mix(sky, cloud, smoothstep(0.0, 0.22, thickness) * smoothstep(0.0, 0.16, ray.y));
}

struct SkyVaryings {
    @builtin(position) clip_position: vec4f,
    @location(0) ray: vec3f,
}

// One triangle, large enough to cover the screen, on the far plane.
@vertex
fn vs_sky(@builtin(vertex_index) corner: u32) -> SkyVaryings {
    let screen = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return SkyVaryings(vec4f(screen, 1.0, 1.0), (world.screen_to_ray * vec4f(screen, 1.0, 0.0)).xyz);
}

@fragment
fn fs_sky(in: SkyVaryings) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    let disc = smoothstep(0.99988, 0.99994, dot(ray, world.to_sun));
    let sky = with_clouds(clear_sky(ray) + 30.0 * disc * world.sunlight, ray);

    // Past the edge of the map there is open water, out to the horizon.
    let surface = ray * min(world.water_level, -0.01) / min(ray.y, -1e-6);
    let sea = through_air(calm_water(ray), surface);
    return develop(select(sky, sea, ray.y < 0.0));
}
