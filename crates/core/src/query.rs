//! The ground at any point, on exactly the triangles that [`crate::Grid`] builds.

use glam::{DVec2, UVec2, Vec2, Vec3, vec2, vec3};

use crate::{Diagonal, Heightfield};

/// The triangle under a point: the height there, and its rise across one cell east and south.
struct Facet {
    height: f32,
    rise: Vec2,
}

impl Heightfield {
    /// Whether the world X and Z of `ground` are on the map, edges included.
    pub fn contains(&self, ground: Vec2) -> bool {
        ground.abs().cmple(self.extent() / 2.0).all()
    }

    /// The height of the surface at the world X and Z of `ground`.
    ///
    /// Off the map, this is the height at the nearest point of its edge.
    ///
    /// ```
    /// use fogline_core::{Diagonal, Heightfield, glam::Vec2};
    ///
    /// // One cell with a raised corner: its middle is on whichever diagonal is drawn.
    /// let field = Heightfield::from_f32([2, 2], vec![0.0, 0.0, 0.0, 8.0])?;
    /// assert_eq!(field.height_at(Vec2::ZERO, Diagonal::Anti), 0.0);
    /// assert_eq!(field.height_at(Vec2::ZERO, Diagonal::Main), 4.0);
    /// # Ok::<(), fogline_core::HeightfieldError>(())
    /// ```
    #[inline]
    pub fn height_at(&self, ground: Vec2, diagonal: Diagonal) -> f32 {
        self.facet(self.world_to_grid(ground.as_dvec2()), diagonal).height
    }

    /// The unit normal of the triangle at the world X and Z of `ground`.
    pub fn normal_at(&self, ground: Vec2, diagonal: Diagonal) -> Vec3 {
        let slope =
            self.facet(self.world_to_grid(ground.as_dvec2()), diagonal).rise / self.cell_size();
        vec3(-slope.x, 1.0, -slope.y).normalize()
    }

    /// The column and row at a world X and Z.
    ///
    /// In 64 bits, since 32 would leave only a thousandth of a cell on the largest maps.
    #[inline]
    pub fn world_to_grid(&self, ground: DVec2) -> DVec2 {
        ground / self.cell_size().as_dvec2() + self.cells().as_dvec2() / 2.0
    }

    #[inline]
    pub(crate) fn height_on_grid(&self, column_row: DVec2) -> f32 {
        self.facet(column_row, Diagonal::default()).height
    }

    // ANCHOR: facet
    #[inline]
    fn facet(&self, column_row: DVec2, diagonal: Diagonal) -> Facet {
        let on_map = column_row.clamp(DVec2::ZERO, self.cells().as_dvec2());
        let cell = on_map.as_uvec2().min(UVec2::from(self.size()) - 2);
        let within = (on_map - cell.as_dvec2()).as_vec2();
        let (a, b) = (self.height(cell.x, cell.y), self.height(cell.x + 1, cell.y));
        let (c, d) = (self.height(cell.x, cell.y + 1), self.height(cell.x + 1, cell.y + 1));

        // Each triangle is a plane through its right-angled corner.
        let (corner, corner_height, rise) = match diagonal {
            Diagonal::Anti if within.x + within.y <= 1.0 => (Vec2::ZERO, a, vec2(b - a, c - a)),
            Diagonal::Anti => (Vec2::ONE, d, vec2(d - c, d - b)),
            Diagonal::Main if within.x >= within.y => (Vec2::X, b, vec2(b - a, d - b)),
            Diagonal::Main => (Vec2::Y, c, vec2(d - c, c - a)),
        };
        Facet { height: corner_height + rise.dot(within - corner), rise }
    }
    // ANCHOR_END: facet
}
