//! The plan of a landscape: where it rises into ranges, and where it stays low.

use fastnoise_lite::{FastNoiseLite, FractalType};

/// How fast the land rises at each point of the unit square.
pub(super) struct Uplift {
    broad: FastNoiseLite,
    fine: FastNoiseLite,
}

impl Uplift {
    pub fn new(seed: u32) -> Self {
        let noise = |salt: u32, frequency, octaves| {
            let mut noise = FastNoiseLite::with_seed((seed ^ salt) as i32);
            noise.set_frequency(Some(frequency));
            noise.set_fractal_type(Some(FractalType::FBm));
            noise.set_fractal_octaves(Some(octaves));
            noise
        };
        Self { broad: noise(0, 1.3, 2), fine: noise(0x5BD1_E995, 4.0, 3) }
    }

    /// The X of the middle of the main valley, which winds from north to south.
    pub fn valley_x(&self, z: f32) -> f32 {
        0.5 + 0.17 * self.broad.get_noise_2d(7.3, z)
    }

    /// From nearly 0 on the valley floor to about 1 in the highest ranges.
    pub fn at(&self, x: f32, z: f32) -> f32 {
        let fine = self.fine.get_noise_2d(x, z);
        let from_valley = (x - self.valley_x(z)).abs() + 0.05 * fine;
        let ramp = ((from_valley - 0.025) / 0.2).clamp(0.0, 1.0);
        let ranges = 0.72 + 0.38 * self.broad.get_noise_2d(x, z) + 0.22 * fine;
        // The land sinks towards the edges, so that the summits stand inside the map.
        let inland = (x.min(1.0 - x).min(z).min(1.0 - z) / 0.2).min(1.0);
        0.02 + ramp * (2.0 - ramp) * ramp.sqrt() * ranges * (0.4 + 0.6 * inland * (2.0 - inland))
    }
}
