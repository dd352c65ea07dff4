// What every part of the picture shares. Colours here are linear light, and positions and
// heights are relative to the eye.

override HIGH: bool = true;
// Whether a picture takes the place of the materials.
override DRAPED: bool = false;
// Whether levels or triangles may be shown.
override TEACHING: bool = false;

// The width of ground that `tree_shadows` covers.
const TREE_SHADOW_METRES: f32 = 384.0;

struct World {
    // Takes (x, y, 1) on the screen to the direction seen there.
    screen_to_ray: mat4x4f,
    to_sun: vec3f,
    // The share of light lost in a metre of air, anywhere.
    haze: f32,
    sunlight: vec3f,
    // The same for mist on the valley floor. It thins by e with every `mist_depth` of height.
    mist: f32,
    zenith: vec3f,
    mist_depth: f32,
    horizon: vec3f,
    clouds: f32,
    // Add this to a position to get a place in the ground's repeating patterns.
    pattern_origin: vec3f,
    water_level: f32,
    tree_shadows_centre: vec2f,
    // The lowest dry land.
    floor: f32,
    snow_line: f32,
    // The distance out to which every tree is drawn.
    tree_range: f32,
    // These two are 1 for yes and 0 for no.
    show_levels: f32,
    wireframe: f32,
}

@group(2) @binding(0) var<uniform> world: World;
// Two patterns in red and green, and the slope of the first in blue and alpha.
@group(3) @binding(0) var patterns: texture_2d<f32>;
@group(3) @binding(1) var grass: texture_2d<f32>;
@group(3) @binding(2) var cover_map: texture_2d<f32>;
@group(3) @binding(3) var drape: texture_2d<f32>;
@group(3) @binding(4) var tree_shadows: texture_2d<f32>;
@group(3) @binding(5) var tiling: sampler;

// What a place is like. Each part runs from 0 to 1.
struct Cover {
    sun: f32,
    openness: f32,
    forest: f32,
    dampness: f32,
}

fn cover_at(position: vec3f) -> Cover {
    // The first and last texels are centred on the map's edges.
    let texels = vec2f(textureDimensions(cover_map));
    let uv = (to_map(position) * (texels - 1.0) + 0.5) / texels;
    let texel = textureSampleLevel(cover_map, map_sampler, uv, 0.0);
    return Cover(texel.r, texel.g, texel.b, texel.a);
}

// The same, with the shade of nearby trees.
fn cover_under_trees(position: vec3f) -> Cover {
    var cover = cover_at(position);
    // Past the shadow map, a forest's floor is simply darker.
    var shade = vec2f(0.6, 0.4) * cover.forest * step(1.0, world.tree_range);
    if HIGH {
        let uv = (position.xz - world.tree_shadows_centre) / TREE_SHADOW_METRES + 0.5;
        let painted = textureSampleLevel(tree_shadows, map_sampler, uv, 0.0).rg;
        shade = mix(painted, shade, smoothstep(0.24, 0.42, length(position.xz) / TREE_SHADOW_METRES));
    }
    cover.sun *= 1.0 - 0.88 * shade.r;
    cover.openness *= 1.0 - 0.45 * shade.g;
    return cover;
}

// The patterns, centred on zero and repeating every `metres`, which must divide 4096.
fn pattern(place: vec2f, metres: f32) -> vec4f {
    return textureSample(patterns, tiling, place / metres) - 0.5;
}

// 0 at the lowest dry land and 1 at the snow line.
fn altitude(height: f32) -> f32 {
    return (height - world.floor) / max(world.snow_line - world.floor, 1.0);
}

// The light on a matt surface: the sun's, the sky's, and a little that comes back off the ground.
fn daylight(normal: vec3f, cover: Cover) -> vec3f {
    let sky = (0.55 * world.zenith + 0.5 * world.horizon) * (0.7 + 0.3 * normal.y);
    let bounce = world.sunlight * vec3f(0.05, 0.055, 0.03) * (1.2 - normal.y);
    return world.sunlight * saturate(dot(normal, world.to_sun)) * cover.sun + (sky + bounce) * cover.openness;
}

// From light of any brightness to a colour that a screen can show, rolling off as film does.
fn develop(light: vec3f) -> vec4f {
    let exposed = 1.55 * light;
    return to_target(vec4f(linear_to_stored(1.0 - exp(-exposed * (0.8 + 0.35 * exposed))), 1.0));
}
