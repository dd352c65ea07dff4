//! Moving the camera with the mouse, keys and fingers.

use std::f64::consts::FRAC_PI_2;

use egui::{Key, PointerButton};
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use super::Pose;
use crate::{Movement, Stage};

const RADIANS_PER_POINT: f64 = 0.005;
/// Just short of straight up or down, where left and right would swap.
const STEEPEST_PITCH: f64 = FRAC_PI_2 - 0.01;
/// How much a point of scrolling multiplies distance or speed by, as a logarithm.
const GROWTH_PER_POINT: f64 = 0.003;
/// Walking speed in eye heights a second: a jog.
const PACE: f64 = 3.0;
const HURRY: f64 = 5.0;
/// Seconds of travel for each logarithmic unit by which two fingers spread.
const TRAVEL_PER_PINCH: f64 = 3.0;

/// What the user did to the picture in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Gesture {
    /// Radians to the right and down.
    turn: DVec2,
    /// Picture heights to the right and down.
    pan: DVec2,
    /// The logarithm of how much closer, or faster.
    zoom: f64,
    /// Seconds of travel to the right, up and ahead.
    travel: DVec3,
}

/// The state of the controls that is not worth saving.
#[derive(Debug)]
pub(crate) struct Steering {
    speed_factor: f64,
    /// Whether the pointer is hidden and every movement of the mouse turns the camera.
    pub captured: bool,
}

impl Default for Steering {
    fn default() -> Self {
        Self { speed_factor: 1.0, captured: false }
    }
}

impl Steering {
    /// The controls, as the panel lists them.
    pub fn help(movement: Movement) -> &'static [(&'static str, &'static str)] {
        match movement {
            Movement::Orbit => &[
                ("Drag", "orbit"),
                ("Right or Shift drag", "pan"),
                ("Wheel or pinch", "zoom"),
                ("W A S D, Q E", "fly, down and up"),
                ("Shift", "hurry"),
                ("F", "frame the scene"),
            ],
            Movement::Fly | Movement::Walk => &[
                ("Drag", "look round"),
                ("C", "capture the mouse"),
                ("Esc", "let it go"),
                ("W A S D or pinch", "move"),
                ("Q E", "down and up, if flying"),
                ("Shift, wheel", "hurry, set the speed"),
                ("F", "back to the start"),
            ],
        }
    }

    /// Whether keys are meant for the picture: nothing in the panel has the focus or the pointer.
    pub fn has_keyboard(&self, picture: &egui::Response) -> bool {
        let pointer_elsewhere =
            picture.ctx.pointer_hover_pos().is_some() && !picture.contains_pointer();
        let at_panel =
            picture.ctx.egui_wants_keyboard_input() || pointer_elsewhere && !picture.dragged();
        !picture.ctx.input(|input| input.modifiers.command) && (self.captured || !at_panel)
    }

    /// Where the camera is after this frame's input over `picture`.
    pub fn steer(
        &mut self,
        pose: Pose,
        picture: &egui::Response,
        stage: &Stage,
        fov_y_degrees: f32,
    ) -> Pose {
        self.update_capture(picture, stage.movement);
        let gesture = self.read_gesture(picture, stage.movement);
        if gesture.travel != DVec3::ZERO {
            picture.ctx.request_repaint();
        }
        let moved = if gesture == Gesture::default() {
            pose
        } else {
            self.apply(gesture, pose, stage, fov_y_degrees)
        };
        keep_off_the_ground(moved, stage)
    }

    fn update_capture(&mut self, picture: &egui::Response, movement: Movement) {
        let (toggled, released) = picture
            .ctx
            .input(|i| (i.key_pressed(Key::C), i.key_pressed(Key::Escape) || !i.focused));
        let wanted = self.captured != (toggled && self.has_keyboard(picture));
        let captured = wanted && !released && movement != Movement::Orbit;
        if std::mem::replace(&mut self.captured, captured) != captured {
            use egui::{CursorGrab, ViewportCommand};
            // No one kind of grab works everywhere: X11 can only confine, and macOS only lock.
            let grabs: &[_] = if captured {
                &[CursorGrab::Confined, CursorGrab::Locked]
            } else {
                &[CursorGrab::None]
            };
            grabs
                .iter()
                .for_each(|&grab| picture.ctx.send_viewport_cmd(ViewportCommand::CursorGrab(grab)));
        }
        if captured {
            picture.ctx.set_cursor_icon(egui::CursorIcon::None);
        }
    }

    fn read_gesture(&self, picture: &egui::Response, movement: Movement) -> Gesture {
        if let Some(fingers) = picture.ctx.multi_touch() {
            return pinch(&fingers, picture.rect, movement);
        }
        let (drag, has_keyboard) = (widen(picture.drag_delta()), self.has_keyboard(picture));
        let (turning, hovered) = (picture.dragged_by(PointerButton::Primary), picture.hovered());
        picture.ctx.input(|input| {
            let mut gesture = Gesture::default();
            if self.captured {
                gesture.turn =
                    widen(input.pointer.motion().unwrap_or_default()) * RADIANS_PER_POINT / 2.0;
            } else if turning && !input.modifiers.shift {
                gesture.turn = drag * RADIANS_PER_POINT;
            } else {
                gesture.pan = drag / f64::from(picture.rect.height().max(1.0));
            }
            if hovered || self.captured {
                let wheel = f64::from(input.smooth_scroll_delta.y) * GROWTH_PER_POINT;
                gesture.zoom = wheel + f64::from(input.zoom_delta()).ln();
            }
            if has_keyboard {
                let held = |key| f64::from(input.key_down(key) || input.key_pressed(key));
                let way = dvec3(
                    held(Key::D) - held(Key::A),
                    held(Key::E) - held(Key::Q),
                    held(Key::W) - held(Key::S),
                );
                let hurry = if input.modifiers.shift { HURRY } else { 1.0 };
                gesture.travel =
                    way.normalize_or_zero() * hurry * f64::from(input.stable_dt.min(1.0));
            }
            gesture
        })
    }

    fn apply(&mut self, gesture: Gesture, pose: Pose, stage: &Stage, fov_y_degrees: f32) -> Pose {
        let (forward, distance) = (pose.target - pose.eye).normalize_and_length();
        let size = f64::from(stage.bounds.radius());
        let half_height = f64::from(fov_y_degrees.to_radians() / 2.0).tan();
        let turn = gesture.turn
            * if stage.movement == Movement::Orbit { 1.0 } else { half_height.min(1.0) * 1.5 };
        let yaw = forward.x.atan2(-forward.z) + turn.x;
        let pitch = (forward.y.asin() - turn.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
        let (ahead, right) = (dvec3(yaw.sin(), 0.0, -yaw.cos()), dvec3(yaw.cos(), 0.0, yaw.sin()));
        let forward = ahead * pitch.cos() + DVec3::Y * pitch.sin();
        let flight =
            right * gesture.travel.x + DVec3::Y * gesture.travel.y + forward * gesture.travel.z;

        let Some(ground) = stage.ground.as_ref().filter(|_| stage.movement != Movement::Orbit)
        else {
            let zoomed = (distance * (-gesture.zoom).exp())
                .clamp(distance.min(1e-4 * size), distance.max(50.0 * size));
            let pan =
                (right.cross(forward) * gesture.pan.y - right * gesture.pan.x) * 2.0 * half_height;
            let orbited = Pose { eye: pose.target - forward * zoomed, target: pose.target };
            return orbited.shifted((pan + 0.5 * flight) * distance);
        };
        self.speed_factor = (self.speed_factor * gesture.zoom.exp()).clamp(0.05, 1000.0);
        let pace = PACE * f64::from(ground.eye_height);
        let step = match stage.movement {
            Movement::Walk => (right * gesture.travel.x + ahead * gesture.travel.z) * pace,
            // The higher up, the faster, so that the ground seems to pass at the same rate.
            _ => {
                flight
                    * (4.0 * pace + (pose.eye.y - ground.eye_at(pose.eye.xz()).y).abs().min(size))
            }
        };
        Pose { eye: pose.eye, target: pose.eye + forward * distance }
            .shifted(step * self.speed_factor)
    }
}

/// Two fingers on the picture zoom and pan or, where there are no keys to travel by, travel.
fn pinch(fingers: &egui::MultiTouchInfo, picture: egui::Rect, movement: Movement) -> Gesture {
    let (spread, rest) = (f64::from(fingers.zoom_delta).ln(), Gesture::default());
    let pan = widen(fingers.translation_delta / picture.height().max(1.0));
    match movement {
        _ if !picture.contains(fingers.start_pos) => rest,
        Movement::Orbit => Gesture { zoom: spread, pan, ..rest },
        _ => Gesture { travel: dvec3(-pan.x, pan.y, spread) * TRAVEL_PER_PINCH, ..rest },
    }
}

fn widen(vector: egui::Vec2) -> DVec2 {
    dvec2(vector.x.into(), vector.y.into())
}

fn keep_off_the_ground(pose: Pose, stage: &Stage) -> Pose {
    let Some(ground) = &stage.ground else { return pose };
    let lift = ground.eye_at(pose.eye.xz()) - pose.eye;
    let underground = lift.y > 0.0 && ground.field.contains(pose.eye.xz().as_vec2());
    match stage.movement {
        // Rounding must not count as a move, or the picture would never come to rest.
        _ if lift.length() < 1e-6 => pose,
        Movement::Walk => pose.shifted(lift),
        Movement::Fly if underground => pose.shifted(lift),
        _ => pose,
    }
}
