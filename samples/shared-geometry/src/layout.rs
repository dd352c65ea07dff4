//! Which piece stands where, on as many boards as it takes.

use std::f32::consts::FRAC_PI_2;

use fogline_core::Bounds;
use glam::{Mat4, Vec3, vec3};

use crate::pieces::Kind::{self, *};

const BACK_RANK: [Kind; 8] = [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook];
const BOARD_SPACING: f32 = 10.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    White,
    Black,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub kind: Kind,
    pub side: Side,
    /// The middle of its square.
    pub home: Vec3,
    /// Its turn about Y.
    facing: Mat4,
}

impl Piece {
    /// Where it is at a time. A wave of hops crosses the boards, and at 0 has not yet begun.
    pub fn world(&self, seconds: f32) -> Mat4 {
        let wave = (2.0 * seconds - 0.5 * self.home.x - 0.2 * self.home.z).sin();
        let hop = (wave - 0.7).max(0.0) * seconds.min(1.0);
        Mat4 { w_axis: self.home.with_y(hop).extend(1.0), ..self.facing }
    }

    /// Whether the line through `point` along the unit `direction` comes close enough to touch it.
    pub fn is_near(&self, point: Vec3, direction: Vec3) -> bool {
        (self.home + Vec3::Y - point).reject_from_normalized(direction).length() < 1.2
    }
}

#[derive(Default)]
pub struct Layout {
    pub pieces: Vec<Piece>,
    /// The middle of each board.
    pub boards: Vec<Vec3>,
}

impl Layout {
    /// `count` pieces set up for play, White at the south end of each board.
    pub fn new(count: u32) -> Self {
        let board_count = count.div_ceil(32);
        let columns = (board_count as f32).sqrt().ceil() as u32;
        let centre = |n: u32| BOARD_SPACING * vec3((n % columns) as f32, 0.0, (n / columns) as f32);
        let boards: Vec<_> = (0..board_count).map(centre).collect();
        let piece = |n: usize| {
            let (side, south) = [(Side::White, 1.0), (Side::Black, -1.0)][n / 8 % 2];
            let file = n % 8;
            let (kind, rank) = if n % 32 < 16 { (Pawn, 2.5) } else { (BACK_RANK[file], 3.5) };
            let home = boards[n / 32] + vec3(file as f32 - 3.5, 0.0, south * rank);
            // Knights look across the board and a little ahead, so that their profile shows.
            let glance = if file < 4 { 0.3 } else { 1.7 };
            let turn = if kind == Knight { south * glance * FRAC_PI_2 } else { 0.0 };
            Piece { kind, side, home, facing: Mat4::from_rotation_y(turn) }
        };
        Self { pieces: (0..count as usize).map(piece).collect(), boards }
    }

    /// A box round the boards, up to `height` above them.
    pub fn bounds(&self, height: f32) -> Bounds {
        let Bounds { min, max } = Bounds::around(self.boards.iter().copied()).unwrap_or_default();
        Bounds { min: min - vec3(4.75, 0.4, 4.75), max: max + vec3(4.75, height, 4.75) }
    }
}
