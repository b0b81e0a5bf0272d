//! The open lesson: its controls, and its tabs.

use bevy::prelude::World;
use bevy_egui::egui::{Button, RichText, ScrollArea, Ui};

use super::widgets::{card, row, section};
use super::{claims, code, numbers, page, text};
use crate::app::session::{Session, Tab};
use crate::app::{entities, lesson_plugin};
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
        if entry.lesson.clock().is_some() {
            let playing = &mut world.resource_mut::<Session>().into_inner().playing;
            *playing ^= ui
                .add(Button::new(text.get("play-pause")).selected(*playing))
                .on_hover_text(text.tip("play-pause"))
                .clicked();
        }
    });
    if let Some(colour) = entry.lesson.colour() {
        let mut picked = colour.as_vec3().to_array();
        let name = |ui: &mut Ui| _ = ui.label(text.get("pick-colour")).on_hover_text(text.tip("pick-colour"));
        if row(ui, name, |ui| ui.color_edit_button_rgb(&mut picked).changed()) {
            entry.lesson.pick_colour(glam::Vec3::from(picked).as_dvec3());
        }
    }
    ui.push_id(entry.id(), |ui| super::controls::show(ui, &mut *entry.lesson, &text));
    lesson_plugin::change(world, entry);
}

fn tour(ui: &mut Ui, world: &mut World, entry: &Entry) {
    if !world.resource::<Session>().touring {
        return;
    }
    let (text, lessons) = (text(world), entities::lessons(world));
    let here = lessons.iter().position(|each| each.id() == entry.id()).unwrap_or(0);
    card(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.label(
                text.with("tour-stop", &[("number", (here + 1).to_string()), ("total", lessons.len().to_string())]),
            );
            for (key, there) in [("previous", here.wrapping_sub(1)), ("next", here + 1)] {
                if ui.add_enabled(there < lessons.len(), Button::new(text.get(key))).clicked() {
                    lesson_plugin::visit(world, lessons[there].id());
                }
            }
            if ui.button(text.get("end-tour")).clicked() {
                world.resource_mut::<Session>().touring = false;
            }
        })
    });
}

pub fn show(ui: &mut Ui, world: &mut World, entry: &Entry) {
    let text = entry.lesson.text(text(world).language);
    ui.label(RichText::new(format!("{}  {}", entry.id(), text.get("title"))).heading().strong());
    tour(ui, world, entry);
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
