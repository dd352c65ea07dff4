//! What stands on each patch, and at what height.

use std::collections::HashMap;

use fogline_core::detail::Patch;
use fogline_render::Gpu;
use glam::{IVec2, UVec2, Vec2};

use super::scatter::{Outlook, Prop, Scatter};
use super::shadows::TreeShadows;
use crate::cover::Cover;

/// Well over what one view needs. Past it, the stands are forgotten.
const MOST_STANDS: usize = 20_000;
/// A stand serves until the eye has come closer by this share of its distance.
const APPROACH: f32 = 0.1;

/// The trees and rocks that go with one cover.
#[derive(Default)]
pub struct Planting {
    pub shadows: TreeShadows,
    scatter: Scatter,
    /// By tile, and by the patch's corner and level.
    stands: HashMap<(IVec2, UVec2, u32), Stand>,
}

/// The things of one tile that are on one patch. They stay put until it changes shape.
struct Stand {
    patch: Patch,
    /// Those that reach no further than this are left out.
    least_reach: f32,
    things: Vec<(Prop, f32)>,
}

impl Planting {
    /// Does in advance what the first picture from `outlook` would have to.
    pub fn new(gpu: &Gpu, cover: &Cover, outlook: Option<Outlook>) -> Self {
        let mut planting = Self::default();
        if let Some(outlook) = outlook {
            for (tile, _) in outlook.tiles_in([Vec2::MIN, Vec2::MAX]) {
                planting.scatter.tile(cover, tile);
            }
            planting.cast_shadows(gpu, cover, outlook.eye);
        }
        planting
    }

    pub fn cast_shadows(&mut self, gpu: &Gpu, cover: &Cover, eye: Vec2) {
        self.shadows.follow(gpu, eye, &mut self.scatter, cover);
    }

    /// Calls `visit` with each thing that may show on `patch`, and the height at which the ground
    /// is drawn under it. The true ground may be pixels away from that.
    pub fn for_each_on(
        &mut self,
        patch: Patch,
        cover: &Cover,
        outlook: Outlook,
        mut visit: impl FnMut(&Prop, f32),
    ) {
        if self.stands.len() > MOST_STANDS {
            self.stands.clear();
        }
        let field = &cover.climate.field;
        let corners = [patch.corner, patch.corner + patch.cells()];
        let area = corners.map(|corner| field.grid_to_world(corner.as_vec2()));
        for (tile, needed_reach) in outlook.tiles_in(area) {
            let empty = || Stand { patch, least_reach: f32::INFINITY, things: Vec::new() };
            let stand = self.stands.entry((tile, patch.corner, patch.level)).or_insert_with(empty);
            if stand.patch != patch || stand.least_reach > needed_reach {
                let least_reach = (1.0 - APPROACH) * needed_reach;
                let props = self.scatter.tile(cover, tile).iter();
                let things =
                    props.take_while(|prop| prop.reach > least_reach).filter_map(|&prop| {
                        let on_grid = field.world_to_grid(prop.place.as_dvec2());
                        patch.contains(on_grid).then(|| (prop, patch.drawn_height(field, on_grid)))
                    });
                *stand = Stand { patch, least_reach, things: things.collect() };
            }
            stand.things.iter().for_each(|(prop, ground)| visit(prop, *ground));
        }
    }
}
