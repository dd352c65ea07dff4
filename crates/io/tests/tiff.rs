//! TIFF and GeoTIFF, in every way that their samples can be stored and placed.

mod common;

use common::tiff::{Tiff, Value};
use common::*;
use fogline_io::{CellUnits, Hints, Unit, decode_texture};

const UTM: &[(u16, u16)] = &[(1024, 1), (3076, 9001)];
const NAN: f32 = f32::NAN;

fn small() -> Tiff {
    Tiff::new([3, 2], 2, 16, vec![10, 20, 30, 40, 50, 60])
}

fn open(tiff: Tiff) -> fogline_io::Heightmap {
    decode("map.tif", &tiff.bytes())
}

#[test]
fn samples_come_back_however_they_are_stored() {
    for mut rng in seeds(400) {
        let size = [rng.u32(2..50), rng.u32(2..40)];
        let widths = [(1, 3), (1, 8), (1, 12), (1, 16), (1, 20), (1, 32), (1, 64), (2, 8), (2, 16)];
        let (format, bits) =
            rng.choice([&widths[..], &[(2, 32), (2, 64), (3, 32), (3, 64)]].concat()).unwrap();
        let most = 1_i64 << (bits - 1).min(15);
        let mut band = || -> Vec<i64> {
            (0..size[0] * size[1])
                .map(|_| rng.i64(if format == 1 { 0 } else { 1 - most }..most))
                .collect()
        };
        let values = [band(), band(), band()];
        let stored = |&value: &i64| match (format, bits) {
            (3, 32) => (value as f32).to_bits().into(),
            (3, _) => (value as f64).to_bits(),
            _ => value.cast_unsigned(),
        };
        let compression = rng.choice([1, 5, 8, 32773, 50000]).unwrap();
        let tiff = Tiff {
            bands: values[..rng.usize(1..=3)]
                .iter()
                .map(|b| b.iter().map(stored).collect())
                .collect(),
            big_endian: rng.bool(),
            planar: rng.bool(),
            tile: rng.bool().then_some([16, 32]),
            compression,
            predictor: if bits % 8 == 0 { rng.u16(1..=format.max(2)) } else { 1 },
            ..Tiff::new(size, format, bits, Vec::new()).placed([5e5, 4e6], [30.0, 20.0], UTM)
        };
        let map = open(tiff.with(42113, Value::Text("-32768")));
        assert_eq!((map.values.size(), map.unit), (size, Unit::Metres));
        assert_heights(&map, values[0].iter().map(|&value| value as f32), 0.0);
    }
}

#[test]
fn without_georeferencing_unsigned_samples_are_a_picture() {
    let grey = Tiff::new([2, 2], 1, 8, vec![0, 51, 102, 255]);
    assert_heights(&open(grey.clone()), [0.0, 0.2, 0.4, 1.0], 1e-6);
    let white_is_zero = grey.clone().with(262, Value::Shorts(vec![0]));
    assert_heights(&open(white_is_zero.clone()), [1.0, 0.8, 0.6, 0.0], 1e-6);
    let turned = grey.with(274, Value::Shorts(vec![6]));
    assert_heights(&open(turned), [0.4, 0.0, 1.0, 0.2], 1e-6);
    let elevations = white_is_zero.placed([0.0, 0.0], [5.0, 5.0], UTM);
    assert_heights(&open(elevations), [0.0, 51.0, 102.0, 255.0], 0.0);
}

#[test]
fn a_palette_is_looked_up() {
    let palette = [[255, 0, 51, 102], [1, 2, 3, 4], [5, 6, 7, 8]].concat();
    let tiff = (Tiff::new([2, 2], 1, 2, vec![0, 1, 2, 3]).with(262, Value::Shorts(vec![3])))
        .with(320, Value::Shorts(palette.iter().map(|value| 257 * value).collect()));
    let texture = decode_texture("map.tif".as_ref(), &tiff.bytes()).unwrap();
    assert_eq!(texture.pixel(0, 1), [51, 3, 7, 255]);
    assert_heights(&open(tiff), [1.0, 0.0, 0.2, 0.4], 1e-6);
}

#[test]
fn cell_sizes_become_metres_on_the_ground() {
    let cell = |corner, cell, keys| open(small().placed(corner, [cell; 2], keys));
    assert_cell(&cell([0.0, 0.0], 100.0, &[(1024, 1), (3076, 9003)]), [30.48; 2]);
    assert_cell(&cell([9.0, 60.001], 0.001, &[(1024, 2)]), [55.8, 111.41]);
    assert_cell(&cell([0.0, 8_399_738.0], 10.0, &[(1024, 1), (3072, 3857)]), [5.0126, 5.004]);
    // The corner is a sample's centre, so the middle of the map is at latitude 60, not 55.
    assert_cell(&cell([0.0, 65.0], 10.0, &[(1024, 2), (1025, 2)]), [558_000.0, 1_114_123.0]);

    let named = small().placed([0.0, 0.0], [10.0; 2], &[(1024, 1), (3072, 2992)]);
    let named = open(named.with(34737, Value::Text("NAD83 / Oregon (ft) + NAVD88 height|")));
    assert_cell(&named, [3.048; 2]);
    assert_eq!(named.values.height(0, 0), 10.0);

    let hints = Hints { cell_units: Some(CellUnits::Feet), ..Hints::default() };
    let file = small().placed([0.0, 0.0], [10.0; 2], UTM).bytes();
    assert_cell(&decode_with("map.tif", &file, &hints).unwrap(), [3.048; 2]);
}

#[test]
fn a_mirrored_grid_is_turned_north_up() {
    let transformed = |east: f64, north: f64| {
        let mut matrix = vec![0.0; 16];
        (matrix[0], matrix[3], matrix[5], matrix[7], matrix[15]) = (east, 5e5, north, 4e6, 1.0);
        open(small().with(34264, Value::Doubles(matrix)))
    };
    assert_heights(&transformed(30.0, -20.0), [10.0, 20.0, 30.0, 40.0, 50.0, 60.0], 0.0);
    assert_heights(&transformed(30.0, 20.0), [40.0, 50.0, 60.0, 10.0, 20.0, 30.0], 0.0);
    assert_heights(&transformed(-30.0, -20.0), [30.0, 20.0, 10.0, 60.0, 50.0, 40.0], 0.0);
    assert_cell(&transformed(-30.0, 20.0), [30.0, 20.0]);
}

#[test]
fn heights_follow_their_scale_offset_and_unit() {
    let depths = r#"<GDALMetadata><Item name="OFFSET" sample="0" role="offset">5</Item>
        <Item name="SCALE" sample="0" role="scale">-0.5</Item></GDALMetadata>"#;
    let map = open(small().with(42112, Value::Text(depths)).with(42113, Value::Text("20")));
    assert_heights(&map, [0.0, NAN, -10.0, -15.0, -20.0, -25.0], 0.0);
    assert!(map.values.scale() > 0.0);

    let feet = open(small().placed([0.0, 0.0], [1.0; 2], &[(1024, 1), (3076, 9001), (4099, 9002)]));
    assert_heights(&feet, (1..=6).map(|tens| 3.048 * tens as f32), 0.002);
}

#[test]
fn a_surveyed_tidal_flat_keeps_its_metres_unless_it_was_stretched_from_0_to_1() {
    let highest_drawn = |heights: [f32; 4], keys| {
        let tiff = Tiff::new([2, 2], 3, 32, heights.map(|h| h.to_bits().into()).to_vec());
        let map = open(tiff.placed([5e5, 4e6], [800.0; 2], keys));
        map.terrain(map.default_scale()).height_range()[1]
    };
    assert_eq!(highest_drawn([-0.4, 0.1, 0.2, 0.75], UTM), 0.75);
    assert_eq!(highest_drawn([0.0, 0.1, 0.2, 1.0], UTM), 100.0);
    assert_eq!(highest_drawn([0.1, 0.1, 0.2, 0.75], &[]), 75.0);
}

#[test]
fn absent_chunks_clear_alpha_and_customary_voids_are_missing() {
    let tall = Tiff { sparse: true, ..Tiff::new([2, 4], 2, 16, vec![7; 8]) };
    let map = open(tall.with(42113, Value::Text("-1")));
    assert_heights(&map, [NAN, NAN, NAN, NAN, NAN, NAN, 7.0, 7.0], 0.0);
    assert!(has_note(&map, "Filled 6 missing") && map.values.height(0, 0) == 7.0);

    let mut with_alpha = small().with(338, Value::Shorts(vec![2]));
    with_alpha.bands.push(vec![0, 9, 9, 9, 9, 9]);
    assert_heights(&open(with_alpha), [NAN, 20.0, 30.0, 40.0, 50.0, 60.0], 0.0);

    let signed =
        |values: [i64; 4]| open(Tiff::new([2, 2], 2, 16, values.map(i64::cast_unsigned).into()));
    assert_heights(&signed([-32768, 1, 2, 3]), [NAN, 1.0, 2.0, 3.0], 0.0);
    assert_heights(&signed([-32768, -9999, 32767, 3]), [NAN, NAN, NAN, 3.0], 0.0);
    assert_heights(&signed([-9999, -9000, 2, 3]), [-9999.0, -9000.0, 2.0, 3.0], 0.0);
}

#[test]
fn an_unknown_compression_is_named() {
    assert!(refusal("map.tif", &Tiff { compression: 34887, ..small() }.bytes()).contains("LERC"));
}
