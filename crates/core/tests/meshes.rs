//! What must hold for every mesh, on seeded random shapes.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use fogline_core::glam::{Vec2, Vec3, vec2, vec3};
use fogline_core::*;

fn random_field(rng: &mut Rng) -> Heightfield {
    let size = [rng.u32(2..90), rng.u32(2..20)];
    let count = size[0] * size[1];
    let field = if rng.bool() {
        Heightfield::from_f32(size, (0..count).map(|_| rng.f32() * 9.0 - 4.0).collect()).unwrap()
    } else {
        Heightfield::from_u16(size, (0..count).map(|_| rng.u16(..)).collect()).unwrap().scaled(1e-4)
    };
    field.raised(rng.f32()).with_cell_size(vec2(0.5 + rng.f32(), 0.5 + 3.0 * rng.f32()))
}

fn random_grid(rng: &mut Rng) -> Grid {
    Grid {
        diagonal: [Diagonal::Anti, Diagonal::Main][rng.usize(..2)],
        order: [CellOrder::Stripes, CellOrder::Rows][rng.usize(..2)],
    }
}

fn random_torus(rng: &mut Rng, seam: Seam) -> Torus {
    let [ring_segments, tube_segments] = [rng.u32(3..40), rng.u32(3..40)];
    let tube_radius = 0.1 + 0.3 * rng.f32();
    Torus { ring_radius: 1.0 + rng.f32(), tube_radius, ring_segments, tube_segments, seam }
}

fn seeds() -> impl Iterator<Item = Rng> {
    (0..60).map(Rng::with_seed)
}

fn front(corners: [Vertex; 3]) -> Vec3 {
    let [a, b, c] = corners.map(|corner| corner.position);
    (b - a).cross(c - a)
}

fn flat(size: [u32; 2]) -> Heightfield {
    Heightfield::from_u16(size, vec![0; (size[0] * size[1]) as usize]).unwrap()
}

fn directed_edges(mesh: &Mesh) -> BTreeMap<(u32, u32), u32> {
    let mut uses = BTreeMap::new();
    for edge in mesh.triangles().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]) {
        *uses.entry(edge).or_default() += 1;
    }
    uses
}

#[test]
fn a_grid_faces_up_and_covers_its_extent_once() {
    for mut rng in seeds() {
        let field = random_field(&mut rng);
        let mesh = random_grid(&mut rng).build(&field);
        let cell_area = field.cell_size().element_product();
        for triangle in mesh.triangles() {
            assert!((front(mesh.corners(triangle)).y - cell_area).abs() < 1e-3);
        }
        assert_eq!(mesh.triangle_count() as f32, 2.0 * field.cells().element_product());
        assert!(directed_edges(&mesh).values().all(|&uses| uses == 1));
        assert_eq!(mesh.bounds(), Some(field.bounds()));
    }
}

#[test]
fn a_grid_is_centred_with_the_first_sample_in_the_north_west() {
    let field = Heightfield::from_f32([2, 2], vec![1.0, 2.0, 3.0, 4.0]).unwrap();
    let mesh = Grid::default().build(&field.with_cell_size(vec2(2.0, 6.0)));
    let corners: Vec<_> = mesh.vertices.iter().map(|v| (v.position, v.uv)).collect();
    assert_eq!(corners[0], (vec3(-1.0, 1.0, -3.0), Vec2::ZERO));
    assert_eq!(corners[1], (vec3(1.0, 2.0, -3.0), Vec2::X));
    assert_eq!(corners[3], (vec3(1.0, 4.0, 3.0), Vec2::ONE));
}

#[test]
fn grid_normals_are_central_differences() {
    for mut rng in seeds() {
        let field = random_field(&mut rng);
        let [columns, rows] = field.size();
        for (i, vertex) in (0..).zip(Grid::default().build(&field).vertices) {
            let (x, z): (u32, u32) = (i % columns, i / columns);
            let east =
                field.position((x + 1).min(columns - 1), z) - field.position(x.max(1) - 1, z);
            let south = field.position(x, (z + 1).min(rows - 1)) - field.position(x, z.max(1) - 1);
            assert!(vertex.normal.abs_diff_eq(south.cross(east).normalize(), 1e-4));
        }
    }
}

#[test]
fn the_queried_ground_is_the_drawn_ground() {
    for mut rng in seeds() {
        let (field, grid) = (random_field(&mut rng), random_grid(&mut rng));
        let mesh = grid.build(&field);
        for corners in mesh.triangles().map(|triangle| mesh.corners(triangle)) {
            let weights = vec3(rng.f32(), rng.f32(), rng.f32()) + 0.01;
            let weights = weights / weights.element_sum();
            let point: Vec3 = (0..3).map(|i| weights[i] * corners[i].position).sum();
            let ground = vec2(point.x, point.z);
            assert!((field.height_at(ground, grid.diagonal) - point.y).abs() < 1e-3);
            let normal = field.normal_at(ground, grid.diagonal);
            assert!(normal.abs_diff_eq(front(corners).normalize(), 1e-3));
        }
    }
}

#[test]
fn off_the_map_the_edge_height_holds() {
    let field = Heightfield::from_f32([2, 2], vec![1.0, 2.0, 3.0, 4.0]).unwrap();
    assert_eq!(field.height_at(vec2(1e30, f32::INFINITY), Diagonal::Anti), 4.0);
    assert_eq!(field.height_at(vec2(-9.0, 0.0), Diagonal::Main), 2.0);
    assert!(field.contains(vec2(0.5, -0.5)) && !field.contains(vec2(0.51, 0.0)));
}

#[test]
fn indices_widen_when_a_vertex_would_be_numbered_0xffff() {
    for (size, bits) in [([255, 257], 16), ([256, 256], 32), ([257, 257], 32)] {
        let mesh = Grid::default().build(&flat(size));
        assert_eq!(mesh.indices.bits(), bits, "{size:?}");
        assert_eq!(mesh.indices.iter().max(), Some(size[0] * size[1] - 1));
    }
    let torus = Torus { ring_segments: 255, tube_segments: 255, ..Torus::default() };
    assert_eq!(torus.build().indices.bits(), 32);
    assert_eq!(Torus { seam: Seam::Wrapped, ..torus }.build().indices.bits(), 16);
}

#[test]
fn a_wrapped_torus_is_closed() {
    for mut rng in seeds() {
        let mesh = random_torus(&mut rng, Seam::Wrapped).build();
        let edges = directed_edges(&mesh);
        assert!(edges.iter().all(|(&(a, b), &uses)| uses == 1 && edges.contains_key(&(b, a))));
        assert_eq!(mesh.vertices.len() + mesh.triangle_count(), edges.len() / 2, "one hole");
    }
}

#[test]
fn a_split_torus_is_the_same_surface_with_a_texture_that_never_runs_backwards() {
    for mut rng in seeds() {
        let torus = random_torus(&mut rng, Seam::Split);
        let (split, wrapped) = (torus.build(), Torus { seam: Seam::Wrapped, ..torus }.build());
        let step = 1.0 / vec2(torus.ring_segments as f32, torus.tube_segments as f32);
        for (a, b) in split.triangles().zip(wrapped.triangles()) {
            let corners = split.corners(a);
            assert_eq!(corners.map(|v| v.position), wrapped.corners(b).map(|v| v.position));
            assert!((corners[0].uv - corners[2].uv).abs().cmple(step * 1.001).all());
        }
    }
}

#[test]
fn solids_face_outwards_with_unit_normals() {
    let tori = seeds().map(|mut rng| random_torus(&mut rng, Seam::Split).build());
    for mesh in tori.chain([Cube { size: 3.0 }.build()]) {
        assert!(mesh.vertices.iter().all(|vertex| vertex.normal.is_normalized()));
        for corners in mesh.triangles().map(|triangle| mesh.corners(triangle)) {
            assert!(front(corners).dot(corners.iter().map(|v| v.normal).sum()) > 0.0);
        }
    }
}

#[test]
fn computed_normals_agree_with_the_formulas() {
    let exact = Torus { seam: Seam::Wrapped, ..Torus::default() }.build();
    let mut smooth = exact.clone();
    smooth.reverse_winding();
    smooth.smooth_normals();
    assert!(
        smooth.vertices.iter().zip(&exact.vertices).all(|(a, b)| a.normal.dot(b.normal) < -0.999)
    );

    let cube = Cube { size: 2.0 }.build();
    let facets = cube.flat_shaded();
    assert_eq!(facets.vertices.len(), 36);
    assert!(
        facets.triangles().zip(cube.triangles()).all(|(a, b)| facets.corners(a) == cube.corners(b))
    );
}

#[test]
fn a_mesh_that_is_shared_between_threads_gets_the_plain_sums() {
    let mut rng = Rng::with_seed(1);
    let mut random_vertex = |_| Vertex {
        position: Vec3::new(rng.f32(), rng.f32(), rng.f32()),
        normal: Vec3::NAN,
        uv: Vec2::splat(rng.f32()),
    };
    let vertices: Vec<_> = (0..70_001).map(&mut random_vertex).collect();
    let triangles: Vec<_> = (0..90_001).map(|_| [(); 3].map(|()| rng.u32(..70_001))).collect();
    let mut mesh = Mesh::new(vertices.clone(), &triangles);
    let mut sums = vec![Vec3::ZERO; vertices.len()];
    for &triangle in &triangles {
        triangle.iter().for_each(|&i| sums[i as usize] += front(mesh.corners(triangle)));
    }

    mesh.smooth_normals();
    for ((after, before), sum) in mesh.vertices.iter().zip(vertices).zip(sums) {
        assert!(after.normal.abs_diff_eq(sum.normalize_or(Vec3::Y), 1e-4));
        assert_eq!((after.position, after.uv), (before.position, before.uv));
    }
}

#[test]
fn a_triangle_with_no_area_gives_no_nan() {
    let mut mesh = Mesh::new(vec![Vertex::default(); 4], &[[0, 1, 2]]);
    mesh.smooth_normals();
    assert!(mesh.vertices.iter().chain(&mesh.flat_shaded().vertices).all(|v| v.normal == Vec3::Y));
}

#[test]
fn each_edge_is_listed_once() {
    for mut rng in seeds() {
        let mesh = match rng.bool() {
            true => random_torus(&mut rng, Seam::Wrapped).build(),
            false => random_grid(&mut rng).build(&random_field(&mut rng)),
        };
        let expected: BTreeSet<_> =
            directed_edges(&mesh).keys().map(|&(a, b)| (a.min(b), a.max(b))).collect();
        let lines: Vec<_> = Edges::of(&mesh).lines().iter().collect();
        assert_eq!(lines.len(), 2 * expected.len());
        assert_eq!(
            lines.chunks(2).map(|line| (line[0], line[1])).collect::<BTreeSet<_>>(),
            expected
        );
    }
}

#[test]
fn refilling_gives_a_fresh_mesh_without_allocating() {
    let mut mesh = Grid::default().build(&flat([100, 100]));
    let mut edges = Edges::of(&mesh);
    for mut rng in seeds() {
        let (field, grid) = (random_field(&mut rng), random_grid(&mut rng));
        let torus = random_torus(&mut rng, Seam::Split);
        let (terrain, ring) = (grid.build(&field), torus.build());
        let allocations = allocation_counter::measure(|| {
            grid.fill(&field, &mut mesh);
            assert!(mesh == terrain);
            edges.fill(&mesh);
            torus.fill(&mut mesh);
            assert!(mesh == ring);
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn reducing_keeps_the_extent_and_stays_on_the_surface() {
    for mut rng in seeds() {
        let (field, max_side) = (random_field(&mut rng), rng.u32(2..40));
        let reduced = field.reduced(max_side);
        assert!(reduced.size().iter().all(|&side| side <= max_side));
        assert!(reduced.extent().abs_diff_eq(field.extent(), 1e-3));
        for point in Grid::default().build(&reduced).vertices.iter().map(|v| v.position) {
            assert!(
                (field.height_at(vec2(point.x, point.z), Diagonal::Anti) - point.y).abs() < 1e-3
            );
        }
    }
}

#[test]
fn smoothing_spreads_a_spike_and_keeps_its_volume() {
    let mut heights = vec![0.0; 25];
    heights[12] = 16.0;
    let field = Heightfield::from_f32([5, 5], heights).unwrap().smoothed(1);
    assert_eq!(
        [field.height(2, 2), field.height(1, 2), field.height(3, 3), field.height(0, 2)],
        [4.0, 2.0, 1.0, 0.0]
    );
}

#[test]
fn malformed_heightfields_are_refused() {
    assert_eq!(Heightfield::from_u16([1, 5], vec![0; 5]), Err(HeightfieldError::TooSmall(1, 5)));
    let wrong_count = HeightfieldError::WrongCount { expected: 4, found: 3 };
    assert_eq!(Heightfield::from_u16([2, 2], vec![0; 3]), Err(wrong_count));
    let nan = vec![0.0, f32::NAN, 0.0, 0.0];
    assert_eq!(Heightfield::from_f32([2, 2], nan), Err(HeightfieldError::NotFinite));
}

#[test]
fn halving_an_odd_picture_drops_no_pixel() {
    let picture = Picture::new([3, 1], vec![[0; 4], [0; 4], [90; 4]]);
    assert_eq!(picture.halved(), Picture::new([1, 1], vec![[30; 4]]));
}

#[test]
fn a_turned_rectangle_is_a_closed_cylinder_with_sharp_rims() {
    let outline = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 2.0), vec2(0.0, 2.0)];
    let mesh = Lathe { outline: &outline, segments: 256 }.build();
    let triangles = mesh.triangles().map(|triangle| mesh.corners(triangle));
    let volume: f32 = triangles.clone().map(|c| front(c).dot(c[0].position) / 6.0).sum();
    assert!((volume - std::f32::consts::TAU).abs() < 0.01, "{volume}");
    for corners in triangles {
        assert!(corners.iter().all(|v| v.normal.dot(front(corners).normalize()) > 0.999));
    }
}
