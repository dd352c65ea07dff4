//! The plain image that files decode to and the GPU draws into.

/// An 8-bit RGBA image, row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    size: [u32; 2],
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// A picture of `size` (width, height).
    ///
    /// # Panics
    /// If `size` is empty, or `pixels` does not fill it exactly.
    pub fn new(size: [u32; 2], pixels: Vec<[u8; 4]>) -> Self {
        assert!(!pixels.is_empty(), "a picture needs a pixel");
        assert_eq!(pixels.len(), size[0] as usize * size[1] as usize, "pixels for {size:?}");
        Self { size, pixels }
    }

    /// A picture coloured by `colour(x, y)`.
    pub fn from_fn(size: [u32; 2], colour: impl Fn(u32, u32) -> [u8; 4] + Sync) -> Self {
        let shape = size.map(|side| side as usize);
        Self::new(size, crate::parallel::tabulate(shape, |x, y| colour(x as u32, y as u32)))
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Every pixel, row by row from the top.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// The pixel in column `x` and row `y`.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[y as usize * self.size[0] as usize + x as usize]
    }

    /// The next mipmap level: half the size, rounded down, each pixel the mean of those it covers.
    pub fn halved(&self) -> Self {
        let size = self.size.map(|side| (side / 2).max(1));
        // An odd side's last pixel takes in three, so that none is dropped.
        let covered = |at: u32, axis: usize| {
            2 * at..if at + 1 == size[axis] { self.size[axis] } else { 2 * at + 2 }
        };
        Self::from_fn(size, |x, y| {
            let (mut sum, mut count) = (glam::UVec4::ZERO, 0);
            for row in covered(y, 1) {
                for column in covered(x, 0) {
                    sum += glam::UVec4::from(self.pixel(column, row).map(u32::from));
                    count += 1;
                }
            }
            ((sum + count / 2) / count).to_array().map(|channel| channel as u8)
        })
    }
}
