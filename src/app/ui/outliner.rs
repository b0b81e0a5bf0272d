//! The lists of saved viewpoints and of objects.

use bevy::prelude::World;
use bevy_egui::egui::{Button, RichText, ScrollArea, TextEdit, Ui};

use super::widgets::{row, section};
use super::{add_menu, text};
use crate::app::entities::{self, Order};
use crate::app::lesson_plugin;
use crate::app::session::Session;
use crate::lessons::Viewpoint;
use crate::scene::Name;

pub fn show(ui: &mut Ui, world: &mut World) {
    ui.separator();
    viewpoints(ui, world);
    ui.separator();
    objects(ui, world);
}

fn viewpoints(ui: &mut Ui, world: &mut World) {
    let (text, before) = (text(world), entities::listed::<Viewpoint>(world));
    let mut all = before.clone();
    if row(ui, |ui| _ = section(ui, text.get("viewpoints")), |ui| ui.small_button(text.get("save-view")).clicked()) {
        let name = text.with("view-number", &[("number", (all.len() + 1).to_string())]);
        all.push(Viewpoint { name, camera: entities::get(world).unwrap_or_default() });
    }
    all.retain_mut(|Viewpoint { name, camera }| {
        let name = |ui: &mut Ui| _ = ui.add(TextEdit::singleline(name).frame(Default::default()));
        row(ui, name, |ui| {
            let removed =
                ui.add(Button::new("×").frame_when_inactive(false)).on_hover_text(text.get("delete")).clicked();
            if ui.add(Button::new(RichText::new(text.get("go")).size(12.0)).frame_when_inactive(false)).clicked() {
                lesson_plugin::fly_to(world, camera.clone());
            }
            !removed
        })
    });
    if all != before {
        entities::edit(world, |document| document.viewpoints = all);
    }
}

fn objects(ui: &mut Ui, world: &mut World) {
    let text = text(world);
    row(
        ui,
        |ui| _ = section(ui, text.get("objects")),
        |ui| ui.menu_button(text.get("add"), |ui| add_menu::show(ui, world)),
    );
    let (lessons, selected) = (entities::lessons(world), world.resource::<Session>().selected);
    let mut query = world.query::<(&Order, &Name)>();
    let mut all: Vec<_> = query.iter(world).collect();
    all.sort_by_key(|(order, _)| **order);
    let mut clicked = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink([false, true]).min_scrolled_height(160.0).show_rows(
        ui,
        22.0,
        all.len(),
        |ui, rows| {
            for &(&order, Name { name }) in &all[rows] {
                let name = match order.exhibit {
                    Some(lesson) => {
                        RichText::new(format!("{}  {}", lessons[lesson].id(), text.of("part", &name.replace(' ', "_"))))
                            .weak()
                    }
                    None if name.is_empty() => {
                        RichText::new(text.with("unnamed", &[("number", (order.index + 1).to_string())]))
                    }
                    None => RichText::new(name),
                };
                if ui.add(Button::selectable(selected == Some(order), name).truncate()).clicked() {
                    clicked = Some(order);
                }
            }
        },
    );
    if clicked.is_some() {
        world.resource_mut::<Session>().select(clicked.filter(|_| clicked != selected));
    }
}
