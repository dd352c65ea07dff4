//! The picture on screen, as something to draw labels on and to point at.

use egui::{Pos2, Rect};
use fogline_render::Camera;
use glam::{Vec2, Vec3, vec2};

/// What [`Sample::overlay`](crate::Sample::overlay) works with.
pub struct Viewport<'a> {
    /// Covers the picture. Widgets put here take the pointer from the camera.
    pub ui: &'a mut egui::Ui,
    /// The camera that the picture was drawn with.
    pub camera: Camera,
    pub(crate) rect: Rect,
    pub(crate) click: Option<Pos2>,
    pub(crate) destination: Option<Vec2>,
}

impl Viewport<'_> {
    /// Where the picture is in the window.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Where a point of the world is in the window, unless it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        self.camera.project(point).map(|place| self.rect.lerp_inside(egui::vec2(place.x, place.y)))
    }

    /// The unit direction from the camera's eye through a place in the window.
    pub fn ray_through(&self, place: Pos2) -> Vec3 {
        let share = (place - self.rect.min) / self.rect.size();
        self.camera.ray_through(vec2(share.x, share.y))
    }

    /// The direction in which the picture was clicked, if it was in this frame.
    pub fn clicked_ray(&self) -> Option<Vec3> {
        self.click.map(|place| self.ray_through(place))
    }

    /// Moves the camera to a world X and Z, keeping its heading and its height over the ground.
    pub fn go_to(&mut self, place: Vec2) {
        self.destination = Some(place);
    }
}
