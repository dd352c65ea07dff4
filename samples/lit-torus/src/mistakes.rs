//! Well-known ways of getting this picture wrong, each behind a switch.

use fogline_core::Mesh;
use fogline_shell::settings::*;

settings! {
    #[derive(Copy)]
    pub struct Mistakes {
        /// The last strip reuses the first vertices, so it holds the whole texture, squeezed and
        /// backwards. Cure: repeat them, with u or v at 1.
        wrapped_seam: bool => switch(),
        /// Past 65,536 vertices (try 400 by 200 segments), 16-bit indices start again from 0, and
        /// the ring takes a short cut. Cure: 32-bit indices for large meshes.
        short_indices: bool => switch(),
        /// Normals go through the world matrix, so once the torus is stretched they lean the wrong
        /// way and the light slides off. Cure: use its inverse transpose.
        no_normal_matrix: bool => switch(),
        /// Blended normals are too short, so with few segments the highlight fades between
        /// vertices. Cure: normalise them again in the fragment stage.
        short_normals: bool => switch(),
        /// Whatever is drawn last wins, so from low down the far side shows through the near one.
        /// Cure: test and write depth.
        no_depth_test: bool => switch(),
    }
}

/// What is left of the indices once they have been stored in 16 bits.
pub fn cut_to_16_bits(mesh: &mut Mesh) {
    let cut: Vec<_> = mesh.indices.iter().map(|index| u32::from(index as u16)).collect();
    mesh.indices.refill(mesh.vertices.len(), cut.into_iter());
}
