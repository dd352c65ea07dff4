//! Every sample under seeded random settings, at the ends of their ranges and past them.
//!
//! `FOGLINE_ROUNDS=200 cargo test --workspace --test random_settings` tries harder.

use fastrand::Rng;
use fogline_testkit::{command, sample_names, stdout_of};

const NONSENSE: [&str; 9] =
    ["nan", "-inf", "1e39", "-1", "4294967296", "[]", "[0, 0, 0]", "{}", "é\""];
/// Valid, but minutes of work for a software adapter. The samples' own tests try them.
const SLOW: [&str; 7] = ["16385", "8193", "4097", "whole-mesh", "100000", "2049", "50000000"];

/// Each key, with the words that say what it takes.
fn settings_of(sample: &str) -> Vec<(String, String)> {
    let listing = stdout_of(command(sample).arg("--list-settings"));
    let lines: Vec<_> = listing.lines().collect();
    let entry = |lines: &[&str]| {
        (lines[0].split(' ').next().unwrap().to_owned(), lines[2].trim().to_owned())
    };
    lines.chunks(3).map(entry).collect()
}

/// A value that `takes` allows, most often an extreme one.
fn valid_value(rng: &mut Rng, takes: &str) -> Option<String> {
    let takes = takes.trim_end_matches('.');
    let mut pick = |options: &[&str]| rng.choice(options).unwrap().to_string();
    if let Some((_, names)) = takes.split_once("one of ") {
        return Some(pick(&names.split(", ").collect::<Vec<_>>()));
    }
    if takes.contains("true or false") {
        return Some(pick(&["true", "false"]));
    }
    if takes.contains("[red") || takes.contains("[x, y, z]") {
        let parts: &[_] = if takes.contains("[red") {
            &["0", "1"]
        } else {
            &["0", "0", "1", "-1e-30", "300", "-1e12"]
        };
        return Some(format!("[{}, {}, {}]", pick(parts), pick(parts), pick(parts)));
    }
    let mut ends =
        takes.split_once("from ")?.1.split(' ').map(|word| word.trim_end_matches([',', '°', '×']));
    let (least, most) = (ends.next()?, ends.nth(1)?);
    let (least, most): (f64, f64) = (least.parse().ok()?, most.parse().ok()?);
    Some(rng.choice([least, most, 1.0, 3.0])?.clamp(least, most).to_string())
}

#[test]
fn any_settings_give_a_picture_or_a_message() {
    let rounds = std::env::var("FOGLINE_ROUNDS").map_or(8, |rounds| rounds.parse().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let mut failures = Vec::new();
    for sample in sample_names() {
        let (settings, mut refusals) = (settings_of(&sample), Vec::new());
        for mut rng in (0..rounds).map(Rng::with_seed) {
            let mut run = command(&sample);
            run.args(["--size", rng.choice(["96x64", "96x64", "1x1", "400x3"]).unwrap()]);
            run.args(rng.bool().then_some("--with-panel"))
                .arg("--screenshot")
                .arg(folder.path().join("out.png"));
            for (key, takes) in &settings {
                let value = match rng.usize(..6 * settings.len()) {
                    0 => rng.choice(NONSENSE).map(str::to_owned),
                    _ if key == "land.samples" => Some("1025".to_owned()),
                    _ if key != "msaa" && rng.u8(..4) == 0 => valid_value(&mut rng, takes),
                    _ => None,
                };
                if let Some(value) = value.filter(|value| !SLOW.contains(&value.as_str())) {
                    run.args(["--set", &format!("{key}={value}")]);
                }
            }
            let output = run.output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            let is_clear = output.status.code() == Some(1) && said.contains("error: ");
            if !(output.status.success() || is_clear)
                || ["panicked", "bug in Fogline"].iter().any(|bad| said.contains(bad))
            {
                failures.push(format!("{run:?}\n{said}"));
            }
            refusals.extend(is_clear.then(|| said.into_owned()));
        }
        assert!(3 * refusals.len() as u64 <= 2 * rounds, "{sample} refused most: {refusals:#?}");
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
