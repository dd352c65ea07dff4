//! How far apart two pictures are.

use fogline_core::Picture;

/// The difference between two pictures' red, green and blue, on the scale 0..255.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    /// The mean, over every pixel and channel.
    pub mean: f64,
    /// The share of pixels whose three channels are all within 2.
    pub agreeing: f64,
}

impl Difference {
    /// Compares two pictures of the same size.
    pub fn between(a: &Picture, b: &Picture) -> Self {
        assert_eq!(a.size(), b.size());
        let (mut total, mut agreeing) = (0.0, 0.0);
        for (a, b) in a.pixels().iter().zip(b.pixels()) {
            let gaps = [0, 1, 2].map(|channel| a[channel].abs_diff(b[channel]));
            total += gaps.map(f64::from).iter().sum::<f64>();
            agreeing += f64::from(gaps.iter().all(|&gap| gap <= 2));
        }
        let count = a.pixels().len() as f64;
        Self { mean: total / count / 3.0, agreeing: agreeing / count }
    }
}

/// Fails unless at least the share `agreeing` of the pixels agree.
#[track_caller]
pub fn assert_alike(a: &Picture, b: &Picture, agreeing: f64) {
    let difference = Difference::between(a, b);
    assert!(difference.agreeing >= agreeing, "{difference:?}");
}

/// The share of the pixels of `picture` for which `test` holds.
pub fn share_of(picture: &Picture, test: impl Fn([u8; 4]) -> bool) -> f64 {
    picture.pixels().iter().filter(|&&pixel| test(pixel)).count() as f64
        / picture.pixels().len() as f64
}
