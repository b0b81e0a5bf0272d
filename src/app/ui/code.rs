//! The lesson's key functions, line by line, with the values that they take.

use bevy::ecs::prelude::*;
use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{FontId, Id, Label, RichText, Slider, Ui, vec2};
use egui_extras::syntax_highlighting::{CodeTheme, highlight};

use super::fonts::prose;
use super::theme::colors;
use super::widgets::{card, note, row};
use crate::app::scene::Visited;
use crate::app::session::Words;
use crate::document::Entry;
use crate::lessons::kit::{Figure, Input, Line};
use crate::text::Text;

const POINTS_PER_SPACE: f32 = 2.0;
/// The rows after a line's first, and what is said of it, start so much further in.
const HANG: f32 = 14.0;

pub fn show(
    InMut(ui): InMut<Ui>,
    entry: Single<&Entry, With<Visited>>,
    words: Res<Words>,
    mut as_written: Local<bool>,
) {
    let (lesson, text) = (&*entry.lesson, &entry.lesson.text(words.language));
    let (code, id) = (&lesson.info().code, Id::new(("code inputs", lesson.info().id)));
    ui.label(prose(&text.get("code")));
    let mut inputs: Vec<f64> =
        ui.data(|data| data.get_temp(id)).unwrap_or_else(|| code.inputs.iter().map(|input| input.start).collect());
    code.inputs.iter().zip(&mut inputs).for_each(|(input, value)| slider(ui, input, value, text));
    for (function, lines) in code.functions.iter().zip(code.annotated(lesson, &inputs)) {
        card(ui, |ui| {
            ui.label(RichText::new(function.file).monospace().weak());
            ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
            ui.spacing_mut().interact_size.y = 0.0;
            if *as_written {
                function.as_written().into_iter().for_each(|(_, line)| source_line(ui, line));
            } else {
                lines.iter().for_each(|line| explained(ui, line, text));
            }
        });
    }
    ui.data_mut(|data| data.insert_temp(id, inputs));
    ui.checkbox(&mut as_written, text.get("code-as-written"));
    note(ui, text.get("code-is-live"));
    ui.add_space(12.0);
}

fn slider(ui: &mut Ui, input: &Input, value: &mut f64, text: &Text) {
    let (name, [low, high]) = (text.of("input", input.key), input.range);
    let slider = Slider::new(value, low..=high).max_decimals(3);
    let slider = if input.is_whole { slider.integer() } else { slider };
    let label = std::cell::Cell::new(Id::NULL);
    row(ui, |ui| label.set(ui.label(name).id), |ui| ui.horizontal(|ui| ui.add(slider)).inner).labelled_by(label.get());
}

/// `job` wraps under its own start, a little further in.
fn indented(ui: &mut Ui, under: &str, mut job: LayoutJob) {
    let indent = (under.len() - under.trim_start().len()) as f32 * POINTS_PER_SPACE + HANG;
    job.wrap.max_width = ui.available_width() - indent;
    ui.horizontal_top(|ui| {
        ui.add_space(indent);
        ui.add(Label::new(ui.painter().layout_job(job)).selectable(true));
    });
}

fn source_line(ui: &mut Ui, line: &str) {
    let mut job = highlight(ui.ctx(), ui.style(), &CodeTheme::from_style(ui.style()), line.trim_start(), "rs");
    job.sections.iter_mut().take(1).for_each(|first| first.leading_space = -HANG);
    indented(ui, line, job);
}

fn explained(ui: &mut Ui, line: &Line, text: &Text) {
    let (colors, font) = (colors(ui), FontId::proportional(12.0));
    source_line(ui, &line.code);
    if let Some(key) = &line.note {
        indented(
            ui,
            &line.code,
            LayoutJob::single_section(prose(&text.get(key)), TextFormat::simple(font.clone(), colors.faint)),
        );
    }
    if !line.values.is_empty() {
        let shown = |(name, numbers): &(&str, Vec<f32>)| {
            let numbers: Vec<_> = numbers.iter().map(|&number| Figure::from(number).digits(3)).collect();
            let value = if let [only] = &numbers[..] { only.clone() } else { format!("({})", numbers.join(", ")) };
            // A value stays on one row with its name.
            format!("{name} = {value}").replace(' ', "\u{a0}")
        };
        let all = line.values.iter().map(shown).collect::<Vec<_>>().join("    ");
        indented(ui, &line.code, LayoutJob::single_section(all, TextFormat::simple(font, colors.accent)));
    }
    ui.add_space(if line.note.is_some() { 5.0 } else { 0.0 });
}
