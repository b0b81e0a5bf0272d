//! The lesson's claims with their verdicts.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Button, RichText, Ui};

use super::theme::colors;
use super::widgets::{card, note, row};
use crate::app::scene::Visited;
use crate::app::schedule::Waker;
use crate::app::session::Words;
use crate::app::study::Study;
use crate::document::Entry;
use crate::lessons::kit::{Claim, Figure};
use crate::text::Text;

pub fn show(
    InMut(ui): InMut<Ui>,
    entry: Single<&Entry, With<Visited>>,
    mut study: ResMut<Study>,
    words: Res<Words>,
    waker: Res<Waker>,
) {
    let (lesson, text) = (&*entry.lesson, &entry.lesson.text(words.language));
    if !study.checked.contains_key(entry.id()) {
        study.check(lesson, 0, &waker);
    }
    note(ui, text.get("claims-about"));
    let (seed, Some(claims)) = (study.checked[entry.id()].seed, study.checked[entry.id()].claims.clone()) else {
        ui.label(text.get("measuring"));
        return;
    };
    let passed = claims.iter().filter(|claim| claim.passed()).count();
    let summary = text.with("claims-summary", &[("passed", passed.to_string()), ("total", claims.len().to_string())]);
    if row(ui, |ui| _ = ui.strong(summary), |ui| ui.add(Button::new(text.get("claims-again"))).clicked()) {
        study.check(lesson, seed + 1, &waker);
    }
    for cases in claims.chunk_by(|a, b| a.name == b.name) {
        card(ui, |ui| {
            ui.label(super::fonts::prose(&text.of("claim", cases[0].name)));
            cases.iter().for_each(|claim| verdict(ui, claim, text));
        });
    }
}

fn verdict(ui: &mut Ui, claim: &Claim, text: &Text) {
    let (word, color) =
        if claim.passed() { ("verdict-holds", colors(ui).green) } else { ("verdict-fails", colors(ui).red) };
    let small = |words: String| RichText::new(words).size(12.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(small(text.get(word)).color(color));
        if !claim.case.is_empty() {
            ui.label(small(claim.case.clone()));
        }
        ui.label(small(Figure::from(claim.measured).digits(6)).strong());
        ui.label(small(format!("{} {}", text.get("claims-expected"), claim.expectation())).weak());
    });
}
