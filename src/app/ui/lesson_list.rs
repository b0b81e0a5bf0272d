//! The lessons by chapter. A name opens its lesson, and a switch puts its exhibit in the scene.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Button, Label, RichText, Sense, Ui};

use super::theme::colors;
use super::widgets::{fold, row, switch};
use crate::app::preferences::Preferences;
use crate::app::scene::{LessonNumber, Switched, Visited};
use crate::app::session::Words;
use crate::app::visit::Visit;
use crate::document::Entry;

pub fn show(
    InMut(ui): InMut<Ui>,
    mut lessons: Query<(Entity, &mut Entry, &LessonNumber, Has<Visited>)>,
    (text, mut preferences): (Res<Words>, ResMut<Preferences>),
    mut listed_in_a_visit: Local<bool>,
    mut commands: Commands,
) {
    let mut lessons: Vec<_> = lessons.iter_mut().collect();
    lessons.sort_by_key(|(_, entry, number, _)| (!entry.lesson.info().is_of_file(), **number));
    let visiting = lessons.iter().any(|(.., is_open)| *is_open);
    // A lesson's controls need the room.
    let listed = if visiting { &mut *listed_in_a_visit } else { &mut preferences.lessons_listed };
    let heading = |ui: &mut Ui| {
        let folded = fold(ui, *listed, || text.get("fold-lessons")).clicked();
        let title = RichText::new(text.get("lessons")).color(colors(ui).accent).size(14.5);
        *listed ^= folded | ui.add(Label::new(title).sense(Sense::click())).clicked();
    };
    if row(ui, heading, |ui| !visiting && ui.small_button(text.get("tour")).on_hover_text(text.tip("tour")).clicked()) {
        commands.trigger(Visit(Some(lessons[0].1.id())));
    }
    if !*listed {
        return;
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = [4.0, 1.0].into();
        ui.spacing_mut().button_padding = [5.0, 1.0].into();
        let mut last_chapter = "";
        for (entity, mut entry, _, is_open) in lessons {
            let (id, own, mut on) = (entry.id(), entry.lesson.text(text.language), entry.setup.enabled);
            let (chapter, is_of_file) = (id.split('.').next().unwrap_or(id), entry.lesson.info().is_of_file());
            if std::mem::replace(&mut last_chapter, chapter) != chapter {
                ui.add_space(2.0);
                let number = if is_of_file { String::new() } else { format!("{chapter}  ") };
                ui.add(Label::new(RichText::new(number + &text.of("chapter", chapter)).size(12.0).weak()).truncate());
            }
            let name = |ui: &mut Ui| {
                let title = ui.add(Button::selectable(is_open, entry.lesson.numbered_title(text.language)));
                if title.on_hover_ui(|ui| _ = ui.label(own.get("summary"))).clicked() {
                    commands.trigger(Visit(Some(id)));
                }
            };
            let label = text.with("switch-lesson", &[("id", id.into())]);
            if row(ui, name, |ui| {
                !is_of_file
                    && switch(ui, &mut on, &label).on_hover_ui(|ui| _ = ui.label(text.tip("switch-lesson"))).changed()
            }) {
                entry.setup.enabled = on;
                commands.trigger(Switched { entity, on });
            }
        }
    });
}
