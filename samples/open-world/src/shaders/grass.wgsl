// Blades of grass round the eye. There is no buffer: each vertex works out from its own number
// which blade of which tuft it belongs to, and looks the ground up in the heights.

const TUFTS: u32 = 128u;
const BLADES: u32 = 6u;
const GRASS_RANGE: f32 = 22.0;
const TUFT_SPACING: f32 = 0.25;

// The height of the finest triangles, and their rise east and south, in stored units.
fn facet_at(position: vec3f) -> vec3f {
    let from_eye_cell = position.xz / scene.cell_size + scene.eye_in_cell;
    let cell = scene.eye_cell + vec2i(floor(from_eye_cell));
    let within = fract(from_eye_cell);
    let far_half = within.x + within.y > 1.0;
    let corner = stored_height(cell + vec2i(i32(far_half)));
    let ends = vec2f(stored_height(cell + vec2i(1, 0)), stored_height(cell + vec2i(0, 1)));
    let rise = select(ends - corner, corner - ends.yx, far_half);
    return vec3f(corner + dot(rise, within - f32(far_half)), rise);
}

fn pattern_at_vertex(place: vec2f, metres: f32) -> f32 {
    return textureSampleLevel(patterns, tiling, place / metres, 0.0).g - 0.5;
}

@vertex
fn vs_grass(@builtin(vertex_index) number: u32) -> PropVaryings {
    let blade = number / 3u;
    let tuft = blade / BLADES;
    // The square of tufts lies mostly ahead, and moves by whole tufts so that none of them does.
    let centre = world.pattern_origin.xz + scene.camera.forward.xz * 0.4 * GRASS_RANGE;
    let plot = vec2i(floor(centre / TUFT_SPACING)) + vec2i(vec2u(tuft % TUFTS, tuft / TUFTS)) - i32(TUFTS / 2u);
    let key = (plot & vec2i(16383)) * 8 + vec2i(i32(blade % BLADES), 0);
    let chance = vec4f(random(key), random(key + vec2i(0, 1)), random(key + vec2i(0, 2)), random(key + vec2i(0, 3)));

    let place = (vec2f(plot) + chance.xy) * TUFT_SPACING;
    var root = vec3f(place.x, 0.0, place.y) - vec3f(world.pattern_origin.x, 0.0, world.pattern_origin.z);
    let facet = facet_at(root);
    root.y = above_eye(facet.x);
    let normal = normal_from(overview_rise(textureSampleLevel(slope_overview, map_sampler, to_map(root), 0.0).rg));
    let cover = cover_under_trees(root);
    let turned = vec2f(place.x + place.y, place.y - place.x);
    let clumps = pattern_at_vertex(place, 16.0);
    let mottle = 0.55 * pattern_at_vertex(place, 2048.0) + 0.5 * pattern_at_vertex(turned, 256.0) + 0.3 * clumps;

    let share = layers(root.y, normal, cover, mottle);
    let is_on_map = all(abs(to_map(root) - 0.5) < vec2f(0.5)) && root.y > world.water_level;
    let away = length(root) / GRASS_RANGE;
    let vigour = saturate(1.0 - 2.0 * max(share.rock, max(share.snow, share.shingle))) * (1.0 - smoothstep(0.45, 1.0, away));
    let height = f32(is_on_map) * vigour * (0.13 + 0.26 * chance.z * chance.z) * (1.0 + 2.0 * clumps);

    // Two corners on the ground, side on to the eye, and a tip that leans any way.
    let corner = number % 3u;
    let across = normalize(vec3f(-root.z, 0.0, root.x + 1e-4)) * min(0.007 + 0.022 * away, height);
    let lean = vec3f(cos(40.0 * chance.w), 0.0, sin(40.0 * chance.w)) * 0.6 * chance.y;
    var offsets = array(-across, across, (lean + vec3f(0.0, 1.0, 0.0)) * height);

    var colour = meadow(root.y, cover, mottle + 0.35 * (chance.w - 0.5)) * select(0.6, 1.75, corner == 2u);
    let is_flower = chance.w > 0.985 + 0.06 * clumps && corner == 2u;
    colour = select(colour, select(vec3f(0.9, 0.65, 0.05), vec3f(0.85), chance.x > 0.6), is_flower);
    return lit_vertex(root + offsets[corner], colour * daylight(normalize(normal + 0.5 * lean), cover));
}
