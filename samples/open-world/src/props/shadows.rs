//! The shadows of nearby trees and rocks, painted from above on a map that follows the camera.

use fogline_core::Picture;
use fogline_core::landscape::random;
use fogline_render::{Gpu, Texture};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, ivec2};

use super::scatter::{Outlook, Prop, Scatter};
use super::shapes::CROWN_RADIUS;
use crate::cover::Cover;

const SIDE: i32 = 512;
/// The width of ground that the map covers; `world.wgsl` has the same number.
const METRES: f32 = 384.0;
/// The map moves in whole steps of this many metres, so it is seldom painted and never crawls.
const STEP: f32 = 48.0;

#[derive(Default)]
pub struct TreeShadows {
    centre: Vec2,
    texture: Option<Texture>,
}

impl TreeShadows {
    pub fn centre(&self) -> Vec2 {
        self.centre
    }

    pub fn texture(&self) -> Option<&Texture> {
        self.texture.as_ref()
    }

    pub fn follow(&mut self, gpu: &Gpu, eye: Vec2, scatter: &mut Scatter, cover: &Cover) {
        let centre = (eye / STEP).round() * STEP;
        let Some(to_sun) =
            cover.climate.to_sun.filter(|_| self.texture.is_none() || centre != self.centre)
        else {
            return;
        };
        let mut canvas =
            Canvas { corner: centre - METRES / 2.0, texels: vec![[0; 4]; (SIDE * SIDE) as usize] };
        let area = [canvas.corner, canvas.corner + METRES];
        for (tile, needed_reach) in (Outlook { eye: centre, range: METRES }).tiles_in(area, 0.0) {
            let props = scatter.tile(cover, tile).iter();
            props
                .take_while(|prop| prop.reach > needed_reach)
                .for_each(|prop| canvas.shadow_of(prop, to_sun));
        }
        let picture = Picture::new([SIDE as u32; 2], canvas.texels);
        *self = Self { centre, texture: Some(Texture::two_channel(gpu, "tree shadows", &picture)) };
    }
}

/// Red is shadow from the sun, and green is shade from the sky.
struct Canvas {
    corner: Vec2,
    texels: Vec<[u8; 4]>,
}

impl Canvas {
    /// A disc for each whorl of branches, where its shadow would fall on level ground.
    fn shadow_of(&mut self, prop: &Prop, to_sun: Vec3) {
        let per_metre_up = -to_sun.xz() / to_sun.y.max(0.25);
        let (discs, width) =
            if prop.is_tree { (11, CROWN_RADIUS * prop.height) } else { (2, prop.height) };
        self.disc(prop.place, 1.1 * width, 1);
        for disc in 0..discs {
            let up = disc as f32 / discs as f32;
            let ragged = 0.7 + 0.5 * random(disc, prop.variety.to_bits(), 0);
            self.disc(
                prop.place + per_metre_up * prop.height * (0.15 + 0.85 * up),
                width * (1.0 - 0.85 * up) * ragged,
                0,
            );
        }
    }

    fn disc(&mut self, place: Vec2, radius: f32, channel: usize) {
        let texels_a_metre = SIDE as f32 / METRES;
        let (centre, radius) =
            ((place - self.corner) * texels_a_metre - 0.5, radius * texels_a_metre + 0.5);
        let first = (centre - radius).ceil().as_ivec2().max(IVec2::ZERO);
        let last = (centre + radius).floor().as_ivec2().min(IVec2::splat(SIDE - 1));
        for at in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| ivec2(x, z))) {
            let texel = &mut self.texels[(at.y * SIDE + at.x) as usize][channel];
            *texel = (*texel).max((200.0 * (radius - centre.distance(at.as_vec2()))) as u8);
        }
    }
}
