//! The switches in a sample's `break` group, each of which makes a well-known mistake.
//!
//! The sample makes the mistake. Its doc comment gives the symptom and the cure.

use egui::Ui;

use crate::settings::{Entry, Field, Group, Settings};
use crate::widgets::{folded_section, note, title_of};

/// The switches, folded away, if the sample has any.
pub(crate) fn switches(ui: &mut Ui, settings: &mut Settings) {
    let mistakes = mistakes(settings);
    if mistakes.is_empty() {
        return;
    }
    folded_section(ui, "Break it", |ui| {
        for Field { key, help, entry } in mistakes {
            let Entry::Value(mut setting) = entry else { continue };
            let mut on = setting.get().as_bool() == Some(true);
            let switch = ui.checkbox(&mut on, title_of(key));
            if switch.on_hover_text(format!("{help}\n\nbreak.{key}")).changed() {
                setting.set(&on.into());
            }
        }
    });
}

/// The symptom and cure of each mistake that is being made.
pub(crate) fn notes(ui: &mut Ui, settings: &mut Settings) {
    let mut made = mistakes(settings);
    made.retain(|field| matches!(&field.entry, Entry::Value(on) if on.get() == true.into()));
    if made.is_empty() {
        return;
    }
    let room = egui::ScrollArea::vertical().max_height(130.0).min_scrolled_height(130.0);
    room.id_salt("mistakes").show(ui, |ui| {
        for Field { key, help, .. } in made {
            note(ui, format!("{}. {help}", title_of(key)));
        }
    });
}

fn mistakes(settings: &mut Settings) -> Vec<Field<'_>> {
    match settings.fields().into_iter().find(|field| field.key == "break") {
        Some(Field { entry: Entry::Group(fields), .. }) => fields,
        _ => Vec::new(),
    }
}
