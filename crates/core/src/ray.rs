//! Rays against a terrain, on the triangles of the default [`Diagonal`].
//!
//! Testing triangles one by one loses rays in the rounding between two of them. This follows
//! one number instead: how far the ray is above the ground. That never jumps, so if it has
//! changed sign between two points then the ray has met the ground, whatever lies in between.

use glam::{DVec2, DVec3, UVec2, Vec3, Vec3Swizzles};

use crate::pyramid::LEAF_CELLS;
use crate::{Diagonal, HeightPyramid};

/// Where a ray meets the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far along the ray it is.
    pub distance: f32,
    /// Where it is.
    pub position: Vec3,
    /// The unit normal of the triangle there. It points up, even if the ray came from below.
    pub normal: Vec3,
}

impl HeightPyramid {
    /// The first point within `max_distance` at which a ray meets the surface, from either side.
    ///
    /// `direction` may have any length. With none, or with anything not finite, there is no hit.
    pub fn cast(&self, origin: Vec3, direction: Vec3, max_distance: f32) -> Option<Hit> {
        let (origin, direction) = (origin.as_dvec3(), direction.as_dvec3().try_normalize()?);
        let distance = self.first_crossing(origin, direction, max_distance.into())?;
        let position = (origin + distance * direction).as_vec3();
        let normal = self.field().normal_at(position.xz(), Diagonal::default());
        Some(Hit { distance: distance as f32, position, normal })
    }

    /// Whether no ground lies between two points. A point may itself be on the ground.
    pub fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        // Enough to lift a point clear of the surface that its height was rounded from.
        let [low, high] = self.field().height_range();
        let lift = DVec3::Y * f64::from(8.0 * f32::EPSILON * low.abs().max(high.abs()).max(1.0));
        let (direction, distance) = (to.as_dvec3() - from.as_dvec3()).normalize_and_length();
        self.first_crossing(from.as_dvec3() + lift, direction, distance).is_none()
    }

    fn first_crossing(&self, origin: DVec3, direction: DVec3, max_distance: f64) -> Option<f64> {
        let field = self.field();
        let start = field.world_to_grid(origin.xz());
        let step = direction.xz() / field.cell_size().as_dvec2();
        let [low, high] = field.height_range().map(f64::from);
        // Slack, so that a ray along the map's very edge, or at a flat map, is not clipped away.
        let (cells, slack) = (field.cells().as_dvec2(), 1e-5 * (high.abs() + low.abs() + 1.0));
        let edge = 2e-7 * cells;
        let mut span = [0.0, max_distance];
        clip(&mut span, start.x, step.x, [-edge.x, cells.x + edge.x]);
        clip(&mut span, start.y, step.y, [-edge.y, cells.y + edge.y]);
        clip(&mut span, origin.y, direction.y, [low - slack, high + slack]);
        if !origin.is_finite() || max_distance.is_nan() || span[0] > span[1] {
            return None;
        }

        let mut ray = Ray {
            ground: self,
            start,
            step,
            per_cell: step.recip(),
            height: origin.y,
            climb: direction.y,
            side: 1.0,
        };
        let first_point = origin.y + span[0] * direction.y;
        if first_point <= high {
            ray.side = ray.clearance(span[0]).signum();
        }
        ray.search(self.levels.len() as u32 - 1, UVec2::ZERO, span)
    }
}

/// Narrows `span` to the distances at which `start + distance × step` lies within `limits`.
fn clip(span: &mut [f64; 2], start: f64, step: f64, limits: [f64; 2]) {
    if step != 0.0 {
        let [a, b] = limits.map(|limit| (limit - start) / step);
        *span = [span[0].max(a.min(b)), span[1].min(a.max(b))];
    } else if start < limits[0] || start > limits[1] {
        span[0] = f64::INFINITY;
        span[1] = f64::NEG_INFINITY;
    }
}

/// A ray in columns, rows and heights. Distances along it are those of the world.
struct Ray<'a> {
    ground: &'a HeightPyramid,
    start: DVec2,
    step: DVec2,
    per_cell: DVec2,
    height: f64,
    climb: f64,
    /// 1 if it starts above the ground, −1 if below.
    side: f64,
}

impl Ray<'_> {
    /// How far the ray is from the ground at `distance`: positive until it has crossed.
    #[inline]
    fn clearance(&self, distance: f64) -> f64 {
        let ground = self.ground.field().height_on_grid(self.start + distance * self.step);
        self.side * (self.height + distance * self.climb - f64::from(ground))
    }

    /// The first crossing during `span`, which the ray spends over one square of the pyramid.
    fn search(&self, level: u32, square: UVec2, [mut enter, leave]: [f64; 2]) -> Option<f64> {
        let [low, high] = self.ground.height_range(level, square)?;
        let nearest_ground = f64::from(if self.side > 0.0 { high } else { low });
        let is_clear = |distance: f64| {
            self.side * (self.height + distance * self.climb - nearest_ground) > 0.0
        };
        if is_clear(enter) {
            if is_clear(leave) {
                return None;
            }
            // Nothing can be met before it has come as far as the nearest ground.
            enter = ((nearest_ground - self.height) / self.climb).max(enter).min(leave);
        }
        if level == 0 {
            return self.march([enter, leave]);
        }

        // Cut the span where the ray crosses the square's two middle lines. On a side where the
        // map ends before the middle, there is no second half to cross into.
        let halves = self.ground.levels[level as usize - 1].size - 1;
        let middle = ((2 * square + 1) * (LEAF_CELLS << (level - 1))).as_dvec2();
        let cuts = (middle - self.start) * self.per_cell;
        let cut = |at: f64| if at > enter && at < leave { at } else { leave };
        let (a, b) = (cut(cuts.x), cut(cuts.y));
        let mut from = enter;
        for to in [a.min(b), a.max(b), leave] {
            let beyond_middle = (self.start + from.midpoint(to) * self.step).cmpge(middle);
            let quarter = (2 * square + UVec2::from(beyond_middle)).min(halves);
            let crossing = self.search(level - 1, quarter, [from, to]);
            if crossing.is_some() || to >= leave {
                return crossing;
            }
            from = to;
        }
        None
    }

    /// Steps from edge to edge of the triangles. Between two edges, clearance changes evenly.
    fn march(&self, [enter, leave]: [f64; 2]) -> Option<f64> {
        // Edges lie where the column, the row or their sum is a whole number.
        let with_sum = |v: DVec2| v.extend(v.x + v.y);
        let (place, step) = (with_sum(self.start + enter * self.step), with_sum(self.step));
        let between_edges = step.abs().recip();
        let behind = (place * step.signum()).fract_gl();
        let mut next_edges = enter + (1.0 - behind).max(DVec3::splat(1e-12)) * between_edges;

        let (mut from, mut before) = (enter, self.clearance(enter));
        if before <= 0.0 {
            return Some(enter);
        }
        // A bounded loop, since far enough away adding a step changes nothing.
        for _ in 0..4 * (LEAF_CELLS + 2) {
            let to = next_edges.min_element().min(leave);
            let after = self.clearance(to);
            if after <= 0.0 {
                return Some(from + (to - from) * before / (before - after));
            }
            if to >= leave {
                break;
            }
            next_edges = DVec3::select(
                next_edges.cmple(DVec3::splat(to)),
                next_edges + between_edges,
                next_edges,
            );
            (from, before) = (to, after);
        }
        None
    }
}
