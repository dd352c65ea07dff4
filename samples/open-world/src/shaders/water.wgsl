// Water has no triangles. Wherever the ground is below the water level, its shader works out
// where the eye's ray went in. So the shore is exact, and there are no two depths to fight.

const DEEP_WATER = vec3f(0.004, 0.022, 0.028);
const REFLECTION_STEPS: i32 = 30;

// Water mirrors little when seen from above, and nearly everything at a glance (Schlick).
fn fresnel(ray: vec3f, normal: vec3f) -> f32 {
    let glancing = 1.0 - saturate(dot(-ray, normal));
    return 0.03 + 0.9 * glancing * glancing * glancing * glancing * glancing;
}

fn deep_water() -> vec3f {
    return DEEP_WATER * daylight(vec3f(0.0, 1.0, 0.0), Cover(1.0, 1.0, 0.0, 0.0));
}

fn calm_water(ray: vec3f) -> vec3f {
    let mirror = calm_mirror(ray);
    return mix(deep_water(), mirror.light, fresnel(ray, mirror.normal));
}

// What a ray that leaves the water sees: it is followed over the heights in ever longer steps.
fn reflection(start: vec3f, ray: vec3f, sky: vec3f) -> vec3f {
    let size = length(vec2f(scene.cells) * scene.cell_size);
    var travelled = 0.003 * size;
    var last = vec2f(0.0, 1.0);
    for (var i = 0; i < REFLECTION_STEPS; i++) {
        let point = start + travelled * ray;
        let clearance = point.y - above_eye(stored_height(vec2i(round(to_grid(point)))));
        if clearance < 0.0 {
            let hit = start + ray * mix(last.x, travelled, last.y / (last.y - clearance));
            let normal = normal_from(overview_rise(textureSampleLevel(slope_overview, map_sampler, to_map(hit), 2.0).rg));
            let cover = cover_at(hit);
            let hill = distant_ground(hit, normal, cover) * daylight(normal, cover);
            return mix(hill, air_colour(ray), haze_amount(start, hit));
        }
        last = vec2f(travelled, clearance);
        travelled *= 1.18;
    }
    return sky;
}

fn is_under_water(position: vec3f) -> bool {
    return position.y < world.water_level && world.water_level < 0.0;
}

// Where the eye's ray to a point goes into the water, or the point itself if it is dry.
fn water_entry(position: vec3f) -> vec3f {
    return position * select(1.0, world.water_level / position.y, is_under_water(position));
}

// The surface over a point of the bed, and the light that it reflects.
struct Mirror {
    normal: vec3f,
    light: vec3f,
}

fn calm_mirror(bed: vec3f) -> Mirror {
    let ray = normalize(bed);
    return Mirror(vec3f(0.0, 1.0, 0.0), clear_sky(vec3f(ray.x, abs(ray.y), ray.z)));
}

fn rippled_mirror(bed: vec3f) -> Mirror {
    let entry = water_entry(bed);
    let place = entry.xz + world.pattern_origin.xz;
    let ripples = 0.11 * pattern(place, 16.0).ba + 0.05 * pattern(place.yx, 128.0).ab;
    let normal = normalize(vec3f(ripples.x, 1.0, ripples.y));
    var bounced = reflect(normalize(bed), normal);
    bounced.y = abs(bounced.y);
    let glint = 25.0 * pow(saturate(dot(bounced, world.to_sun)), 600.0) * world.sunlight;
    var light = with_clouds(clear_sky(bounced) + glint, bounced);
    if is_under_water(bed) {
        light = reflection(entry, bounced, light);
    }
    return Mirror(normal, light);
}

// The light that leaves the water over a lit point of its bed.
fn water(bed: vec3f, bed_light: vec3f, mirror: Mirror) -> vec3f {
    // A coarse map has no true shallows, and often gives the sea's surface as its bed.
    let depth = (water_entry(bed).y - bed.y) * max(scene.cell_size.y / 2.5, 1.0);
    let below = mix(deep_water(), bed_light, exp(-vec3f(0.55, 0.24, 0.22) * depth));
    return mix(below, mirror.light, fresnel(normalize(bed), mirror.normal) * saturate(4.0 * depth));
}
