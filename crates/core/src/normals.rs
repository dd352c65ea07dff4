//! Normals worked out from a mesh's triangles, for shapes that have no formula for them.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec3A, Vec4, vec2, vec3};

use crate::indices::Index;
use crate::parallel::{for_each_chunk, for_each_job};
use crate::{IndexSlice, Mesh, Vertex};

/// With fewer vertices, one thread does it all and allocates nothing.
const WORTH_HALVING: usize = 1 << 16;

impl Mesh {
    // ANCHOR: smooth
    /// Gives each vertex the average normal of the triangles around it, weighted by their area.
    ///
    /// A vertex that no triangle with any area touches gets +Y.
    pub fn smooth_normals(&mut self) {
        let sums = bytemuck::cast_slice_mut(&mut self.vertices);
        match self.indices.as_slice() {
            IndexSlice::U16(indices) => sum_face_normals(sums, indices),
            IndexSlice::U32(indices) => sum_face_normals(sums, indices),
        }
        for_each_chunk(sums, 1 << 12, |_, sums| {
            for sum in sums {
                *sum = sum.with_normal(sum.total().normalize_or(Vec3A::Y));
            }
        });
    }
    // ANCHOR_END: smooth

    /// The same triangles as facets: each has three vertices of its own, with its own normal.
    pub fn flat_shaded(&self) -> Mesh {
        let mut facets = Mesh::default();
        self.fill_flat_shaded(&mut facets);
        facets
    }

    /// [`Mesh::flat_shaded`], into the buffers that `facets` already has.
    pub fn fill_flat_shaded(&self, facets: &mut Mesh) {
        facets.vertices.clear();
        facets.vertices.extend(self.triangles().flat_map(|triangle| {
            let corners = self.corners(triangle);
            let [a, b, c] = corners.map(|corner| corner.position);
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
            corners.map(|corner| Vertex { normal, ..corner })
        }));
        facets.indices.refill(facets.vertices.len(), 0..facets.vertices.len() as u32);
    }
}

/// A [`Vertex`] while its normal is being added up. The normal has moved along one place and U
/// into the gap, so that the position and the sum are each one half, read in one step.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Sum([[f32; 4]; 2]);

impl Sum {
    /// From the bytes of a vertex, with nothing added yet.
    fn started(self) -> Self {
        let Vertex { position, uv, .. } = bytemuck::cast(self);
        Self([position.extend(uv.x).into(), [0.0, 0.0, 0.0, uv.y]])
    }

    /// The bytes of a vertex again.
    fn with_normal(self, normal: Vec3A) -> Self {
        let Self([[x, y, z, u], [.., v]]) = self;
        bytemuck::cast(Vertex { position: vec3(x, y, z), normal: normal.into(), uv: vec2(u, v) })
    }

    fn position(&self) -> Vec3A {
        Vec3A::from_vec4(self.0[0].into())
    }

    fn total(&self) -> Vec3A {
        Vec3A::from_vec4(self.0[1].into())
    }

    fn add(&mut self, normal: Vec3A) {
        self.0[1] = (Vec4::from(self.0[1]) + normal.extend(0.0)).into();
    }
}

// ANCHOR: faces
#[inline(always)]
fn add_face_normal(vertices: &mut [Sum], [a, b, c]: [usize; 3]) {
    let position = |corner: usize| vertices[corner].position();
    let normal = (position(b) - position(a)).cross(position(c) - position(a));
    for corner in [a, b, c] {
        vertices[corner].add(normal);
    }
}
// ANCHOR_END: faces

/// Makes each normal the sum of those of the triangles round it.
///
/// Each half of a large mesh's vertices gets a thread, which adds the triangles that lie wholly
/// in that half. The few that lie across both are added afterwards.
fn sum_face_normals<I: Index + Sync>(vertices: &mut [Sum], indices: &[I]) {
    let middle = if vertices.len() < WORTH_HALVING { vertices.len() } else { vertices.len() / 2 };
    let (low, high) = vertices.split_at_mut(middle);
    let mut halves = [(0, low, Vec::new()), (middle, high, Vec::new())];
    for_each_job(&mut halves, indices.len(), |(first, half, across)| {
        *across = sum_within(half, *first, indices.as_chunks().0);
    });
    for triangle in halves.map(|(.., across)| across).into_iter().flatten() {
        add_face_normal(vertices, triangle);
    }
}

/// Sums the triangles that lie within `part`, whose first vertex is number `first`. Returns
/// those that start in it and end outside.
fn sum_within<I: Index>(part: &mut [Sum], first: usize, triangles: &[[I; 3]]) -> Vec<[usize; 3]> {
    part.iter_mut().for_each(|sum| *sum = sum.started());
    let mut across = Vec::new();
    let place = |index: I| (index.into() as usize).wrapping_sub(first);
    for &[a, b, c] in triangles {
        let own = [place(a), place(b), place(c)];
        if own[0] >= part.len() {
            continue;
        }
        if own[1] >= part.len() || own[2] >= part.len() {
            across.push([a, b, c].map(|index| index.into() as usize));
        } else {
            add_face_normal(part, own);
        }
    }
    across
}
