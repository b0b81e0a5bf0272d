//! A plot under its title, which can be saved as a picture or as its numbers.

use bevy_egui::egui::{Frame, RichText, Ui};
use glam::UVec2;

use super::files::{Files, Purpose};
use super::theme::colors;
use super::widgets::{note, titled};
use super::{offscreen, plot};
use crate::film::Image;
use crate::film::display::Srgb;
use crate::lessons::kit::{Plot, csv};
use crate::text::Text;

#[derive(Clone)]
pub struct Chart {
    pub plot: Plot,
    /// One for each series.
    pub names: Vec<String>,
    pub text: Text,
}

impl Chart {
    pub fn new(plot: Plot, text: &Text) -> Self {
        Self { names: plot.series.iter().map(|series| text.of("label", series.key)).collect(), plot, text: *text }
    }

    /// Its files' names start with `prefix`.
    pub fn show(&self, ui: &mut Ui, prefix: &str, about: Option<String>, files: &mut Files) {
        let (text, name) = (&self.text, |extension: &str| format!("{prefix}-{}.{extension}", self.plot.key));
        ui.add_space(6.0);
        titled(ui, text.of("plot", self.plot.key), |ui| {
            if ui.small_button("CSV…").on_hover_text(text.get("save-plot-csv")).clicked() {
                files.ask(&name("csv"), Purpose::csv(self.csv()));
            }
            if ui.small_button("PNG…").on_hover_text(text.get("save-plot-png")).clicked() {
                let (chart, dark) = (self.clone(), ui.visuals().dark_mode);
                files.ask(&name("png"), Purpose::png(move || chart.picture(dark)));
            }
        });
        about.into_iter().for_each(|about| note(ui, about));
        plot::show(ui, &self.plot, &self.names, 210.0, text);
    }

    /// The size of a slide.
    fn picture(&self, dark: bool) -> Image<Srgb> {
        offscreen::render(UVec2::new(1920, 1080), 3.0, dark, &[], |ui| {
            ui.painter().rect_filled(ui.max_rect(), 0.0, colors(ui).panel);
            Frame::new().inner_margin(16).show(ui, |ui| {
                ui.label(RichText::new(self.text.of("plot", self.plot.key)).heading().strong());
                plot::show(ui, &self.plot, &self.names, ui.available_height() - 36.0, &self.text);
            });
        })
    }

    fn csv(&self) -> String {
        let [(across, _), (up, _)] = self.plot.labels;
        let points = self.plot.series.iter().zip(&self.names).flat_map(|(series, name)| {
            series.points.iter().map(move |[x, y]| vec![name.clone(), x.to_string(), y.to_string()])
        });
        csv([["series", across, up].map(String::from).to_vec()].into_iter().chain(points))
    }
}
