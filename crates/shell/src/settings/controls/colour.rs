//! Colours, as stored values from 0 to 1.

use glam::Vec3;
use toml::Value;

use super::number::write_f32;
use super::vector::read_triple;
use crate::settings::Control;

/// Red, green and blue.
#[derive(Clone, Copy, Debug)]
pub struct Colour;

/// A colour.
pub fn colour() -> Colour {
    Colour
}

impl Control<Vec3> for Colour {
    fn write(&self, value: &Vec3) -> Value {
        Value::Array(value.to_array().map(write_f32).into())
    }

    fn read(&self, written: &Value) -> Option<Vec3> {
        match written.as_str() {
            Some(hex) => {
                let colour = egui::Color32::from_hex(hex).ok().filter(egui::Color32::is_opaque)?;
                Some(from_bytes([colour.r(), colour.g(), colour.b()]))
            }
            None => {
                read_triple(written).map(|rgb| rgb.as_vec3()).filter(|rgb| *rgb == rgb.saturate())
            }
        }
    }

    fn expects(&self) -> String {
        "[red, green, blue], each from 0 to 1, or \"#rrggbb\"".to_owned()
    }

    fn show(&self, ui: &mut egui::Ui, value: &mut Vec3) -> egui::Response {
        let mut bytes = value.to_array().map(|channel| (channel * 255.0).round() as u8);
        let response = ui.color_edit_button_srgb(&mut bytes);
        if response.changed() {
            *value = from_bytes(bytes);
        }
        response
    }
}

fn from_bytes(bytes: [u8; 3]) -> Vec3 {
    Vec3::from(bytes.map(f32::from)) / 255.0
}
