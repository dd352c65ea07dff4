//! Generated mountains: repeatable, the same at any size, and drained like real ones.

use fogline_core::glam::vec2;
use fogline_core::{Diagonal, Heightfield, landscape};

fn mountains(side: u32, seed: u32) -> Heightfield {
    landscape::mountains(side, seed, |_| {}).unwrap()
}

/// The share of samples that are lower than all eight neighbours, where water would be stuck.
fn pit_share(field: &Heightfield) -> f32 {
    let inner = 1..field.size()[0] - 1;
    let points = inner.clone().flat_map(|z| inner.clone().map(move |x| (x, z)));
    let pits = points.filter(|&(x, z)| {
        (0..9)
            .filter(|&i| i != 4)
            .all(|i| field.height(x + i % 3 - 1, z + i / 3 - 1) > field.height(x, z))
    });
    pits.count() as f32 / inner.len().pow(2) as f32
}

#[test]
fn the_seed_decides_the_landscape() {
    assert_eq!(mountains(65, 7).samples(), mountains(65, 7).samples());
    assert_ne!(mountains(65, 7).samples(), mountains(65, 8).samples());
}

#[test]
fn any_size_from_two_can_be_made() {
    for side in [2, 3, 32, 33, 100] {
        let field = mountains(side, side);
        assert_eq!(field.size(), [side; 2]);
        assert!(field.height_range().iter().all(|height| (0.0..=1.0).contains(height)));
    }
    assert!(landscape::mountains(1, 0, |_| {}).is_err());
}

#[test]
fn more_samples_add_detail_to_the_same_mountains() {
    let (coarse, fine) = (mountains(1025, 3), mountains(2000, 3));
    for i in 0..400 {
        let place = vec2((i % 20) as f32, (i / 20) as f32) / 19.0 - 0.5;
        let [a, b] = [&coarse, &fine].map(|f| f.height_at(place * f.extent(), Diagonal::Anti));
        assert!((a - b).abs() < 0.005, "{a} against {b} at {place}");
    }
}

#[test]
fn water_runs_off_mountains_but_not_off_smoothed_noise() {
    for seed in 0..4 {
        let noise = pit_share(&landscape::spikes(257, seed).unwrap().smoothed(2));
        assert!(pit_share(&mountains(257, seed)) < noise / 5.0);
    }
}

#[test]
fn a_landscape_that_no_memory_could_hold_is_refused() {
    let refusal = landscape::mountains(u32::MAX, 1, |_| panic!("it started")).unwrap_err();
    assert!(refusal.to_string().contains("4294967295 × 4294967295 samples needs"));
}
