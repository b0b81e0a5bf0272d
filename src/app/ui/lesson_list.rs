//! The list of lessons, each with its switch and its "Go there".

use bevy::prelude::World;
use bevy_egui::egui::{Button, RichText, Ui, WidgetInfo, WidgetType};

use super::widgets::{row, switch};
use super::{text, theme};
use crate::app::session::Session;
use crate::app::{entities, lesson_plugin};

pub fn show(ui: &mut Ui, world: &mut World) {
    let (shell, open) = (text(world), world.resource::<Session>().open_lesson);
    let mut leave = false;
    let home = |ui: &mut Ui| {
        let home =
            Button::selectable(open.is_none(), shell.get("garden")).min_size([ui.available_width(), 22.0].into());
        leave = ui.add(home).on_hover_text(shell.tip("garden")).clicked();
    };
    if row(ui, home, |ui| ui.button(shell.get("tour")).on_hover_text(shell.tip("tour")).clicked()) {
        let first = entities::lessons(world)[0].id();
        lesson_plugin::visit(world, first);
        world.resource_mut::<Session>().touring = true;
    }
    if leave {
        let mut session = world.resource_mut::<Session>();
        (session.open_lesson, session.touring) = (None, false);
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = [4.0, 2.0].into();
        ui.spacing_mut().button_padding.x = 5.0;
        for entry in entities::lessons(world) {
            let (id, text, mut on) = (entry.id(), entry.lesson.text(shell.language), entry.setup.enabled);
            let named = |key: &str| shell.with(key, &[("id", id.into())]);
            let mut opened = false;
            let name = |ui: &mut Ui| {
                switch(ui, &mut on, &named("switch-lesson")).on_hover_text(shell.tip("switch-lesson"));
                let title = Button::selectable(open == Some(id), format!("{id}  {}", text.get("title")));
                opened = ui.add(title).on_hover_text(text.get("summary")).clicked();
            };
            let go = row(ui, name, |ui| {
                let label = RichText::new(shell.get("go")).size(12.0).color(theme::colors(ui).accent);
                let go = ui.add(Button::new(label).frame_when_inactive(false)).on_hover_text(shell.tip("go"));
                go.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, named("go-to-lesson")));
                go.clicked()
            });
            if go {
                lesson_plugin::visit(world, id);
            } else if opened || on != entry.setup.enabled {
                lesson_plugin::switch(world, id, on || opened);
            }
        }
    });
}
