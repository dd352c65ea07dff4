//! Grass, painted a blade at a time on a canvas whose edges join up.

use std::f32::consts::TAU;

use fastrand::Rng;
use fogline_core::Picture;
use glam::{IVec2, Vec2, Vec3, ivec2, vec2, vec3};

const SIDE: i32 = 512;
const TUFTS: u32 = 3400;
const BLADES_IN_A_TUFT: u32 = 9;
const SOIL: Vec3 = vec3(0.13, 0.16, 0.07);
const LUSH: Vec3 = vec3(0.33, 0.53, 0.17);
const PALE: Vec3 = vec3(0.56, 0.68, 0.27);
const STRAW: Vec3 = vec3(0.76, 0.72, 0.42);
/// Blotches wider than this many texels are what would give the tiling away.
const WIDEST_BLOTCH: i32 = 49;

struct Canvas(Vec<Vec3>);

pub fn paint() -> Picture {
    let mut rng = Rng::with_seed(1);
    let mut canvas = Canvas(vec![SOIL; (SIDE * SIDE) as usize]);
    for tuft in 0..TUFTS {
        // Tufts that are painted early end up underneath, in the shade.
        let light = 0.45 + 0.7 * tuft as f32 / TUFTS as f32;
        let root = vec2(rng.f32(), rng.f32()) * SIDE as f32;
        let (lean, green) = (rng.f32() * TAU, LUSH.lerp(PALE, rng.f32().powi(2)));
        for _ in 0..BLADES_IN_A_TUFT {
            let colour = if rng.f32() < 0.05 { STRAW } else { green };
            let way = Vec2::from_angle(lean + 3.2 * (rng.f32() - 0.5)) * (14.0 + 26.0 * rng.f32());
            let curl = way.perp() * 0.7 * (rng.f32() - 0.5);
            canvas.blade(root + 0.1 * way, way, curl, colour * light * (0.85 + 0.3 * rng.f32()));
        }
    }
    let mean = canvas.0.iter().sum::<Vec3>() / canvas.0.len() as f32;
    let blotches = canvas.blurred(IVec2::X).blurred(IVec2::Y);
    Picture::from_fn([SIDE as u32; 2], |x, y| {
        let at = index(ivec2(x as i32, y as i32));
        super::to_pixel(canvas.0[at] * mean / blotches.0[at])
    })
}

impl Canvas {
    /// A tapering curve that is darker at the root.
    fn blade(&mut self, root: Vec2, way: Vec2, curl: Vec2, colour: Vec3) {
        let steps = (1.5 * way.length()) as u32;
        for t in (0..=steps).map(|step| step as f32 / steps as f32) {
            let (centre, radius) = (root + t * way + t * t * curl, 1.35 * (1.0 - t * t) + 0.15);
            for offset in (0..25).map(|i| ivec2(i % 5 - 2, i / 5 - 2)) {
                let texel = centre.round().as_ivec2() + offset;
                let cover = (radius + 0.4 - centre.distance(texel.as_vec2())).clamp(0.0, 1.0);
                let paint = &mut self.0[index(texel)];
                *paint = paint.lerp(colour * (0.6 + 0.55 * t), 0.8 * cover);
            }
        }
    }

    fn blurred(&self, axis: IVec2) -> Self {
        let average = |texel: IVec2| {
            let line =
                (0..WIDEST_BLOTCH).map(|i| self.0[index(texel + axis * (i - WIDEST_BLOTCH / 2))]);
            line.sum::<Vec3>() / WIDEST_BLOTCH as f32
        };
        Self((0..SIDE * SIDE).map(|i| average(ivec2(i % SIDE, i / SIDE))).collect())
    }
}

fn index(texel: IVec2) -> usize {
    (texel.y.rem_euclid(SIDE) * SIDE + texel.x.rem_euclid(SIDE)) as usize
}
