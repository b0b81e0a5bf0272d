//! A lesson's text, with its diagram where the Markdown asks for it.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Rect, RichText, Ui, vec2};

use super::fonts::prose;
use super::{diagram, formula, markdown};
use crate::app::scene::Visited;
use crate::app::session::Words;
use crate::document::Entry;
use crate::scene::SceneAssets;

pub fn show(
    InMut(ui): InMut<Ui>,
    entry: Single<&mut Entry, With<Visited>>,
    words: Res<Words>,
    assets: Res<SceneAssets>,
) {
    let (text, mut entry) = (&entry.lesson.text(words.language), entry.into_inner());
    ui.label(RichText::new(prose(&text.get("summary"))).strong());
    blocks(ui, text.page(), &assets, &mut |ui| diagram::show(ui, &mut entry, text));
    ui.add_space(12.0);
}

/// The parts of `source` between blank lines, but for those in fenced code.
fn split(source: &str) -> Vec<&str> {
    let (mut blocks, mut start, mut end, mut is_fenced) = (Vec::new(), 0, 0, false);
    for line in source.split_inclusive('\n') {
        end += line.len();
        is_fenced ^= line.trim_start().starts_with("```");
        if (line.trim().is_empty() && !is_fenced) || end == source.len() {
            blocks
                .extend(Some(source[std::mem::replace(&mut start, end)..end].trim()).filter(|block| !block.is_empty()));
        }
    }
    blocks
}

pub fn blocks(ui: &mut Ui, source: &str, assets: &SceneAssets, diagram: &mut dyn FnMut(&mut Ui)) {
    for (index, block) in split(source).into_iter().enumerate() {
        ui.add_space(3.0);
        // Setting a block takes longer than all else in a frame, so one that is out of sight only keeps its place.
        let id = ui.id().with((block, ui.available_width().to_bits()));
        let is_unseen = |&height: &f32| !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, vec2(1.0, height)));
        if let Some(height) = ui.data(|data| data.get_temp(id)).filter(is_unseen) {
            ui.allocate_space(vec2(1.0, height));
            continue;
        }
        let parts = || block.split("$$").map(str::trim);
        let set = ui.push_id(index, |ui| match block {
            "<!-- diagram -->" => diagram(ui),
            // Markdown would take a line of a formula that starts with a sign for a list.
            _ if parts().step_by(2).all(str::is_empty) => {
                parts().skip(1).step_by(2).for_each(|tex| formula::display(ui, tex))
            }
            _ => markdown::show(ui, block, assets),
        });
        ui.data_mut(|data| data.insert_temp(id, set.response.rect.height()));
    }
}
