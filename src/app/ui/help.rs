//! The list of keys.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Grid, RichText, ScrollArea, Ui};

use super::commands;
use super::widgets::{dialog_of_width, row, section};
use crate::app::session::{Session, Words};

const GESTURES: [&str; 12] =
    ["fly", "rise", "boost", "speed", "look", "orbit", "pick", "more", "place", "escape", "drop", "zoom"];

pub fn show(InMut(ui): InMut<Ui>, mut session: ResMut<Session>, text: Res<Words>) {
    if !session.shows_help {
        return;
    }
    let table = |ui: &mut Ui, title: &str, lines: Vec<[String; 2]>| {
        ui.vertical(|ui| {
            section(ui, text.get(title));
            Grid::new(title).spacing([14.0, 3.0]).show(ui, |ui| {
                for [keys, effect] in lines {
                    ui.label(RichText::new(keys).strong());
                    ui.label(effect);
                    ui.end_row();
                }
            });
        });
    };
    session.shows_help = !dialog_of_width(ui, &text.get("help-title"), 680.0, |ui| {
        let gestures = GESTURES.map(|name| [text.of("gesture", name), text.tip(&format!("gesture-{name}"))]);
        let shortcuts = commands::all().filter_map(|action| Some([action.keys(ui)?, text.get(action.name)])).collect();
        ScrollArea::both().max_height(ui.ctx().content_rect().height() - 130.0).min_scrolled_height(400.0).show(
            ui,
            |ui| {
                ui.horizontal_top(|ui| {
                    table(ui, "help-picture", gestures.into());
                    ui.add_space(24.0);
                    table(ui, "help-commands", shortcuts);
                })
            },
        );
        row(ui, |_| (), |ui| ui.button(text.get("close")).clicked())
    });
}
