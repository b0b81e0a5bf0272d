//! The probed pixel: its paths in the picture, and their steps and statistics in the panel.

use bevy::prelude::World;
use bevy_egui::egui::{Button, Color32, Grid, RichText, Shape, Slider, Stroke, Ui};
use glam::{DVec3, Vec3};

use super::overlay::Window3d;
use super::theme::{OVER_PICTURE, colors};
use super::widgets::{card, note, row, section};
use super::{numbers, plot, text};
use crate::app::probing::Probing;
use crate::lessons::kit::{self, Axes, Estimate, Figure, Ink, Plot, Series};
use crate::parameters::{Choice, Kinds};
use crate::preview::{Happening, PixelProbe, Step};
use crate::text::Text;
use crate::transport::sampling::DELTA;
use crate::transport::{Mis, Source};

fn ink(happening: Happening) -> Ink {
    match happening {
        Happening::Camera | Happening::Reflection => Ink::Strong,
        Happening::Refraction | Happening::Escape => Ink::Blue,
        Happening::Scattering => Ink::Green,
        Happening::ShadowRay | Happening::Lamp => Ink::Sun,
        Happening::Ended => Ink::Red,
    }
}

pub fn paint(ui: &Ui, world: &World, window: &Window3d) {
    /// Of the paths that are not picked out.
    const MOST_STEPS: usize = 100;
    /// Of the one that is, so many steps each side of the present one show their flights, and their shadow rays.
    const NEAR: [usize; 2] = [1000, 40];
    let probing = world.resource::<Probing>();
    let Some(paths) = probing.found.as_ref().map(|found| &found.0.paths) else { return };
    for step in
        paths.iter().flat_map(|path| path.iter().take(MOST_STEPS)).filter(|step| step.happening != Happening::ShadowRay)
    {
        window.line(
            ui,
            [step.from, step.to],
            Stroke::new(1.0, OVER_PICTURE.ink(ink(step.happening)).gamma_multiply(0.28)),
        );
    }
    let painter = ui.painter_at(window.rect);
    let is_near = |&(index, step): &(usize, &Step)| {
        index.abs_diff(probing.step) <= NEAR[usize::from(step.happening == Happening::ShadowRay)]
    };
    for (index, step) in paths[probing.path].iter().enumerate().filter(is_near) {
        let stroke = Stroke::new(if index == probing.step { 3.5 } else { 1.8 }, OVER_PICTURE.ink(ink(step.happening)));
        window.line(ui, [step.from, step.to], Stroke::new(stroke.width + 1.5, Color32::from_black_alpha(110)));
        match window.segment([step.from, step.to]) {
            Some(ends) if step.happening == Happening::ShadowRay => {
                painter.extend(Shape::dashed_line(&ends, stroke, 6.0, 4.0))
            }
            Some(ends) => _ = painter.line_segment(ends, stroke),
            None => {}
        }
    }
    let step = &paths[probing.path][probing.step];
    if let Some(at) = window.project(if step.happening == Happening::Camera { step.to } else { step.from }) {
        painter.circle(at, 5.0, Color32::WHITE, Stroke::new(1.5, Color32::BLACK));
    }
}

pub fn show(ui: &mut Ui, world: &mut World) {
    let text = text(world);
    let probing = world.resource_mut::<Probing>().into_inner();
    let Some(found) = probing.found.clone() else { return };
    let (probe, scene) = &*found;
    let title = text.with("probe-title", &[("x", probe.pixel.x.to_string()), ("y", probe.pixel.y.to_string())]);
    if row(ui, |ui| _ = ui.label(RichText::new(title).heading().strong()), |ui| ui.button(text.get("close")).clicked())
    {
        *probing = Probing::default();
        return;
    }
    let (mean, error) = probe.running[probe.running.len() - 1];
    note(ui, text.with("probe-about", &[("samples", probe.values.len().to_string())]));
    card(ui, |ui| {
        row(
            ui,
            |ui| _ = ui.label(text.get("probe-mean")),
            |ui| numbers::figure(ui, &Figure::Swatch(mean), "", &text, true),
        );
        ui.label(
            RichText::new(
                Figure::from([0, 1, 2].map(|channel| Estimate { value: mean[channel], error: error[channel] }))
                    .digits(4),
            )
            .size(12.0),
        );
    });

    section(ui, text.get("probe-path"));
    let before = probing.path;
    ui.horizontal(|ui| {
        let mut number = probing.path + 1;
        ui.add(Slider::new(&mut number, 1..=probe.paths.len()));
        probing.path = number - 1;
        if ui.button(text.get("probe-brightest")).clicked() {
            probing.path = (0..probe.paths.len())
                .max_by(|&a, &b| probe.values[a].element_sum().total_cmp(&probe.values[b].element_sum()))
                .unwrap_or(0);
        }
    });
    let steps = &probe.paths[probing.path];
    probing.step = if probing.path == before { probing.step } else { 0 };
    ui.horizontal(|ui| {
        probing.step -= usize::from(ui.add_enabled(probing.step > 0, Button::new(text.get("previous"))).clicked());
        probing.step +=
            usize::from(ui.add_enabled(probing.step + 1 < steps.len(), Button::new(text.get("next"))).clicked());
        ui.weak(format!("{} / {}", probing.step + 1, steps.len()));
    });
    let small = |value: Vec3| RichText::new(Figure::from(value).digits(2).replace(",  ", " ")).size(11.5);
    Grid::new("steps").striped(true).min_col_width(20.0).show(ui, |ui| {
        ["probe-event", "probe-throughput", "probe-contribution"].into_iter().for_each(|key| {
            _ = ui.label(RichText::new(text.get(key)).size(12.0).strong()).on_hover_text(text.tip(key))
        });
        ui.end_row();
        // A walk in wax has hundreds of steps; those round the present one are listed.
        for (index, step) in
            steps.iter().enumerate().skip(probing.step.saturating_sub(4).min(steps.len().saturating_sub(9))).take(9)
        {
            let name = RichText::new(text.of("event", step.happening.name()))
                .size(12.0)
                .color(colors(ui).ink(ink(step.happening)));
            ui.selectable_value(&mut probing.step, index, name);
            ui.label(small(step.throughput));
            ui.label(small(step.contribution));
            ui.end_row();
        }
    });
    let (step, digits) = (&steps[probing.step], |value: f32| Figure::from(value).digits(3));
    let name = |object: u32| match scene.objects.get(object as usize) {
        Some(unnamed) if unnamed.name.name.is_empty() => text.with("unnamed", &[("number", (object + 1).to_string())]),
        Some(object) => object.name.name.clone(),
        None => text.get("sea"),
    };
    let material = |object: u32| Some(text.of("kind", scene.objects.get(object as usize)?.material.kind()));
    let place = step.object.map_or("—".into(), |object| {
        material(object).map_or_else(|| name(object), |material| format!("{} ({material})", name(object)))
    });
    note(
        ui,
        text.with("probe-total", &[("value", Figure::from(probe.values[probing.path]).digits(3)), ("place", place)]),
    );
    if let Some(Mis { source, light_pdf, bsdf_pdf, weight }) = step.mis {
        let light = match source {
            Source::Sun => text.get("sun"),
            Source::Sky => text.get("sky"),
            Source::Beam => text.get("beam"),
            Source::Photons => text.get("photons"),
            Source::Lamp { object } => name(object),
        };
        let [light_pdf, bsdf_pdf] =
            [light_pdf, bsdf_pdf].map(|pdf| if pdf == DELTA { "δ".into() } else { digits(pdf) });
        let figures = [("light", light), ("light_pdf", light_pdf), ("bsdf_pdf", bsdf_pdf), ("weight", digits(weight))];
        ui.label(RichText::new(text.with("probe-mis", &figures)).size(12.0)).on_hover_text(text.tip("probe-mis"));
    }
    plots(ui, probe, &text);
}

/// Of the mean of the three channels.
fn plots(ui: &mut Ui, probe: &PixelProbe, text: &Text) {
    const BINS: usize = 24;
    let values = || probe.values.iter().map(|value| f64::from(value.element_sum()) / 3.0);
    let width = values().fold(0.01, f64::max) / BINS as f64;
    let mut counts = [0.0; BINS];
    values().for_each(|value| counts[((value / width) as usize).min(BINS - 1)] += 1.0);
    let bars = Series::new(
        "green",
        Ink::Green,
        kit::Stroke::Bars,
        counts.into_iter().zip(0..).map(|(count, bin)| [(f64::from(bin) + 0.5) * width, count]),
    );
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
    let band = [-1.0, 1.0].map(|errors| running("error_band", Ink::Faint, kit::Stroke::Dashed, errors));
    let series = band.into_iter().chain([running("brightness", Ink::Sun, kit::Stroke::Line, 0.0)]).collect();
    for figure in [
        Plot {
            key: "histogram",
            labels: [("path_value", ""), ("path_count", "")],
            axes: Axes::Linear,
            series: vec![bars],
        },
        Plot { key: "running_mean", labels: [("path_count", ""), ("path_value", "")], axes: Axes::Linear, series },
    ] {
        section(ui, text.of("plot", figure.key));
        plot::show(ui, &figure, text);
    }
}
