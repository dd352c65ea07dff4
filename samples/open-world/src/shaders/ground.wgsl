// The colour of the ground: meadow, forest, rock and snow, chosen by slope and height.

const LUSH = vec3f(0.042, 0.1, 0.016);
const DRY = vec3f(0.15, 0.15, 0.042);
const CANOPY = vec3f(0.016, 0.04, 0.016);
const ROCK = vec3f(0.16, 0.148, 0.138);
const SHINGLE = vec3f(0.25, 0.22, 0.16);
const SNOW = vec3f(0.72, 0.74, 0.78);

// How much of each material lies over those before it. `mottle` roughens the boundaries.
struct Layers {
    shingle: f32,
    rock: f32,
    snow: f32,
}

fn layers(height: f32, normal: vec3f, cover: Cover, mottle: f32) -> Layers {
    let high = altitude(height) + 0.25 * mottle;
    let steepness = 1.0 - normal.y + 0.16 * mottle;
    // Higher up, soil holds only on ever gentler slopes, and snow lingers in the gullies.
    let rock = smoothstep(0.25, 0.31, steepness + 0.26 * smoothstep(0.5, 1.0, high));
    let snow = smoothstep(0.0, 0.05, high - 0.72 - 0.85 * steepness + 0.3 * (cover.dampness - 0.5));
    let shingle = 1.0 - smoothstep(0.3, 1.1, height - world.water_level + 2.5 * mottle);
    return Layers(shingle * step(world.floor, world.water_level), rock, snow);
}

fn meadow(height: f32, cover: Cover, mottle: f32) -> vec3f {
    return mix(LUSH, DRY, saturate(0.5 - 0.5 * cover.dampness + 0.4 * altitude(height) + 1.2 * mottle));
}

fn stack(soil: vec3f, rock: vec3f, layers: Layers) -> vec3f {
    return mix(mix(mix(soil, SHINGLE * rock / ROCK, layers.shingle), rock, layers.rock), SNOW, layers.snow);
}

// With no textures, for reflections.
fn distant_ground(position: vec3f, normal: vec3f, cover: Cover) -> vec3f {
    let soil = mix(meadow(position.y, cover, 0.0), CANOPY, cover.forest);
    return stack(soil, ROCK, layers(position.y, normal, cover, 0.0));
}

// A pattern laid from above would be stretched down a cliff, so rock takes it from the two
// sides, each as far as the surface faces that way. Blue and alpha become X and Z of a bump.
fn rock_pattern(place: vec3f, normal: vec3f, metres: f32) -> vec4f {
    let from_east = pattern(place.zy, metres);
    let from_south = pattern(place.xy, metres);
    let facing = normal.xz * normal.xz + 1e-4;
    let east_share = smoothstep(0.25, 0.75, facing.x / (facing.x + facing.y));
    return mix(from_south, vec4f(from_east.rg, from_east.ab), east_share);
}

struct Material {
    colour: vec3f,
    normal: vec3f,
}

// What the textures add at a point.
struct Grain {
    medium: vec4f,
    blades: f32,
    mottle: f32,
    stone: vec4f,
}

fn plain_grain(medium: vec4f, turf: vec4f) -> Grain {
    return Grain(medium, turf.g / 0.41, 0.8 * medium.g, vec4f(medium.r, 0.0, medium.ba));
}

// Where a position is in the medium pattern, which lies at a slant to the others.
fn medium_uv(position: vec3f) -> vec2f {
    let place = position + world.pattern_origin;
    return vec2f(place.x + place.z, place.z - place.x) / 256.0;
}

// Each scale of pattern hides the repeats of the next finer one.
fn grain_at(point: Surface) -> Grain {
    let place = point.position + world.pattern_origin;
    let medium = pattern(medium_uv(point.position), 1.0);
    var grain = plain_grain(medium, textureSample(grass, tiling, place.xz / 2.0));
    if HIGH {
        let fine = pattern(place.xz, 16.0);
        grain.mottle = 0.55 * pattern(place.xz, 2048.0).g + 0.5 * medium.g + 0.3 * fine.g;
        let crags = rock_pattern(place, point.normal, 512.0) + 0.7 * rock_pattern(place, point.normal, 32.0);
        grain.stone = mix(crags, medium + fine, smoothstep(0.85, 0.95, point.normal.y));
    }
    return grain;
}

fn ground_material(point: Surface, cover: Cover, grain: Grain) -> Material {
    let share = layers(point.position.y, point.normal, cover, grain.mottle);

    // As the trees thin out with distance, the ground takes on the look of their tops.
    let canopy = cover.forest * smoothstep(0.4, 2.0, length(point.position) / max(world.tree_range, 1.0));
    let floor = meadow(point.position.y, cover, grain.mottle) * mix(1.0, grain.blades * grain.blades, 0.7);
    let soil = mix(floor, 1.5 * CANOPY * (1.0 + 1.6 * grain.medium.r), canopy);
    let rock = ROCK * (1.0 + 1.1 * grain.stone.r) * (1.0 + vec3f(0.5, 0.1, -0.3) * grain.stone.g);

    let roughness = mix(0.25 + 1.2 * canopy, 1.1, share.rock) * (1.0 - 0.75 * share.snow);
    let bump = mix(grain.medium.ba, grain.stone.ba, share.rock) * roughness;
    return Material(stack(soil, rock, share), normalize(point.normal - vec3f(bump.x, 0.0, bump.y)));
}

// Red for the finest level, and on round the rainbow. A morphing patch is between two colours.
fn level_colour(level_and_morph: vec2f) -> vec3f {
    let hue = 1.1 * (level_and_morph.x + 1.0 - level_and_morph.y);
    return 0.2 + 0.18 * cos(hue - vec3f(0.0, 2.1, 4.2));
}

// 1 on the edges of triangles and 0 between them. Patches are outlined more boldly.
fn wireframe(in: Varyings) -> f32 {
    // Counted from a nearby patch corner: whole columns and rows are too large to be exact.
    let stride = 1 << u32(in.level_and_morph.x);
    let eye_in_patch = vec2f(scene.eye_cell & vec2i(PATCH_CELLS * stride - 1)) + scene.eye_in_cell;
    let cell = (in.position.xz / scene.cell_size + eye_in_patch) / f32(stride);
    let lines = vec3f(cell, cell.x + cell.y);
    let pixels = abs(lines - round(lines)) / fwidth(lines);
    let piece = cell / f32(PATCH_CELLS);
    let outline = abs(piece - round(piece)) / fwidth(piece) - 0.5;
    let edges = 0.7 * saturate(1.0 - min(pixels.x, min(pixels.y, pixels.z)));
    return max(edges, saturate(1.0 - min(outline.x, outline.y)));
}

// The colour on screen of lit ground, through any water and then the air.
fn seen_from_the_eye(position: vec3f, light: vec3f, mirror: Mirror) -> vec4f {
    let wetness = f32(is_under_water(position)) * (1.0 - world.show_levels);
    return develop(through_air(mix(light, water(position, light, mirror), wetness), water_entry(position)));
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    let point = surface(in);
    let cover = cover_under_trees(point.position);
    var material = ground_material(point, cover, grain_at(point));
    if DRAPED {
        material = Material(0.55 * stored_to_linear(textureSample(drape, map_sampler, point.uv).rgb), point.normal);
    }
    if TEACHING {
        material.colour = mix(material.colour, level_colour(in.level_and_morph), world.show_levels);
        material.colour *= 1.0 - 0.92 * world.wireframe * wireframe(in);
    }
    var mirror = calm_mirror(point.position);
    if HIGH {
        mirror = rippled_mirror(point.position);
    }
    return seen_from_the_eye(point.position, material.colour * daylight(material.normal, cover), mirror);
}

struct ShadedVertex {
    @builtin(position) @invariant clip_position: vec4f,
    @location(0) colour: vec3f,
}

// The same picture, worked out at each vertex, for cells that are only a few pixels across.
@vertex
fn vs_tiny(@builtin(vertex_index) number: u32, piece: Patch) -> ShadedVertex {
    let in = patch_vertex(piece, place_in_patch(piece, number));
    let point = Surface(in.position, in.normal, to_map(in.position));
    // With no pixels to compare, the mipmap goes by the distance between vertices.
    let mipmap = f32(piece.level) + 1.0 - piece.morph + log2(scene.cell_size.x);
    let medium = textureSampleLevel(patterns, tiling, medium_uv(in.position), mipmap) - 0.5;
    let mean_grass = textureSampleLevel(grass, tiling, vec2f(0.0), 32.0);
    let cover = cover_under_trees(in.position);
    let material = ground_material(point, cover, plain_grain(medium, mean_grass));
    let light = material.colour * daylight(material.normal, cover);
    return ShadedVertex(in.clip_position, seen_from_the_eye(in.position, light, calm_mirror(in.position)).rgb);
}

@fragment
fn fs_tiny(in: ShadedVertex) -> @location(0) vec4f {
    return vec4f(in.colour, 1.0);
}
