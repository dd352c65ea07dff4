//! Walls and a floor that turn a terrain's surface into a solid.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{Bounds, Mesh, Vertex};

/// What closing adds for each edge of the rim: two triangles of wall and one of floor.
pub(crate) const TRIANGLES_PER_RIM_EDGE: usize = 3;

impl Mesh {
    /// Closes a terrain from [`Grid`](crate::Grid) or [`Simplify`](crate::Simplify) into a
    /// watertight solid, whose floor is `thickness` below its lowest vertex.
    ///
    /// Walls share the rim's vertices, so the solid is closed by index as well as by position.
    /// The floor never touches the surface, however small `thickness` is.
    #[must_use]
    pub fn with_base(mut self, thickness: f32) -> Self {
        let Some(bounds) = self.bounds() else { return self };
        let floor = (bounds.min.y - thickness).min(bounds.min.y.next_down());
        let rim = self.rim(bounds);

        let first_foot = self.vertices.len() as u32;
        self.vertices.reserve_exact(rim.len() + 1);
        for &top in &rim {
            let Vertex { position, uv, .. } = self.vertices[top as usize];
            let side = |edge: Vec3| Vec3::from(position.cmpeq(edge));
            let normal = (side(bounds.max) - side(bounds.min)).with_y(-1.0).normalize();
            self.vertices.push(Vertex { position: position.with_y(floor), normal, uv });
        }
        let centre = self.vertices.len() as u32;
        let position = bounds.centre().with_y(floor);
        self.vertices.push(Vertex { position, normal: Vec3::NEG_Y, uv: Vec2::splat(0.5) });

        let mut triangles: Vec<[u32; 3]> = self.triangles().collect();
        for here in 0..rim.len() {
            let next = (here + 1) % rim.len();
            let (foot, next_foot) = (first_foot + here as u32, first_foot + next as u32);
            triangles.extend([
                [rim[here], foot, next_foot],
                [rim[here], next_foot, rim[next]],
                [centre, next_foot, foot],
            ]);
        }
        Self::new(self.vertices, &triangles)
    }

    /// The vertices on the four sides of `bounds`, counter-clockwise from above.
    fn rim(&self, Bounds { min, max }: Bounds) -> Vec<u32> {
        let side_and_distance = |at: Vec2| match at {
            _ if at.x == min.x => Some((0, at.y)),
            _ if at.y == max.z => Some((1, at.x)),
            _ if at.x == max.x => Some((2, -at.y)),
            _ if at.y == min.z => Some((3, -at.x)),
            _ => None,
        };
        let mut rim: Vec<((u8, f32), u32)> = (self.vertices.iter().zip(0..))
            .filter_map(|(vertex, index)| Some((side_and_distance(vertex.position.xz())?, index)))
            .collect();
        rim.sort_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        rim.into_iter().map(|(_, index)| index).collect()
    }
}
