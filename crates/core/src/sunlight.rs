//! The shadows that a terrain casts on itself.

use glam::{FloatExt, Vec3, Vec3Swizzles};

use crate::Heightfield;

/// How fast the edge of a shadow widens with distance. The real sun's 0.01 looks harsh.
const PENUMBRA: f32 = 0.035;

impl Heightfield {
    /// How much of the sun each sample sees, from 0 to 1, row by row.
    ///
    /// No rays are cast. The map is swept away from the sun, a line at a time, carrying along
    /// the height of the top of the shadow, which falls by the sun's slope at each step.
    pub fn sunlight(&self, to_sun: Vec3) -> Vec<f32> {
        let size = self.size().map(|side| side as usize);
        let mut light = vec![f32::from(to_sun.y > 0.0); size[0] * size[1]];
        let in_cells = to_sun.xz() / self.cell_size();
        let longer = in_cells.abs().max_element();
        if longer * self.cell_size().min_element() < 1e-4 * to_sun.y.abs() || longer == 0.0 {
            return light;
        }
        let axis = usize::from(in_cells.y.abs() > in_cells.x.abs());
        let (lines, line_len) = (size[axis], size[1 - axis]);
        let (sideways, fall, stride) =
            (in_cells[1 - axis] / longer, to_sun.y / longer, to_sun.length() / longer);

        // For each point of the last line: the top of its shadow, and how far that has come.
        let (mut last, mut this) = (Vec::<[f32; 2]>::new(), Vec::new());
        for step in 0..lines {
            let line = if in_cells[axis] > 0.0 { lines - 1 - step } else { step };
            this.clear();
            for across in 0..line_len {
                let [column, row] = if axis == 0 { [line, across] } else { [across, line] };
                let height = self.height(column as u32, row as u32);
                let [top, reach] =
                    between(&last, across as f32 + sideways).unwrap_or([f32::MIN, 0.0]);
                let (top, reach) = (top - fall, reach + stride);
                light[row * size[0] + column] =
                    (0.5 + (height - top) / (PENUMBRA * reach)).saturate();
                this.push(if height >= top { [height, 0.0] } else { [top, reach] });
            }
            std::mem::swap(&mut last, &mut this);
        }
        light
    }
}

fn between(line: &[[f32; 2]], at: f32) -> Option<[f32; 2]> {
    let before = line.get(at as usize).filter(|_| at >= 0.0)?;
    let after = line.get(at as usize + 1).unwrap_or(before);
    Some([0, 1].map(|i| before[i].lerp(after[i], at.fract())))
}
