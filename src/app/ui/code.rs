//! The source of the lesson's key function, with live inputs and outputs.

use bevy_egui::egui::{Grid, Id, Label, RichText, ScrollArea, Slider, Ui};
use egui_extras::syntax_highlighting::{CodeTheme, highlight};

use super::widgets::{card, note, section};
use crate::lessons::kit::{Input, Lesson};
use crate::text::Text;

pub fn show(ui: &mut Ui, lesson: &dyn Lesson, text: &Text) {
    let code = &lesson.info().code;
    ui.label(super::fonts::prose(&text.get("code")));
    card(ui, |ui| {
        ui.label(RichText::new(code.file).monospace().weak());
        let source = highlight(
            ui.ctx(),
            ui.style(),
            &CodeTheme::from_style(ui.style()),
            &code.listing().unwrap_or_default(),
            "rs",
        );
        ScrollArea::horizontal().show(ui, |ui| {
            ui.add(Label::new(source).selectable(true).extend());
            ui.add_space(4.0);
        });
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
