//! Everything that the panel, the flags and the presets can change.

use fogline_core::Diagonal;
use fogline_shell::SimplifySettings;
use fogline_shell::settings::*;
use fogline_shell::sources::TerrainSettings;
use glam::{Vec3, vec3};

use crate::mistakes::Mistakes;

settings! {
    pub struct Settings {
        /// Which heightmap is shown, and how large it is.
        terrain: TerrainSettings => group(),
        /// How its samples become triangles.
        mesh: MeshSettings => group(),
        /// Fewer triangles for the same shape, on screen and when exported.
        simplify: SimplifySettings => group(),
        /// How the triangles are drawn.
        lines: LineSettings => group(),
        /// Mistakes to make on purpose.
        r#break: Mistakes => group(),
    }

    pub struct MeshSettings {
        /// The most vertices along a side. A map with more samples than this is shown reduced.
        resolution: Auto<u32> => or_auto(number(2..=2049).logarithmic()),
        /// Which way each cell is cut in two: anti runs north-east to south-west, and main
        /// north-west to south-east.
        diagonal: Diagonal => choice(&[("anti", Diagonal::Anti), ("main", Diagonal::Main)]),
        /// How many times each height is averaged with its neighbours.
        smoothing: u32 = 0 => number(0..=100).slider(0..=30).unit("passes"),
    }

    pub struct LineSettings {
        /// Colour the lines from blue in the valleys to white on the peaks.
        by_height: bool = true => switch(),
        /// The colour of the lines, when they are not coloured by height.
        colour: Vec3 = vec3(0.35, 0.85, 0.55) => colour(),
        /// Show the lines that are behind nearer hills.
        see_through: bool = false => switch(),
        /// The colour behind everything.
        background: Vec3 = vec3(0.045, 0.06, 0.09) => colour(),
    }
}
