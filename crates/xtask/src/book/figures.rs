//! Figures: a picture, and under it the command that opens the same view.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::Review;
use super::page::{Block, Page};
use super::programs::Call;

const FOLDER: &str = "pictures";
/// How a picture is taken, by the end of its name. The first that fits is used.
const KINDS: [(&str, &[&str]); 3] = [
    ("-panel", &["--size", "1280x720", "--with-panel"]),
    ("-small", &["--size", "480x270"]),
    ("", &["--size", "720x405"]),
];
const JPEG_QUALITY: u8 = 92;
pub const MOST_BYTES: u64 = 8_000_000;

/// Versions of Mesa round differently, so a channel may be this far out of 255...
const CHANNEL_TOLERANCE: u8 = 8;
/// ...and settle ties at the edges of triangles differently, so this share of pixels any way out.
const PIXEL_TOLERANCE: f64 = 0.002;

pub fn review(review: &mut Review<'_>, page: &Page) {
    for (index, (range, block)) in page.blocks.iter().enumerate() {
        // Diagrams are drawn by hand, and show no code's results.
        if let Block::Picture(path) = block
            && !path.ends_with(".svg")
        {
            review.note(
                page,
                range.start,
                review_figure(review, path, page.commands_at(index + 1)),
            );
        }
    }
}

fn review_figure(review: &Review<'_>, name: &str, command: Option<&str>) -> Result<()> {
    let is_in_place = Path::new(name).parent() == Some(FOLDER.as_ref());
    ensure!(is_in_place, "{name} should be in {FOLDER}/");
    let call =
        Call::only_one_in(command.context("a picture needs its command straight after it")?)?;
    ensure!(call.values_of("--preset").count() == 1, "the command of {name} needs a --preset");
    // What JPEG loses, it loses from both pictures, so it does not count as a change.
    let bytes = encode(name, &draw(review, name, call)?)?;
    let fresh = image::load_from_memory(&bytes)?.into_rgb8();
    let path = review.docs.join(name);
    let complaint = match image::open(&path).map(|old| share_changed(&old.into_rgb8(), &fresh)) {
        Ok(share) if share <= PIXEL_TOLERANCE => return Ok(()),
        Ok(share) => format!("{:.1} % of {name} is not what its command draws", 100.0 * share),
        Err(_) => format!("{name} has not been drawn"),
    };
    review.stale(&complaint, || Ok(fs::write(path, bytes)?))
}

fn encode(name: &str, picture: &RgbImage) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if name.ends_with(".png") {
        let (compression, filter) = (CompressionType::Best, FilterType::Adaptive);
        picture.write_with_encoder(PngEncoder::new_with_quality(
            &mut bytes,
            compression,
            filter,
        ))?;
    } else if name.ends_with(".jpg") {
        picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))?;
    } else {
        bail!("{name} should end in .png or .jpg");
    }
    Ok(bytes)
}

fn draw(review: &Review<'_>, name: &str, mut call: Call) -> Result<RgbImage> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("figure.png");
    let kind = KINDS.iter().filter(|(ending, _)| name.contains(&format!("{ending}."))).take(1);
    call.arguments.extend(kind.flat_map(|(_, flags)| *flags).map(|&flag| flag.into()));
    call.arguments.extend(["--screenshot".into(), path.display().to_string()]);
    review.programs.run(&call)?;
    Ok(image::open(path)?.into_rgb8())
}

fn share_changed(old: &RgbImage, new: &RgbImage) -> f64 {
    if old.dimensions() != new.dimensions() {
        return 1.0;
    }
    let pairs = old.pixels().zip(new.pixels());
    let changed = pairs.filter(|(a, b)| (0..3).any(|c| a[c].abs_diff(b[c]) > CHANNEL_TOLERANCE));
    changed.count() as f64 / new.pixels().len() as f64
}

/// Looks for pictures that no page shows, and adds up the rest.
pub fn review_folder(review: &mut Review<'_>, pages: &[Page]) -> Result<()> {
    let mut total = 0;
    for file in crate::workspace::names_in(&review.docs.join(FOLDER))? {
        let name = format!("{FOLDER}/{file}");
        let path = review.docs.join(&name);
        if pages.iter().flat_map(|page| &page.links).any(|(_, link)| *link == name) {
            total += path.metadata()?.len();
        } else if let Err(error) =
            review.stale(&format!("no page shows {name}"), || Ok(fs::remove_file(path)?))
        {
            review.problems.push(format!("{error:#}"));
        }
    }
    if total > MOST_BYTES {
        review.problems.push(format!("the pictures take {total} bytes; the most is {MOST_BYTES}"));
    }
    Ok(())
}
