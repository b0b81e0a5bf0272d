//! The lesson's readouts, tables and plots.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{RichText, Sense, TextureOptions, Ui, vec2};
use glam::UVec2;

use super::chart::Chart;
use super::files::{Files, Purpose};
use super::table::{self, Cell};
use super::theme;
use super::widgets::{note, paint_pixels, titled};
use crate::app::scene::Visited;
use crate::app::session::Words;
use crate::app::study::{LiveReadouts, Study};
use crate::document::Entry;
use crate::film::Image;
use crate::film::display::swatch;
use crate::lessons::kit::{Figure, Table};
use crate::text::Text;

pub fn show(
    InMut(ui): InMut<Ui>,
    open: Single<(&Entry, Option<&LiveReadouts>), With<Visited>>,
    (study, words, mut files): (Res<Study>, Res<Words>, ResMut<Files>),
) {
    let ((entry, on_screen), text) = (*open, &open.0.lesson.text(words.language));
    let Some((findings, current)) = study.findings_of(&*entry.lesson) else {
        ui.label(text.get("measuring"));
        return;
    };
    match (current, findings.is_final) {
        (false, _) => _ = ui.label(RichText::new(text.get("figures-stale")).size(12.0).color(theme::colors(ui).accent)),
        (true, false) => note(ui, text.get("figures-refining")),
        (true, true) => note(ui, text.get("figures-final")),
    }
    // Old figures keep their place, so that nothing jumps, but fade and cannot be copied.
    ui.add_enabled_ui(current, |ui| {
        ui.multiply_opacity(if current { 1.0 } else { 0.5 });
        let report = &findings.report;
        let live = || on_screen.iter().flat_map(|live| &live.report.readouts);
        readouts(ui, report.readouts.iter().filter(|each| live().all(|live| live.0 != each.0)), &[], text);
        if let Some(on_screen) = on_screen.filter(|_| live().next().is_some()) {
            note(ui, text.get("figures-on-screen"));
            readouts(ui, live(), &on_screen.notes, text);
        }
        for (key, colors) in &report.bands {
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::hover());
            let strip = Image {
                size: UVec2::new(colors.len() as u32, 1),
                pixels: colors.iter().map(|&linear| swatch(linear)).collect(),
            };
            paint_pixels(ui, ui.id().with(key), &strip, rect, TextureOptions::LINEAR);
            note(ui, text.of("band", key));
        }
        for figure in &report.plots {
            let about = Some(text.tip(&format!("plot-{}", figure.key)));
            Chart::new(figure.clone(), text).show(ui, entry.id(), about, &mut files);
        }
        for table in &report.tables {
            ui.push_id(table.key, |ui| show_table(ui, &mut files, entry.id(), table, text));
        }
    });
    ui.add_space(12.0);
}

/// `notes` are keys of quantities, with values that are no figures.
fn readouts<'a>(
    ui: &mut Ui,
    figures: impl Iterator<Item = &'a (&'static str, &'static str, Figure)>,
    notes: &[(&str, String)],
    text: &Text,
) {
    let colors = theme::colors(ui);
    let figures = figures.map(|(key, unit, figure)| (text.quantity(key, unit), Cell::of(ui, figure, unit, text)));
    let notes =
        notes.iter().map(|(key, value)| (text.of("quantity", key), Cell::Parts(vec![(value.clone(), colors.strong)])));
    let rows: Vec<_> = figures.chain(notes).map(|(name, value)| vec![Cell::Words(name, colors.text), value]).collect();
    table::show(ui, &rows, 150.0);
}

fn show_table(ui: &mut Ui, files: &mut Files, lesson: &str, table: &Table, text: &Text) {
    ui.add_space(6.0);
    titled(ui, text.of("table", table.key), |ui| {
        if ui.small_button(text.get("save-csv")).clicked() {
            files.ask(&format!("{lesson}-{}.csv", table.key), Purpose::csv(table.csv()));
        }
        if ui.small_button(text.get("copy-csv")).clicked() {
            ui.ctx().copy_text(table.csv());
        }
    });
    note(ui, text.tip(&format!("table-{}", table.key)));
    let heading = |(key, unit): &(&str, &str)| Cell::Words(text.quantity(key, unit), theme::colors(ui).strong);
    let cells = |row: &Vec<Figure>| {
        row.iter().zip(&table.columns).map(|(figure, (_, unit))| Cell::of(ui, figure, unit, text)).collect()
    };
    let rows: Vec<_> =
        [table.columns.iter().map(heading).collect()].into_iter().chain(table.rows.iter().map(cells)).collect();
    table::show(ui, &rows, 0.0);
}
