//! The open lesson: its heading with its tabs, and its controls.

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemId;
use bevy_egui::egui::{Button, Label, RichText, Ui};

use super::theme::colors;
use super::widgets::{row, section};
use crate::app::history::History;
use crate::app::scene::{Extracted, LessonNumber, Visited};
use crate::app::session::{Session, Tab, Words};
use crate::app::visit::Visit;
use crate::document::Entry;
use crate::lessons::worksheet::Worksheet;

/// On a lesson whose plugin draws controls of its own, above those of its parameters.
#[derive(Component, Clone, Copy)]
pub struct OwnControls(pub SystemId<InMut<'static, Ui>>);

pub fn presets(InMut(ui): InMut<Ui>, mut entry: Single<&mut Entry, With<Visited>>, words: Res<Words>) {
    let text = entry.lesson.text(words.language);
    ui.separator();
    let changed = *entry.lesson != *entry.lesson.restarted();
    let reset = |ui: &mut Ui| ui.add_enabled(changed, Button::new(text.get("reset-all")).small()).clicked();
    if row(ui, |ui| _ = section(ui, text.get("controls")), reset) {
        entry.lesson = entry.lesson.restarted();
    }
    let presets = entry.lesson.info().presets;
    if !presets.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for (_, assignments) in presets.iter().filter(|(name, _)| ui.button(text.of("preset", name)).clicked()) {
                entry.lesson.assign(assignments.iter().copied()).expect("presets are tested");
            }
        });
    }
}

pub fn controls(
    InMut(ui): InMut<Ui>,
    mut entry: Single<&mut Entry, With<Visited>>,
    words: Res<Words>,
    mut history: ResMut<History>,
) {
    let (text, mut lesson) = (entry.lesson.text(words.language), entry.lesson.clone());
    ui.push_id(entry.id(), |ui| super::controls::show(ui, &mut *lesson, &text));
    if *lesson != *entry.lesson {
        // The passing of time is no edit, but setting it is.
        let mut at_the_old_time = lesson.clone();
        at_the_old_time.set_clocks_by(&*entry.lesson);
        history.moved_view |= *at_the_old_time != *lesson;
        entry.lesson = lesson;
    }
}

pub fn heading(
    (InMut(ui), In(with_controls)): (InMut<Ui>, In<bool>),
    open: Single<(&Entry, &LessonNumber), With<Visited>>,
    (extracted, words, mut session): (Res<Extracted>, Res<Words>, ResMut<Session>),
    mut commands: Commands,
) {
    let ((entry, &LessonNumber(here)), mut back) = (*open, false);
    let (text, all) = (entry.lesson.text(words.language), &extracted.document.lessons);
    row(
        ui,
        |ui| back = ui.button(text.get("leave-lesson")).on_hover_text(text.tip("leave-lesson")).clicked(),
        |ui| {
            for (key, there) in [("next", here + 1), ("previous", here.wrapping_sub(1))] {
                if ui.add_enabled(there < all.len(), Button::new(text.get(key))).clicked() {
                    commands.trigger(Visit(Some(all[there].id())));
                }
            }
        },
    );
    if back {
        commands.trigger(Visit(None));
    }
    ui.add(Label::new(RichText::new(entry.lesson.numbered_title(words.language)).heading().strong()).wrap());
    let (info, worksheet) = (entry.lesson.info(), entry.lesson.downcast::<Worksheet>());
    if let Some(cause) = worksheet.and_then(Worksheet::fault) {
        ui.add(
            Label::new(RichText::new(text.with("worksheet-fault", &[("cause", cause)])).color(colors(ui).red)).wrap(),
        );
    }
    let tabs = [
        (Tab::Controls, "controls", with_controls),
        (Tab::Try, "try", !info.steps.is_empty()),
        (Tab::Learn, "learn", true),
        (Tab::Code, "code", !info.code.functions.is_empty()),
        (Tab::Numbers, "numbers", true),
        (Tab::Claims, "claims", true),
        (Tab::Questions, "questions", worksheet.is_some_and(|worksheet| !worksheet.questions().is_empty())),
    ];
    let tabs = Vec::from_iter(tabs.into_iter().filter(|(.., exists)| *exists));
    if tabs.iter().all(|(tab, ..)| *tab != session.tab) {
        session.tab = tabs[usize::from(with_controls)].0;
    }
    ui.horizontal_wrapped(|ui| {
        for (tab, key, _) in &tabs {
            ui.selectable_value(&mut session.tab, *tab, text.of("tab", key));
        }
    });
    if session.tab != Tab::Controls {
        ui.separator();
    }
}
