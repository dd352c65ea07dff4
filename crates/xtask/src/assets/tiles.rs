//! Glazed tiles whose colour changes along U, so that a stretched or reversed copy stands out.

use fogline_core::Picture;
use glam::{FloatExt, Vec2, Vec3, vec2, vec3};

const TILES: [u32; 2] = [24, 12];
const TILE_TEXELS: u32 = 40;
const GLAZES: [Vec3; 6] = [
    vec3(0.95, 0.42, 0.30),
    vec3(0.98, 0.70, 0.25),
    vec3(0.45, 0.76, 0.48),
    vec3(0.16, 0.66, 0.72),
    vec3(0.28, 0.46, 0.86),
    vec3(0.72, 0.40, 0.74),
];
const CREAM: Vec3 = vec3(0.96, 0.93, 0.86);
const GROUT: Vec3 = vec3(0.30, 0.29, 0.32);

pub fn paint() -> Picture {
    Picture::from_fn(TILES.map(|count| count * TILE_TEXELS), |x, y| {
        let (column, row) = (x / TILE_TEXELS, y / TILE_TEXELS);
        let along = (column * GLAZES.len() as u32) as f32 / TILES[0] as f32;
        let glaze =
            GLAZES[along as usize].lerp(GLAZES[(along as usize + 1) % GLAZES.len()], along.fract());
        let (ground, motif) = if (column + row) % 2 == 0 { (glaze, CREAM) } else { (CREAM, glaze) };

        // Distances in texels from the tile's rounded edge, and from the diamond in its middle.
        let half = TILE_TEXELS as f32 / 2.0;
        let from_middle =
            (vec2((x % TILE_TEXELS) as f32, (y % TILE_TEXELS) as f32) + 0.5 - half).abs();
        let outside_tile = (from_middle - (half - 4.0)).max(Vec2::ZERO).length() - 3.2;
        let outside_diamond = from_middle.element_sum() - 5.5;
        let colour = motif.lerp(ground, (0.7 * outside_diamond).saturate());
        super::to_pixel(colour.lerp(GROUT, (outside_tile + 0.5).saturate()))
    })
}
