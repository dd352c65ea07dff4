//! Choosing the patches for one picture.

use glam::{DVec2, UVec2, Vec2, Vec3Swizzles, Vec4, vec3};

use super::horizon::{Horizon, Outlines};
use super::ranges::{Node, SPLIT_AT};
use super::slabs::Slabs;
use super::viewer::Lens;
use super::{DetailTree, PATCH_CELLS, Patch, SIDES, Viewer};
use crate::table::QUARTERS;
use crate::{Bounds, Diagonal};

/// The patches for one picture. Keep it from frame to frame, and choosing allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Nearer ones come before those that they may cover.
    pub patches: Vec<Patch>,
    horizon: Horizon,
}

impl DetailTree {
    /// Replaces `selection` with the patches that `viewer` needs.
    pub fn select(&mut self, viewer: &Viewer, selection: &mut Selection) {
        let lens = Lens::new(viewer);
        self.update_ranges(lens.range_per_height);
        selection.patches.clear();
        selection.horizon.clear(lens.heading);

        // From under the ground or beyond its edge, one can see in beneath the hills.
        let (field, eye) = (self.ground.field(), viewer.eye.as_vec3());
        let is_over_map =
            field.contains(eye.xz()) && eye.y > field.height_at(eye.xz(), Diagonal::default());
        let eye_cell = field.world_to_grid(viewer.eye.xz());
        let half = vec3(field.extent().x, 0.0, field.extent().y) / 2.0;
        let mut walk = Walk {
            tree: self,
            viewer,
            lens,
            eye_cell,
            map: Bounds { min: -half - eye, max: half - eye },
            skip_hidden: viewer.skip_hidden && is_over_map,
            selection,
        };
        // The whole map is the one quarter of a node above the top.
        walk.visit_quarters(self.nodes.len() as u32 - 1, UVec2::ZERO, 1.0, Vec4::ONE);
    }
}

struct Walk<'a> {
    tree: &'a DetailTree,
    viewer: &'a Viewer,
    lens: Lens,
    eye_cell: DVec2,
    /// The map at height 0, relative to the eye.
    map: Bounds,
    skip_hidden: bool,
    selection: &'a mut Selection,
}

impl Walk<'_> {
    // ANCHOR: visit
    /// Goes through the four nodes of `level` that `parent` has been split into.
    fn visit_quarters(&mut self, level: u32, parent: UVec2, morph: f32, edges: Vec4) {
        let nodes = QUARTERS.map(|quarter| 2 * parent + quarter);
        let sight = self.look_at_quarters(level, parent);
        let splits = if level == 0 { Vec4::ZERO } else { self.splits(level, nodes) };
        for i in sight.nearest_first() {
            if !self.may_show(&sight, i) {
                continue;
            }
            if splits[i] == 0.0 {
                let corner = nodes[i] * (PATCH_CELLS << level);
                let edge_morphs = edges_of_quarter(QUARTERS[i], edges, morph);
                self.selection.patches.push(Patch { corner, level, morph, edge_morphs });
                self.selection.horizon.add(&sight.ground, i);
            } else {
                // An edge moves no faster than the slower of the two nodes that share it.
                let neighbours = SIDES.map(|side| nodes[i].wrapping_add(side));
                let edges = self.splits(level, neighbours).min(Vec4::splat(splits[i]));
                self.visit_quarters(level - 1, nodes[i], splits[i], edges);
            }
        }
    }
    // ANCHOR_END: visit

    /// For each of four nodes: 0 while it is drawn whole, rising to 1 as its quarters take their
    /// own shape. One that is off the map holds nothing back, and so has 1.
    #[inline(always)]
    fn splits(&self, level: u32, nodes: [UVec2; 4]) -> Vec4 {
        const OFF_MAP: Node = Node { range: 1e30, heights: [0.0; 2] };
        let (mut x, mut z, mut low, mut high, mut range) =
            (Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::ZERO);
        for (i, at) in nodes.into_iter().enumerate() {
            let node = self.tree.nodes[level as usize].get(at).unwrap_or(OFF_MAP);
            (x[i], z[i]) = at.as_ivec2().as_vec2().into();
            (range[i], [low[i], high[i]]) = (node.range, node.heights);
        }
        let span = (PATCH_CELLS << level) as f32 * self.tree.ground.field().cell_size();
        let Bounds { min: first, max: last } = self.map;
        let (x, z) = (first.x + span.x * x, first.z + span.y * z);
        let depth = self.lens.depth(
            [x, first.y + low, z],
            [
                (x + span.x).min(Vec4::splat(last.x)),
                last.y + high,
                (z + span.y).min(Vec4::splat(last.z)),
            ],
        );
        let split = (SPLIT_AT * range - depth) / ((SPLIT_AT - 1.0) * range);
        Vec4::select(split.cmpgt(Vec4::ZERO), split.min(Vec4::ONE), Vec4::ZERO)
    }

    /// X and Z from the eye to a node's north-west corner, or to the map's edge if that is nearer.
    #[inline]
    fn corner(&self, level: u32, node: UVec2) -> Vec2 {
        let field = self.tree.ground.field();
        let sample = (node * (PATCH_CELLS << level)).min(UVec2::from(field.size()) - 1);
        (sample.as_dvec2() - self.eye_cell).as_vec2() * field.cell_size()
    }

    #[inline]
    fn look_at_quarters(&self, level: u32, parent: UVec2) -> Sight {
        let (field, horizon) = (self.tree.ground.field(), &self.selection.horizon);
        let planes = self.tree.planes[level as usize].get(parent).expect("a node on the map");
        let offset = (f64::from(field.offset()) - self.viewer.eye.y) as f32;
        let diagonal = [0, 1, 2].map(|step| self.corner(level, 2 * parent + step));
        let slabs = Slabs::new(diagonal, planes.scaled(field.scale(), offset));

        let ground = horizon.outlines(&slabs);
        let (in_picture, everything) = if slabs.distance() < self.viewer.headroom_range {
            let taller = slabs.with_headroom(self.viewer.headroom);
            (self.lens.sees(&taller), horizon.outlines(&taller))
        } else {
            (self.lens.sees(&slabs), ground)
        };
        Sight {
            nearest: diagonal[1].cmple(Vec2::ZERO).bitmask() as usize,
            in_picture: (in_picture & slabs.are_on_map()).bitmask(),
            ground,
            everything,
        }
    }

    #[inline]
    fn may_show(&self, sight: &Sight, i: usize) -> bool {
        sight.in_picture & 1 << i != 0
            && !(self.skip_hidden && self.selection.horizon.hides(&sight.everything, i))
    }
}

/// Two of a quarter's edges are its parent's. The other two move as its inside does.
#[inline]
fn edges_of_quarter(quarter: UVec2, edges: Vec4, morph: f32) -> [f32; 4] {
    let [west, east, north, south] = edges.to_array();
    let [west, east] = if quarter.x == 0 { [west, morph] } else { [morph, east] };
    let [north, south] = if quarter.y == 0 { [north, morph] } else { [morph, south] };
    [west, east, north, south]
}

/// How the four quarters of a node look from the eye.
struct Sight {
    nearest: usize,
    /// A bit for each.
    in_picture: u32,
    ground: Outlines,
    /// The ground, and whatever may stand on it.
    everything: Outlines,
}

impl Sight {
    /// Each quarter comes before any that it may hide.
    fn nearest_first(&self) -> [usize; 4] {
        [0, 1, 2, 3].map(|i| i ^ self.nearest)
    }
}
