//! What choosing patches has to know about the camera.

use glam::{BVec4A, DVec3, Vec2, Vec3, Vec4, vec2};

use super::slabs::Slabs;

/// A camera, and what it asks of the terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewer {
    /// Where it is.
    pub eye: DVec3,
    /// The way it looks. It is upright: its horizon is level.
    pub forward: Vec3,
    /// The angle from the bottom of the picture to the top.
    pub fov_y_degrees: f32,
    /// The picture's width and height.
    pub pixels: [u32; 2],
    /// No point of the terrain is drawn more pixels than this from where it should be.
    pub max_pixel_error: f32,
    /// Whether to leave out patches that are behind nearer ground.
    pub skip_hidden: bool,
    /// How far things such as trees stick up from the ground. A patch is kept if they may show.
    pub headroom: f32,
    /// The distance beyond which there are no such things.
    pub headroom_range: f32,
}

impl Viewer {
    /// A viewer who allows two pixels of error, on bare ground.
    pub fn new(eye: DVec3, forward: Vec3, fov_y_degrees: f32, pixels: [u32; 2]) -> Self {
        Self {
            eye,
            forward,
            fov_y_degrees,
            pixels,
            max_pixel_error: 2.0,
            skip_hidden: true,
            headroom: 0.0,
            headroom_range: 0.0,
        }
    }
}

/// A [`Viewer`]'s field of view, with the eye at the origin.
pub(super) struct Lens {
    forward: Vec3,
    /// The inward normals of its four sides.
    sides: [Vec3; 4],
    /// The least that depth can be, as a share of distance: at the corners of the picture.
    least_cosine: f32,
    /// How much more a vertical error can move a point than it would in a level view.
    tilt_gain: f32,
    /// The depth at which a vertical error of 1 is just allowed.
    pub range_per_height: f32,
    /// The way it faces, seen from above.
    pub heading: Vec2,
}

impl Lens {
    pub fn new(viewer: &Viewer) -> Self {
        let [width, height] = viewer.pixels.map(|side| side.max(1) as f32);
        let spread = (viewer.fov_y_degrees.to_radians() / 2.0).tan() * vec2(width / height, 1.0);
        let forward = viewer.forward.normalize();
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        let up = right.cross(forward);
        let tilted = vec2(0.0, up.y.abs()) + spread * forward.y.abs();
        Self {
            forward,
            sides: [(right, spread.x), (-right, spread.x), (up, spread.y), (-up, spread.y)]
                .map(|(axis, spread)| axis + spread * forward),
            least_cosine: spread.extend(1.0).length_recip(),
            tilt_gain: tilted.length().max(1.0),
            range_per_height: height / 2.0 / spread.y / viewer.max_pixel_error,
            heading: vec2(right.z, -right.x),
        }
    }

    /// Which of `slabs` may be in the picture.
    #[inline]
    pub fn sees(&self, slabs: &Slabs) -> BVec4A {
        let reach = |least: Vec4, &inward| least.min(slabs.furthest_along(inward));
        self.sides.iter().fold(Vec4::MAX, reach).cmpge(Vec4::ZERO)
    }

    /// For four boxes, given as X, Y and Z: the least depth of any part that can be seen, less
    /// where tilt makes errors count for more. Moving a box changes this by no more than the
    /// length of the move.
    #[inline]
    pub fn depth(&self, min: [Vec4; 3], max: [Vec4; 3]) -> Vec4 {
        let (mut depth, mut distance_squared) = (Vec4::ZERO, Vec4::ZERO);
        for axis in 0..3 {
            let (min, max, forward) = (min[axis], max[axis], self.forward[axis]);
            let gap = min.max(-max).max(Vec4::ZERO);
            depth += (min * forward).min(max * forward);
            distance_squared += gap * gap;
        }
        depth.max(self.least_cosine * distance_squared.sqrt()) / self.tilt_gain
    }
}
