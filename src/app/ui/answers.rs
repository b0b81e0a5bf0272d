//! The "Questions" tab of a worksheet: the student's answers, and handing them in.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Align, Button, Id, Label, RichText, TextEdit, Ui};

use super::files::{Files, Purpose};
use super::fonts::prose;
use super::page;
use super::theme::colors;
use super::widgets::{card, note, row, section};
use crate::app::examining::Examining;
use crate::app::scene::{Extracted, Visited};
use crate::app::session::Words;
use crate::document::{Document, Entry};
use crate::lessons::kit::Lesson;
use crate::lessons::worksheet::{Asks, Question, Worksheet, typed_number};
use crate::text::Text;

const MAX_ANSWER_CHARACTERS: usize = 20_000;

pub fn show(
    InMut(ui): InMut<Ui>,
    mut entry: Single<&mut Entry, With<Visited>>,
    (mut examining, mut files): (ResMut<Examining>, ResMut<Files>),
    (extracted, words): (Res<Extracted>, Res<Words>),
    mut shown_beside: Local<Option<usize>>,
) {
    let Some(before) = entry.lesson.downcast::<Worksheet>() else { return };
    let (mut worksheet, text) = (before.clone(), &before.text(words.language));
    let was_open = examining.question;
    for (place, question) in before.questions().iter().enumerate() {
        let number = [("number", (place + 1).to_string())];
        // The bench has just taken half of the panel, and must not hide its own question.
        if was_open == Some(place) && *shown_beside != was_open {
            ui.scroll_to_cursor(Some(Align::TOP));
        }
        ui.push_id(question.name, |ui| {
            card(ui, |ui| {
                let points = RichText::new(text.with("question-points", &[("points", question.points.to_string())]))
                    .size(12.0)
                    .weak();
                row(ui, |ui| _ = section(ui, text.with("question-number", &number)), |ui| ui.label(points));
                page::blocks(ui, &text.of("own", question.name), &extracted.document.scene.assets, &mut |_| ());
                if let Asks::Code { .. } = question.asks {
                    let is_open = examining.question == Some(place);
                    if ui.add(Button::new(text.get("write-code")).selected(is_open)).clicked() {
                        examining.question = (!is_open).then_some(place);
                    }
                } else {
                    answer(ui, question, &mut worksheet.answers[place].source, text.with("answer-to", &number), text);
                    feedback(ui, &worksheet, place, text);
                }
            })
        });
    }
    *shown_beside = examining.question.filter(|_| was_open == examining.question);
    ui.add_space(4.0);
    let label = ui.label(text.get("own-student")).on_hover_text(text.tip("own-student"));
    ui.add(TextEdit::singleline(&mut worksheet.student).char_limit(200).desired_width(f32::INFINITY))
        .labelled_by(label.id);
    ui.horizontal_wrapped(|ui| {
        let mut offer = |key: &str, name: &str, copy: fn(Document) -> anyhow::Result<Document>| {
            if ui.button(text.get(key)).on_hover_text(text.tip(key)).clicked() {
                let document = extracted.to_save(None);
                let extension = document.extension_as_one_file();
                let write = move |path: &std::path::Path| copy(document)?.write_as_one_file(path).map(|()| None);
                files.ask(&format!("{name}.{extension}"), Purpose::Write(Box::new(write), extension));
            }
        };
        let name = worksheet.student.trim().replace(|each: char| !each.is_alphanumeric(), "-");
        offer("hand-in", if name.is_empty() { "answers" } else { &name }, Ok);
        if before.info().is_of_file() && before.questions().iter().any(Question::has_its_answer) {
            offer("for-students", "for-students", |document| document.for_students());
        }
    });
    ui.add_space(12.0);
    if (&worksheet.student, &worksheet.answers) != (&before.student, &before.answers) {
        entry.lesson = Box::new(worksheet);
    }
}

/// `label` is for screen readers and tests.
fn answer(ui: &mut Ui, question: &Question, answer: &mut String, label: String, text: &Text) {
    ui.visuals_mut().extreme_bg_color = colors(ui).panel;
    let field = match question.asks {
        Asks::Choice { options, .. } => {
            for number in (1..=options).map(|number| number.to_string()) {
                let words = prose(&text.of("option", &format!("{}-{number}", question.name)));
                ui.radio_value(answer, number, words);
            }
            return;
        }
        Asks::Number { unit, .. } => {
            let field = |ui: &mut Ui| {
                (ui.add(TextEdit::singleline(answer).char_limit(200).desired_width(120.0)), ui.label(unit)).0
            };
            ui.horizontal(field).inner
        }
        _ => ui.add(
            TextEdit::multiline(answer).char_limit(MAX_ANSWER_CHARACTERS).desired_rows(3).desired_width(f32::INFINITY),
        ),
    };
    ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(label));
}

/// It is shown only once it has been asked for, and goes when the answer changes.
fn feedback(ui: &mut Ui, worksheet: &Worksheet, place: usize, text: &Text) {
    let (question, answer) = (&worksheet.questions()[place], &worksheet.answers[place].source);
    if !worksheet.is_answered(place) {
        return;
    }
    if let Asks::Number { unit, .. } = question.asks
        && let Err(key) = typed_number(answer, unit)
    {
        return note(ui, text.get(key));
    }
    let (Some(is_right), _) = worksheet.judged(place, 0, text) else { return };
    let id = Id::new(("checked", worksheet.info().id, question.name));
    if ui.data(|data| data.get_temp::<String>(id)).as_ref() == Some(answer) {
        let (key, color) = if is_right { ("answer-right", colors(ui).green) } else { ("answer-wrong", colors(ui).red) };
        ui.add(Label::new(RichText::new(text.get(key)).color(color)));
    } else if ui.small_button(text.get("answer-check")).clicked() {
        ui.data_mut(|data| data.insert_temp(id, answer.clone()));
    }
}
