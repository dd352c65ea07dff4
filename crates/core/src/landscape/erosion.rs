//! Rivers that cut valleys, by the stream power law.
//!
//! Where rising land and falling water are in balance, a stream's slope is
//! `uplift / √area`, `area` being all the land that drains through it: steep at the source,
//! gentle at the mouth. So a round of erosion finds where each point drains to, adds up the
//! areas going downstream, and rebuilds the heights going upstream.

use std::ops::{Add, Mul};

use glam::{Vec2, vec2};

use super::random;
use super::uplift::Uplift;
use crate::filter::smooth;
use crate::parallel::tabulate;

/// The slope of a stream that drains the whole map, where the uplift is 1.
const CHANNEL_STEEPNESS: f32 = 0.028;
/// Near ridges falling rock does the cutting, and slope follows the eighth root of area instead.
const GULLY_STEEPNESS: f32 = 0.3;
/// The steepest that rock stands, where the uplift is 1.
const CLIFF_SLOPE: f32 = 2.1;
/// How much of the old surface a round keeps. Without it, ridges jump to and fro.
const INERTIA: f32 = 0.35;
/// How far apart, in cells, neighbouring points may be pushed when the grid is doubled.
const BEND: f32 = 1.5;
/// Uplift varies slowly, so finer grids than this interpolate it.
const FINEST_UPLIFT_SIDE: usize = 257;
/// How finely heights are told apart when water looks for its way down.
const FLOOD_LEVELS: usize = 1 << 14;
const NONE: u32 = u32::MAX;

/// A square of land one unit wide.
pub(super) struct Land {
    side: usize,
    seed: u32,
    heights: Vec<f32>,
    uplift: Vec<f32>,
    /// Where rivers leave the map: the two ends of the main valley.
    outlets: [usize; 2],
}

impl Land {
    pub fn new(side: usize, plan: &Uplift, seed: u32) -> Self {
        let uplift = sample_uplift(side, plan);
        let heights = tabulate([side; 2], |x, z| {
            0.1 * uplift[z * side + x] + 0.02 * random(x as u32, z as u32, seed)
        });
        Self { side, seed, heights, uplift, outlets: outlets(side, plan) }
    }

    pub fn side(&self) -> usize {
        self.side
    }

    /// The same land on a grid twice as fine, jolted so that new streams have somewhere to start.
    pub fn doubled(&self, plan: &Uplift) -> Self {
        let side = 2 * self.side - 1;
        let salt = self.seed ^ side as u32;
        let uplift = if side <= FINEST_UPLIFT_SIDE {
            sample_uplift(side, plan)
        } else {
            tabulate([side; 2], |x, z| interpolate(&self.uplift, self.side, halfway(x, z)))
        };
        // Bending the old grid a little keeps its valleys from lying along its straight lines.
        let knots = self.side / 2 + 1;
        let bend = tabulate([knots; 2], |x, z| {
            let [x, z] = [x as u32, z as u32];
            BEND * (vec2(random(x, z, !salt), random(z, x, salt.rotate_left(16))) - 0.5)
        });
        let heights = tabulate([side; 2], |x, z| {
            let source = halfway(x, z) + interpolate(&bend, knots, halfway(x, z) / 2.0);
            let jolt = (random(x as u32, z as u32, salt) - 0.5) * uplift[z * side + x];
            interpolate(&self.heights, self.side, source) + 0.6 * jolt / side as f32
        });
        Self { side, seed: self.seed, heights, uplift, outlets: outlets(side, plan) }
    }

    pub fn erode(&mut self) {
        // Coarse grids settle the big valleys and cost little, so they get most of the rounds.
        let rounds = (2048 / (self.side - 1)).clamp(2, 16);
        for _ in 0..rounds {
            let order = self.flood_order();
            let receivers = self.receivers(&order);
            let areas = self.drained_areas(&order, &receivers);
            self.rebuild_heights(&order, &receivers, &areas);
        }
    }

    /// The heights in 16 bits, with room left at both ends for later roughening.
    pub fn to_samples(&self) -> Vec<u16> {
        // Streams run in only eight directions; one smoothing hides the steps that leaves.
        let mut heights = self.heights.clone();
        smooth(&mut heights, &mut vec![0.0; self.heights.len()], self.side);
        let scale = 0.98 / self.highest();
        heights.iter().map(|height| ((0.005 + height * scale) * 65535.0) as u16).collect()
    }

    /// Every point, in the order that a flood rising from the outlets would reach it. Draining
    /// only to earlier points takes water out of every hollow and never round in a circle.
    fn flood_order(&self) -> Vec<u32> {
        let to_level = (FLOOD_LEVELS - 1) as f32 / self.highest();
        let levels: Vec<u16> = self.heights.iter().map(|h| (h * to_level) as u16).collect();
        let mut waiting = vec![Vec::new(); FLOOD_LEVELS];
        let mut reached = vec![false; levels.len()];
        for outlet in self.outlets {
            waiting[0].push(outlet as u32);
            reached[outlet] = true;
        }
        let mut order = Vec::with_capacity(levels.len());
        for level in 0..FLOOD_LEVELS {
            let mut next = 0;
            while let Some(&point) = waiting[level].get(next) {
                next += 1;
                self.for_neighbours(point as usize, |neighbour, _| {
                    if !std::mem::replace(&mut reached[neighbour], true) {
                        waiting[level.max(levels[neighbour].into())].push(neighbour as u32);
                    }
                });
            }
            order.append(&mut waiting[level]);
        }
        order
    }

    /// The neighbour that each point drains to. Always taking the steepest would rule straight
    /// lines along the grid, so chance has a say.
    fn receivers(&self, order: &[u32]) -> Vec<u32> {
        let mut rank = vec![0; order.len()];
        (0u32..).zip(order).for_each(|(place, &point)| rank[point as usize] = place);
        let mut receivers = tabulate([self.side; 2], |x, z| {
            let point = z * self.side + x;
            let (mut best, mut best_pull) = (NONE, f32::MIN);
            self.for_neighbours(point, |neighbour, distance| {
                let slope = (self.heights[point] - self.heights[neighbour]) / distance;
                let pull = slope * (0.25 + random(point as u32, neighbour as u32, self.seed));
                if rank[neighbour] < rank[point] && pull > best_pull {
                    (best, best_pull) = (neighbour as u32, pull);
                }
            });
            best
        });
        self.outlets.iter().for_each(|&outlet| receivers[outlet] = NONE);
        receivers
    }

    /// The share of the map that drains through each point.
    fn drained_areas(&self, order: &[u32], receivers: &[u32]) -> Vec<f32> {
        let mut areas = vec![1.0 / order.len() as f32; order.len()];
        for &point in order.iter().rev() {
            let receiver = receivers[point as usize];
            if receiver != NONE {
                areas[receiver as usize] += areas[point as usize];
            }
        }
        areas
    }

    fn rebuild_heights(&mut self, order: &[u32], receivers: &[u32], areas: &[f32]) {
        let cell = 1.0 / (self.side - 1) as f32;
        let mut balanced = vec![f32::MAX; order.len()];
        for point in order.iter().map(|&point| point as usize) {
            let root_area = areas[point].sqrt();
            let rock = 0.15 + 0.85 * self.uplift[point];
            let gully = GULLY_STEEPNESS * rock / root_area.sqrt().sqrt();
            let stream = CHANNEL_STEEPNESS * self.uplift[point] / root_area;
            let mut height = if receivers[point] == NONE { 0.0 } else { f32::MAX };
            // Any lower neighbour holds a point down, or cliffs would stand between catchments.
            self.for_neighbours(point, |neighbour, distance| {
                let drains_here = neighbour as u32 == receivers[point];
                let slope = if drains_here { stream.min(gully) } else { CLIFF_SLOPE * rock };
                height = height.min(balanced[neighbour] + slope * distance * cell);
            });
            balanced[point] = height;
        }
        for (height, balanced) in self.heights.iter_mut().zip(balanced) {
            *height = INERTIA * *height + (1.0 - INERTIA) * balanced;
        }
    }

    /// Visits the up to eight points around `point`, with the distance to each in cells.
    #[inline(always)]
    fn for_neighbours(&self, point: usize, mut visit: impl FnMut(usize, f32)) {
        let (x, z) = (point as u32 % self.side as u32, point as u32 / self.side as u32);
        for (dx, dz) in [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)] {
            let (x, z) = (x.wrapping_add_signed(dx) as usize, z.wrapping_add_signed(dz) as usize);
            if x < self.side && z < self.side {
                visit(z * self.side + x, if dx * dz == 0 { 1.0 } else { std::f32::consts::SQRT_2 });
            }
        }
    }

    fn highest(&self) -> f32 {
        self.heights.iter().copied().fold(f32::MIN_POSITIVE, f32::max)
    }
}

/// Where a point of the doubled grid lies on the old one.
fn halfway(x: usize, z: usize) -> Vec2 {
    vec2(x as f32, z as f32) / 2.0
}

/// A square table's value between its entries.
fn interpolate<T>(table: &[T], side: usize, at: Vec2) -> T
where
    T: Copy + Add<Output = T> + Mul<f32, Output = T>,
{
    let at = at.clamp(Vec2::ZERO, Vec2::splat(side as f32 - 1.001));
    let cell = at.as_uvec2();
    let (first, t) = (cell.y as usize * side + cell.x as usize, at - cell.as_vec2());
    let along_row = |first: usize| table[first] * (1.0 - t.x) + table[first + 1] * t.x;
    along_row(first) * (1.0 - t.y) + along_row(first + side) * t.y
}

fn sample_uplift(side: usize, plan: &Uplift) -> Vec<f32> {
    let cell = 1.0 / (side - 1) as f32;
    tabulate([side; 2], |x, z| plan.at(x as f32 * cell, z as f32 * cell))
}

fn outlets(side: usize, plan: &Uplift) -> [usize; 2] {
    [0, 1].map(|end| end * (side - 1) * side + (plan.valley_x(end as f32) * side as f32) as usize)
}
