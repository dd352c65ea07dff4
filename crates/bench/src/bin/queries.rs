//! Rays and heights against parry3d's `HeightField`, and choosing patches, all on one thread.

use anyhow::{Result, ensure};
use fogline_bench::world::{WIDTH, above, bearing, mountains, place};
use fogline_bench::{best_of, timed};
use fogline_core::detail::{DetailTree, PATCH_CELLS, Selection, Viewer};
use fogline_core::glam::{Vec2, Vec3};
use fogline_core::landscape::random;
use fogline_core::{Diagonal, HeightPyramid, Heightfield};
use parry3d::math::Vector;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::HeightField;
use parry3d::utils::Array2;

fn main() -> Result<()> {
    println!("| Query | Fogline | parry3d | Ratio |\n|---|---|---|---|");
    let mut last = None;
    for side in [513, 4097] {
        let field = mountains(side)?;
        let heights = Array2::from_fn(side as usize, side as usize, |row, column| {
            field.height(column as u32, row as u32)
        });
        let (ours, theirs) =
            (HeightPyramid::new(&field), HeightField::new(heights, Vector::new(WIDTH, 1.0, WIDTH)));
        rays(&format!("Grazing ray, {side}²"), &ours, &theirs, |i| {
            (above(&field, i, 50.0), bearing(i, -3.0 + 5.0 * random(i, 3, 0)))
        })?;
        rays(&format!("Steep ray, {side}²"), &ours, &theirs, |i| {
            (above(&field, i, 1500.0), bearing(i, -45.0 - 45.0 * random(i, 3, 0)))
        })?;
        heights_at(&format!("Height at a point, {side}²"), &field, &theirs)?;
        last = Some(ours);
    }
    last.into_iter().for_each(selection);
    Ok(())
}

fn rays(
    name: &str,
    ours: &HeightPyramid,
    theirs: &HeightField,
    ray: impl Fn(u32) -> (Vec3, Vec3),
) -> Result<()> {
    let rays: Vec<_> = (0..40_000).map(ray).collect();
    let to_parry = |v: Vec3| Vector::new(v.x, v.y, v.z);
    let our_cast =
        |&(origin, way): &(Vec3, Vec3)| ours.cast(origin, way, f32::MAX).map(|hit| hit.distance);
    let their_cast = |&(origin, way): &(Vec3, Vec3)| {
        let hit = theirs.cast_local_ray_and_get_normal(
            &Ray::new(to_parry(origin), to_parry(way)),
            f32::MAX,
            false,
        );
        hit.map(|hit| hit.time_of_impact)
    };
    let agree = |ray: &&(Vec3, Vec3)| {
        (our_cast(ray).unwrap_or(0.0) - their_cast(ray).unwrap_or(0.0)).abs() < 0.5
    };
    ensure!(
        rays.iter().take(2000).filter(agree).count() > 1980,
        "the two are not answering the same question"
    );
    report(name, &rays, our_cast, their_cast)
}

/// parry3d has no such query. This is the shortest way to it: the cell's triangle, then its plane.
fn heights_at(name: &str, ours: &Heightfield, theirs: &HeightField) -> Result<()> {
    let their_height = |at: &Vec2| {
        let (row, column) = theirs.cell_at_point(Vector::new(at.x, 0.0, at.y))?;
        let (first, second) = theirs.triangles_at(row, column);
        let first = first?;
        let in_first = (at.x - first.a.x) + (at.y - first.a.z) <= ours.cell_size().x;
        let triangle = if in_first { first } else { second? };
        let normal = triangle.scaled_normal();
        Some(
            triangle.a.y
                - (normal.x * (at.x - triangle.a.x) + normal.z * (at.y - triangle.a.z)) / normal.y,
        )
    };
    let our_height = |at: &Vec2| Some(ours.height_at(*at, Diagonal::default()));
    let places: Vec<_> = (0..1_000_000).map(place).collect();
    let agree =
        |at: &Vec2| our_height(at).zip(their_height(at)).is_some_and(|(a, b)| (a - b).abs() < 0.05);
    ensure!(places.iter().take(2000).all(agree), "the two are not answering the same question");
    report(name, &places, our_height, their_height)
}

fn report<T>(
    name: &str,
    queries: &[T],
    ours: impl Fn(&T) -> Option<f32>,
    theirs: impl Fn(&T) -> Option<f32>,
) -> Result<()> {
    let times = best_of(
        3,
        || Ok(timed(|| queries.iter().filter_map(&ours).sum::<f32>()).0),
        || Ok(timed(|| queries.iter().filter_map(&theirs).sum::<f32>()).0),
    )?;
    let [ours, theirs] = times.map(|seconds| 1e9 * seconds / queries.len() as f64);
    println!("| {name} | {ours:.0} ns | {theirs:.0} ns | {:.1}× |", theirs / ours);
    Ok(())
}

fn selection(ground: HeightPyramid) {
    println!(
        "\n| 200 random views, 1080p, 2 px | Median triangles | Most triangles | Mean time to choose |\n|---|---|---|---|"
    );
    let (field, mut tree, mut selection) =
        (ground.field().clone(), DetailTree::new(ground), Selection::default());
    for (name, clearance, pitch) in [("Walking", 1.7, 0.0), ("Flying", 600.0, -8.0)] {
        let mut choose = |i| {
            let viewer = Viewer::new(
                above(&field, i, clearance).as_dvec3(),
                bearing(i, pitch),
                45.0,
                [1920, 1080],
            );
            let (seconds, ()) = timed(|| tree.select(&viewer, &mut selection));
            (seconds, 2 * PATCH_CELLS.pow(2) as usize * selection.patches.len())
        };
        choose(0);
        let (times, mut triangles): (Vec<_>, Vec<_>) = (1..=200).map(choose).unzip();
        triangles.sort_unstable();
        println!(
            "| {name} | {} | {} | {:.2} ms |",
            triangles[100],
            triangles[199],
            5.0 * times.iter().sum::<f64>()
        );
    }
}
