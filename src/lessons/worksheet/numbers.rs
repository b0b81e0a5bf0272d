//! A worksheet's readouts, tables, plots and claims.

use glam::DVec3;

use super::meter::Meter;
use super::quantity::Quantity;
use super::sheet::{Assertion, Given, Measuring, Sheet, Sweep};
use super::state::State;
use crate::lessons::kit::{Claim, Estimate, Figure, Ink, Relation, Report, Series, Stroke};
use crate::parameters::Value;

const INKS: [Ink; 5] = [Ink::Sun, Ink::Blue, Ink::Green, Ink::Red, Ink::Strong];

impl Sheet {
    pub fn report(&self, meter: &mut Meter, state: &State) -> Report {
        let mut report = Report::default();
        for measure in self.measures.iter().filter(|measure| measure.is_readout) {
            report.readout(measure.name, measure.unit, &meter.take(measure, state));
        }
        self.tables.iter().for_each(|sweep| self.sweep(sweep, meter, state, &mut report));
        report
    }

    fn sweep(&self, sweep: &Sweep, meter: &mut Meter, state: &State, report: &mut Report) {
        let shown = Vec::from_iter(sweep.shown.iter().map(|&place| &self.measures[place]));
        let row = |&value: &f64| {
            let changes =
                [sweep.set.clone(), vec![(sweep.target.clone(), Given::Plain(Value::Number(value)))]].concat();
            let state = self.changed(state, &changes);
            let take = |measure| state.as_ref().map_or(DVec3::NAN.into(), |state| meter.take(measure, state));
            Vec::from_iter(shown.iter().copied().map(take))
        };
        let rows: Vec<Vec<Quantity>> = sweep.values.iter().map(row).collect();
        let columns = Vec::from_iter([sweep.column].into_iter().chain(shown.iter().map(|each| (each.name, each.unit))));
        let figures = |(&value, row): (&f64, &Vec<Quantity>)| {
            [value.into()].into_iter().chain(row.iter().map(Figure::from)).collect()
        };
        report.table(sweep.name, &columns, sweep.values.iter().zip(&rows).map(figures));
        let Some(axes) = sweep.axes else { return };

        let as_shown = |number: f64, unit: &str| if unit == "%" { 100.0 * number } else { number };
        let points = |column: usize, weights: DVec3| {
            let all = sweep.values.iter().zip(&rows);
            all.map(move |(&x, row)| (x, row[column].value.dot(weights)))
        };
        let series = |column: usize, (key, ink), weights| {
            let measure = shown[column];
            let is_exact = matches!(measure.kind, Measuring::Formula(_))
                && rows.iter().all(|row| row[column].estimates()[1].error == 0.0);
            let points = points(column, weights).map(|(x, y)| [as_shown(x, sweep.column.1), as_shown(y, measure.unit)]);
            Series::new(key, ink, if is_exact { Stroke::Dashed } else { Stroke::Marked }, points)
        };
        // One colour is drawn by channel, and several by their means.
        let series = if shown.len() == 1 && !rows.iter().all(|row| row[0].is_grey()) {
            Ink::CHANNELS.into_iter().zip(DVec3::AXES).map(|(channel, axis)| series(0, channel, axis)).collect()
        } else {
            let inked = shown.iter().zip(INKS.into_iter().cycle()).enumerate();
            inked.map(|(column, (measure, ink))| series(column, (measure.name, ink), DVec3::splat(1.0 / 3.0))).collect()
        };
        report.plot(
            sweep.name,
            [sweep.column, if shown.len() == 1 { columns[1] } else { ("value", columns[1].1) }],
            axes,
            series,
        );
    }

    /// One for each case, from the sliders' first settings, and for each channel if those differ.
    pub fn claims_of(&self, assertion: &Assertion, meter: &mut Meter) -> Vec<Claim> {
        let mut claims = Vec::new();
        for (case, changes) in &assertion.cases {
            let state = self.changed(&self.start(), changes);
            let [measured, expected] = [&assertion.measured, &assertion.expected]
                .map(|formula| state.as_ref().map_or(DVec3::NAN.into(), |state| meter.compute(formula, state)));
            let channels: &[_] =
                if measured.is_grey() && expected.is_grey() { &[(1, "")] } else { &[(0, "R"), (1, "G"), (2, "B")] };
            for &(channel, letter) in channels {
                // Both sides may be measured, and from the same renders.
                let value =
                    Estimate { value: measured.value[channel], ..measured.minus(&expected).estimates()[channel] };
                let (name, expected) = (assertion.name, expected.value[channel]);
                let claim = match assertion.relation {
                    Relation::Near => Claim::near(name, value, expected, assertion.within.about(expected)),
                    Relation::Above => Claim::above(name, value, expected),
                    Relation::Below => Claim::below(name, value, expected),
                };
                claims.push(claim.case(format!("{case} {letter}").trim()));
            }
        }
        claims
    }
}
