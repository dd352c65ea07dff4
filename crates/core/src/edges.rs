//! The edges of a mesh, each once, for drawing it as lines.

use crate::{Indices, Mesh};

/// Every edge of a mesh once, however many triangles share it.
///
/// Edges are told apart by vertex number, so the two sides of a split seam count as two.
#[derive(Clone, Debug, Default)]
pub struct Edges {
    lines: Indices,
    // Working space, kept so that `fill` allocates nothing the second time.
    bucket_ends: Vec<usize>,
    neighbours: Vec<u32>,
    last_joined_to: Vec<u32>,
    unique: Vec<u32>,
}

impl Edges {
    /// The edges of `mesh`.
    pub fn of(mesh: &Mesh) -> Self {
        let mut edges = Self::default();
        edges.fill(mesh);
        edges
    }

    /// Two vertex numbers for each edge, the lower first: a line list for the mesh's vertices.
    pub fn lines(&self) -> &Indices {
        &self.lines
    }

    /// Replaces the edges with those of `mesh`, in time proportional to its size.
    pub fn fill(&mut self, mesh: &Mesh) {
        self.bucket_by_lower_vertex(mesh);
        reset(&mut self.last_joined_to, mesh.vertices.len(), u32::MAX);
        self.unique.clear();
        let mut start = 0;
        for (lower, &end) in (0..).zip(&self.bucket_ends) {
            for &upper in &self.neighbours[start..end] {
                let previous = std::mem::replace(&mut self.last_joined_to[upper as usize], lower);
                if previous != lower && upper != lower {
                    self.unique.extend([lower, upper]);
                }
            }
            start = end;
        }
        self.lines.refill(mesh.vertices.len(), self.unique.iter().copied());
    }

    /// A counting sort: afterwards each vertex's higher neighbours lie together, with repeats.
    fn bucket_by_lower_vertex(&mut self, mesh: &Mesh) {
        let sides = mesh
            .triangles()
            .flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)])
            .map(|(from, to)| (from.min(to) as usize, from.max(to)));

        reset(&mut self.bucket_ends, mesh.vertices.len(), 0);
        sides.clone().for_each(|(lower, _)| self.bucket_ends[lower] += 1);
        let mut total = 0;
        for bucket in &mut self.bucket_ends {
            total += std::mem::replace(bucket, total);
        }
        reset(&mut self.neighbours, total, 0);
        sides.for_each(|(lower, upper)| {
            self.neighbours[self.bucket_ends[lower]] = upper;
            self.bucket_ends[lower] += 1;
        });
    }
}

fn reset<T: Clone>(buffer: &mut Vec<T>, len: usize, value: T) {
    buffer.clear();
    buffer.resize(len, value);
}
