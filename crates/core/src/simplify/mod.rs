//! A terrain in as few triangles as will keep it within a given error.
//!
//! This is greedy insertion, from Garland and Heckbert's *Fast Polygonal Approximation of Terrains
//! and Height Fields*: start with two triangles, add the sample that they miss by most, mend the
//! triangulation, and repeat. Here all the samples that are about equally bad are taken as a
//! batch, in map order so that memory is read in order too. Each round adds some of them, and then
//! searches the new triangles on every core. The result does not depend on how many there are.

mod delaunay;
mod queue;
mod scan;

use glam::{UVec2, vec2, vec3};

use crate::base::TRIANGLES_PER_RIM_EDGE;
use crate::heightfield::with_samples;
use crate::mask::Mask;
use crate::parallel::{for_each_job, tabulate};
use crate::{Heightfield, Mesh, Vertex};
use delaunay::{Delaunay, Point, doubled_area};
use queue::{Candidate, Queue};
use scan::{Miss, worst_miss};

/// Samples are added this many at a time, so that the new triangles are still in the cache when
/// they are searched.
const ROUND_LEN: usize = 2048;

/// When to stop adding triangles: at whichever limit comes first. The default loses nothing, and
/// saves triangles only where the ground is a plane.
///
/// ```
/// use fogline_core::{Simplify, landscape};
///
/// let field = landscape::mountains(65, 1, |_| {})?.scaled(10.0);
/// let simplified = Simplify { max_error: 0.1, ..Default::default() }.build(&field, |_| {});
/// assert!(simplified.error <= 0.1 && simplified.mesh.triangle_count() < 2 * 64 * 64);
/// # Ok::<(), fogline_core::HeightfieldError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Simplify {
    /// How far above or below the mesh any sample may be, in the unit of the heights.
    pub max_error: f32,
    /// The most triangles to make, a base included. It is raised to [`Simplify::fewest_triangles`].
    pub max_triangles: Option<usize>,
    /// Closes the mesh with a base of this thickness: see [`Mesh::with_base`].
    pub base: Option<f32>,
}

/// What [`Simplify`] makes.
#[derive(Clone, Debug, PartialEq)]
pub struct Simplified {
    /// Each vertex of its surface is one that [`Grid`](crate::Grid) would make.
    pub mesh: Mesh,
    /// The greatest vertical distance from a sample to the mesh.
    pub error: f32,
}

impl Simplify {
    /// The triangles of the simplest mesh there is: a rectangle, or a box if there is a base.
    pub fn fewest_triangles(&self) -> usize {
        2 + 4 * self.triangles_per_rim_edge()
    }

    /// The terrain as a new mesh. `progress` hears what share of the work is done.
    pub fn build(&self, field: &Heightfield, progress: impl Fn(f32)) -> Simplified {
        let mut refiner = Refiner::new(field, self.max_error);
        let error = self.refine(&mut refiner, &|share| progress(0.9 * share)) * field.scale().abs();
        let mut mesh = to_mesh(field, refiner.surface);
        if let Some(thickness) = self.base {
            mesh = mesh.with_base(thickness);
        }
        progress(1.0);
        Simplified { mesh, error }
    }

    /// Returns the error that is left, in stored units.
    fn refine(&self, refiner: &mut Refiner, progress: &dyn Fn(f32)) -> f32 {
        let budget = self.max_triangles.unwrap_or(usize::MAX);
        let per_rim_edge = self.triangles_per_rim_edge();
        let spare = |surface: &Delaunay| {
            budget.saturating_sub(surface.triangles.len() + per_rim_edge * surface.rim_edges)
        };
        let most_triangles = (budget as f32).min(2.0 * refiner.field.cells().element_product());
        let (mut done, mut ending) = (0.0_f32, None);

        // Batches shrink as the budget runs out, so that the last triangles go to the very worst.
        while let Some(batch) = refiner.next_batch((spare(&refiner.surface) / 16).max(1)) {
            // No sample costs more than 4 triangles, so only a batch of one can be too dear.
            let Candidate { triangle, miss, .. } = batch[0];
            if spare(&refiner.surface) <= (budget / 16).clamp(3, 31) {
                let start = || Ending { surface: refiner.surface.clone(), steps: Vec::new() };
                ending.get_or_insert_with(start).steps.push(batch[0]);
            }
            let on_rim = refiner.surface.is_on_rim(triangle, miss.point);
            if spare(&refiner.surface) < if on_rim { 1 + per_rim_edge } else { 2 } {
                return ending.map_or(miss.error, |ending| ending.rewind(&mut refiner.surface));
            }
            batch.chunks(ROUND_LEN).for_each(|round| refiner.insert(round));
            let share = refiner.surface.triangles.len() as f32 / most_triangles;
            done = done.max(share).max(refiner.tolerance / miss.error / 2.0).min(1.0);
            progress(done);
        }
        refiner.errors.iter().copied().fold(0.0, f32::max)
    }

    fn triangles_per_rim_edge(&self) -> usize {
        if self.base.is_some() { TRIANGLES_PER_RIM_EDGE } else { 0 }
    }
}

/// The last few samples that a budget buys, which are added one at a time. A new sample can make
/// the greatest error worse for a while, so the last mesh is not always the best.
struct Ending {
    /// As it was before the first step.
    surface: Delaunay,
    /// The worst miss of each mesh in turn.
    steps: Vec<Candidate>,
}

impl Ending {
    /// Makes `surface` the best of these meshes, and returns its error.
    fn rewind(self, surface: &mut Delaunay) -> f32 {
        let error = |step: usize| self.steps[step].miss.error;
        let best = (0..self.steps.len()).rev().min_by(|&a, &b| error(a).total_cmp(&error(b)));
        let best = best.unwrap_or(0);
        *surface = self.surface;
        self.steps[..best].iter().for_each(|step| surface.insert(step.triangle, step.miss.point));
        error(best)
    }
}

/// A triangulation, and what is known about its errors. All errors are in stored units.
struct Refiner<'a> {
    field: &'a Heightfield,
    surface: Delaunay,
    /// The error of each triangle.
    errors: Vec<f32>,
    queue: Queue,
    tolerance: f32,
    /// How much a vertex's height may be changed by rounding it to 32 bits.
    rounding: f32,
}

impl<'a> Refiner<'a> {
    fn new(field: &'a Heightfield, max_error: f32) -> Self {
        let [low, high] = field.height_range();
        let magnitude = low.abs().max(high.abs()) + field.offset().abs();
        // Under a scale of zero the ground is flat, whatever is stored.
        let in_stored_units = |height: f32| match field.scale().abs() {
            0.0 => f32::MAX,
            scale => height / scale,
        };
        let tolerance = in_stored_units(max_error.max(0.0));
        let mut refiner = Self {
            field,
            surface: Delaunay::new(UVec2::from(field.size()).as_ivec2() - 1),
            errors: Vec::new(),
            queue: Queue::default(),
            tolerance,
            rounding: in_stored_units(2.0 * f32::EPSILON * magnitude).min(tolerance / 2.0),
        };
        refiner.search_fresh_triangles();
        refiner
    }

    /// Up to `most` of the worst triangles, in map order, or `None` if all are good enough.
    fn next_batch(&mut self, most: usize) -> Option<Vec<Candidate>> {
        let triangles = &self.surface.triangles;
        let current = |old: &Candidate| triangles[old.triangle as usize].round == old.round;
        let mut batch = self.queue.take_worst(most, current)?;
        batch.sort_unstable_by_key(|Candidate { miss, .. }| (miss.point.y >> 5, miss.point.x));
        Some(batch)
    }

    /// Adds each candidate's sample, unless one before it has already changed its triangle.
    fn insert(&mut self, candidates: &[Candidate]) {
        self.surface.start_round();
        self.surface.prefetch(candidates.iter().map(|candidate| candidate.triangle));
        for &Candidate { triangle, round, miss } in candidates {
            if self.surface.triangles[triangle as usize].round == round {
                self.surface.insert(triangle, miss.point);
            }
        }
        self.search_fresh_triangles();
    }

    fn search_fresh_triangles(&mut self) {
        let Delaunay { triangles, fresh, round, .. } = &self.surface;
        let columns = self.field.size()[0] as usize;
        let corners = |triangle: u32| triangles[triangle as usize].corners;
        // Setting a triangle up costs about as much as looking at 200 samples.
        let work = fresh.iter().map(|&new| 200 + doubled_area(corners(new)) as usize / 2).sum();
        let unsearched = |&triangle| Candidate { triangle, round: *round, miss: Miss::default() };
        let mut candidates: Vec<Candidate> = fresh.iter().map(unsearched).collect();
        with_samples!(self.field, |samples| for_each_job(&mut candidates, work, |candidate| {
            candidate.miss = worst_miss(samples, columns, corners(candidate.triangle));
        }));

        self.errors.resize(triangles.len(), 0.0);
        for candidate in candidates {
            let error = candidate.miss.error;
            self.errors[candidate.triangle as usize] = error;
            // Leave room for rounding, except at the bound itself: whole metres often meet it
            // exactly, and are not rounded.
            if error > self.tolerance - self.rounding && error != self.tolerance {
                self.queue.push(candidate);
            }
        }
    }
}

/// Numbers the triangulation's points row by row, and makes a vertex for each.
fn to_mesh(field: &Heightfield, surface: Delaunay) -> Mesh {
    let [columns, rows] = field.size().map(|side| side as usize);
    let index = |point: Point| point.y as usize * columns + point.x as usize;
    let mut used = Mask::empty(columns * rows);
    surface.triangles.iter().flat_map(|t| t.corners).for_each(|point| used.insert(index(point)));

    let number = used.ranks();
    let triangles = tabulate([1, surface.triangles.len()], |_, triangle| {
        surface.triangles[triangle].corners.map(|point| number(index(point)))
    });
    drop(surface);
    let samples: Vec<usize> = used.runs(0..columns * rows).flatten().collect();
    let vertices = tabulate([1, samples.len()], |_, number| {
        vertex(field, (samples[number] % columns) as u32, (samples[number] / columns) as u32)
    });
    Mesh::new(vertices, &triangles)
}

/// The normal comes from the neighbouring samples, so shading keeps some of the detail that the
/// triangles have lost.
fn vertex(field: &Heightfield, column: u32, row: u32) -> Vertex {
    let at = UVec2::new(column, row);
    let before = at.saturating_sub(UVec2::ONE);
    let after = (at + 1).min(UVec2::from(field.size()) - 1);
    let rise = vec2(
        field.height(after.x, row) - field.height(before.x, row),
        field.height(column, after.y) - field.height(column, before.y),
    );
    let slope = rise / ((after - before).as_vec2() * field.cell_size());
    Vertex {
        position: field.position(column, row),
        normal: vec3(-slope.x, 1.0, -slope.y).normalize(),
        uv: at.as_vec2() / field.cells(),
    }
}
