//! Points and directions in space.

use glam::{DVec3, Vec3};
use toml::Value;

use super::number::{read_number, write_f32};
use crate::settings::Control;

/// Further than the largest map reaches, and near enough that its square fits an `f32`.
const FURTHEST: f64 = 1e12;

/// A place in the world, in 64 bits so that small steps still count far from the origin.
#[derive(Clone, Copy, Debug)]
pub struct Point;

/// A place in the world.
pub fn point() -> Point {
    Point
}

impl Control<DVec3> for Point {
    fn write(&self, value: &DVec3) -> Value {
        Value::Array(value.to_array().map(Value::Float).into())
    }

    fn read(&self, written: &Value) -> Option<DVec3> {
        read_triple(written)
    }

    fn expects(&self) -> String {
        "[x, y, z] in metres".to_owned()
    }

    fn show(&self, ui: &mut egui::Ui, value: &mut DVec3) -> egui::Response {
        show_triple(ui, value, 0.002 * value.length().max(1.0))
    }
}

/// A vector of any length but zero.
#[derive(Clone, Copy, Debug)]
pub struct Direction;

/// A direction in the world.
pub fn direction() -> Direction {
    Direction
}

impl Control<Vec3> for Direction {
    fn write(&self, value: &Vec3) -> Value {
        Value::Array(value.to_array().map(write_f32).into())
    }

    fn read(&self, written: &Value) -> Option<Vec3> {
        read_triple(written).map(|triple| triple.as_vec3()).filter(|v| v.try_normalize().is_some())
    }

    fn expects(&self) -> String {
        "[x, y, z], not all zero".to_owned()
    }

    fn show(&self, ui: &mut egui::Ui, value: &mut Vec3) -> egui::Response {
        let mut shown = value.as_dvec3();
        let response = show_triple(ui, &mut shown, 0.01);
        if response.changed() && shown.as_vec3().try_normalize().is_some() {
            *value = shown.as_vec3();
        }
        response
    }
}

pub(super) fn read_triple(written: &Value) -> Option<DVec3> {
    let [x, y, z] = written.as_array()?.as_slice() else { return None };
    let triple = DVec3::new(read_number(x)?, read_number(y)?, read_number(z)?);
    (triple.abs().max_element() <= FURTHEST).then_some(triple)
}

fn show_triple(ui: &mut egui::Ui, value: &mut DVec3, speed: f64) -> egui::Response {
    ui.spacing_mut().interact_size.x = 44.0;
    ui.spacing_mut().item_spacing.x = 3.0;
    let decimals = if speed < 0.1 { 2 } else { 0 };
    let [x, y, z] = [0, 1, 2].map(|axis| {
        let mut shown = value[axis];
        let response =
            ui.add(egui::DragValue::new(&mut shown).speed(speed).fixed_decimals(decimals));
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(["x", "y", "z"][axis]));
        if response.changed() && shown.abs() <= FURTHEST {
            value[axis] = shown;
        }
        response
    });
    x | y | z
}
