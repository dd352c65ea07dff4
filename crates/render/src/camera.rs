//! A perspective camera.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::{proj, view};
use glam::{Mat4, Vec2, Vec3, vec2};

/// Where a picture is taken from, and with what lens.
///
/// ```
/// use fogline_core::glam::{Vec3, vec2, vec3};
/// use fogline_render::Camera;
///
/// let camera = Camera { fov_y_degrees: 90.0, ..Camera::looking_at(Vec3::ZERO, Vec3::NEG_Z, 2.0) };
/// let place = camera.project(vec3(30.0, 10.0, -50.0)).unwrap();
/// assert_eq!((place * vec2(800.0, 400.0)).round(), vec2(520.0, 160.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where the camera is.
    pub eye: Vec3,
    /// The way it looks. Any length but zero.
    pub forward: Vec3,
    /// Roughly the way that is up in the picture. It need not be at right angles to `forward`.
    pub up: Vec3,
    /// The angle from the bottom of the picture to the top.
    pub fov_y_degrees: f32,
    /// The picture's width over its height.
    pub aspect: f32,
    /// The depth at which drawing starts; more than zero.
    pub near: f32,
    /// The depth at which drawing ends.
    pub far: f32,
}

impl Camera {
    /// An upright camera with a 45° lens that sees from 0.1 to 1000.
    pub fn looking_at(eye: Vec3, target: Vec3, aspect: f32) -> Self {
        Self {
            eye,
            forward: target - eye,
            up: Vec3::Y,
            fov_y_degrees: 45.0,
            aspect,
            near: 0.1,
            far: 1000.0,
        }
    }

    // ANCHOR: matrices
    /// From world space to view space, where the eye is the origin and looks along −Z.
    pub fn view(&self) -> Mat4 {
        let forward = self.forward.normalize();
        // Looking straight down, `up` says nothing; north goes to the top, as on a map.
        let sideways = forward.cross(self.up.normalize());
        let up = if sideways.length_squared() > 1e-12 { self.up } else { Vec3::Z * forward.y };
        view::look_to_mat4(self.eye, forward, up)
    }

    /// From view space to clip space, with depth running from 0 at `near` to 1 at `far`.
    pub fn projection(&self) -> Mat4 {
        proj::directx::perspective(
            self.fov_y_degrees.to_radians(),
            self.aspect,
            self.near,
            self.far,
        )
    }
    // ANCHOR_END: matrices

    /// Where `point` appears, from (0, 0) at the top left of the picture to (1, 1), or `None`
    /// if it is behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.projection() * self.view() * point.extend(1.0);
        (clip.w > 0.0).then(|| vec2(clip.x, -clip.y) / clip.w / 2.0 + 0.5)
    }

    /// The unit direction from the eye through `place` in the picture: the reverse of
    /// [`Camera::project`].
    pub fn ray_through(&self, place: Vec2) -> Vec3 {
        let screen = (2.0 * place - 1.0) * vec2(1.0, -1.0);
        self.screen_to_ray().transform_vector3(screen.extend(1.0)).normalize()
    }

    /// Takes (x, y, 1), with x and y in −1..1 as in clip space, to the world direction seen there.
    pub fn screen_to_ray(&self) -> Mat4 {
        let half_height = (self.fov_y_degrees.to_radians() / 2.0).tan();
        let lens = Mat4::from_scale(Vec3::new(self.aspect * half_height, half_height, -1.0));
        Self { eye: Vec3::ZERO, ..*self }.view().transpose() * lens
    }

    /// The camera as `camera.wgsl` declares it.
    pub fn uniform(&self) -> CameraUniform {
        let view_projection = self.projection() * self.view();
        CameraUniform {
            view_projection,
            eye: self.eye,
            near: self.near,
            forward: self.forward.normalize(),
            far: self.far,
        }
    }
}

/// `Camera` in `camera.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[expect(missing_docs, reason = "the shader documents the fields")]
pub struct CameraUniform {
    pub view_projection: Mat4,
    pub eye: Vec3,
    pub near: f32,
    pub forward: Vec3,
    pub far: f32,
}
