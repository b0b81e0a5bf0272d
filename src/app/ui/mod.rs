//! The egui shell: lessons and controls on the left, the picture in the middle, the open lesson
//! or the inspector on the right.

mod bars;
mod claims;
mod code;
mod controls;
mod diagram;
pub mod fonts;
pub mod formula;
mod inspector;
mod lesson_list;
mod lesson_panel;
mod magnifier;
mod numbers;
mod page;
mod plot;
mod saving;
mod theme;
mod viewport;
mod widgets;

use bevy::prelude::{App, World};
use bevy_egui::egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};

use super::entities;
use super::flight::Flight;
use super::session::Session;
use crate::lessons::Entry;
use crate::text::Text;

pub fn plugin(app: &mut App) {
    app.init_resource::<saving::Saving>().init_resource::<page::Pages>().init_resource::<magnifier::Magnifier>();
}

fn text(world: &World) -> Text {
    world.resource::<Session>().text()
}

fn open_lesson(world: &mut World) -> Option<Entry> {
    entities::lesson(world, world.resource::<Session>().open_lesson?)
}

pub fn show(ui: &mut Ui, world: &mut World) {
    if !theme::prepare(ui, world.resource::<Session>().dark) {
        return;
    }
    let frame = |margin: Margin| Frame::new().fill(theme::colors(ui).panel).inner_margin(margin);
    let (bar, side) = (frame(Margin::symmetric(12, 5)), frame(Margin { left: 12, right: 6, top: 10, bottom: 6 }));
    Panel::top("toolbar").frame(bar).show(ui, |ui| bars::toolbar(ui, world));
    Panel::bottom("status").frame(bar).show(ui, |ui| bars::status(ui, world));

    // On a projector's few large points, the panels must still leave room for the picture.
    let width = ui.available_width();
    let left = Panel::left("lessons").frame(side).default_size(292.0).size_range(180.0..=(0.26 * width).max(180.0));
    left.show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            lesson_list::show(ui, world);
            ui.add_space(8.0);
            match open_lesson(world) {
                Some(entry) => lesson_panel::controls(ui, world, entry),
                None => inspector::outliner(ui, world),
            }
        });
    });
    let share = |most: f32| 220.0..=(most * width).max(220.0);
    match open_lesson(world) {
        Some(entry) => {
            let panel =
                Panel::right("lesson").frame(side).default_size((0.29 * width).max(388.0)).size_range(share(0.42));
            panel.show(ui, |ui| lesson_panel::show(ui, world, &entry));
        }
        None => {
            let panel = Panel::right("inspector").frame(side).default_size(250.0).size_range(share(0.3));
            panel.show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, |ui| inspector::show(ui, world)));
        }
    }
    CentralPanel::no_frame()
        .frame(Frame::new().fill(theme::colors(ui).backdrop))
        .show(ui, |ui| viewport::show(ui, world));
    saving::show(ui, world);
    world.resource_mut::<Flight>().typing = ui.ctx().text_edit_focused();
}
