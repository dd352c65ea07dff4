//! A Delaunay triangulation of some of a grid's points, which grows one point at a time.
//!
//! Points are whole numbers, so every test is exact and no triangle ever has zero area.

use glam::IVec2;

/// A column and a row.
pub(super) type Point = IVec2;

/// One side of one triangle: `4 × triangle + side`. Side `i` runs from corner `i` to the next.
type Edge = u32;

/// What lies across an edge of the map's rim.
const OUTSIDE: Edge = Edge::MAX;

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    /// Counter-clockwise from above.
    pub corners: [Point; 3],
    /// The neighbour's edge that lies along each side.
    across: [Edge; 3],
    /// The round in which this triangle was made.
    pub round: u32,
}

#[derive(Clone)]
pub(super) struct Delaunay {
    pub triangles: Vec<Triangle>,
    /// How many edges lie on the map's rim.
    pub rim_edges: usize,
    pub round: u32,
    /// The triangles made in this round.
    pub fresh: Vec<u32>,
    /// Triangles whose side 0 faces the newest point, and may need flipping.
    suspects: Vec<u32>,
}

impl Delaunay {
    /// The two triangles over a grid whose south-east corner is `last`.
    pub fn new(last: Point) -> Self {
        let [a, b, c, d] = [Point::ZERO, last.with_y(0), last.with_x(0), last];
        let triangles = vec![
            Triangle { corners: [c, b, a], across: [edge(1, 0), OUTSIDE, OUTSIDE], round: 0 },
            Triangle { corners: [b, c, d], across: [edge(0, 0), OUTSIDE, OUTSIDE], round: 0 },
        ];
        Self { triangles, rim_edges: 4, round: 0, fresh: vec![0, 1], suspects: Vec::new() }
    }

    pub fn start_round(&mut self) {
        self.round += 1;
        self.fresh.clear();
    }

    /// Brings the triangles within two steps of `soon` into the cache. Here the waits for memory
    /// overlap; in [`Delaunay::insert`] each would hold up the next.
    pub fn prefetch(&self, soon: impl Iterator<Item = u32>) {
        let last = self.triangles.len() - 1;
        let neighbours = |edge: &Edge| self.triangles[last.min(*edge as usize / 4)].across;
        let mut edges: Vec<Edge> = soon.map(|triangle| edge(triangle, 0)).collect();
        for _ in 0..3 {
            edges = edges.iter().map(neighbours).collect::<Vec<_>>().into_flattened();
        }
        std::hint::black_box(edges);
    }

    /// Whether `point`, which is in or on `triangle`, is on the map's rim.
    pub fn is_on_rim(&self, triangle: u32, point: Point) -> bool {
        self.edge_under(triangle, point).is_some_and(|edge| self.across(edge) == OUTSIDE)
    }

    /// Adds `point`, which is in or on `triangle` and is not one of its corners.
    pub fn insert(&mut self, triangle: u32, point: Point) {
        let new = self.triangles.len() as u32;
        match self.edge_under(triangle, point).map(|edge| (edge, self.across(edge))) {
            None => {
                let outline = [0, 1, 2].map(|side| edge(triangle, side));
                self.fan(point, outline, [triangle, new, new + 1], true);
            }
            Some((split, OUTSIDE)) => {
                self.rim_edges += 1;
                self.fan(point, other_sides(split), [triangle, new], false);
            }
            Some((split, twin)) => {
                let ([a, b], [c, d]) = (other_sides(split), other_sides(twin));
                self.fan(point, [a, b, c, d], [triangle, new, twin / 4, new + 1], true);
            }
        }
        while let Some(suspect) = self.suspects.pop() {
            self.flip_if_better(suspect);
        }
    }

    /// Joins `centre` to each edge of `outline`, and keeps the new triangles in `slots`.
    fn fan<const N: usize>(
        &mut self,
        centre: Point,
        outline: [Edge; N],
        slots: [u32; N],
        closed: bool,
    ) {
        let outline = outline.map(|edge| (self.start(edge), self.end(edge), self.across(edge)));
        for (i, (from, to, beyond)) in outline.into_iter().enumerate() {
            let after = if closed || i + 1 < N { edge(slots[(i + 1) % N], 2) } else { OUTSIDE };
            let before = if closed || i > 0 { edge(slots[(i + N - 1) % N], 1) } else { OUTSIDE };
            self.put(slots[i], [from, to, centre], [beyond, after, before]);
            self.point_back(beyond, edge(slots[i], 0));
            self.suspects.push(slots[i]);
        }
    }

    /// Swaps the edge `a b` for `p q` if `q` is inside the circle through `a`, `b` and `p`.
    ///
    /// ```text
    ///     p            p
    ///   ╱   ╲        ╱ │ ╲
    ///  a ─── b  →   a  │  b
    ///   ╲   ╱        ╲ │ ╱
    ///     q            q
    /// ```
    fn flip_if_better(&mut self, near: u32) {
        let Triangle { corners: [a, b, p], across: [twin, beyond_bp, beyond_pa], .. } =
            self.triangles[near as usize];
        if twin == OUTSIDE {
            return;
        }
        let [aq, qb] = other_sides(twin);
        let q = self.start(qb);
        if !in_circle([a, b, p], q) {
            return;
        }
        let (far, beyond_aq, beyond_qb) = (twin / 4, self.across(aq), self.across(qb));
        self.put(near, [a, q, p], [beyond_aq, edge(far, 2), beyond_pa]);
        self.put(far, [q, b, p], [beyond_qb, beyond_bp, edge(near, 1)]);
        self.point_back(beyond_aq, edge(near, 0));
        self.point_back(beyond_qb, edge(far, 0));
        self.point_back(beyond_bp, edge(far, 1));
        self.suspects.extend([near, far]);
    }

    fn put(&mut self, slot: u32, corners: [Point; 3], across: [Edge; 3]) {
        let triangle = Triangle { corners, across, round: self.round };
        match self.triangles.get_mut(slot as usize) {
            Some(old) if old.round == self.round => return *old = triangle,
            Some(old) => *old = triangle,
            None => self.triangles.push(triangle),
        }
        self.fresh.push(slot);
    }

    fn point_back(&mut self, from: Edge, to: Edge) {
        if from != OUTSIDE {
            self.triangles[from as usize / 4].across[from as usize % 4] = to;
        }
    }

    fn edge_under(&self, triangle: u32, point: Point) -> Option<Edge> {
        let mut edges = (0..3).map(|side| edge(triangle, side));
        edges.find(|&edge| doubled_area([self.start(edge), self.end(edge), point]) == 0)
    }

    fn across(&self, edge: Edge) -> Edge {
        self.triangles[edge as usize / 4].across[edge as usize % 4]
    }

    fn start(&self, edge: Edge) -> Point {
        self.triangles[edge as usize / 4].corners[edge as usize % 4]
    }

    fn end(&self, edge: Edge) -> Point {
        self.start(other_sides(edge)[0])
    }
}

fn edge(triangle: u32, side: u32) -> Edge {
    4 * triangle + side
}

/// The two edges that follow this one round its triangle.
fn other_sides(from: Edge) -> [Edge; 2] {
    [1, 2].map(|steps| edge(from / 4, (from % 4 + steps) % 3))
}

/// Positive where the corners run counter-clockwise from above.
pub(super) fn doubled_area([a, b, c]: [Point; 3]) -> i64 {
    (c - a).as_i64vec2().perp_dot((b - a).as_i64vec2())
}

fn in_circle([a, b, c]: [Point; 3], point: Point) -> bool {
    let term = |corner: Point, next: Point, last: Point| {
        let distance_squared = (corner - point).as_i64vec2().length_squared();
        i128::from(distance_squared) * i128::from(doubled_area([point, next, last]))
    };
    term(a, b, c) + term(b, c, a) + term(c, a, b) > 0
}
