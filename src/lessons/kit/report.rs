//! A lesson's readouts, tables and plots.

use serde_json::{Map, Value as Json, json};

use super::{Figure, Ink, Overlay};
use crate::film::Image;
use crate::film::display::Srgb;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// Key, unit and value. The label is `quantity-KEY`.
    pub readouts: Vec<(&'static str, &'static str, Figure)>,
    pub tables: Vec<Table>,
    pub plots: Vec<Plot>,
    /// Strips of linear colours, from left to right. The caption is `band-KEY`.
    pub bands: Vec<(&'static str, Vec<glam::Vec3>)>,
    /// Small figures to show under each pane.
    pub insets: Vec<Vec<Inset>>,
    /// Measurements that are drawn on the exhibit.
    pub overlay: Overlay,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// The title is `table-KEY`.
    pub key: &'static str,
    /// Key and unit. The heading is `quantity-KEY`.
    pub columns: Vec<(&'static str, &'static str)>,
    pub rows: Vec<Vec<Figure>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    /// The title is `plot-KEY`.
    pub key: &'static str,
    /// Key and unit of each axis. The label is `quantity-KEY`.
    pub labels: [(&'static str, &'static str); 2],
    pub axes: Axes,
    pub series: Vec<Series>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axes {
    Linear,
    /// Linear, with one scale for both.
    Equal,
    LogY,
    LogLog,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// The legend shows `label-KEY`.
    pub key: &'static str,
    pub ink: Ink,
    pub stroke: Stroke,
    pub points: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    Line,
    Dashed,
    /// A line through marked points.
    Marked,
    Bars,
}

/// The caption is `inset-KEY`.
#[derive(Clone, Debug, PartialEq)]
pub enum Inset {
    /// Directions of a hemisphere, seen from above as the unit disc.
    Disc(&'static str, Vec<[f32; 2]>),
    Image(&'static str, Image<Srgb>),
}

impl Series {
    pub fn new(key: &'static str, ink: Ink, stroke: Stroke, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self { key, ink, stroke, points: points.into_iter().collect() }
    }

    /// The graph of `function` over a range.
    pub fn of(
        key: &'static str,
        ink: Ink,
        stroke: Stroke,
        [from, to]: [f64; 2],
        function: impl Fn(f64) -> f64,
    ) -> Self {
        let at = |step| from + (to - from) * f64::from(step) / 160.0;
        Self::new(key, ink, stroke, (0..=160).map(|step| [at(step), function(at(step))]))
    }

    /// The graphs of the red, green and blue of `function`.
    pub fn channels(stroke: Stroke, range: [f64; 2], function: impl Fn(f64) -> glam::Vec3) -> Vec<Self> {
        let graph = |(channel, (key, ink)): (usize, (&'static str, Ink))| {
            Self::of(key, ink, stroke, range, |x| function(x)[channel].into())
        };
        Ink::CHANNELS.into_iter().enumerate().map(graph).collect()
    }
}

impl Report {
    pub fn readout(&mut self, key: &'static str, unit: &'static str, figure: impl Into<Figure>) {
        self.readouts.push((key, unit, figure.into()));
    }

    /// Its unit and its value.
    pub fn reading(&self, key: &str) -> Option<(&'static str, &Figure)> {
        self.readouts.iter().find(|readout| readout.0 == key).map(|(_, unit, figure)| (*unit, figure))
    }

    pub fn table(
        &mut self,
        key: &'static str,
        columns: &[(&'static str, &'static str)],
        rows: impl IntoIterator<Item = Vec<Figure>>,
    ) {
        self.tables.push(Table { key, columns: columns.to_vec(), rows: rows.into_iter().collect() });
    }

    pub fn plot(
        &mut self,
        key: &'static str,
        labels: [(&'static str, &'static str); 2],
        axes: Axes,
        series: Vec<Series>,
    ) {
        self.plots.push(Plot { key, labels, axes, series });
    }

    pub fn readouts_json(&self) -> Json {
        record(self.readouts.iter().map(|(key, _, figure)| (*key, figure)))
    }

    /// Each table as a list of records.
    pub fn tables_json(&self) -> Json {
        let records = |table: &Table| {
            table.rows.iter().map(|row| record(table.columns.iter().map(|(key, _)| *key).zip(row))).collect()
        };
        Json::Object(self.tables.iter().map(|table| (table.key.into(), Json::Array(records(table)))).collect())
    }
}

/// A ± goes under `KEY_error`.
fn record<'a>(figures: impl Iterator<Item = (&'a str, &'a Figure)>) -> Json {
    let mut record = Map::new();
    for (key, figure) in figures {
        let estimates = figure.estimates();
        let numbers = |numbers: Vec<f64>| if let [single] = numbers[..] { json!(single) } else { json!(numbers) };
        let value = match figure {
            Figure::Count(count) => json!(count),
            Figure::Label(label) => json!(label),
            Figure::Missing => Json::Null,
            _ => numbers(estimates.iter().map(|estimate| estimate.value).collect()),
        };
        record.insert(key.into(), value);
        if estimates.iter().any(|estimate| estimate.error > 0.0) {
            record.insert(format!("{key}_error"), numbers(estimates.iter().map(|estimate| estimate.error).collect()));
        }
    }
    Json::Object(record)
}

impl Table {
    /// Unrounded, under the keys of the JSON. Colours and errors have columns of their own.
    pub fn csv(&self) -> String {
        let mut columns: Vec<Vec<String>> = Vec::new();
        for (index, (key, _)) in self.columns.iter().enumerate() {
            let figures = || self.rows.iter().map(|row| &row[index]);
            let channels = figures().map(|figure| figure.estimates().len()).max().unwrap_or(0);
            let with_errors = figures().flat_map(Figure::estimates).any(|estimate| estimate.error > 0.0);
            for (channel, suffix) in if channels > 1 { ["_r", "_g", "_b"].as_slice() } else { &[""] }.iter().enumerate()
            {
                let cell = |figure: &Figure, error: bool| match (figure, figure.estimates().get(channel)) {
                    (Figure::Label(label), _) if !error => (*label).to_owned(),
                    (_, Some(estimate)) => if error { estimate.error } else { estimate.value }.to_string(),
                    _ => String::new(),
                };
                for (error, ending) in [(false, ""), (true, "_error")].into_iter().take(1 + usize::from(with_errors)) {
                    columns.push(
                        [format!("{key}{suffix}{ending}")]
                            .into_iter()
                            .chain(figures().map(|figure| cell(figure, error)))
                            .collect(),
                    );
                }
            }
        }
        csv((0..=self.rows.len()).map(|row| columns.iter().map(|column| column[row].clone()).collect()))
    }
}

/// Rows of equal length.
pub fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.write_record(row).expect("memory takes any record"));
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any record")).into_owned()
}

/// A user's words as a cell that no spreadsheet takes for a formula.
pub fn as_text(words: &str) -> String {
    if words.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{words}") } else { words.into() }
}
