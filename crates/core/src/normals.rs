//! Normals worked out from a mesh's triangles, for shapes that have no formula for them.

use glam::{Vec3, Vec3A, Vec4};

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
        match self.indices.as_slice() {
            IndexSlice::U16(indices) => sum_face_normals(&mut self.vertices, indices),
            IndexSlice::U32(indices) => sum_face_normals(&mut self.vertices, indices),
        }
        for_each_chunk(&mut self.vertices, 1 << 12, |_, vertices| {
            for vertex in vertices {
                vertex.normal = vertex.normal.normalize_or(Vec3::Y);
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

// ANCHOR: faces
#[inline(always)]
fn add_face_normals<const N: usize>(vertices: &mut [Vertex], triangles: [[usize; 3]; N]) {
    let mut normals = [Vec3A::ZERO; N];
    for (normal, [a, b, c]) in normals.iter_mut().zip(triangles) {
        let position = |corner: usize| Vec3A::from(vertices[corner].position);
        *normal = (position(b) - position(a)).cross(position(c) - position(a));
    }
    for (normal, corners) in normals.iter().zip(&triangles) {
        for &corner in corners {
            add_to_normal(&mut vertices[corner], *normal);
        }
    }
}
// ANCHOR_END: faces

/// `vertex.normal += more`, as one addition of four numbers. The fourth adds 0 to U.
#[inline]
fn add_to_normal(vertex: &mut Vertex, more: Vec3A) {
    let numbers = &mut bytemuck::cast_mut::<_, [f32; 8]>(vertex)[3..7];
    (Vec4::from_slice(numbers) + more.extend(0.0)).write_to_slice(numbers);
}

/// Makes each normal the sum of those of the triangles round it.
///
/// Each half of a large mesh's vertices gets a thread, which adds the triangles that lie wholly
/// in that half. The few that lie across both are added afterwards.
fn sum_face_normals<I: Index + Sync>(vertices: &mut [Vertex], indices: &[I]) {
    let middle = if vertices.len() < WORTH_HALVING { vertices.len() } else { vertices.len() / 2 };
    let (low, high) = vertices.split_at_mut(middle);
    let mut halves = [(0, low, Vec::new()), (middle, high, Vec::new())];
    for_each_job(&mut halves, indices.len(), |(first, half, across)| {
        *across = sum_within(half, *first, indices.as_chunks().0);
    });
    for triangle in halves.map(|(.., across)| across).into_iter().flatten() {
        add_face_normals(vertices, [triangle]);
    }
}

/// Sums the triangles that lie within `part`, whose first vertex is number `first`. Returns
/// those that start in it and end outside.
fn sum_within<I: Index>(
    part: &mut [Vertex],
    first: usize,
    triangles: &[[I; 3]],
) -> Vec<[usize; 3]> {
    part.iter_mut().for_each(|vertex| vertex.normal = Vec3::ZERO);
    let (mut across, mut waiting) = (Vec::new(), None);
    let place = |index: I| (index.into() as usize).wrapping_sub(first);
    for &[a, b, c] in triangles {
        let own = [place(a), place(b), place(c)];
        if own[0] >= part.len() {
            continue;
        }
        if own[1] >= part.len() || own[2] >= part.len() {
            across.push([a, b, c].map(|index| index.into() as usize));
        } else if let Some(other) = waiting.take() {
            // With two triangles in hand, the processor need not wait for each sum in turn.
            add_face_normals(part, [other, own]);
        } else {
            waiting = Some(own);
        }
    }
    waiting.into_iter().for_each(|last| add_face_normals(part, [last]));
    across
}
