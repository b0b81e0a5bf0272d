//! The probed pixel's panel: its value, the events of one path, and its statistics.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{
    Align, Button, Label, Layout, Rect, RichText, Sense, Slider, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};
use glam::{DVec3, Vec3};

use super::chart::Chart;
use super::files::{Files, Purpose};
use super::names;
use super::probe_marks::ink;
use super::theme::colors;
use super::widgets::{card, note, row, section, swatch};
use crate::app::probing::{Probed, Probing};
use crate::app::session::Words;
use crate::lessons::kit::{Axes, Estimate, Figure, Ink, Plot, Series, Stroke, as_text, csv};
use crate::parameters::{Choice, Kinds};
use crate::preview::{PixelProbe, REPEATS, Step};
use crate::text::Text;
use crate::transport::sampling::DELTA;
use crate::transport::{Mis, Source};

pub fn show(InMut(ui): InMut<Ui>, mut probing: ResMut<Probing>, mut files: ResMut<Files>, text: Res<Words>) {
    let Some(found) = probing.found.clone() else { return };
    let probe = &found.probe;
    let title = text.with("probe-title", &[("x", probe.pixel.x.to_string()), ("y", probe.pixel.y.to_string())]);
    let is_closed = row(
        ui,
        |ui| _ = ui.label(RichText::new(title).heading().strong()),
        |ui| {
            let is_closed = ui.button(text.get("close")).clicked();
            if ui.button(text.get("save-csv")).on_hover_text(text.get("probe-csv")).clicked() {
                files
                    .ask(&format!("pixel-{}-{}.csv", probe.pixel.x, probe.pixel.y), Purpose::csv(table(&found, &text)));
            }
            is_closed
        },
    );
    if is_closed {
        *probing = Probing::default();
        return;
    }
    value(ui, probe, &text);
    row(
        ui,
        |ui| _ = section(ui, text.get("probe-path")),
        |ui| {
            if ui.small_button(text.get("probe-brightest")).clicked() {
                let brightness = |path: &usize| probe.values[*path].element_sum();
                probing.pick_path(
                    (0..probe.paths.len()).max_by(|a, b| brightness(a).total_cmp(&brightness(b))).unwrap_or(0),
                );
            }
            let mut number = probing.path + 1;
            ui.spacing_mut().slider_width = (ui.available_width() - 130.0).clamp(20.0, 100.0);
            if ui.add(Slider::new(&mut number, 1..=probe.paths.len())).changed() {
                probing.pick_path(number - 1);
            }
        },
    );
    let steps = &probe.paths[probing.path];
    events(ui, &found, steps, &mut probing.step, &text);
    card(ui, |ui| details(ui, &found, &steps[probing.step], &text));
    note(ui, text.with("probe-total", &[("value", Figure::from(probe.values[probing.path]).digits(3))]));
    plots(probe).into_iter().for_each(|plot| Chart::new(plot, &text).show(ui, "pixel", None, &mut files));
}

fn value(ui: &mut Ui, probe: &PixelProbe, text: &Text) {
    let (mean, error) = probe.running[probe.running.len() - 1];
    card(ui, |ui| {
        let words = text.with("probe-mean", &[("samples", probe.values.len().to_string())]);
        row(ui, |ui| _ = ui.label(words).on_hover_text(text.tip("probe-mean")), |ui| swatch(ui, mean));
        let channels = [0, 1, 2].map(|channel| Estimate { value: mean[channel], error: error[channel] });
        ui.label(RichText::new(Figure::from(channels).digits(4)).size(12.0).strong());
        let figures =
            [("repeats", (REPEATS + 1).to_string()), ("error", Figure::from(probe.independent_error()).digits(2))];
        note(
            ui,
            if probe.is_independent { text.get("probe-independent") } else { text.with("probe-repeated", &figures) },
        );
    });
}

fn name_of(found: &Probed, object: u32, text: &Text) -> String {
    found
        .objects
        .get(&object)
        .map_or_else(|| text.get("sea"), |(key, object)| names::of_object(*key, &object.name, &object.shape, text))
}

fn light_of(found: &Probed, mis: Mis, text: &Text) -> String {
    match mis.source {
        Source::Sun => text.get("sun"),
        Source::Sky => text.get("sky"),
        Source::Beam => text.get("beam"),
        Source::Photons => text.get("photons"),
        Source::Lamp { object } => name_of(found, object, text),
    }
}

fn digits(value: Option<f32>) -> String {
    value.map_or("—".into(), |value| if value == DELTA { "δ".into() } else { Figure::from(value).digits(2) })
}

fn brightness(color: Vec3) -> f32 {
    color.element_sum() / 3.0
}

/// Each event's name and place, and under them its four numbers.
fn events(ui: &mut Ui, found: &Probed, steps: &[Step], picked: &mut usize, text: &Text) {
    /// A walk in wax has hundreds of steps; those round the present one are listed.
    const LISTED: usize = 6;
    /// The third column has the longest heading.
    const EDGES: [f32; 5] = [0.0, 0.23, 0.45, 0.77, 1.0];
    let cell = |ui: &mut Ui, line: Rect, column: usize, words: RichText| {
        let [left, right] = [column, column + 1].map(|edge| line.left() + EDGES[edge] * line.width());
        let rect = Rect::from_x_y_ranges(left..=right, line.y_range());
        ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)))
            .add(Label::new(words.size(12.0)).truncate())
    };
    let (heading, _) = ui.allocate_exact_size(vec2(ui.available_width(), 15.0), Sense::hover());
    for (column, key) in ["probe-bsdf", "probe-pdf", "probe-weight", "probe-contribution"].into_iter().enumerate() {
        cell(ui, heading.shrink2(vec2(5.0, 0.0)), column, RichText::new(text.get(key)).strong())
            .on_hover_text(text.tip(key));
    }
    let first = picked.saturating_sub(LISTED / 2).min(steps.len().saturating_sub(LISTED));
    for (index, step) in steps.iter().enumerate().skip(first).take(LISTED) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::click());
        let place = step.object.map(|object| format!("  ·  {}", name_of(found, object, text))).unwrap_or_default();
        let title = format!("{}  {}{place}", index + 1, text.of("event", step.happening.name()));
        response.widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, index == *picked, &title));
        *picked = if response.clicked() { index } else { *picked };
        ui.painter().rect_filled(
            rect,
            4.0,
            if index == *picked { colors(ui).selection.gamma_multiply(0.6) } else { colors(ui).card },
        );
        let (above, below) = rect.shrink2(vec2(5.0, 1.0)).split_top_bottom_at_fraction(0.5);
        let title = RichText::new(title).size(12.0).color(colors(ui).ink(ink(step.happening)));
        ui.new_child(UiBuilder::new().max_rect(above)).add(Label::new(title).truncate());
        let numbers =
            [step.bsdf.map(brightness), step.pdf, step.mis.map(|mis| mis.weight), Some(brightness(step.contribution))];
        numbers
            .into_iter()
            .enumerate()
            .for_each(|(column, number)| _ = cell(ui, below, column, RichText::new(digits(number))));
    }
    ui.horizontal(|ui| {
        *picked -= usize::from(ui.add_enabled(*picked > 0, Button::new(text.get("previous")).small()).clicked());
        *picked +=
            usize::from(ui.add_enabled(*picked + 1 < steps.len(), Button::new(text.get("next")).small()).clicked());
        ui.weak(format!("{} / {}", *picked + 1, steps.len()));
    });
}

fn details(ui: &mut Ui, found: &Probed, step: &Step, text: &Text) {
    ui.spacing_mut().interact_size.y = 14.0;
    let mut line = |key: &str, value: Option<String>| {
        let Some(value) = value else { return };
        let name =
            |ui: &mut Ui| _ = ui.label(RichText::new(text.get(key)).size(12.0).weak()).on_hover_text(text.tip(key));
        row(ui, name, |ui| ui.label(RichText::new(value).size(12.0)));
    };
    let colour = |value: Vec3| if value.x == DELTA { "δ".into() } else { Figure::from(value).digits(3) };
    let object = step.object.and_then(|object| found.objects.get(&object));
    line("probe-material", object.map(|(_, object)| text.of("kind", object.material.kind())));
    line("probe-bsdf", step.bsdf.map(colour));
    line("probe-light", step.mis.map(|mis| light_of(found, mis, text)));
    line("probe-pdfs", step.mis.map(|mis| format!("{},  {}", digits(Some(mis.light_pdf)), digits(Some(mis.bsdf_pdf)))));
    line("probe-throughput", Some(colour(step.throughput)));
    line("probe-contribution", Some(colour(step.contribution)));
    let about = match () {
        () if !step.photon_way.is_empty() => "probe-photons",
        () if step.pdf == Some(DELTA) && step.mis.is_none() => "probe-delta",
        () if step.lobe.is_some() => "probe-lobe",
        () => return,
    };
    note(ui, text.get(about));
}

/// A row for each event of each recorded path, unrounded.
fn table(found: &Probed, text: &Text) -> String {
    const COLUMNS: &str = "path event object light x y z bsdf_r bsdf_g bsdf_b pdf light_pdf bsdf_pdf mis_weight \
        throughput_r throughput_g throughput_b adds_r adds_g adds_b";
    let row = |path: usize, step: &Step| {
        let (object, light) =
            (step.object.map(|object| name_of(found, object, text)), step.mis.map(|mis| light_of(found, mis, text)));
        let mut cells = vec![(path + 1).to_string(), step.happening.name().into()];
        cells.extend([object, light].map(|name| as_text(&name.unwrap_or_default())));
        cells.extend(step.from.to_array().map(|along| along.to_string()));
        let channels = |color: Option<Vec3>| [0, 1, 2].map(|channel| color.map(|color| color[channel]));
        let mis = channels(step.mis.map(|mis| Vec3::new(mis.light_pdf, mis.bsdf_pdf, mis.weight)));
        let numbers = [
            &channels(step.bsdf)[..],
            &[step.pdf],
            &mis,
            &channels(Some(step.throughput)),
            &channels(Some(step.contribution)),
        ];
        cells.extend(
            numbers.concat().into_iter().map(|number| number.map(|number| number.to_string()).unwrap_or_default()),
        );
        cells
    };
    let rows =
        found.probe.paths.iter().enumerate().flat_map(|(path, steps)| steps.iter().map(move |step| row(path, step)));
    csv([COLUMNS.split_whitespace().map(String::from).collect()].into_iter().chain(rows))
}

/// Of the mean of the three channels.
fn plots(probe: &PixelProbe) -> [Plot; 2] {
    const BINS: usize = 24;
    let values = || probe.values.iter().map(|&value| f64::from(brightness(value)));
    let width = values().fold(0.01, f64::max) / BINS as f64;
    let mut counts = [0.0; BINS];
    values().for_each(|value| counts[((value / width) as usize).min(BINS - 1)] += 1.0);
    let bins = counts.into_iter().zip(0..).map(|(count, bin)| [(f64::from(bin) + 0.5) * width, count]);
    let running = |key, ink, stroke, errors: f64| {
        let point = |(index, (mean, error)): (usize, &(DVec3, DVec3))| {
            [(index + 1) as f64, (mean + errors * error).element_sum() / 3.0]
        };
        Series::new(
            key,
            ink,
            stroke,
            probe.running.iter().enumerate().step_by(probe.running.len().div_ceil(256)).skip(1).map(point),
        )
    };
    let band = [-1.0, 1.0].map(|errors| running("error_band", Ink::Faint, Stroke::Dashed, errors));
    let series = band.into_iter().chain([running("channel_mean", Ink::Sun, Stroke::Line, 0.0)]).collect();
    let bars = vec![Series::new("channel_mean", Ink::Sun, Stroke::Bars, bins)];
    [
        Plot { key: "histogram", labels: [("path_value", ""), ("path_count", "")], axes: Axes::Linear, series: bars },
        Plot { key: "running_mean", labels: [("path_count", ""), ("path_value", "")], axes: Axes::Linear, series },
    ]
}
