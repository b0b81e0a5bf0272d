//! The lesson's claims with their verdicts.

use bevy::prelude::World;
use bevy_egui::egui::{Button, RichText, Ui};

use super::theme::colors;
use super::widgets::{card, note, row};
use crate::app::study::Study;
use crate::lessons::kit::{Claim, Figure, Lesson};
use crate::text::Text;

pub fn show(ui: &mut Ui, world: &mut World, lesson: &dyn Lesson, text: &Text) {
    let mut study = world.resource_mut::<Study>();
    if !study.claims.contains_key(lesson.info().id) {
        study.check(lesson, 0);
    }
    note(ui, text.get("claims-about"));
    let (seed, Some(claims)) = study.claims[lesson.info().id].clone() else {
        ui.label(text.get("measuring"));
        return;
    };
    let passed = claims.iter().filter(|claim| claim.passed()).count();
    let summary = text.with("claims-summary", &[("passed", passed.to_string()), ("total", claims.len().to_string())]);
    if row(ui, |ui| _ = ui.strong(summary), |ui| ui.add(Button::new(text.get("claims-again"))).clicked()) {
        study.check(lesson, seed + 1);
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
