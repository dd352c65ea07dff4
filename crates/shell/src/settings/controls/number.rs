//! Numbers, on sliders.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use glam::Vec2;
use toml::Value;

use crate::settings::Control;

/// A number within limits. It serves `f32`, `u32`, and `Vec2` as a pair that moves together.
#[derive(Clone, Debug)]
pub struct Number {
    limits: RangeInclusive<f64>,
    travel: RangeInclusive<f64>,
    unit: &'static str,
    logarithmic: bool,
}

/// A number within `limits`.
pub fn number<N: Into<f64> + Copy>(limits: RangeInclusive<N>) -> Number {
    let limits = widen(limits);
    Number { travel: limits.clone(), limits, unit: "", logarithmic: false }
}

impl Number {
    /// What it is measured in.
    pub fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// Gives each doubling the same length of slider.
    pub fn logarithmic(self) -> Self {
        Self { logarithmic: true, ..self }
    }

    /// Keeps the slider to the useful part of the limits. The rest can still be typed.
    pub fn slider<N: Into<f64> + Copy>(self, travel: RangeInclusive<N>) -> Self {
        Self { travel: widen(travel), ..self }
    }

    fn suffix(&self) -> String {
        match self.unit {
            "" | "°" | "×" => self.unit.to_owned(),
            unit => format!(" {unit}"),
        }
    }

    fn range_in_words(&self) -> String {
        format!("from {} to {}{}", self.limits.start(), self.limits.end(), self.suffix())
    }

    fn within_limits(&self, written: &Value) -> Option<f64> {
        read_number(written).filter(|number| self.limits.contains(number))
    }

    fn smallest_positive(&self) -> f64 {
        (self.travel.end() * 1e-4).min(1.0)
    }

    fn along(&self, share: f64) -> f64 {
        let (first, last) = (*self.travel.start(), *self.travel.end());
        match self.logarithmic {
            true => last * (first.max(self.smallest_positive()) / last).powf(1.0 - share),
            false => first + share * (last - first),
        }
    }

    fn show_slider<N: Numeric>(&self, ui: &mut egui::Ui, value: &mut N) -> egui::Response {
        // egui would round and clamp a value just for showing it, so it gets a copy.
        let mut shown = *value;
        let travel = N::from_f64(*self.travel.start())..=N::from_f64(*self.travel.end());
        let slider = egui::Slider::new(&mut shown, travel)
            .clamping(egui::SliderClamping::Never)
            .logarithmic(self.logarithmic)
            .smallest_positive(self.smallest_positive())
            .custom_formatter(|number, _| shorten(number, N::INTEGRAL))
            .suffix(self.suffix());
        let response = ui.add(slider);
        if response.changed() && shown.to_f64().is_finite() {
            *value = N::from_f64(shown.to_f64().clamp(*self.limits.start(), *self.limits.end()));
        }
        response
    }
}

impl Control<f32> for Number {
    fn write(&self, value: &f32) -> Value {
        write_f32(*value)
    }

    fn read(&self, written: &Value) -> Option<f32> {
        self.within_limits(written).map(|number| number as f32)
    }

    fn expects(&self) -> String {
        format!("a number {}", self.range_in_words())
    }

    fn along_slider(&self, share: f64) -> Option<f64> {
        Some(self.along(share))
    }

    fn show(&self, ui: &mut egui::Ui, value: &mut f32) -> egui::Response {
        self.show_slider(ui, value)
    }
}

impl Control<u32> for Number {
    fn write(&self, value: &u32) -> Value {
        Value::Integer((*value).into())
    }

    fn read(&self, written: &Value) -> Option<u32> {
        self.within_limits(written).filter(|number| number.fract() == 0.0).map(|whole| whole as u32)
    }

    fn expects(&self) -> String {
        format!("a whole number {}", self.range_in_words())
    }

    fn along_slider(&self, share: f64) -> Option<f64> {
        Some(self.along(share).round())
    }

    fn show(&self, ui: &mut egui::Ui, value: &mut u32) -> egui::Response {
        self.show_slider(ui, value)
    }
}

impl Control<Vec2> for Number {
    fn write(&self, value: &Vec2) -> Value {
        Value::Array(value.to_array().map(write_f32).into())
    }

    fn read(&self, written: &Value) -> Option<Vec2> {
        match written.as_array().map(Vec::as_slice) {
            Some([x, z]) => Some(Vec2::new(self.read(x)?, self.read(z)?)),
            _ => self.read(written).map(Vec2::splat),
        }
    }

    fn expects(&self) -> String {
        format!("[x, z], or one number for both, {}", self.range_in_words())
    }

    fn along_slider(&self, share: f64) -> Option<f64> {
        Some(self.along(share))
    }

    /// The slider keeps the pair's proportions, and the box under it changes them.
    fn show(&self, ui: &mut egui::Ui, value: &mut Vec2) -> egui::Response {
        // An automatic pair is zero until the scene has suggested one, and egui counts NaN as an edit.
        let (mut x, mut ratio) = (value.x, if value.x > 0.0 { value.y / value.x } else { 1.0 });
        let rows = ui.vertical(|ui| {
            let slider = self.show_slider(ui, &mut x);
            let shape =
                egui::DragValue::new(&mut ratio).speed(0.005).max_decimals(3).prefix("z = x × ");
            slider | ui.add(shape)
        });
        if rows.inner.changed() && ratio > 0.0 {
            let z = f64::from(x * ratio).clamp(*self.limits.start(), *self.limits.end());
            *value = Vec2::new(x, z as f32);
        }
        rows.inner
    }
}

/// A finite number, whether it was written with a point or without.
pub(super) fn read_number(written: &Value) -> Option<f64> {
    let number = written.as_float().or(written.as_integer().map(|whole| whole as f64));
    number.filter(|number| number.is_finite())
}

/// By way of its shortest decimal, so that 0.1 is not written as 0.10000000149.
pub(super) fn write_f32(value: f32) -> Value {
    Value::Float(value.to_string().parse().expect("Rust reads the numbers that it writes"))
}

/// About three significant figures.
fn shorten(number: f64, whole: bool) -> String {
    let decimals =
        if whole || number == 0.0 { 0.0 } else { 2.0 - (number.abs() * 1.0001).log10().floor() };
    format!("{number:.*}", decimals.clamp(0.0, 6.0) as usize)
}

fn widen<N: Into<f64> + Copy>(range: RangeInclusive<N>) -> RangeInclusive<f64> {
    (*range.start()).into()..=(*range.end()).into()
}
