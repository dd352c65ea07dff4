//! Building meshes, against bevy_mesh and against merely filling the same bytes.

use std::hint::black_box;

use anyhow::Result;
use bevy_mesh::{Indices, MeshBuilder, PrimitiveTopology, TorusMeshBuilder};
use fogline_bench::{best_of, timed};
use fogline_core::{Grid, Heightfield, IndexSlice, Mesh, Torus, landscape};
use rayon::prelude::*;

fn main() -> Result<()> {
    println!(
        "| Mesh | Reused, 1 thread | bevy_mesh | Ratio | Fresh, all threads | Ratio | Filling its bytes | Ratio |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for side in [129, 1025, 4097] {
        let field = landscape::mountains(side, 5, |_| {})?.scaled(side as f32 / 8.0);
        compare(
            &format!("Terrain, {side}²"),
            |mesh| Grid::default().fill(&field, mesh),
            || bevy_terrain(&field),
        )?;
    }
    let torus = Torus { ring_segments: 1024, tube_segments: 1024, ..Torus::default() };
    let bevy_torus = TorusMeshBuilder::default().major_resolution(1024).minor_resolution(1024);
    compare("Torus, 1024 × 1024", |mesh| torus.fill(mesh), || bevy_torus.build())?;

    println!("\n| Area-weighted normals | Fogline | bevy_mesh | Ratio |\n|---|---|---|---|");
    let field = landscape::mountains(2049, 5, |_| {})?.scaled(250.0);
    let irregular =
        fogline_core::Simplify { max_error: 0.2, ..Default::default() }.build(&field, |_| {}).mesh;
    let grid = Grid::default().build(&field.reduced(1000));
    for (name, mut mesh) in
        [("Torus", torus.build()), ("Grid", grid), ("Simplified terrain", irregular)]
    {
        let mut theirs = to_bevy(&mesh);
        let [ours, bevy] = best_of(
            9,
            || Ok(timed(|| mesh.smooth_normals()).0),
            || Ok(timed(|| theirs.compute_area_weighted_normals()).0),
        )?;
        println!(
            "| {name}, {} triangles | {} | {} | {:.1}× |",
            mesh.triangle_count(),
            ms(ours),
            ms(bevy),
            bevy / ours
        );
    }
    Ok(())
}

fn compare(
    name: &str,
    fill: impl Fn(&mut Mesh) + Sync,
    bevy: impl Fn() -> bevy_mesh::Mesh,
) -> Result<()> {
    let (mut kept, one_thread) =
        (Mesh::default(), rayon::ThreadPoolBuilder::new().num_threads(1).build()?);
    fill(&mut kept);
    let (bytes, runs) = (kept.byte_len(), if kept.vertices.len() > 1 << 22 { 3 } else { 15 });
    let [reused, theirs] = best_of(
        runs,
        || Ok(one_thread.install(|| timed(|| fill(&mut kept)).0)),
        || Ok(timed(&bevy).0),
    )?;
    let build = || {
        let mut mesh = Mesh::default();
        fill(&mut mesh);
        mesh
    };
    let just_fill = || {
        let mut memory = vec![0_u8; bytes];
        memory.par_chunks_mut(1 << 20).for_each(|chunk| chunk.fill(black_box(1)));
        memory
    };
    let [fresh, floor] = best_of(runs, || Ok(timed(build).0), || Ok(timed(just_fill).0))?;
    let ratios = [theirs / reused, theirs / fresh, fresh / floor];
    println!(
        "| {name} | {} | {} | {:.1}× | {} | {:.1}× | {} | {:.2}× |",
        ms(reused),
        ms(theirs),
        ratios[0],
        ms(fresh),
        ratios[1],
        ms(floor),
        ratios[2]
    );
    Ok(())
}

fn ms(seconds: f64) -> String {
    format!("{:.2} ms", 1e3 * seconds)
}

/// The usual way there: list the attributes, then ask for normals, by its cheaper weighting.
fn bevy_terrain(field: &Heightfield) -> bevy_mesh::Mesh {
    let [columns, rows] = field.size();
    let samples = || (0..columns * rows).map(|i| (i % columns, i / columns));
    let positions: Vec<_> = samples().map(|(x, z)| field.position(x, z).to_array()).collect();
    let uvs: Vec<_> =
        samples().map(|(x, z)| [x as f32 / columns as f32, z as f32 / rows as f32]).collect();
    let mut indices = Vec::with_capacity(6 * positions.len());
    for row in 0..rows - 1 {
        for a in row * columns..(row + 1) * columns - 1 {
            indices.extend([a, a + columns, a + 1, a + 1, a + columns, a + columns + 1]);
        }
    }
    let mut mesh = bevy_mesh_of(positions, indices)
        .with_inserted_attribute(bevy_mesh::Mesh::ATTRIBUTE_UV_0, uvs);
    mesh.compute_area_weighted_normals();
    mesh
}

fn to_bevy(mesh: &Mesh) -> bevy_mesh::Mesh {
    let IndexSlice::U32(indices) = mesh.indices.as_slice() else {
        unreachable!("these meshes are large")
    };
    bevy_mesh_of(
        mesh.vertices.iter().map(|vertex| vertex.position.to_array()).collect(),
        indices.to_vec(),
    )
}

fn bevy_mesh_of(positions: Vec<[f32; 3]>, indices: Vec<u32>) -> bevy_mesh::Mesh {
    bevy_mesh::Mesh::new(PrimitiveTopology::TriangleList, Default::default())
        .with_inserted_attribute(bevy_mesh::Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_indices(Indices::U32(indices))
}
