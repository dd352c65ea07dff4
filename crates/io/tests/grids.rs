//! The formats that are read with no decoder's help: ASCII grids, SRTM tiles and RAW.

mod common;

use common::*;
use fastrand::Rng;
use fogline_io::{ByteOrder, CellUnits, Hints, RawSample, Unit, read_heightmap};

fn ascii_grid(corner: [f64; 2], cell: f64, values: &str) -> Vec<u8> {
    let [x, y] = corner;
    format!("ncols 2\nnrows 2\nxllcorner {x}\nyllcorner {y}\ncellsize {cell}\n{values}")
        .into_bytes()
}

#[test]
fn an_ascii_grid_is_read_however_it_was_typed() {
    for mut rng in seeds(150) {
        // Now and then it is larger than the blocks that text is read in.
        let [columns, rows] =
            [rng.u32(2..9), if rng.u8(..30) == 0 { 30_000 } else { rng.u32(2..9) }];
        let end = rng.choice(["\n", "\r\n", "\r", " \n\n"]).unwrap();
        let (gap, point) =
            rng.choice([(" ", "."), ("\t", ","), (";", ","), (", ", "."), (",", ".")]).unwrap();
        let (void, declared) = rng
            .choice([("-9999", ""), ("-1", "NODATA_value -1.0"), ("-32768", "nodata_value -32768")])
            .unwrap();
        let cell = rng.choice(["cellsize  2.5", "dx 2.5 dy 2.5"]).unwrap();
        let at = rng.choice(["corner", "center"]).unwrap();
        let mut text = format!(
            "ncols {columns}\nnrows\t{rows}\nxll{at} 5e5\nyll{at} 4e6\n{cell}\n{declared}\n"
        );
        text = if rng.bool() { text.to_uppercase() } else { text }.replace('\n', end);

        let (mut expected, per_line) = (Vec::new(), rng.u32(1..20));
        for i in 1..=columns * rows {
            let value = if i > 1 && rng.u8(..9) == 0 {
                f32::NAN
            } else {
                rng.i32(0..99_999) as f32 / 100.0
            };
            text += &if value.is_nan() { format!("{void}.00") } else { format!("{value:.2}") };
            text += if i % per_line == 0 { end } else { gap };
            expected.push(value);
        }
        text = text.replace('.', point);
        let file = match rng.u8(..3) {
            0 => text.into_bytes(),
            1 => format!("\u{FEFF}{text}").into_bytes(),
            _ => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };
        let map = decode("grid.TXT", &file);
        assert_heights(&map, expected, 0.0);
        assert_cell(&map, [2.5; 2]);
    }
}

#[test]
fn a_bad_ascii_grid_says_what_is_wrong() {
    let message = |values| refusal("a.asc", &ascii_grid([0.0; 2], 1.0, values));
    assert!(message("1 2 3").contains("truncated"));
    assert!(message("1 2 3 4 5").contains("more than 2 × 2"));
    assert!(message("1 2 x3 4").contains("x3, at value 1 of row 2"));
    assert!(message("998 999 1,000 1,001").contains("thousands"));
    assert!(message("-9999 -9999 -9999 -9999").contains("missing"));
    assert!(refusal("a.asc", b"ncols 2 nrows 2 1 2 3 4").contains("cellsize"));
    assert!(refusal("a.asc", &ascii_grid([0.0; 2], 0.0, "1 2 3 4")).contains("cells"));
}

#[test]
fn degrees_are_told_from_metres_or_given() {
    let degrees = decode("a.asc", &ascii_grid([9.0, 59.999], 0.001, "1 2 3 4"));
    assert_cell(&degrees, [55.8, 111.41]);
    assert!(has_note(&degrees, "degrees") && has_note(&degrees, "--cell-units"));
    assert_cell(&decode("flume.asc", &ascii_grid([0.0; 2], 0.005, "0 0 0 0.001")), [0.005; 2]);
    assert_cell(&decode("model.asc", &ascii_grid([0.0; 2], 0.5, "0 10 20 90")), [0.5; 2]);

    let hints = Hints { cell_units: Some(CellUnits::Degrees), ..Hints::default() };
    let error = decode_with("a.asc", &ascii_grid([5e5, 4e6], 30.0, "1 2 3 4"), &hints).unwrap_err();
    assert!(error.to_string().contains("--cell-units"));
}

#[test]
fn a_prj_file_gives_the_units() {
    let geographic =
        r#"GEOGCS["WGS 84",DATUM["D",SPHEROID["S",6378137,298.25]],UNIT["Degree",0.01745]]"#;
    let feet = format!(
        r#"PROJCS["P",{geographic},UNIT["Foot_US",0.3048006]],VERTCS["V",UNIT["Foot",0.3048]]"#
    );
    let grid = ascii_grid([0.0, -1.0], 1.0, "10 20 30 40");
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.asc"), &grid).unwrap();
    for (prj, cell, first) in [
        (geographic, [111_319.0, 110_574.0], 10.0),
        (&feet, [0.3048; 2], 3.048),
        ("Projection STATEPLANE\r\nUnits FEET\r\nZunits NO", [0.3048; 2], 10.0),
    ] {
        std::fs::write(folder.path().join("a.prj"), prj).unwrap();
        let beside = read_heightmap(&folder.path().join("a.asc"), &Hints::default(), &|_| {});
        let packed = decode("a.zip", &zipped(&[("a.prj", prj.as_bytes()), ("a.asc", &grid)]));
        for map in [beside.unwrap(), packed] {
            assert_cell(&map, cell);
            assert!((map.values.height(0, 0) - first).abs() < 1e-5);
        }
    }
}

#[test]
fn an_srtm_tile_is_read_bare_or_packed() {
    for mut rng in seeds(5) {
        let sample = |_| if rng.u8(..20) == 0 { i16::MIN } else { rng.i16(-400..8000) };
        let values: Vec<i16> = (0..121 * 121).map(sample).collect();
        let file: Vec<u8> = values.iter().flat_map(|value| value.to_be_bytes()).collect();
        let entries: [(_, &[u8]); 3] =
            [("__MACOSX/._S61W001.hgt", b"x"), ("preview.png", b"x"), ("S61W001.hgt", &file)];
        for map in [
            decode("N60E009.hgt", &file),
            decode("tiles/n60_e009_copy.HGT", &file),
            decode("download", &zipped(&entries)),
            decode("N60E009.hgt.gz", &gzipped(&file)),
        ] {
            let expected = values.iter().map(|&v| if v == i16::MIN { f32::NAN } else { v.into() });
            assert_heights(&map, expected, 0.0);
            assert_cell(&map, [457.97, 928.5]);
        }
        assert!(has_note(&decode("renamed.hgt", &file), "latitude"));
        let swapped: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        assert!(refusal("N60E009.hgt", &swapped).contains("--byte-order"));
        assert!(
            refusal("two.zip", &zipped(&[("a.hgt", &file), ("b.hgt", &file)])).contains("b.hgt")
        );
    }
}

/// A RAW file, and the heights that it holds.
fn raw(size: [u32; 2], sample: RawSample, order: ByteOrder, rng: &mut Rng) -> (Vec<u8>, Vec<f32>) {
    // Some maps are islands in a level sea.
    let sea = rng.choice([0.0, 0.7]).unwrap();
    let encode = |height: f32| {
        let (byte, word) = ((height * 255.0) as u8, (height * 65535.0) as u16);
        let (mut bytes, height) = match sample {
            RawSample::U8 => (vec![byte], f32::from(byte) / 255.0),
            RawSample::U16 => (word.to_le_bytes().into(), f32::from(word) / 65535.0),
            RawSample::F32 => ((height * 900.0).to_le_bytes().into(), height * 900.0),
        };
        if order == ByteOrder::Big {
            bytes.reverse();
        }
        (bytes, height)
    };
    let (bytes, heights): (Vec<_>, _) =
        hills(size, rng).iter().map(|h| encode((h - sea).max(0.0))).unzip();
    (bytes.concat(), heights)
}

#[test]
fn raw_is_read_rightly_or_refused_and_hints_settle_it() {
    let squares = [[64, 64], [65, 65], [129, 129]];
    // Each of these has as many bytes as some square.
    let oblongs = [[128, 32], [32, 128], [128, 64], [64, 128], [100, 36], [81, 64]];
    for mut rng in seeds(200) {
        let size = rng.choice([&squares[..], &oblongs].concat()).unwrap();
        let sample = rng.choice([RawSample::U8, RawSample::U16, RawSample::F32]).unwrap();
        let order = rng.choice([ByteOrder::Little, ByteOrder::Big]).unwrap();
        let (file, expected) = raw(size, sample, order, &mut rng);
        if size[0] == size[1] {
            let map = decode("map.RAW", &file);
            assert!(has_note(&map, "--raw-size"));
            assert_heights(&map, expected.clone(), 1e-6);
        } else {
            let outcome = decode_with("map.raw", &file, &Hints::default()).map(|map| map.notes);
            assert!(
                outcome
                    .expect_err(&format!("{size:?} {sample:?}"))
                    .to_string()
                    .contains("--raw-size")
            );
        }
        let hints = Hints { raw_size: Some(size), ..Hints::default() };
        let map = decode_with("map.bin", &file, &hints).unwrap();
        assert_eq!(map.unit == Unit::Metres, sample == RawSample::F32);
        assert_heights(&map, expected, 1e-6);
    }
}

#[test]
fn raw_refusals_name_the_hint() {
    let mut rng = Rng::with_seed(1);
    let (file, _) = raw([100, 36], RawSample::U16, ByteOrder::Little, &mut rng);
    assert!(refusal("map.r16", &file).contains("--raw-size 100x36"));
    let noise: Vec<u8> = (0..2 * 64 * 64).map(|_| rng.u8(..)).collect();
    assert!(refusal("map.raw", &noise).contains("noise"));
    let hints = Hints { raw_size: Some([99, 36]), ..Hints::default() };
    assert!(decode_with("map.r16", &file, &hints).unwrap_err().to_string().contains("7200 bytes"));
}

#[test]
fn a_void_that_is_not_the_declared_one_is_found_too() {
    let grid = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -9999\n-9999 -32767 5 6";
    assert_heights(&decode("map.asc", grid.as_bytes()), [f32::NAN, f32::NAN, 5.0, 6.0], 0.0);
}

#[test]
fn whole_metres_in_16_bits_are_neither_cliffs_nor_flat() {
    for mut rng in seeds(8) {
        let ground = hills([64, 64], &mut rng);
        let mut open = |lowest: f32| {
            let metres: Vec<_> =
                ground.iter().map(|share| (lowest + 1200.0 * share).round()).collect();
            let bytes = if rng.bool() { i16::to_le_bytes } else { i16::to_be_bytes };
            let file: Vec<u8> = metres.iter().flat_map(|&height| bytes(height as i16)).collect();
            (decode("map.r16", &file), metres)
        };
        let (coast, metres) = open(-400.0);
        assert_heights(&coast, metres, 0.0);
        assert!(has_note(&coast, "signed"));

        let (inland, _) = open(500.0);
        let [low, high] = inland.terrain(inland.default_scale()).height_range();
        assert!((high - low - 63.0 / 8.0).abs() < 0.01 && has_note(&inland, "65535"));
    }
}
