//! Where trees and rocks stand. Each square of the map is planted the first time it is needed,
//! from random numbers that depend only on the place, so it is the same on every visit.

use fogline_core::Diagonal;
use fogline_core::landscape::random;
use glam::{IVec2, Vec2, ivec2, vec2};
use rustc_hash::FxHashMap;

use crate::cover::{Cover, ramp};

pub const TALLEST_TREE: f32 = 24.0;
const TILE_METRES: f32 = 128.0;
/// There is room for this many things along each side of a tile.
const PLOTS: i32 = 18;
/// Even the most prominent tree is drawn only this many times as far as the least.
pub const LONGEST_REACH: f32 = 5.0;
/// Well over what one view needs. Past it, the tiles are forgotten and planted afresh.
const MOST_TILES: usize = 8000;

#[derive(Clone, Copy, Debug)]
pub struct Prop {
    pub is_tree: bool,
    /// Its world X and Z.
    pub place: Vec2,
    pub height: f32,
    /// A number in 0..1 that decides its turn and its colour.
    pub variety: f32,
    /// How far away it is still drawn, as a multiple of the range of the full forest. Few reach
    /// far, so the number of trees on screen grows only slowly with distance.
    pub reach: f32,
}

/// Where the camera is, and the distance from there out to which every tree is drawn.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub eye: Vec2,
    pub range: f32,
}

impl Outlook {
    /// The tiles in the box from `min` to `max` where anything can be seen from within `leeway`
    /// of the eye, each with the reach that a thing there needs.
    pub fn tiles_in(
        self,
        [min, max]: [Vec2; 2],
        leeway: f32,
    ) -> impl Iterator<Item = (IVec2, f32)> {
        let Self { eye, range } = self;
        let furthest = LONGEST_REACH * range + leeway;
        let [first, last] = [min.max(eye - furthest), max.min(eye + furthest)]
            .map(|place| (place / TILE_METRES).floor().as_ivec2());
        let tiles =
            (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| ivec2(x, z)));
        tiles.filter_map(move |tile| {
            let corner = tile.as_vec2() * TILE_METRES;
            let needed_reach =
                (eye.distance(eye.clamp(corner, corner + TILE_METRES)) - leeway) / range;
            (needed_reach < LONGEST_REACH).then_some((tile, needed_reach))
        })
    }
}

#[derive(Default)]
pub struct Scatter {
    tiles: FxHashMap<IVec2, Vec<Prop>>,
}

impl Scatter {
    /// What stands in `tile`. Those that reach furthest come first.
    pub fn tile(&mut self, cover: &Cover, tile: IVec2) -> &[Prop] {
        if self.tiles.len() > MOST_TILES {
            self.tiles.clear();
        }
        self.tiles.entry(tile).or_insert_with(|| plant(cover, tile))
    }
}

fn plant(cover: &Cover, tile: IVec2) -> Vec<Prop> {
    let (climate, field) = (&cover.climate, &cover.climate.field);
    let plots = (0..PLOTS * PLOTS)
        .map(|i| tile.wrapping_mul(IVec2::splat(PLOTS)).wrapping_add(ivec2(i % PLOTS, i / PLOTS)));
    let grow = |plot: IVec2| {
        let chance = |salt| random(plot.x as u32, plot.y as u32, salt);
        let place = (plot.as_vec2() + vec2(chance(1), chance(2))) * (TILE_METRES / PLOTS as f32);
        let forest = cover.forest_at(place);
        let (wants_tree, wants_rock) =
            (chance(3) < 0.85 * forest + 0.012 * climate.forest, chance(4) < 0.16);
        if !(wants_tree || wants_rock) || !field.contains(place) {
            return None;
        }
        let (ground, normal) = (
            field.height_at(place, Diagonal::default()),
            field.normal_at(place, Diagonal::default()),
        );
        let is_tree = wants_tree && chance(5) < 2.0 * climate.suits_trees(ground, normal);
        let (height, reach) = if is_tree {
            let vigour = (0.35 + 0.4 * chance(6) + 0.25 * forest)
                * (1.0 - 0.5 * climate.altitude(ground).max(0.0));
            (TALLEST_TREE * vigour, chance(7).sqrt().recip().min(LONGEST_REACH))
        } else {
            // Boulders gather on rough slopes, but cannot lie on cliffs.
            let lies_here = normal.y > 0.74
                && ground > climate.water_level
                && chance(5) < 0.35 + ramp(normal.y, 0.96, 0.85);
            let size = 0.25 + 1.5 * chance(6).powi(5);
            lies_here.then_some((size, 0.45 * size))?
        };
        Some(Prop { is_tree, place, height, variety: chance(8), reach })
    };
    let mut props: Vec<_> = plots.filter_map(grow).collect();
    props.sort_by(|a, b| b.reach.total_cmp(&a.reach));
    props
}
