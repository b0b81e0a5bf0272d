//! A lesson's text, with its diagram where the Markdown asks for it.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Rect, RichText, Ui, vec2};

use super::fonts::prose;
use super::widgets::section;
use super::{diagram, formula, markdown};
use crate::app::scene::Visited;
use crate::app::session::Words;
use crate::document::Entry;

pub fn show(InMut(ui): InMut<Ui>, entry: Single<&mut Entry, With<Visited>>, words: Res<Words>) {
    let (text, mut entry) = (&entry.lesson.text(words.language), entry.into_inner());
    ui.label(RichText::new(prose(&text.get("summary"))).strong());
    for (index, block) in text.page().split("\n\n").map(str::trim).enumerate() {
        ui.add_space(3.0);
        // Setting a block takes longer than all else in a frame, so one that is out of sight only keeps its place.
        let id = ui.id().with((index, text.language, ui.available_width().to_bits()));
        let is_unseen = |&height: &f32| !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, vec2(1.0, height)));
        if let Some(height) = ui.data(|data| data.get_temp(id)).filter(is_unseen) {
            ui.allocate_space(vec2(1.0, height));
            continue;
        }
        let set = ui.push_id(index, |ui| match block {
            "<!-- diagram -->" => diagram::show(ui, &mut entry, text),
            _ if block.starts_with('#') => _ = section(ui, block.trim_start_matches(['#', ' '])),
            _ if block.starts_with("$$") => {
                block.split("$$").filter(|tex| !tex.trim().is_empty()).for_each(|tex| formula::display(ui, tex))
            }
            _ => markdown::show(ui, block),
        });
        ui.data_mut(|data| data.insert_temp(id, set.response.rect.height()));
    }
    ui.add_space(12.0);
}
