//! The bench under the picture: a material's code, its lobe and samples, and the verdicts on it.

mod editor;
mod figures;

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Frame, Label, Margin, Panel, Rect, RichText, ScrollArea, Ui, UiBuilder};

use super::controls;
use super::fonts::prose;
use super::theme::colors;
use super::widgets::{note, row, section};
use crate::app::examining::Examining;
use crate::app::scene::{Own, Visited};
use crate::app::schedule::Waker;
use crate::app::selection::Selection;
use crate::app::session::Words;
use crate::document::Entry;
use crate::lessons::kit::Lesson;
use crate::lessons::worksheet::{Asks, Worksheet};
use crate::scene::{Code, Material, ModelPart, Name, PartMaterials};
use crate::text::Text;
use crate::wgsl::marked;

/// Where the editor ends and where the figures do, as shares of the bench's width.
const COLUMNS: [f32; 2] = [0.43, 0.72];

/// What is on the bench.
struct Work<'a> {
    title: String,
    code: &'a Code,
    answering: Option<(&'a Worksheet, usize)>,
    text: Text,
}

pub fn for_question(
    InMut(ui): InMut<Ui>,
    mut entry: Single<&mut Entry, With<Visited>>,
    (mut examining, mut figures): (ResMut<Examining>, Local<figures::Figures>),
    (words, waker): (Res<Words>, Res<Waker>),
) {
    let (Some(worksheet), Some(place)) = (entry.lesson.downcast::<Worksheet>(), examining.question) else { return };
    if !worksheet.questions().get(place).is_some_and(|question| matches!(question.asks, Asks::Code { .. })) {
        return;
    }
    let text = worksheet.text(words.language);
    let title = text.with("question-number", &[("number", (place + 1).to_string())]);
    let work = Work { title, code: &worksheet.answers[place], answering: Some((worksheet, place)), text };
    let (edited, is_closed) = work.show(ui, &mut examining, &mut figures, &waker);
    examining.question.take_if(|_| is_closed);
    if let Some(code) = edited {
        entry.lesson.as_a::<Worksheet>().expect("it is one").answers[place] = code;
    }
}

type Materials<'a> = (&'a Name, &'a mut Material, &'a mut PartMaterials);

/// For the last of the selection, be it an object or a part of a model.
pub fn for_selection(
    InMut(ui): InMut<Ui>,
    (mut objects, parts): (Query<Materials, Own>, Query<(&ModelPart, &ChildOf)>),
    (mut examining, mut figures, mut selection): (ResMut<Examining>, Local<figures::Figures>, ResMut<Selection>),
    (text, waker): (Res<Words>, Res<Waker>),
) {
    let Some(&last) = selection.last() else { return };
    let (part, owner) = parts.get(last).map_or((None, last), |(part, child)| (Some(&part.name), child.parent()));
    let Ok((name, mut material, mut of_parts)) = objects.get_mut(owner) else { return };
    let Some(Material::Code(code)) = part.map_or(Some(&*material), |part| of_parts.0.get(part)) else { return };
    let title = text.with("code-of", &[("name", part.unwrap_or(&name.name).clone())]);
    let (edited, is_closed) =
        Work { title, code, answering: None, text: **text }.show(ui, &mut examining, &mut figures, &waker);
    match (edited.map(Material::Code), part) {
        (Some(edited), Some(part)) => _ = of_parts.0.insert(part.clone(), edited),
        (Some(edited), None) => *material = edited,
        (None, _) if is_closed => selection.set([]),
        (None, _) => {}
    }
}

impl Work<'_> {
    /// Returns the code if it has been edited, and whether the bench is to close.
    fn show(
        &self,
        ui: &mut Ui,
        examining: &mut Examining,
        figures: &mut figures::Figures,
        waker: &Waker,
    ) -> (Option<Code>, bool) {
        let (mut code, mut is_closed, text, height) = (self.code.clone(), false, &self.text, ui.available_height());
        let frame = Frame::new().fill(colors(ui).panel).inner_margin(Margin::symmetric(12, 6));
        let panel = Panel::bottom("bench").frame(frame).resizable(true).default_size(0.44 * height);
        panel.size_range(0.25 * height..=0.7 * height).show(ui, |ui| {
            let room = ui.available_rect_before_wrap();
            let mut column = |from: f32, to: f32| {
                let [left, right] = [from, to].map(|share| room.left() + share * (room.width() + 12.0));
                ui.new_child(
                    UiBuilder::new()
                        .id_salt(from.to_bits())
                        .max_rect(Rect::from_x_y_ranges(left..=right - 12.0, room.y_range())),
                )
            };
            let [mut left, mut middle, mut right] =
                [column(0.0, COLUMNS[0]), column(COLUMNS[0], COLUMNS[1]), column(COLUMNS[1], 1.0)];
            row(
                &mut left,
                |ui| _ = section(ui, &self.title),
                |ui| {
                    is_closed = ui.small_button(text.get("bench-close")).clicked();
                    if let Some((worksheet, place)) = self.answering
                        && ui
                            .small_button(text.get("bench-start-again"))
                            .on_hover_text(text.tip("bench-start-again"))
                            .clicked()
                    {
                        code = worksheet.unanswered().answers.swap_remove(place);
                    }
                },
            );
            left.push_id(&self.title, |ui| editor::show(ui, &mut code, text));
            ScrollArea::vertical().auto_shrink(false).show(&mut middle, |ui| {
                figures.show(ui, &code.source, text);
                constants(ui, &mut code, text);
            });
            let is_current = examining.examine(&self.code.source, self.answering, waker);
            ScrollArea::vertical().auto_shrink(false).show(&mut right, |ui| verdicts(ui, examining, is_current, text));
            ui.advance_cursor_after_rect(room);
        });
        ((code != *self.code).then_some(code), is_closed)
    }
}

fn constants(ui: &mut Ui, code: &mut Code, text: &Text) {
    let typed = code.typed().to_owned();
    for (place, mut constant) in marked(&typed).into_iter().enumerate() {
        let before = constant.clone();
        ui.push_id(place, |ui| controls::labelled(ui, &mut constant.field(), (before.name.clone(), None), text));
        if constant != before {
            code.edit(&constant.written_into(&typed));
        }
    }
}

fn verdicts(ui: &mut Ui, examining: &Examining, is_current: bool, text: &Text) {
    let (passed, total) =
        (examining.verdicts.iter().filter(|each| each.claim.passed()).count(), examining.verdicts.len());
    let summary = text.with("claims-summary", &[("passed", passed.to_string()), ("total", total.to_string())]);
    ui.label(
        RichText::new(if is_current { summary } else { text.get("bench-testing") }).color(colors(ui).accent).size(14.5),
    );
    ui.multiply_opacity(if is_current { 1.0 } else { 0.5 });
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut verdicts = Vec::from_iter(&examining.verdicts);
    verdicts.sort_by_key(|verdict| verdict.claim.passed());
    for verdict in verdicts {
        let (word, color) = if verdict.claim.passed() {
            ("verdict-holds", colors(ui).green)
        } else {
            ("verdict-fails", colors(ui).red)
        };
        ui.add_space(3.0);
        ui.horizontal_top(|ui| {
            ui.label(RichText::new(text.get(word)).color(color));
            ui.add(Label::new(RichText::new(prose(&verdict.claim.statement(text))).strong()).wrap());
        });
        match verdict.claim.passed() {
            true => note(ui, verdict.words(text)),
            false => _ = ui.add(Label::new(RichText::new(prose(&verdict.words(text))).size(12.5)).wrap()),
        }
    }
}
