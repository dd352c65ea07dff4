//! Well-known ways of getting this picture wrong, each behind a switch.

use anyhow::Result;
use fogline_core::{Heightfield, Mesh};
use fogline_render::Camera;
use fogline_shell::settings::*;
use glam::Vec3;

settings! {
    #[derive(Copy)]
    pub struct Mistakes {
        /// Valleys lie where the map shows peaks. Cure: +Y is up, so a brighter pixel is a larger y.
        negated_heights: bool => switch(),
        /// With only 256 heights, gentle slopes become steps, which the light shows as contour
        /// lines; smooth the map to see them best. Cure: a 16-bit map.
        eight_bit_heights: bool => switch(),
        /// The triangles face down, so culling removes all but the backs of the hills. Cure: list
        /// their corners counter-clockwise from above.
        reversed_winding: bool => switch(),
        /// This hides a reversed winding, and shades triangles that nobody can see. Cure: cull back
        /// faces, and mend the winding.
        no_culling: bool => switch(),
        /// Every normal is (0, 0, 1), so every slope gets the same light and the relief is lost.
        /// Cure: work each out from the neighbouring heights.
        constant_normals: bool => switch(),
        /// 16-bit indices are right up to 256 × 256 vertices. Past that they start again from 0,
        /// and the rest of the map goes missing. Cure: 32-bit indices.
        short_indices: bool => switch(),
        /// The aspect ratio stays at 1.3, so the picture stretches with the window. Cure: divide
        /// its real width by its height.
        fixed_aspect: bool => switch(),
        /// Depth spends its precision close to the near plane, so far hills show through nearer
        /// ones; look south, where they are drawn last. Cure: push the plane as far out as it can go.
        near_plane_too_near: bool => switch(),
    }
}

impl Mistakes {
    pub fn spoil_heights(self, mut field: Heightfield) -> Result<Heightfield> {
        if self.eight_bit_heights {
            let ([columns, rows], [low, high]) = (field.size(), field.height_range());
            let step = (high - low).max(f32::MIN_POSITIVE) / 255.0;
            let level = |i| ((field.height(i % columns, i / columns) - low) / step).round() as u16;
            let levels =
                Heightfield::from_u16(field.size(), (0..columns * rows).map(level).collect())?;
            field = levels.scaled(step).raised(low).with_cell_size(field.cell_size());
        }
        Ok(if self.negated_heights { field.scaled(-1.0) } else { field })
    }

    pub fn spoil_mesh(self, mesh: &mut Mesh) {
        if self.reversed_winding {
            mesh.reverse_winding();
        }
        if self.constant_normals {
            mesh.vertices.iter_mut().for_each(|vertex| vertex.normal = Vec3::Z);
        }
        if self.short_indices {
            let cut: Vec<_> = mesh.indices.iter().map(|index| u32::from(index as u16)).collect();
            mesh.indices.refill(mesh.vertices.len(), cut.into_iter());
        }
    }

    pub fn spoil_camera(self, camera: Camera) -> Camera {
        let aspect = if self.fixed_aspect { 1.3 } else { camera.aspect };
        // The far plane goes out too, or rounding would clip the map.
        let (near, far) = match self.near_plane_too_near {
            true => (camera.far * 2e-7, camera.far * 1e3),
            false => (camera.near, camera.far),
        };
        Camera { aspect, near, far, ..camera }
    }
}
