//! The six meshes, turned on the lathe. A square of the board is one unit wide.

use std::f32::consts::{PI, TAU};

use fogline_core::{Cube, Lathe, Mesh};
use glam::{Mat4, Quat, Vec2, Vec3, vec2, vec3};

use Point::{At, Bend};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Pawn,
    Rook,
    Knight,
    Bishop,
    Queen,
    King,
}

/// A radius and a height that an outline passes through, or that it bends towards on its way.
#[derive(Clone, Copy)]
enum Point {
    At(f32, f32),
    Bend(f32, f32),
}

#[rustfmt::skip]
mod outline {
    use super::{At, Bend, Point};

    /// Every piece stands on this, made wider or narrower.
    pub const FOOT: &[Point] = &[
        At(0.0, 0.0), At(1.0, 0.0), At(1.0, 0.05), Bend(1.06, 0.14), At(0.8, 0.18), At(0.78, 0.22),
    ];
    pub const PAWN: &[Point] = &[
        Bend(0.1, 0.28), At(0.085, 0.54), Bend(0.29, 0.575), At(0.07, 0.62), Bend(0.165, 0.66),
        At(0.16, 0.76), Bend(0.15, 0.905), At(0.0, 0.91),
    ];
    pub const ROOK: &[Point] = &[
        Bend(0.18, 0.32), At(0.17, 0.72), Bend(0.18, 0.79), At(0.26, 0.81), At(0.26, 0.95),
        At(0.17, 0.95), At(0.17, 0.9), At(0.0, 0.9),
    ];
    pub const KNIGHT: &[Point] = &[Bend(0.33, 0.27), At(0.24, 0.3), At(0.0, 0.3)];
    pub const BISHOP: &[Point] = &[
        Bend(0.1, 0.32), At(0.09, 0.74), Bend(0.34, 0.78), At(0.08, 0.84), Bend(0.2, 0.9),
        At(0.165, 1.03), Bend(0.13, 1.15), At(0.03, 1.25), Bend(0.11, 1.335), At(0.0, 1.345),
    ];
    pub const QUEEN: &[Point] = &[
        Bend(0.11, 0.36), At(0.1, 0.92), Bend(0.38, 0.96), At(0.12, 1.01), Bend(0.21, 1.04),
        At(0.115, 1.08), Bend(0.125, 1.25), At(0.225, 1.38), At(0.15, 1.36), Bend(0.12, 1.46),
        At(0.03, 1.48), Bend(0.115, 1.57), At(0.0, 1.58),
    ];
    pub const KING: &[Point] = &[
        Bend(0.12, 0.38), At(0.11, 0.98), Bend(0.4, 1.02), At(0.13, 1.07), Bend(0.22, 1.1),
        At(0.125, 1.14), Bend(0.14, 1.3), At(0.215, 1.44), Bend(0.17, 1.52), At(0.0, 1.53),
    ];
    pub const BALL: &[Point] =
        &[At(0.0, -1.0), Bend(1.0, -1.0), At(1.0, 0.0), Bend(1.0, 1.0), At(0.0, 1.0)];
    pub const EAR: &[Point] = &[At(0.04, 0.0), Bend(0.075, 0.09), At(0.0, 0.2)];
    pub const ARM: &[Point] = &[At(0.035, 0.0), Bend(0.035, 0.08), At(0.07, 0.135), At(0.0, 0.15)];

    /// Slices through a horse that faces +X, from its chest to its nose: a point on the back
    /// or brow, the point opposite on the throat or jaw, and half the thickness between them.
    pub const HORSE: &[[f32; 5]] = &[
        [-0.22, 0.26, 0.22, 0.26, 0.17], [-0.24, 0.40, 0.27, 0.40, 0.17],
        [-0.27, 0.58, 0.20, 0.56, 0.15], [-0.28, 0.78, 0.07, 0.72, 0.125],
        [-0.23, 0.98, 0.02, 0.82, 0.11], [-0.11, 1.13, 0.04, 0.84, 0.115],
        [0.06, 1.16, 0.10, 0.81, 0.13], [0.20, 1.08, 0.18, 0.81, 0.11],
        [0.32, 0.97, 0.25, 0.80, 0.08], [0.44, 0.88, 0.32, 0.73, 0.082],
        [0.47, 0.80, 0.38, 0.71, 0.065], [0.44, 0.745, 0.44, 0.745, 0.0],
    ];
    pub const MANE: &[[f32; 5]] = &[
        [-0.22, 0.3, -0.2, 0.3, 0.0], [-0.3, 0.40, -0.1, 0.42, 0.05],
        [-0.35, 0.58, -0.1, 0.58, 0.055], [-0.37, 0.80, -0.1, 0.76, 0.055],
        [-0.31, 1.04, -0.1, 0.9, 0.055], [-0.15, 1.21, -0.05, 1.0, 0.05],
        [0.03, 1.22, 0.03, 1.05, 0.04], [0.12, 1.12, 0.12, 1.12, 0.0],
    ];
}

/// With fewer segments than this a piece is a few pixels tall, and goes without its trimmings.
const TRIMMED_FROM: u32 = 12;

impl Kind {
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Rook, Self::Knight, Self::Bishop, Self::Queen, Self::King];

    pub fn foot_radius(self) -> f32 {
        match self {
            Self::Pawn => 0.28,
            Self::Rook | Self::Knight | Self::Bishop => 0.33,
            Self::Queen | Self::King => 0.37,
        }
    }

    pub fn mesh(self, segments: u32) -> Mesh {
        let body = match self {
            Self::Pawn => outline::PAWN,
            Self::Rook => outline::ROOK,
            Self::Knight => outline::KNIGHT,
            Self::Bishop => outline::BISHOP,
            Self::Queen => outline::QUEEN,
            Self::King => outline::KING,
        };
        let foot = outline::FOOT.iter().map(|point| match *point {
            At(radius, height) => At(radius * self.foot_radius(), height),
            Bend(radius, height) => Bend(radius * self.foot_radius(), height),
        });
        let mut mesh = turn(&foot.chain(body.iter().copied()).collect::<Vec<_>>(), segments);
        if self == Self::Knight {
            mesh.append(&carve(outline::HORSE, segments), Mat4::IDENTITY);
        }
        if segments >= TRIMMED_FROM {
            self.trim(&mut mesh, segments);
        }
        mesh
    }

    /// Adds what cannot be turned with the body.
    fn trim(self, mesh: &mut Mesh, segments: u32) {
        let place = Mat4::from_scale_rotation_translation;
        let round = |step: u32, steps: u32| Mat4::from_rotation_y(TAU * step as f32 / steps as f32);
        let ball = turn(outline::BALL, segments / 3);
        let bead = |radius, centre| place(Vec3::splat(radius), Quat::IDENTITY, centre);
        match self {
            Self::Pawn | Self::Bishop => {}
            Self::Rook => {
                let merlon = place(vec3(0.08, 0.13, 0.15), Quat::IDENTITY, vec3(0.21, 1.0, 0.0));
                (0..6).for_each(|n| mesh.append(&Cube { size: 1.0 }.build(), round(n, 6) * merlon));
            }
            Self::Knight => {
                mesh.append(&carve(outline::MANE, segments / 2), Mat4::IDENTITY);
                for side in [-1.0, 1.0] {
                    let lean = Quat::from_rotation_x(0.2 * side) * Quat::from_rotation_z(-0.2);
                    let ear = place(Vec3::ONE, lean, vec3(0.0, 1.1, 0.06 * side));
                    mesh.append(&turn(outline::EAR, segments / 3), ear);
                    mesh.append(&ball, bead(0.028, vec3(0.17, 1.02, 0.088 * side)));
                    mesh.append(&ball, bead(0.022, vec3(0.425, 0.84, 0.045 * side)));
                }
            }
            Self::Queen => {
                let pearl = bead(0.036, vec3(0.21, 1.395, 0.0));
                (0..10).for_each(|n| mesh.append(&ball, round(n, 10) * pearl));
            }
            Self::King => {
                for quarter in 0..4 {
                    let way = Quat::from_rotation_z(PI / 2.0 * quarter as f32);
                    let arm = place(vec3(1.0, 1.0, 0.7), way, vec3(0.0, 1.66, 0.0));
                    mesh.append(&turn(outline::ARM, segments / 2), arm);
                }
            }
        }
    }
}

/// Turns `points` on the lathe, with each bend drawn as a quadratic Bézier curve.
fn turn(points: &[Point], segments: u32) -> Mesh {
    let place = |(At(radius, height) | Bend(radius, height)): Point| vec2(radius, height);
    let steps = (segments / 5).max(2);
    let mut outline = Vec::new();
    for (i, &point) in points.iter().enumerate() {
        match point {
            At(..) => outline.push(place(point)),
            Bend(..) => {
                let [from, towards, to] = [i - 1, i, i + 1].map(|i| place(points[i]));
                let along = (1..steps).map(|step| step as f32 / steps as f32);
                outline.extend(along.map(|t| from.lerp(towards, t).lerp(towards.lerp(to, t), t)));
            }
        }
    }
    Lathe { outline: &outline, segments }.build()
}

/// Turns a plain tube, and then bends it so that its circles pass through `slices`.
fn carve(slices: &[[f32; 5]], segments: u32) -> Mesh {
    let (last, steps) = (slices.len() - 1, (segments as usize / 12).max(1));
    let tube: Vec<_> = (0..=last * steps).map(|i| vec2(1.0, i as f32 / steps as f32)).collect();
    let mut mesh = Lathe { outline: &tube, segments }.build();
    for vertex in &mut mesh.vertices {
        let Vec3 { x: across, y: along, z: sideways } = vertex.position;
        let (i, t) = (along as usize, along.fract());
        let [back_x, back_y, front_x, front_y, thickness] = std::array::from_fn(|part| {
            catmull_rom([i.max(1) - 1, i, i + 1, i + 2].map(|i| slices[i.min(last)][part]), t)
        });
        // Half a turn puts the tube's seam under the mane, and the power flattens its flanks.
        let side_view =
            Vec2::lerp(vec2(front_x, front_y), vec2(back_x, back_y), 0.5 + across / 2.0);
        vertex.position =
            side_view.extend(-thickness * sideways.abs().powf(0.75).copysign(sideways));
    }
    mesh.smooth_normals();
    mesh
}

/// A smooth curve from `b` to `c`, which comes from `a` and goes on to `d`.
fn catmull_rom([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
