//! Missing samples: how they are found, filled and carried along.

use fastrand::Rng;
use fogline_core::*;

fn with_holes(size: [u32; 2], height: impl Fn(u32, u32) -> Option<f32>) -> Heightfield {
    let heights = (0..size[0] * size[1]).map(|i| height(i % size[0], i / size[0]));
    let samples = Samples::F32(heights.map(|height| height.unwrap_or(f32::NAN)).collect());
    Heightfield::with_voids(size, samples, None).unwrap()
}

fn points([columns, rows]: [u32; 2]) -> impl Iterator<Item = (u32, u32)> {
    (0..rows).flat_map(move |z| (0..columns).map(move |x| (x, z)))
}

#[test]
fn filling_keeps_real_samples_and_stays_within_their_range() {
    for mut rng in (0..100).map(Rng::with_seed) {
        let (size, void_share) = ([rng.u32(2..300), rng.u32(2..90)], rng.f32().sqrt());
        let sample =
            |i| if i > 0 && rng.f32() < void_share { 500 } else { 2 * rng.u16(9..999) + 1 };
        let stored: Vec<u16> = (0..size[0] * size[1]).map(sample).collect();
        let samples = match rng.bool() {
            true => Samples::U16(stored.clone()),
            false => Samples::F32(stored.iter().map(|&value| value.into()).collect()),
        };
        let field = Heightfield::with_voids(size, samples, Some(500.0)).unwrap().filled();

        let real = stored.iter().filter(|&&value| value != 500);
        let [low, high] = [real.clone().min(), real.clone().max()].map(|v| f32::from(*v.unwrap()));
        assert_eq!(field.height_range(), [low, high]);
        assert_eq!(field.missing_count(), stored.len() - real.count());
        for ((x, z), &value) in points(size).zip(&stored) {
            assert_eq!(field.is_missing(x, z), value == 500);
            assert!(value == 500 || field.height(x, z) == f32::from(value));
            assert!((low..=high).contains(&field.height(x, z)));
        }
    }
}

#[test]
fn a_hole_in_a_slope_is_filled_with_the_slope() {
    let slope = |x: u32, z: u32| 2.0 * x as f32 + z as f32;
    let outside_hole = |x: u32, z: u32| x.abs_diff(140).pow(2) + z.abs_diff(97).pow(2) > 70 * 70;
    let field = with_holes([301, 200], |x, z| outside_hole(x, z).then(|| slope(x, z))).filled();
    for (x, z) in points(field.size()) {
        // The slope rises by more than 300 across the hole.
        assert!((field.height(x, z) - slope(x, z)).abs() < 4.0, "{x}, {z}");
    }
}

#[test]
fn half_a_map_is_filled_without_steps() {
    let ground = |x: u32| 100.0 * (x as f32 / 40.0).sin();
    let field = with_holes([400, 400], |x, z| (z >= 203).then(|| ground(x))).filled();
    for (x, z) in points([399, 399]) {
        let here = field.height(x, z);
        let step = (field.height(x + 1, z) - here).abs().max((field.height(x, z + 1) - here).abs());
        assert!(step < 5.0, "{step} at {x}, {z}, where the ground's own steps reach 2.5");
    }
}

#[test]
fn infinities_and_huge_numbers_are_voids_but_something_must_be_real() {
    let odd = vec![f32::INFINITY, f32::MIN, f32::NAN, 7.0];
    let field = Heightfield::with_voids([2, 2], Samples::F32(odd.clone()), None).unwrap().filled();
    assert_eq!((field.missing_count(), field.height(0, 0)), (3, 7.0));
    let nothing = Heightfield::with_voids([2, 2], Samples::F32(odd), Some(7.0));
    assert_eq!(nothing, Err(HeightfieldError::AllMissing));
}

#[test]
fn the_smallest_void_survives_scaling_smoothing_and_reducing() {
    let field = with_holes([101, 51], |x, z| ((x, z) != (71, 19)).then_some(1.0)).filled();
    let smoothed = field.scaled(2.0).smoothed(2);
    assert!(smoothed.is_missing(71, 19) && smoothed.missing_count() == 1);
    let reduced = smoothed.reduced(11);
    assert!(reduced.is_missing(7, 2) && reduced.missing_count() == 1);
}

#[test]
fn missing_samples_can_be_listed_and_marked_again() {
    let is_hole = |x, z| (x + 2 * z) % 7 < 3 || (x, z) == (69, 4);
    let field = with_holes([70, 5], |x, z| (!is_hole(x, z)).then_some(1.0));
    let marked = with_holes([70, 5], |_, _| Some(1.0)).with_missing(field.missing_runs());
    assert!(points([70, 5]).all(|(x, z)| marked.is_missing(x, z) == is_hole(x, z)));
    assert_eq!(marked.with_missing([]).missing_count(), 0);
}
