//! The pieces that a sample's panel is made of.

use egui::{Align, Layout, RichText, Ui};

use crate::settings::{Entry, Field, Group};

const LABEL_WIDTH: f32 = 112.0;

/// A heading over `contents`, which start open.
pub fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    heading(ui, title, true, contents);
}

/// A heading over `contents`, which start folded away.
pub fn folded_section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    heading(ui, title, false, contents);
}

fn heading(ui: &mut Ui, title: &str, open: bool, contents: impl FnOnce(&mut Ui)) {
    let header = egui::CollapsingHeader::new(RichText::new(title).strong()).default_open(open);
    header.show_unindented(ui, |ui| {
        contents(ui);
        ui.add_space(4.0);
    });
}

/// A row for each setting in `group`. Groups inside it are folded away.
pub fn controls(ui: &mut Ui, group: &mut dyn Group) {
    show_fields(ui, group.fields());
}

/// A row for each setting that is directly in `group`, leaving out the groups inside it.
pub fn top_controls(ui: &mut Ui, group: &mut dyn Group) {
    let mut fields = group.fields();
    fields.retain(|field| matches!(field.entry, Entry::Value(_)));
    show_fields(ui, fields);
}

/// A row for each setting in `group` that is one of `keys`.
pub fn named_controls(ui: &mut Ui, group: &mut dyn Group, keys: &[&str]) {
    let mut fields = group.fields();
    fields.retain(|field| keys.contains(&field.key));
    show_fields(ui, fields);
}

/// A slider through `len` things that are numbered from 0, which arrow keys move by one.
pub fn counter(ui: &mut Ui, label: &str, number: &mut u32, len: u32) -> egui::Response {
    let (before, last) = (*number, len.saturating_sub(1));
    let (label, slider) = row(ui, label, |ui| ui.add(egui::Slider::new(number, 0..=last)));
    let presses = |key| ui.input(|input| input.num_presses(key)) as i32;
    let steps = presses(egui::Key::ArrowRight) - presses(egui::Key::ArrowLeft);
    // egui steps by a pixel, which is many things or none.
    if slider.has_focus() && steps != 0 && !ui.ctx().text_edit_focused() {
        *number = before.saturating_add_signed(steps).min(last);
    }
    slider.labelled_by(label.id)
}

pub(crate) fn show_fields(ui: &mut Ui, fields: Vec<Field<'_>>) {
    for Field { key, help, entry } in fields {
        match entry {
            Entry::Group(fields) => {
                folded_section(ui, &title_of(key), |ui| show_fields(ui, fields))
            }
            Entry::Value(mut setting) => {
                let (label, widget) = row(ui, &title_of(key), |ui| setting.show(ui));
                for response in [widget.labelled_by(label.id), label] {
                    response.on_hover_ui(|ui| {
                        ui.label(help);
                        ui.weak(format!("{key}: {}", setting.expects()));
                    });
                }
            }
        }
    }
}

/// A row that shows a result, where others show a control.
pub fn readout(ui: &mut Ui, label: &str, value: impl Into<String>) {
    row(ui, label, |ui| ui.add(egui::Label::new(RichText::new(value).strong()).wrap()));
}

/// Something that the user should know, though nothing is wrong.
pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).color(egui::Color32::from_rgb(228, 196, 128)));
}

pub(crate) fn row<T>(
    ui: &mut Ui,
    label: &str,
    contents: impl FnOnce(&mut Ui) -> T,
) -> (egui::Response, T) {
    let size = egui::vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
    let row = |ui: &mut Ui| {
        let label = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(egui::Label::new(label).truncate())
        });
        (label.inner, contents(ui))
    };
    ui.push_id(label, |ui| ui.horizontal(row).inner).inner
}

/// `ring_radius` as "Ring radius".
pub(crate) fn title_of(key: &str) -> String {
    let words = match key.trim_end_matches("_degrees") {
        "msaa" => "MSAA".to_owned(),
        "fov_y" => "field of view".to_owned(),
        key => key.replace('_', " "),
    };
    words[..1].to_uppercase() + &words[1..]
}

/// 1234567 as "1,234,567".
pub fn count(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// A size to the byte while that is readable, and in megabytes beyond.
pub fn bytes(number: u64) -> String {
    match number {
        0..10_000_000 => format!("{} bytes", count(number)),
        _ => format!("{:.1} MB", number as f64 / 1e6),
    }
}
