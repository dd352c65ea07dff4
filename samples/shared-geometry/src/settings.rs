//! Everything that the panel, the flags and the presets can change.

use fogline_shell::settings::*;

use crate::strategy::Strategy;

settings! {
    pub struct Settings {
        /// What the pieces share. Separate: nothing. Shared-camera: the camera and lights.
        /// By-material: the two materials as well. Instanced: the six meshes too.
        strategy: Strategy => choice(Strategy::NAMED),
        /// The number of pieces. Each 32 get a board.
        count: u32 = 32 => number(1..=100_000).logarithmic(),
        /// Make the pieces hop. Their places are sent to the GPU for every picture either way.
        moving: bool = true => switch(),
        /// Steps round each piece. Left alone, it falls as the pieces grow in number.
        segments: Auto<u32> => or_auto(number(4..=64)),
    }
}
