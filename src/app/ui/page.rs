//! A lesson's text, with its diagram and its "Try this" steps where the Markdown asks for them.

use bevy::prelude::{Resource, World};
use bevy_egui::egui::{Button, FontId, RichText, TextStyle, Ui};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};

use super::fonts::prose;
use super::widgets::{card, note, section};
use super::{diagram, formula};
use crate::app::lesson_plugin;
use crate::lessons::Entry;
use crate::text::Text;

#[derive(Resource, Default)]
pub struct Pages(CommonMarkCache);

pub fn show(ui: &mut Ui, world: &mut World, entry: &Entry, text: &Text) {
    ui.label(RichText::new(prose(&text.get("summary"))).strong());
    for (index, block) in text.page().split("\n\n").map(str::trim).enumerate() {
        ui.add_space(3.0);
        ui.push_id(index, |ui| match block {
            "<!-- diagram -->" => card(ui, |ui| {
                diagram::show(ui, &entry.lesson.diagram());
                note(ui, text.get("diagram"));
            }),
            "<!-- steps -->" => steps(ui, world, entry, text),
            _ if block.starts_with('#') => _ = section(ui, block.trim_start_matches(['#', ' '])),
            _ if block.starts_with("$$") => {
                block.split("$$").filter(|tex| !tex.trim().is_empty()).for_each(|tex| formula::display(ui, tex))
            }
            _ => {
                ui.style_mut().text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
                let inline = |ui: &mut Ui, tex: &str, _| formula::inline(ui, tex);
                CommonMarkViewer::new().render_math_fn(Some(&inline)).show(
                    ui,
                    &mut world.resource_mut::<Pages>().0,
                    &prose(block),
                );
            }
        });
    }
    ui.add_space(12.0);
}

fn steps(ui: &mut Ui, world: &mut World, entry: &Entry, text: &Text) {
    section(ui, text.get("try-this"));
    for step in 0..entry.lesson.info().steps.len() {
        let (lesson, number) = (entry.lesson.at_step(step), (step + 1).to_string());
        card(ui, |ui| {
            ui.label(prose(&text.of("step", &number)));
            let button =
                Button::new(text.with("set-up-step", &[("number", number)])).selected(*lesson == *entry.lesson);
            if ui.add(button).clicked() {
                lesson_plugin::change(world, Entry { lesson, ..entry.clone() });
                lesson_plugin::visit(world, entry.id());
            }
        });
    }
}
