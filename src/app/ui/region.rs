//! The measured region's panel: its mean, and its noise against the number of samples.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Button, RichText, Ui};

use super::chart::Chart;
use super::controls;
use super::files::Files;
use super::theme::colors;
use super::widgets::{card, note, row, section, swatch};
use crate::app::measuring::{Curve, Measuring};
use crate::app::scene::Extracted;
use crate::app::session::Words;
use crate::lessons::kit::{Axes, Estimate, Figure, Ink, Plot, Series, Stroke};
use crate::parameters::Choice;
use crate::preview::{Part, RENDERS, Reading};
use crate::scene::Sampling;
use crate::text::Text;
use crate::transport::sampling::Pattern;

const PINNED_INKS: [Ink; 4] = [Ink::Blue, Ink::Green, Ink::Red, Ink::Strong];

pub fn show(
    InMut(ui): InMut<Ui>,
    (mut measuring, mut files): (ResMut<Measuring>, ResMut<Files>),
    (mut sampling, extracted, text): (Single<&mut Sampling>, Res<Extracted>, Res<Words>),
) {
    let size = measuring.curve.as_ref().map(|curve| curve.subject.pixels[1] - curve.subject.pixels[0] + 1);
    let title = size.map_or_else(
        || text.get("tool-region"),
        |size| text.with("region-title", &[("size", format!("{}×{}", size.x, size.y))]),
    );
    if row(ui, |ui| _ = ui.label(RichText::new(title).heading().strong()), |ui| ui.button(text.get("close")).clicked())
    {
        *measuring = Measuring::default();
        return;
    }
    let last = measuring.curve.as_ref().and_then(|curve| curve.readings.last().copied());
    card(ui, |ui| mean(ui, last, measuring.is_running(), &text));
    if extracted.document.open_lesson.is_none() {
        controls::edit(ui, &mut sampling, &text);
    }
    ui.horizontal_wrapped(|ui| {
        let pin = ui.add_enabled(
            last.is_some() && measuring.pinned.len() < PINNED_INKS.len(),
            Button::new(text.get("pin-curve")),
        );
        if pin.on_hover_text(text.tip("pin-curve")).clicked() {
            let curve = measuring.curve.clone();
            measuring.pinned.extend(curve);
        }
        if ui.add_enabled(!measuring.pinned.is_empty(), Button::new(text.get("unpin-curves"))).clicked() {
            measuring.pinned.clear();
        }
    });

    let pinned = measuring
        .pinned
        .iter()
        .zip(PINNED_INKS)
        .zip(1..)
        .map(|((curve, ink), number)| (curve, ink, number.to_string()));
    let curves: Vec<_> =
        pinned.chain(measuring.curve.iter().map(|curve| (curve, Ink::Sun, text.get("compare-now")))).collect();
    let series = |&(curve, ink, _): &(&Curve, Ink, String)| {
        Series::new(
            "",
            ink,
            Stroke::Marked,
            curve.readings.iter().map(|reading| [reading.samples.into(), reading.pixel_error]),
        )
    };
    let names: Vec<_> =
        curves.iter().map(|(curve, _, number)| format!("{number}: {}", settings_of(curve, &text))).collect();
    let plot = Plot {
        key: "noise",
        labels: [("samples_a_pixel", ""), ("pixel_error", "")],
        axes: Axes::LogLog,
        series: curves.iter().map(series).collect(),
    };
    Chart { plot, names: names.clone(), text: **text }.show(ui, "region", None, &mut files);
    if let Some(now) = &measuring.curve {
        for ((pinned, ink), name) in measuring.pinned.iter().zip(PINNED_INKS).zip(names) {
            compare(ui, pinned, now, RichText::new(name).color(colors(ui).ink(ink)), &text);
        }
    }
    note(ui, text.with("region-about", &[("renders", RENDERS.to_string())]));
}

fn mean(ui: &mut Ui, reading: Option<Reading>, is_running: bool, text: &Text) {
    row(ui, |ui| _ = section(ui, text.get("region-mean")), |ui| reading.map(|reading| swatch(ui, reading.mean)));
    ui.spacing_mut().interact_size.y = 14.0;
    for (channel, (key, _)) in Ink::CHANNELS.into_iter().enumerate() {
        let estimate =
            reading.map(|Reading { mean, error, .. }| Estimate { value: mean[channel], error: error[channel] });
        row(ui, |ui| _ = ui.label(text.of("label", key)), |ui| ui.strong(Figure::from(estimate).digits(4)));
    }
    let figures =
        [("renders", RENDERS.to_string()), ("samples", reading.map_or(0, |reading| reading.samples).to_string())];
    note(ui, text.with(if is_running || reading.is_none() { "region-measuring" } else { "region-measured" }, &figures));
}

fn settings_of(curve: &Curve, text: &Text) -> String {
    let ((exposure, part), sampling) = (curve.subject.light, curve.subject.sampling());
    let mut words = vec![text.of("choice", exposure.settings.strategy.unwrap_or(sampling.strategy).name())];
    words.extend((exposure.settings.pattern == Pattern::Random).then(|| text.get("choice-random")));
    words
        .extend(exposure.settings.bounces.map(|bounces| text.with("curve-bounces", &[("count", bounces.to_string())])));
    words.extend((part != Part::All).then(|| text.of("shown", part.name())));
    words.extend(sampling.reference.then(|| text.get("sampling-reference")));
    words.join(", ")
}

/// At the most samples that both have.
fn compare(ui: &mut Ui, pinned: &Curve, now: &Curve, name: RichText, text: &Text) {
    let Some((then, reading)) = pinned.readings.iter().zip(&now.readings).rfind(|(a, b)| a.samples == b.samples) else {
        return;
    };
    card(ui, |ui| {
        ui.label(name.size(12.0));
        let ratio = Figure::from(reading.pixel_error / then.pixel_error).digits(2);
        ui.strong(text.with("region-ratio", &[("ratio", ratio), ("samples", reading.samples.to_string())]));
        // The channels' errors go together, so their mean's is no smaller.
        let brightness = |reading: &Reading| Estimate {
            value: reading.mean.element_sum() / 3.0,
            error: reading.error.element_sum() / 3.0,
        };
        let [now_mean, pinned_mean] = [now, pinned].map(|curve| brightness(&curve.readings[curve.readings.len() - 1]));
        note(ui, text.with("region-shift", &[("value", Figure::from(now_mean.minus(pinned_mean)).digits(3))]));
        if (pinned.subject.pixels, pinned.subject.size) != (now.subject.pixels, now.subject.size) {
            note(ui, text.get("region-elsewhere"));
        }
    });
}
