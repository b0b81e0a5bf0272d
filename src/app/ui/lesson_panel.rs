//! The open lesson: its controls, and its tabs.

use bevy::prelude::World;
use bevy_egui::egui::{Button, RichText, ScrollArea, Ui};

use super::widgets::{row, section};
use super::{claims, code, numbers, page, text};
use crate::app::lesson_plugin;
use crate::app::session::{Session, Tab};
use crate::lessons::Entry;

pub fn controls(ui: &mut Ui, world: &mut World, mut entry: Entry) {
    let text = entry.lesson.text(text(world).language);
    ui.separator();
    let changed = *entry.lesson != *entry.lesson.defaults();
    let reset = |ui: &mut Ui| ui.add_enabled(changed, Button::new(text.get("reset-all")).small()).clicked();
    if row(ui, |ui| _ = section(ui, text.get("controls")), reset) {
        entry.lesson = entry.lesson.defaults();
    }
    ui.horizontal_wrapped(|ui| {
        for (name, assignments) in entry.lesson.info().presets {
            if ui.button(text.of("preset", name)).clicked() {
                entry.lesson.assign(assignments.iter().copied()).expect("presets are tested");
            }
        }
    });
    ui.push_id(entry.id(), |ui| super::controls::show(ui, &mut *entry.lesson, &text));
    lesson_plugin::change(world, entry);
}

pub fn show(ui: &mut Ui, world: &mut World, entry: &Entry) {
    let text = entry.lesson.text(text(world).language);
    ui.label(RichText::new(format!("{}  {}", entry.id(), text.get("title"))).heading().strong());
    let mut tab = world.resource::<Session>().tab;
    ui.horizontal_wrapped(|ui| {
        for (each, key) in
            [(Tab::Learn, "learn"), (Tab::Code, "code"), (Tab::Numbers, "numbers"), (Tab::Claims, "claims")]
        {
            ui.selectable_value(&mut tab, each, text.of("tab", key));
        }
    });
    world.resource_mut::<Session>().tab = tab;
    ui.separator();
    ScrollArea::vertical().id_salt((entry.id(), tab as u8)).auto_shrink(false).show(ui, |ui| match tab {
        Tab::Learn => page::show(ui, world, entry, &text),
        Tab::Code => code::show(ui, &*entry.lesson, &text),
        Tab::Numbers => numbers::show(ui, world, entry, &text),
        Tab::Claims => claims::show(ui, world, &*entry.lesson, &text),
    });
}
