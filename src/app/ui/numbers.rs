//! The lesson's readouts, tables and plots.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Grid, Label, RichText, ScrollArea, Sense, TextureOptions, Ui, vec2};
use glam::UVec2;

use super::chart::Chart;
use super::files::{Files, Purpose};
use super::theme;
use super::widgets::{card, color, note, paint_pixels, row, section};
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
        card(ui, |ui| {
            let live = on_screen.iter().flat_map(|live| &live.report.readouts);
            let readout = |ui: &mut Ui, (key, unit, value): &(&str, &str, Figure)| {
                let (name, by_colour) = (text.of("quantity", key), value.show(unit, text).len() > 30);
                if by_colour {
                    ui.label(&name);
                }
                row(
                    ui,
                    |ui| _ = ui.label(if by_colour { "" } else { &name }),
                    |ui| figure(ui, value, unit, text, true),
                );
            };
            for each in report.readouts.iter().filter(|each| live.clone().all(|live| live.0 != each.0)) {
                readout(ui, each);
            }
            if live.clone().next().is_some() {
                note(ui, text.get("figures-on-screen"));
                live.for_each(|each| readout(ui, each));
            }
            for (key, value) in on_screen.iter().flat_map(|live| &live.notes) {
                row(ui, |ui| _ = ui.label(text.of("quantity", key)), |ui| ui.strong(value));
            }
        });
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

pub fn figure(ui: &mut Ui, figure: &Figure, unit: &str, text: &Text, readout: bool) {
    if let Figure::Swatch(linear) = figure {
        let (rect, response) = ui.allocate_exact_size(vec2(44.0, 15.0), Sense::hover());
        ui.painter().rect_filled(rect, 3.0, color(swatch(linear.as_vec3())));
        response.on_hover_text(figure.digits(4));
        return;
    }
    let shown = figure.show(unit, text);
    let shown = match readout {
        true => {
            RichText::new(format!("{shown} {}", if *figure == Figure::Missing { "" } else { unit }).trim_end()).strong()
        }
        false => RichText::new(shown).size(12.0),
    };
    ui.add(Label::new(shown).extend());
}

fn show_table(ui: &mut Ui, files: &mut Files, lesson: &str, table: &Table, text: &Text) {
    ui.add_space(6.0);
    row(
        ui,
        |ui| _ = section(ui, text.of("table", table.key)),
        |ui| {
            if ui.small_button(text.get("save-csv")).clicked() {
                files.ask(&format!("{lesson}-{}.csv", table.key), Purpose::csv(table.csv()));
            }
            if ui.small_button(text.get("copy-csv")).clicked() {
                ui.ctx().copy_text(table.csv());
            }
        },
    );
    note(ui, text.tip(&format!("table-{}", table.key)));
    ScrollArea::horizontal().show(ui, |ui| {
        Grid::new("table").striped(true).min_col_width(16.0).min_row_height(17.0).spacing([11.0, 2.0]).show(ui, |ui| {
            for (key, unit) in &table.columns {
                ui.add(Label::new(RichText::new(text.quantity(key, unit)).size(12.0).strong()).extend());
            }
            ui.end_row();
            for cells in &table.rows {
                cells.iter().zip(&table.columns).for_each(|(cell, (_, unit))| figure(ui, cell, unit, text, false));
                ui.end_row();
            }
        });
        ui.add_space(4.0);
    });
}
