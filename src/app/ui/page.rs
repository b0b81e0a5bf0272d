//! A lesson's text, with its diagram and its "Try this" steps where the Markdown asks for them.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Button, FontId, Rect, RichText, TextStyle, Ui, vec2};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};

use super::fonts::prose;
use super::widgets::{card, note, section};
use super::{diagram, formula};
use crate::app::scene::Visited;
use crate::app::session::Words;
use crate::app::visit::Visit;
use crate::document::Entry;
use crate::text::Text;

#[derive(Resource, Default)]
pub struct Pages(CommonMarkCache);

pub fn show(
    InMut(ui): InMut<Ui>,
    entry: Single<&mut Entry, With<Visited>>,
    mut pages: ResMut<Pages>,
    words: Res<Words>,
    mut commands: Commands,
) {
    let (text, mut entry) = (&entry.lesson.text(words.language), entry.into_inner());
    ui.label(RichText::new(prose(&text.get("summary"))).strong());
    for (index, block) in text.page().split("\n\n").map(str::trim).enumerate() {
        ui.add_space(3.0);
        // Setting a block takes longer than all else in a frame, so one that is out of sight only keeps its place.
        let id = ui.id().with((index, text.language, ui.available_width().to_bits()));
        let is_unseen = |&height: &f32| !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, vec2(1.0, height)));
        if let Some(height) = ui.data(|data| data.get_temp(id)).filter(is_unseen).filter(|_| block != "<!-- steps -->")
        {
            ui.allocate_space(vec2(1.0, height));
            continue;
        }
        let set = ui.push_id(index, |ui| match block {
            "<!-- diagram -->" => card(ui, |ui| {
                diagram::show(ui, &entry.lesson.diagram());
                note(ui, text.get("diagram"));
            }),
            "<!-- steps -->" => steps(ui, &mut entry, text, &mut commands),
            _ if block.starts_with('#') => _ = section(ui, block.trim_start_matches(['#', ' '])),
            _ if block.starts_with("$$") => {
                block.split("$$").filter(|tex| !tex.trim().is_empty()).for_each(|tex| formula::display(ui, tex))
            }
            _ => {
                ui.style_mut().text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
                let inline = |ui: &mut Ui, tex: &str, _| formula::inline(ui, tex);
                CommonMarkViewer::new().render_math_fn(Some(&inline)).show(ui, &mut pages.0, &prose(block));
            }
        });
        ui.data_mut(|data| data.insert_temp(id, set.response.rect.height()));
    }
    ui.add_space(12.0);
}

fn steps(ui: &mut Ui, entry: &mut Mut<Entry>, text: &Text, commands: &mut Commands) {
    section(ui, text.get("try-this"));
    for step in 0..entry.lesson.info().steps.len() {
        let (lesson, number) = (entry.lesson.at_step(step), (step + 1).to_string());
        card(ui, |ui| {
            ui.label(prose(&text.of("step", &number)));
            let button =
                Button::new(text.with("set-up-step", &[("number", number)])).selected(*lesson == *entry.lesson);
            if ui.add(button).clicked() {
                entry.lesson = lesson;
                commands.trigger(Visit(Some(entry.id())));
            }
        });
    }
}
