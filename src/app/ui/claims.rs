//! The lesson's claims with their verdicts.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Label, RichText, Ui};

use super::fonts::prose;
use super::theme::colors;
use super::widgets::{card, group, note};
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
    if study.checked.get(entry.id()).is_none_or(|checked| checked.of != lesson.info()) {
        study.check(lesson, 0, &waker);
    }
    let (seed, Some(claims)) = (study.checked[entry.id()].seed, study.checked[entry.id()].claims.clone()) else {
        ui.label(text.get("measuring"));
        return;
    };
    let main = lesson.info().main_claims;
    for &name in main {
        card(ui, |ui| {
            ui.label(RichText::new(prose(&text.of("headline", name))).strong());
            if text.of("claim", name) != text.of("headline", name) {
                note(ui, text.of("claim", name));
            }
            claims.iter().filter(|claim| claim.name == name).for_each(|claim| verdict(ui, claim, text));
        });
    }
    let (generic, own): (Vec<_>, Vec<_>) = claims.iter().partition(|claim| claim.is_generic());
    let others: Vec<_> = own.into_iter().filter(|claim| !main.contains(&claim.name)).collect();
    for (key, claims) in
        [("claims-more", others), ("claims-generic", generic)].into_iter().filter(|(_, claims)| !claims.is_empty())
    {
        let passed = claims.iter().filter(|claim| claim.passed()).count();
        let title = format!("{}  ({passed}/{})", text.get(key), claims.len());
        // A claim that fails is never folded away.
        group(ui, &format!("{key} {}", passed == claims.len()), title, passed < claims.len(), |ui| {
            for cases in claims.chunk_by(|a, b| a.name == b.name) {
                card(ui, |ui| {
                    ui.label(prose(&text.of("claim", cases[0].name)));
                    cases.iter().for_each(|claim| verdict(ui, claim, text));
                });
            }
        });
    }
    ui.add_space(6.0);
    note(ui, text.get("claims-about"));
    if ui.button(text.get("claims-again")).clicked() {
        study.check(lesson, seed + 1, &waker);
    }
}

fn verdict(ui: &mut Ui, claim: &Claim, text: &Text) {
    let (word, color) =
        if claim.passed() { ("verdict-holds", colors(ui).green) } else { ("verdict-fails", colors(ui).red) };
    let small = |words: String| RichText::new(words).size(12.0);
    let case = (!claim.case.is_empty()).then(|| small(claim.case.clone()));
    let figures = [
        small(Figure::from(claim.measured).digits(6)).strong(),
        small(format!("{} {}", text.get("claims-expected"), claim.expectation())).weak(),
    ];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for part in [small(text.get(word)).color(color)].into_iter().chain(case).chain(figures) {
            ui.add(Label::new(part).extend());
        }
    });
}
