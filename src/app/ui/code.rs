//! The source of the lesson's key function, with live inputs and outputs.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Grid, Id, Label, RichText, Slider, Ui, vec2};
use egui_extras::syntax_highlighting::{CodeTheme, highlight};

use super::widgets::{card, note, section};
use crate::app::scene::Visited;
use crate::app::session::Words;
use crate::document::Entry;
use crate::lessons::kit::Input;

/// A line that is too long wraps under its own start, so that the whole function is in view.
fn listing(ui: &mut Ui, source: &str) {
    const POINTS_PER_SPACE: f32 = 2.5;
    ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
    ui.spacing_mut().interact_size.y = 0.0;
    let theme = CodeTheme::from_style(ui.style());
    for line in source.lines() {
        let code = line.trim_start();
        if code.is_empty() {
            ui.add_space(6.0);
            continue;
        }
        let indent = (line.len() - code.len()) as f32 * POINTS_PER_SPACE;
        let mut job = highlight(ui.ctx(), ui.style(), &theme, code, "rs");
        // The rows after the first hang a little further in.
        const HANG: f32 = 14.0;
        job.sections.iter_mut().take(1).for_each(|first| first.leading_space = -HANG);
        job.wrap.max_width = ui.available_width() - indent - HANG;
        ui.horizontal_top(|ui| {
            ui.add_space(indent + HANG);
            ui.add(Label::new(ui.painter().layout_job(job)).selectable(true));
        });
    }
}

pub fn show(InMut(ui): InMut<Ui>, entry: Single<&Entry, With<Visited>>, words: Res<Words>) {
    let (lesson, text) = (&entry.lesson, entry.lesson.text(words.language));
    let code = &lesson.info().code;
    ui.label(super::fonts::prose(&text.get("code")));
    card(ui, |ui| {
        ui.label(RichText::new(code.file).monospace().weak());
        listing(ui, &code.listing().unwrap_or_default());
    });
    note(ui, text.get("code-is-live"));

    section(ui, text.get("inputs-and-outputs"));
    let id = Id::new(("code inputs", lesson.info().id));
    let mut inputs = ui
        .data(|data| data.get_temp(id))
        .unwrap_or_else(|| code.inputs.iter().map(|input| input.2).collect::<Vec<f64>>());
    Grid::new(id).spacing([12.0, 4.0]).show(ui, |ui| {
        for (Input(name, [low, high], _), value) in code.inputs.iter().zip(&mut inputs) {
            let label = ui.monospace(*name);
            ui.add(Slider::new(value, *low..=*high)).labelled_by(label.id);
            ui.end_row();
        }
        for (name, figure) in lesson.run_code(&inputs) {
            ui.monospace(name);
            let shown = RichText::new(figure.digits(4));
            ui.label(if name.starts_with('→') { shown.strong() } else { shown });
            ui.end_row();
        }
    });
    ui.data_mut(|data| data.insert_temp(id, inputs));
}
