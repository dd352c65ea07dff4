// A terrain whose vertices are made here, from a texture of heights.
//
// Positions are relative to the eye. Far from the origin a 32-bit float cannot tell one
// centimetre from the next, but near the eye, where that would show, these numbers are small.

const PATCH_CELLS: i32 = 8;

// Whether the texture holds the bits of floats, and not whole numbers.
override FLOAT_HEIGHTS: bool = false;
// Whether patches can reach past the map's far edges.
override OVERHANGS: bool = false;
// Whether normals are looked up for each pixel, and not each vertex.
override PIXEL_NORMALS: bool = false;
// Whether nearby normals come from the heights themselves, and not only from the overview.
override FINE_NORMALS: bool = false;

struct Scene {
    // Its eye is the origin.
    camera: Camera,
    // The eye's column and row, as a whole part and the rest.
    eye_cell: vec2i,
    eye_in_cell: vec2f,
    cell_size: vec2f,
    // The number of cells each way, which is also the last column and row.
    cells: vec2i,
    // The samples in one layer of the texture, and 1 over that.
    tile_size: vec2i,
    per_tile: vec2f,
    tiles_across: i32,
    // From a stored value to a height above the eye.
    height_scale: f32,
    height_offset: f32,
    // The rise across a cell that the overview stores as 45°.
    typical_rise: f32,
    // Where the eye is in the world.
    eye_from_centre: vec3f,
    // The distance at which fine normals have given way to the overview.
    fine_range: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var heights: texture_2d_array<u32>;
@group(1) @binding(1) var slope_overview: texture_2d<f32>;
@group(1) @binding(2) var map_sampler: sampler;

// See `Patch` in fogline_core::detail.
struct Patch {
    @location(0) corner: vec2u,
    @location(1) level: u32,
    @location(2) morph: f32,
    @location(3) edge_morphs: vec4f,
    // Only the slivers that stitch an edge are ever turned.
    @location(4) quarter_turns: u32,
}

struct Varyings {
    // Invariant, so that two pipelines put a shared vertex in exactly the same place.
    @builtin(position) @invariant clip_position: vec4f,
    @location(0) position: vec3f,
    // The patch's level, and how far it has morphed.
    @location(1) @interpolate(flat, either) level_and_morph: vec2f,
    @location(2) normal: vec3f,
}

fn stored_height(column_row: vec2i) -> f32 {
    let sample = clamp(column_row, vec2i(0), scene.cells);
    let tile = vec2i((vec2f(sample) + 0.5) * scene.per_tile);
    let layer = tile.y * scene.tiles_across + tile.x;
    let bits = textureLoad(heights, sample - tile * scene.tile_size, layer, 0).r;
    return select(f32(bits), bitcast<f32>(bits), FLOAT_HEIGHTS);
}

fn above_eye(stored: f32) -> f32 {
    return stored * scene.height_scale + scene.height_offset;
}

// The column and row under a point.
fn to_grid(position: vec3f) -> vec2f {
    return position.xz / scene.cell_size + scene.eye_in_cell + vec2f(scene.eye_cell);
}

// From (0, 0) at the map's north-west corner to (1, 1).
fn to_map(position: vec3f) -> vec2f {
    return to_grid(position) / vec2f(scene.cells);
}

// ANCHOR: vertex
fn patch_vertex(piece: Patch, vertex: vec2i) -> Varyings {
    var morph = piece.morph;
    morph = select(morph, piece.edge_morphs[0], vertex.x == 0);
    morph = select(morph, piece.edge_morphs[1], vertex.x == PATCH_CELLS);
    morph = select(morph, piece.edge_morphs[2], vertex.y == 0);
    morph = select(morph, piece.edge_morphs[3], vertex.y == PATCH_CELLS);

    // One level up, an odd vertex is not there: the surface runs straight between the even
    // ones on either side of it, along a row, a column or the cell's diagonal.
    let stride = 1 << piece.level;
    let sample = vec2i(piece.corner) + vertex * stride;
    let to_even = (vertex & vec2i(1)) * vec2i(stride, -stride);
    let own = stored_height(sample);
    let coarse = 0.5 * (stored_height(sample + to_even) + stored_height(sample - to_even));
    let height = above_eye(own + (1.0 - morph) * (coarse - own));

    let ground = (vec2f(sample - scene.eye_cell) - scene.eye_in_cell) * scene.cell_size;
    var normal = vec3f(0.0);
    if !PIXEL_NORMALS {
        normal = vertex_normal(sample, f32(piece.level) + 1.0 - morph);
    }
    return placed(vec3f(ground.x, height, ground.y), normal, vec2f(f32(piece.level), piece.morph));
}

// There is no vertex buffer: a vertex's number says where it is in the patch.
fn place_in_patch(piece: Patch, number: u32) -> vec2i {
    let row = i32((f32(number) + 0.5) / f32(PATCH_CELLS + 1));
    var vertex = vec2i(i32(number) - row * (PATCH_CELLS + 1), row);
    vertex = select(vertex, vec2i(PATCH_CELLS - vertex.y, vertex.x), (piece.quarter_turns & 1u) != 0u);
    return select(vertex, PATCH_CELLS - vertex, (piece.quarter_turns & 2u) != 0u);
}

@vertex
fn vs_patch(@builtin(vertex_index) number: u32, piece: Patch) -> Varyings {
    return patch_vertex(piece, place_in_patch(piece, number));
}
// ANCHOR_END: vertex

@vertex
fn vs_whole(@location(0) position: vec3f, @location(1) normal: vec3f) -> Varyings {
    return placed(position - scene.eye_from_centre, normal, vec2f(0.0, 1.0));
}

fn placed(position: vec3f, normal: vec3f, level_and_morph: vec2f) -> Varyings {
    let clip_position = scene.camera.view_projection * vec4f(position, 1.0);
    return Varyings(clip_position, position, level_and_morph, normal);
}

// The stored rise across a cell, east and south, from a texel of the overview.
fn overview_rise(texel: vec2f) -> vec2f {
    let tilt = (texel * 255.0 - 128.0) / 127.0;
    return scene.typical_rise * tilt * inverseSqrt(max(1.0 - dot(tilt, tilt), 0.004));
}

// The same from the nine nearest samples: the slope of a smooth surface (a quadratic B-spline).
fn fine_rise(grid: vec2f) -> vec2f {
    let nearest = vec2i(round(grid));
    let t = grid - round(grid);
    let before = 0.5 * (0.5 - t) * (0.5 - t);
    let after = 0.5 * (0.5 + t) * (0.5 + t);
    let rows = mat3x3f(height_row(nearest, -1), height_row(nearest, 0), height_row(nearest, 1));
    let along_row = rows * vec3f(before.y, 1.0 - before.y - after.y, after.y);
    let down_column = vec3f(before.x, 1.0 - before.x - after.x, after.x) * rows;
    return vec2f(
        mix(along_row[1] - along_row[0], along_row[2] - along_row[1], 0.5 + t.x),
        mix(down_column[1] - down_column[0], down_column[2] - down_column[1], 0.5 + t.y),
    );
}

fn height_row(middle: vec2i, south: i32) -> vec3f {
    return vec3f(
        stored_height(middle + vec2i(-1, south)),
        stored_height(middle + vec2i(0, south)),
        stored_height(middle + vec2i(1, south)),
    );
}

fn normal_from(rise: vec2f) -> vec3f {
    let slope = rise * scene.height_scale / scene.cell_size;
    return normalize(vec3f(-slope.x, 1.0, -slope.y));
}

// From the mipmap whose texels are as far apart as the vertices, so it morphs as they do.
fn vertex_normal(sample: vec2i, level: f32) -> vec3f {
    let cells = vec2f(scene.cells);
    let mipmap = level - 0.5 - log2(cells.x / f32(textureDimensions(slope_overview).x));
    return normal_from(overview_rise(textureSampleLevel(slope_overview, map_sampler, vec2f(sample) / cells, mipmap).rg));
}

// This does not depend on the patch, so shading is the same at every level.
fn pixel_normal(position: vec3f) -> vec3f {
    var rise = overview_rise(textureSample(slope_overview, map_sampler, to_map(position)).rg);
    if FINE_NORMALS {
        let grid = to_grid(position);
        let too_small = smoothstep(0.7, 2.0, max(length(dpdx(grid)), length(dpdy(grid))));
        let too_far = smoothstep(0.6, 1.0, length(position.xz) / scene.fine_range);
        rise = mix(fine_rise(grid), rise, max(too_small, too_far));
    }
    return normal_from(rise);
}

fn surface(in: Varyings) -> Surface {
    var point = Surface(in.position, normalize(in.normal), to_map(in.position));
    if PIXEL_NORMALS {
        point.normal = pixel_normal(in.position);
    }
    if OVERHANGS && any(point.uv > vec2f(1.0)) {
        discard;
    }
    return point;
}
