//! First views: of the whole of something, or from a good spot on a terrain.

use fogline_core::Bounds;
use fogline_render::Camera;
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles, vec2};

use super::Pose;
use crate::{Ground, Movement, Stage};

/// The share of the picture that the subject's box may span.
const FILL: f32 = 0.97;
/// How many spots are tried along each side of a terrain.
const SPOTS: u32 = 19;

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

impl Ground {
    /// Where a walker starts, and the peak that they face: somewhere level, dry and low, with a
    /// clear view that is best of all across water.
    pub fn viewpoint(&self) -> [Vec2; 2] {
        let (field, [low, high]) = (&self.field, self.field.height_range());
        let height = |place| field.height_at(place, self.diagonal);
        let spots = (0..SPOTS * SPOTS).map(|i| {
            let share = vec2((i % SPOTS) as f32, (i / SPOTS) as f32) / (SPOTS - 1) as f32 - 0.5;
            0.7 * share * field.extent()
        });
        let least = |cost: &dyn Fn(Vec2) -> f32| {
            let costs = spots.clone().map(|spot| (cost(spot), spot));
            costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are spots").1
        };
        let peak = least(&|spot| -height(spot));
        let shore = self.water_level.unwrap_or(low).max(low);
        let drawbacks = |spot: Vec2| {
            let here = height(spot);
            let altitude = (here - shore) / (high - shore).max(1e-6);
            let ahead =
                [0.004, 0.01, 0.025, 0.05, 0.1, 0.17, 0.25].map(|share| spot.lerp(peak, share));
            let in_the_way =
                ahead.map(|place| (height(place) - here) / place.distance(spot).max(1e-6));
            let water_ahead = ahead[3..].iter().filter(|&&place| height(place) < shore).count();
            let remoteness = spot.distance(peak) / field.extent().max_element();
            let sample = field.world_to_grid(spot.as_dvec2()).as_uvec2();
            // Ground that falls away at once would leave the picture with no foreground.
            4.0 * (in_the_way[0] + 0.03).abs()
                + 3.0 * (1.0 - field.normal_at(spot, self.diagonal).y)
                + 6.0 * in_the_way.into_iter().fold(-0.02, f32::max)
                + 3.0 * (altitude - 0.02).abs()
                + 2.0 * (remoteness - 0.45).abs()
                + f32::from(altitude < 0.0)
                + 2.0 * f32::from(field.is_missing(sample.x, sample.y))
                - 0.08 * water_ahead as f32
        };
        [least(&drawbacks), peak]
    }
}

/// Remembers the last [`Ground::viewpoint`], which is too much work for every frame.
#[derive(Default)]
pub(crate) struct Viewpoints(Option<(Ground, [Vec2; 2])>);

impl Viewpoints {
    /// Standing at the viewpoint, or flying over it.
    pub(super) fn pose(&mut self, ground: &Ground, movement: Movement) -> Pose {
        self.0.take_if(|(known, _)| known != ground);
        let [spot, peak] = self.0.get_or_insert_with(|| (ground.clone(), ground.viewpoint())).1;
        let (way, size) =
            ((peak - spot).normalize_or(Vec2::NEG_Y).as_dvec2(), ground.field.bounds().size());
        let (climb, tilt) =
            if movement == Movement::Fly { (0.4 * size.y, -0.08) } else { (0.0, 0.02) };
        let eye = ground.eye_at(spot.as_dvec2()) + DVec3::Y * f64::from(climb);
        // One has to look down to see a map that is the size of a table.
        let tilt = tilt - f64::from(2.0 * ground.eye_height / size.max_element()).min(4.0);
        Pose {
            eye,
            target: eye + DVec3::new(way.x, tilt, way.y) * f64::from(0.1 * size.max_element()),
        }
    }
}
