//! A small book, spoilt in each way that a book can be.

use std::fs;

use fogline_testkit::command;
use tempfile::TempDir;

use super::*;

const SOURCE: &str = "\
mod outer {
    // ANCHOR: sum
    fn sum() -> u8 {
        // ANCHOR: inner
        1 + 1
        // ANCHOR_END: inner
    }
    // ANCHOR_END: sum
}
";

const PAGE: &str = "\
# A ring

![A torus](pictures/ring-small.png)

```sh
cargo run --bin lit-torus -- --preset per-pixel --set msaa=1
```

Set `shape.seam` or pass `--list-presets`. See [the top](#a-ring) and `crates/sum.rs`.

<!-- listing: crates/sum.rs#sum -->
```
```

```sh
cargo run --bin lit-torus -- --version
```

<!-- output -->
```
```
";

struct Book {
    root: TempDir,
    programs: Programs,
}

impl Book {
    /// A book that has just been refreshed, and passes its check.
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let binaries = Path::new(command("lit-torus").get_program()).with_file_name("");
        let programs = Programs::in_folder(root.path(), binaries, vec!["lit-torus".into()]);
        let book = Self { root, programs: programs.unwrap() };
        for folder in ["docs/pictures", "crates"] {
            fs::create_dir_all(book.path(folder)).unwrap();
        }
        book.write("crates/sum.rs", SOURCE);
        book.write("docs/ring.md", PAGE);
        book.write("docs/controls.md", "# Controls\n");
        book.write("docs/SUMMARY.md", "- [a](ring.md)\n- [b](settings.md)\n- [c](controls.md)\n");
        assert_eq!(book.review(false), "");
        assert_eq!(book.review(true), "");
        book
    }

    fn path(&self, file: &str) -> PathBuf {
        self.root.path().join(file)
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.path(file), text).unwrap();
    }

    fn replace(&self, file: &str, old: &str, new: &str) {
        assert!(self.read(file).contains(old), "{file} has no {old}");
        self.write(file, &self.read(file).replace(old, new));
    }

    fn review(&self, check: bool) -> String {
        let options = Options { check, pages: Vec::new() };
        review(self.root.path(), &self.programs, &options).unwrap().join("\n")
    }

    #[track_caller]
    fn assert_check_says(&self, words: &str) {
        let problems = self.review(true);
        assert!(problems.contains(words), "expected `{words}` in: {problems}");
    }
}

#[test]
fn a_listing_is_the_anchored_code_under_its_files_name() {
    let listing = "```rust\n// crates/sum.rs\nfn sum() -> u8 {\n    1 + 1\n}\n```\n";
    assert!(Book::new().read("docs/ring.md").contains(listing));
}

#[test]
fn a_stale_copy_fails_the_check_until_it_is_refreshed() {
    let book = Book::new();
    for (file, old, new, complaint) in [
        ("crates/sum.rs", "1 + 1", "1 + 2", "ring.md:11: the block after `listing:"),
        ("docs/ring.md", "1 + 2", "3", "the block after `listing:"),
        ("docs/ring.md", "text\nlit-torus", "text\ntorus", "the block after `output`"),
        ("docs/SUMMARY.md", "- [a](ring.md)\n", "", "SUMMARY.md leaves out ring.md"),
        ("docs/settings.md", "`45.0`", "`60.0`", "settings.md is not what the samples say"),
        ("docs/ring.md", "per-pixel", "per-vertex", "ring-small.png is not what its command draws"),
        (
            "docs/ring.md",
            "ring-small.png",
            "ring-small.jpg",
            "no page shows pictures/ring-small.png",
        ),
        ("docs/ring.md", "msaa=1", "shape.ring_segments=16", "is not what its command draws"),
        ("docs/ring.md", "ring-small", "other-small", "other-small.jpg has not been drawn"),
    ] {
        book.replace(file, old, new);
        book.assert_check_says(complaint);
        // Checking must not have mended it.
        book.assert_check_says(complaint);
        assert_eq!((book.review(false), book.review(true)), Default::default(), "{complaint}");
    }
}

#[test]
fn what_only_an_author_can_mend_is_reported_with_its_line() {
    let book = Book::new();
    let page = "docs/ring.md";
    for (file, old, new, complaint) in [
        (
            "crates/sum.rs",
            "ANCHOR: sum",
            "ANCHOR: total",
            "ring.md:11: crates/sum.rs has no `ANCHOR: sum`",
        ),
        ("crates/sum.rs", "ANCHOR_END: sum", "", "has no `ANCHOR_END: sum`"),
        ("crates/sum.rs", "ANCHOR: inner", "ANCHOR: sum", "more than once"),
        (page, "sum.rs#sum", "gone.rs#sum", "ring.md:11: crates/gone.rs"),
        (page, "<!-- listing: crates/sum.rs#sum -->", "", "this code has no `<!-- listing"),
        (page, "listing:", "lisitng:", "a comment is"),
        (page, "(#a-ring)", "(#a-torus)", "ring.md:9: dead link to #a-torus"),
        (page, "(#a-ring)", "(gone.md)", "no such file"),
        (page, "(#a-ring)", "(../crates/sum.rs)", "only what is in docs/"),
        (page, "`crates/sum.rs`", "`crates/gone.rs`", "there is no crates/gone.rs"),
        (page, "--version", "--preset shiny", "no preset called shiny"),
        (page, "--version", "--set shape.rings=3", "no setting called shape.rings"),
        (page, "--version", "--set msaa=3", "msaa must be"),
        (page, "--version", "--list", "lit-torus has no --list"),
        (page, "lit-torus -- --version", "torus", "no program called torus"),
        (page, "`--list-presets`", "`--presets`", "no program takes `--presets`"),
        (page, "`shape.seam`", "`shape.join`", "no sample has a setting shape.join"),
        (page, "--preset per-pixel", "", "needs a --preset"),
        (page, ".png)\n", ".png)\n\nWords.\n", "needs its command straight after it"),
    ] {
        let sound = book.read(file);
        book.replace(file, old, new);
        book.assert_check_says(complaint);
        book.write(file, &sound);
    }
}

#[test]
fn a_picture_may_differ_by_rounding_and_no_more() {
    let book = Book::new();
    let path = book.path("docs/pictures/ring-small.png");
    let drawn = image::open(&path).unwrap();
    drawn.brighten(3).save(&path).unwrap();
    assert_eq!(book.review(true), "");
    drawn.brighten(12).save(&path).unwrap();
    book.assert_check_says("is not what its command draws");
}

#[test]
fn the_pictures_have_a_budget() {
    let book = Book::new();
    let picture = fs::File::options().write(true).open(book.path("docs/pictures/ring-small.png"));
    picture.unwrap().set_len(figures::MOST_BYTES + 1).unwrap();
    book.assert_check_says("the pictures take 8000001 bytes");
}
