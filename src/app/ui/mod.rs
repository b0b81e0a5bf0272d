//! The egui shell: lessons and controls on the left, the picture in the middle, the open lesson
//! or the inspector on the right.

mod add_menu;
mod bars;
mod claims;
mod code;
mod commands;
mod compare;
mod controls;
mod diagram;
mod export;
mod files;
pub mod fonts;
pub mod formula;
mod inspector;
mod lesson_list;
mod lesson_panel;
mod magnifier;
mod numbers;
mod outliner;
mod overlay;
mod page;
mod plot;
mod pointer;
mod probe;
mod questions;
mod theme;
mod viewport;
mod widgets;

use bevy::prelude::{App, World};
use bevy_egui::egui::{CentralPanel, Frame, Id, Margin, Panel, ScrollArea, Ui};

pub use export::ExportForm;
pub use files::{Files, open_or_import};

use super::entities;
use super::flight::Flight;
use super::probing::Probing;
use super::session::Session;
use crate::lessons::Entry;
use crate::text::Text;

pub fn plugin(app: &mut App) {
    app.init_resource::<Files>()
        .init_resource::<ExportForm>()
        .init_resource::<compare::Comparison>()
        .init_resource::<page::Pages>()
        .init_resource::<magnifier::Magnifier>();
}

fn text(world: &World) -> Text {
    world.resource::<Session>().text()
}

fn open_lesson(world: &mut World) -> Option<Entry> {
    entities::lesson(world, world.resource::<Session>().open_lesson?)
}

pub fn show(ui: &mut Ui, world: &mut World) {
    if !theme::prepare(ui, &mut world.resource_mut::<Session>().preferences) {
        return;
    }
    let command = commands::take_keys(ui);
    let frame = |margin: Margin| Frame::new().fill(theme::colors(ui).panel).inner_margin(margin);
    let (bar, side) = (frame(Margin::symmetric(12, 5)), frame(Margin { left: 12, right: 6, top: 10, bottom: 6 }));
    Panel::top("toolbar").frame(bar).show(ui, |ui| bars::toolbar(ui, world));
    Panel::bottom("status").frame(bar).show(ui, |ui| bars::status(ui, world));

    // On a projector's few large points, the panels must still leave room for the picture.
    let width = ui.available_width();
    // Each size of window has its own widths, so that one which was briefly tiny comes back as it was.
    let sized = |name: &str| Id::new((name, (width / 250.0) as u32));
    let left =
        Panel::left(sized("lessons")).frame(side).default_size(292.0).size_range(180.0..=(0.26 * width).max(180.0));
    left.show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            lesson_list::show(ui, world);
            ui.add_space(8.0);
            match open_lesson(world) {
                Some(entry) => lesson_panel::controls(ui, world, entry),
                None => outliner::show(ui, world),
            }
        });
    });
    let share = |most: f32| 220.0..=(most * width).max(220.0);
    // The probe borrows the open panel: one of another width would restart the picture.
    let probed = world.resource::<Probing>().found.is_some();
    let scrolled = |ui: &mut Ui, world: &mut World, show: fn(&mut Ui, &mut World)| {
        ScrollArea::vertical().id_salt(probed).auto_shrink(false).show(ui, |ui| {
            // Slack for rounding, or the contents would widen the panel by a pixel.
            ui.set_max_width((ui.available_width() - 3.0).max(0.0));
            show(ui, world)
        });
    };
    match open_lesson(world) {
        Some(entry) => {
            let panel = Panel::right(sized("lesson"))
                .frame(side)
                .default_size((0.29 * width).max(388.0))
                .size_range(share(0.42));
            panel.show(ui, |ui| {
                if probed { scrolled(ui, world, probe::show) } else { lesson_panel::show(ui, world, &entry) }
            });
        }
        None => {
            let panel = Panel::right(sized("inspector")).frame(side).default_size(290.0).size_range(share(0.3));
            panel.show(ui, |ui| scrolled(ui, world, if probed { probe::show } else { inspector::show }));
        }
    }
    CentralPanel::no_frame()
        .frame(Frame::new().fill(theme::colors(ui).backdrop))
        .show(ui, |ui| viewport::show(ui, world));
    // Only now has a field given up what was typed into it.
    command.into_iter().for_each(|command| command.run_if_possible(world));
    export::show(ui, world);
    questions::show(ui, world);
    files::show(ui, world);
    world.resource_mut::<Session>().mid_edit =
        ui.input(|input| input.pointer.primary_down()) || ui.ctx().text_edit_focused();
    world.resource_mut::<Flight>().typing = ui.ctx().text_edit_focused();
}
