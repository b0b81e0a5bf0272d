//! A report's plots, on linear or logarithmic axes.

use bevy_egui::egui::{RichText, TextStyle, Ui};
use egui_plot::{Bar, BarChart, GridInput, GridMark, Line, LineStyle, Points};

use super::theme::colors;
use crate::lessons::kit::{Axes, Figure, Plot, Series, Stroke};
use crate::text::Text;

/// Marks at the powers of ten, or at 1, 2 and 5 times them where there are few.
fn logarithmic_marks(input: GridInput) -> Vec<GridMark> {
    let (low, high) = (input.bounds.0.max(-40.0), input.bounds.1.min(40.0));
    let factors: &[f64] = if high - low < 2.5 { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let decades = low.floor() as i32..=high.ceil() as i32;
    let marks = decades.flat_map(|decade| factors.iter().map(move |factor| f64::from(decade) + factor.log10()));
    marks
        .filter(|value| (low..=high).contains(value))
        .map(|value| GridMark { value, step_size: (high - low) / 3.0 })
        .collect()
}

/// About five marks, a round number apart.
fn linear_marks(input: GridInput) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let decade = 10f64.powf(((high - low) / 6.0).log10().floor());
    let step = [1.0, 2.0, 5.0]
        .map(|factor| factor * decade)
        .into_iter()
        .find(|step| (high - low) / step < 6.5)
        .unwrap_or(10.0 * decade);
    let marks = (0..8).map(|index| ((low / step).ceil() + f64::from(index)) * step).filter(|&value| value <= high);
    marks.map(|value| GridMark { value, step_size: (high - low) / 3.0 }).collect()
}

/// `names` are those of its series.
pub fn show(ui: &mut Ui, plot: &Plot, names: &[String], height: f32, text: &Text) {
    let logarithmic = [plot.axes == Axes::LogLog, matches!(plot.axes, Axes::LogLog | Axes::LogY)];
    let placed = |series: &Series| -> Vec<[f64; 2]> {
        let place =
            |point: &[f64; 2]| [0, 1].map(|axis| if logarithmic[axis] { point[axis].log10() } else { point[axis] });
        series.points.iter().map(place).filter(|point| point.iter().all(|value| value.is_finite())).collect()
    };
    let power = |mark: GridMark, _: &_| Figure::from(10f64.powf(mark.value)).digits(2);
    let [across, up] = plot.labels.map(|(key, unit)| RichText::new(text.quantity(key, unit)).size(12.0));
    let mut chart =
        egui_plot::Plot::new(plot.key).height(height).x_axis_label(across).y_axis_label(up).y_axis_min_width(34.0);
    chart = chart
        .allow_scroll(false)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    let plain = |mark: GridMark, _: &_| Figure::from(mark.value).digits(4);
    chart =
        chart.x_grid_spacer(linear_marks).y_grid_spacer(linear_marks).x_axis_formatter(plain).y_axis_formatter(plain);
    if logarithmic[0] {
        chart = chart.x_axis_formatter(power).x_grid_spacer(logarithmic_marks);
    }
    if logarithmic[1] {
        chart = chart.y_axis_formatter(power).y_grid_spacer(logarithmic_marks).show_x(false).show_y(false);
    }
    if plot.axes == Axes::Equal {
        chart = chart.data_aspect(1.0);
    }

    let colors = colors(ui);
    ui.scope(|ui| {
        ui.style_mut().text_styles.entry(TextStyle::Body).and_modify(|font| font.size = 11.0);
        chart.grid_color(colors.faint.gamma_multiply(0.7)).grid_spacing(24.0..=200.0).show(ui, |chart| {
            chart.set_auto_bounds(true);
            for (series, name) in plot.series.iter().zip(names) {
                let (name, color, points) = (name.clone(), colors.ink(series.ink), placed(series));
                match series.stroke {
                    Stroke::Line => chart.line(Line::new(name, points).color(color).width(1.6)),
                    Stroke::Dashed => {
                        chart.line(Line::new(name, points).color(color).width(1.3).style(LineStyle::dashed_dense()))
                    }
                    Stroke::Marked => {
                        chart.points(Points::new(&name, points.clone()).color(color).radius(2.8));
                        chart.line(Line::new(name, points).color(color).width(1.6));
                    }
                    Stroke::Bars => {
                        let width = if let [[a, _], [b, _], ..] = points[..] { b - a } else { 1.0 };
                        let bars = points.iter().map(|&[x, y]| Bar::new(x, y).width(0.85 * width)).collect();
                        chart.bar_chart(BarChart::new(name, bars).color(color.gamma_multiply(0.6)));
                    }
                }
            }
        });
    });
    // A legend inside so small a plot would hide its curves.
    ui.horizontal_wrapped(|ui| {
        let mut listed = Vec::new();
        for (series, name) in plot.series.iter().zip(names) {
            if !listed.contains(&name) {
                listed.push(name);
                let mark = if series.stroke == Stroke::Dashed { "- -" } else { "—" };
                let entry = RichText::new(format!("{mark} {name} ")).size(12.0).color(colors.ink(series.ink));
                ui.add(bevy_egui::egui::Label::new(entry).extend());
            }
        }
    });
}
