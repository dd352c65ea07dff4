//! Where the camera is, and how it gets from there to somewhere else.

mod framing;
mod steering;

pub(crate) use framing::Viewpoints;
pub(crate) use steering::Steering;

use fogline_render::Camera;
use glam::{DVec3, Vec2, Vec3Swizzles};

use crate::settings::CameraSettings;
use crate::{Ground, Movement, Stage};

/// The most that the far plane may exceed the near one by, before depths run together.
const DEPTH_RATIO: f32 = 1e5;

/// An eye, and a different point that it looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub eye: DVec3,
    pub target: DVec3,
}

impl Pose {
    /// What the settings say, with a first view of `stage` for whatever they leave open.
    pub fn in_force(
        settings: &mut CameraSettings,
        stage: &Stage,
        aspect: f32,
        viewpoints: &mut Viewpoints,
    ) -> Self {
        let (eye, target) = match (settings.eye.chosen(), settings.target.chosen()) {
            (Some(eye), Some(target)) => (eye, target),
            _ => {
                let first = match (&stage.ground, stage.movement) {
                    (Some(ground), Movement::Walk | Movement::Fly) => {
                        viewpoints.pose(ground, stage.movement)
                    }
                    _ => framing::whole_subject(stage, settings.fov_y_degrees, aspect),
                };
                (settings.eye.or(first.eye), settings.target.or(first.target))
            }
        };
        let apart = (target - eye).as_vec3().try_normalize().is_some();
        Self { eye, target: if apart { target } else { eye - DVec3::Z } }
    }

    pub fn store(self, settings: &mut CameraSettings) {
        settings.eye.choose(Some(self.eye));
        settings.target.choose(Some(self.target));
    }

    /// The camera here, with near and far planes as close round the stage as is safe.
    pub fn camera(self, stage: &Stage, fov_y_degrees: f32, aspect: f32) -> Camera {
        let (eye, forward) = (self.eye.as_vec3(), (self.target - self.eye).normalize().as_vec3());
        let depths = stage.bounds.corners().map(|corner| (corner - eye).dot(forward));
        let far = 1.01 * depths.into_iter().fold(1e-3 * stage.bounds.radius().max(1e-3), f32::max);
        let mut least_near = far / DEPTH_RATIO;
        if let Some(ground) = &stage.ground {
            // However far the horizon is, the ground underfoot must not be clipped.
            let clearance = (eye.y - ground.surface_at(eye.xz())).abs().max(0.05);
            least_near = least_near.min(0.2 * clearance);
        }
        let near = (0.95 * depths.into_iter().fold(far, f32::min)).max(least_near);
        Camera { forward, fov_y_degrees, near, far, ..Camera::looking_at(eye, eye, aspect) }
    }

    fn shifted(self, step: DVec3) -> Self {
        Self { eye: self.eye + step, target: self.target + step }
    }
}

impl Ground {
    /// The height of the land or the water, whichever is higher, at a world X and Z.
    pub fn surface_at(&self, place: Vec2) -> f32 {
        self.field.height_at(place, self.diagonal).max(self.water_level.unwrap_or(f32::MIN))
    }

    // ANCHOR: stand
    /// Where the eyes are of someone who stands at `place`, or as near to it as the map goes.
    pub fn eye_at(&self, place: glam::DVec2) -> DVec3 {
        let half = self.field.extent().as_dvec2() / 2.0;
        let place = place.clamp(-half, half);
        let height = self.surface_at(place.as_vec2()) + self.eye_height;
        DVec3::new(place.x, height.into(), place.y)
    }
    // ANCHOR_END: stand
}
