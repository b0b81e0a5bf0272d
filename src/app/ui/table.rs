//! A table that always fits its panel. If it must, it stacks each figure's parts, and then goes on in a second block.

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{Align, Color32, FontId, Label, Rect, Sense, Ui, UiBuilder, pos2, vec2};

use super::theme::colors;
use super::widgets::{SWATCH, swatch};
use crate::lessons::kit::{Figure, Ink};
use crate::text::Text;

const GAP: f32 = 9.0;
const SIZE: f32 = 12.0;

pub enum Cell {
    /// They wrap.
    Words(String, Color32),
    /// A value and its error, or three channels: side by side, or one under the other.
    Parts(Vec<(String, Color32)>),
    Swatch(glam::DVec3),
}

impl Cell {
    pub fn of(ui: &Ui, figure: &Figure, unit: &str, text: &Text) -> Self {
        let (shown, colors) = (figure.show(unit, text), colors(ui));
        match figure {
            Figure::Swatch(linear) => Self::Swatch(*linear),
            Figure::Label(_) => Self::Words(shown, colors.text),
            Figure::Channels(channels) if channels.iter().any(|channel| *channel != channels[0]) => {
                let part =
                    |(channel, (_, ink)): (&_, (_, Ink))| (Figure::Number(*channel).show(unit, text), colors.ink(ink));
                Self::Parts(channels.iter().zip(Ink::CHANNELS).map(part).collect())
            }
            _ => Self::Parts(match shown.split_once(" ± ") {
                Some((value, error)) => vec![(value.into(), colors.strong), (format!("± {error}"), colors.faint)],
                None => vec![(shown, colors.strong)],
            }),
        }
    }

    fn job(&self, is_stacked: bool, width: f32) -> LayoutJob {
        let (mut job, format) = (LayoutJob::default(), |color| TextFormat::simple(FontId::proportional(SIZE), color));
        match self {
            Self::Words(words, color) => {
                job.append(words, 0.0, format(*color));
                job.wrap.max_width = width;
            }
            Self::Parts(parts) => {
                let gap = if is_stacked {
                    "\n"
                } else if parts.len() == 2 {
                    " "
                } else {
                    "  "
                };
                for (index, (part, color)) in parts.iter().enumerate() {
                    job.append(&format!("{}{part}", if index > 0 { gap } else { "" }), 0.0, format(*color));
                }
            }
            Self::Swatch(_) => {}
        }
        job
    }

    /// The least that it needs, and what it would like.
    fn widths(&self, ui: &Ui, is_stacked: bool) -> [f32; 2] {
        let width = |cell: &Self| ui.painter().layout_job(cell.job(is_stacked, f32::INFINITY)).size().x.ceil() + 1.0;
        match self {
            Self::Swatch(_) => [SWATCH.x; 2],
            Self::Parts(_) => [width(self); 2],
            Self::Words(all, color) => {
                // Chinese may break anywhere, but reads badly with fewer than four characters to a line.
                let words = all.split(|letter: char| letter == ' ' || letter > '\u{2e80}');
                let least = if all.is_ascii() { 0.0 } else { 4.2 * SIZE };
                let longest = words.map(|word| width(&Self::Words(format!("{word} "), *color))).fold(least, f32::max);
                [longest.min(width(self)), width(self)]
            }
        }
    }
}

/// The first row has the headings, and the first column names the rows. That column gets at least `least_first`.
pub fn show(ui: &mut Ui, rows: &[Vec<Cell>], least_first: f32) {
    let measure = |is_stacked| {
        let of_column = |column: usize| {
            let widths = rows.iter().map(|row| row[column].widths(ui, is_stacked));
            widths.fold([if column == 0 { least_first } else { 0.0 }; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])])
        };
        (0..rows[0].len()).map(of_column).collect::<Vec<_>>()
    };
    let (room, side_by_side) = (ui.available_width() - GAP, measure(false));
    let needed = |widths: &[[f32; 2]]| widths.iter().map(|width| width[0] + GAP).sum::<f32>();
    let is_stacked = needed(&side_by_side) > room + GAP;
    let widths = if is_stacked { measure(true) } else { side_by_side };
    let mut first = 1;
    while first < widths.len() {
        let fits = |end: &usize| widths[0][0] + needed(&widths[first..*end]) <= room;
        let end = (first + 1..=widths.len()).rfind(fits).unwrap_or(first + 1);
        let columns: Vec<usize> = [0].into_iter().chain(first..end).collect();
        let spare = (room - widths[0][0] - needed(&widths[first..end])).max(0.0);
        let wish = |column: usize| widths[column][1] - widths[column][0];
        let wished: f32 = columns.iter().map(|&column| wish(column)).sum();
        let (granted, left) = ((spare / wished.max(1.0)).min(1.0), (spare - wished).max(0.0) / columns.len() as f32);
        let block: Vec<_> =
            columns.iter().map(|&column| (column, widths[column][0] + granted * wish(column) + left)).collect();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            rows.iter().zip(0..).for_each(|(row, number)| show_row(ui, row, &block, is_stacked, number % 2 == 1));
        });
        first = end;
    }
}

/// `columns` are the places of the cells to show, each with its width.
fn show_row(ui: &mut Ui, cells: &[Cell], columns: &[(usize, f32)], is_stacked: bool, is_tinted: bool) {
    let lay_out = |&(column, width): &(usize, f32)| {
        let halign = if column == 0 { Align::LEFT } else { Align::RIGHT };
        ui.painter().layout_job(LayoutJob { halign, ..cells[column].job(is_stacked, width) })
    };
    let galleys: Vec<_> = columns.iter().map(lay_out).collect();
    let height = galleys.iter().map(|galley| galley.size().y).fold(SWATCH.y, f32::max) + 4.0;
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    if is_tinted {
        ui.painter().rect_filled(row, 3.0, colors(ui).control.gamma_multiply(0.45));
    }
    let mut left = row.left() + 0.5 * GAP;
    for (&(column, width), galley) in columns.iter().zip(galleys) {
        let size = if let Cell::Swatch(_) = cells[column] { SWATCH } else { galley.size() };
        let x = if column == 0 { left } else { left + width - size.x };
        let rect = Rect::from_min_size(pos2(x, row.center().y - 0.5 * size.y), size);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
        match cells[column] {
            Cell::Swatch(linear) => swatch(ui, linear),
            _ => _ = ui.add(Label::new(galley)),
        }
        left += width + GAP;
    }
}
