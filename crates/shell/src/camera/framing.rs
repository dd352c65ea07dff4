//! First views: of the whole of something, or from a good spot on a terrain.

use fogline_core::Bounds;
use fogline_render::Camera;
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles, vec2};

use super::Pose;
use crate::{Ground, Movement, Stage};

/// The share of the picture that the subject's box may span.
const FILL: f32 = 0.97;
/// How many spots are tried along each side of a terrain.
const SPOTS: u32 = 21;

/// As close as the camera can be with every corner of the subject in the picture.
pub(super) fn whole_subject(stage: &Stage, fov_y_degrees: f32, aspect: f32) -> Pose {
    let back = stage.seen_from.normalize();
    let view = Camera::looking_at(Vec3::ZERO, -back, aspect).view();
    let spread = FILL * (fov_y_degrees.to_radians() / 2.0).tan() * vec2(aspect, 1.0);
    let centre = stage.subject.centre();
    let corners = stage.subject.corners().map(|corner| view.transform_vector3(corner - centre));

    // Push each side of the view against the box. Opposite sides meet where the eye could be.
    let touching = |side: f32| {
        corners.map(|c| side * c.xy() + spread * c.z).into_iter().fold(Vec2::MIN, Vec2::max)
    };
    let distance = ((touching(1.0) + touching(-1.0)) / (2.0 * spread)).max_element().max(1e-6);
    let mut sideways = ((touching(1.0) - touching(-1.0)) / 2.0).extend(0.0);
    // One axis has room to spare, and perspective leaves the subject off centre along it.
    for _ in 0..4 {
        let seen = corners.map(|c| ((c - sideways).xy() / (distance - c.z).max(1e-9)).extend(0.0));
        sideways += 0.7 * distance * Bounds::around(seen).unwrap_or_default().centre();
    }
    let target = (centre + view.transpose().transform_vector3(sideways)).as_dvec3();
    Pose { eye: target + (back * distance).as_dvec3(), target }
}

/// Somewhere level and dry, part of the way up, facing the highest ground.
pub(super) fn viewpoint(ground: &Ground, movement: Movement) -> Pose {
    let field = &ground.field;
    let [low, high] = field.height_range();
    let spots = (0..SPOTS * SPOTS).map(|i| {
        let share = vec2((i % SPOTS) as f32, (i / SPOTS) as f32) / (SPOTS - 1) as f32 - 0.5;
        let place = 0.7 * share * field.extent();
        (share, Vec3::new(place.x, field.height_at(place, ground.diagonal), place.y))
    });
    let shore = ground.water_level.unwrap_or(low).max(low);
    let drawbacks = |&(share, spot): &(Vec2, Vec3)| {
        let steepness = 1.0 - field.normal_at(spot.xz(), ground.diagonal).y;
        let altitude = (spot.y - shore) / (high - shore).max(1e-6);
        // Knolls see further than hollows.
        let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|way| field.height_at(spot.xz() + 0.02 * way * field.extent(), ground.diagonal));
        let shut_in = (around.into_iter().fold(low, f32::max) - spot.y) / (high - low).max(1e-6);
        3.0 * steepness
            + (altitude - 0.1).abs()
            + 6.0 * shut_in
            + 0.3 * share.length()
            + f32::from(altitude < 0.0)
    };
    let by = |a: f32, b: f32| a.total_cmp(&b);
    let scored = spots.clone().map(|spot| (drawbacks(&spot), spot.1));
    let (_, spot) = scored.min_by(|a, b| by(a.0, b.0)).expect("there are spots");
    let (_, peak) = spots.max_by(|a, b| by(a.1.y, b.1.y)).expect("there are spots");

    let reach = f64::from(field.extent().max_element());
    let way = (peak - spot).with_y(0.0).normalize_or(Vec3::NEG_Z).as_dvec3() * 0.1 * reach;
    let eye = ground.eye_at(spot.xz().as_dvec2());
    let pose = Pose { eye, target: eye + way };
    match movement {
        Movement::Fly => pose.shifted(DVec3::Y * f64::from(0.4 * (high - low))),
        _ => pose,
    }
}
