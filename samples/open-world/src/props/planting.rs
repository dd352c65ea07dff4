//! What stands on each patch, and at what height.

use fogline_core::detail::Patch;
use fogline_render::Gpu;
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::scatter::{LONGEST_REACH, Outlook, Prop, Scatter};
use super::shadows::TreeShadows;
use crate::cover::Cover;

/// Well over what one view needs. Past it, the stands are forgotten.
const MOST_STANDS: usize = 20_000;
/// A stand serves until the eye has moved this many metres, plus this share of its distance.
const LEEWAY: (f32, f32) = (20.0, 0.05);

/// The trees and rocks that go with one cover.
#[derive(Default)]
pub struct Planting {
    pub shadows: TreeShadows,
    scatter: Scatter,
    /// By the patch's corner and level.
    stands: FxHashMap<(UVec2, u32), Stand>,
}

/// The things on one patch, each with the height of the ground that is drawn under it.
struct Stand {
    patch: Patch,
    /// It has all that can be seen from within `leeway` of this.
    outlook: Outlook,
    leeway: f32,
    things: Vec<(Prop, f32)>,
}

impl Planting {
    /// Does in advance what a first picture of `patches` from `outlook` would have to.
    pub fn new(gpu: &Gpu, cover: &Cover, outlook: Option<Outlook>, patches: &[Patch]) -> Self {
        let mut planting = Self::default();
        if let Some(outlook) = outlook {
            for (tile, _) in outlook.tiles_in([Vec2::MIN, Vec2::MAX], 0.0) {
                planting.scatter.tile(cover, tile);
            }
            for &patch in patches {
                planting.on(patch, cover, outlook);
            }
            planting.cast_shadows(gpu, cover, outlook.eye);
        }
        planting
    }

    pub fn cast_shadows(&mut self, gpu: &Gpu, cover: &Cover, eye: Vec2) {
        self.shadows.follow(gpu, eye, &mut self.scatter, cover);
    }

    /// What may show on `patch`, each with the height at which the ground is drawn under it.
    /// The true ground may be pixels away from that.
    pub fn on(&mut self, patch: Patch, cover: &Cover, outlook: Outlook) -> &[(Prop, f32)] {
        let field = &cover.climate.field;
        let corners = [patch.corner, patch.corner + patch.cells()];
        let area = corners.map(|corner| field.grid_to_world(corner.as_vec2()));
        let distance = outlook.eye.distance(outlook.eye.clamp(area[0], area[1]));
        if distance >= LONGEST_REACH * outlook.range {
            return &[];
        }
        if self.stands.len() > MOST_STANDS {
            self.stands.clear();
        }
        let mut survey = || {
            let (leeway, mut things) = (LEEWAY.0 + LEEWAY.1 * distance, Vec::new());
            for (tile, needed_reach) in outlook.tiles_in(area, leeway) {
                let props = self.scatter.tile(cover, tile).iter();
                for &prop in props.take_while(|prop| prop.reach > needed_reach) {
                    let on_grid = field.world_to_grid(prop.place.as_dvec2());
                    if patch.contains(on_grid) {
                        things.push((prop, patch.drawn_height(field, on_grid)));
                    }
                }
            }
            Stand { patch, outlook, leeway, things }
        };
        let stand = self.stands.entry((patch.corner, patch.level)).or_insert_with(&mut survey);
        let has_moved = stand.outlook.eye.distance(outlook.eye) > stand.leeway;
        if has_moved || (stand.patch, stand.outlook.range) != (patch, outlook.range) {
            *stand = survey();
        }
        &stand.things
    }
}
