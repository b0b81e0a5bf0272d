//! True and estimated errors as M doubles, and what it costs to lower them.

use glam::UVec2;

use super::StandardError;
use crate::film::Image;
use crate::lessons::kit::*;
use crate::lessons::sampling::{Band, Study};

pub const COUNTS: [u32; 6] = [1, 2, 4, 8, 16, 32];
/// The paths a pixel of the coarse reference.
pub const COARSE: u32 = 32;
/// The count from which the cost of less noise is reckoned.
const BASE: u32 = 2;
/// A target that needs more paths than this is predicted, but not rendered.
const MOST_RENDERED: u32 = 16_384;

/// RMS errors of one picture.
pub struct Errors {
    pub by_band: [f64; 3],
    pub estimated: Option<f64>,
    pub against_coarse: f64,
}

/// Pictures at each of [`COUNTS`], by repeat.
pub struct Ladder(Vec<Vec<Errors>>);

impl Ladder {
    pub fn measure(study: &Study, reference: &Image, repeats: usize) -> Option<Self> {
        let rungs = |seed| {
            let mut seeds = seeds(seed, "ladder");
            let coarse = study.picture(study.random(seeds.next()?), COARSE)?;
            let rung = |(count, seed)| {
                let film = study.film(study.random(seed), count)?;
                let picture = film.mean();
                Some(Errors {
                    by_band: Band::ALL.map(|band| study.rms_error(&picture, reference, band)),
                    estimated: film.standard_error().map(|errors| study.rms(&errors, Band::Whole)),
                    against_coarse: study.rms_error(&picture, &coarse, Band::Whole),
                })
            };
            COUNTS.into_iter().zip(seeds).map(rung).collect()
        };
        study.repeat("ladder", repeats, rungs).map(Self)
    }

    /// The mean over repeats of a figure of the errors at each count.
    pub fn pooled(&self, figure: impl Fn(&[Errors]) -> f64) -> Estimate {
        Estimate::of(self.0.iter().map(|errors| figure(errors)))
    }

    pub fn true_error(&self, rung: usize, band: Band) -> Estimate {
        self.pooled(|errors| errors[rung].by_band[band as usize])
    }

    /// error·√M, which the law says is constant.
    pub fn constant(&self, rung: usize, band: Band) -> Estimate {
        self.true_error(rung, band).times(f64::from(COUNTS[rung]).sqrt())
    }

    pub fn estimate_over_truth(&self, rung: usize) -> Estimate {
        self.pooled(|errors| errors[rung].estimated.unwrap_or(f64::NAN) / errors[rung].by_band[0])
    }

    pub fn overstatement(&self, rung: usize) -> Estimate {
        self.pooled(|errors| errors[rung].against_coarse / errors[rung].by_band[0])
    }

    pub fn slope(&self, band: Band) -> Estimate {
        self.pooled(|errors| {
            fitted_slope(
                COUNTS.into_iter().zip(errors).map(|(count, errors)| (count.into(), errors.by_band[band as usize])),
            )
        })
    }
}

/// By what factor the paths must grow for 1/2, 1/4 and 1/8 of the noise, found by rendering more
/// and more until the error is there, and interpolating between the last two pictures.
pub fn measured_costs(study: &Study, reference: &Image, repeats: usize) -> Option<[Estimate; 3]> {
    let costs = study.repeat("costs", repeats, |seed| {
        let counts = [1, 3, 6, 12, 24, 48, 96].map(|factor| BASE * factor);
        let error = |(count, seed)| {
            Some((
                f64::from(count / BASE),
                study.rms_error(&study.picture(study.random(seed), count)?, reference, Band::Whole),
            ))
        };
        let curve: Vec<(f64, f64)> = counts.into_iter().zip(seeds(seed, "costs")).map(error).collect::<Option<_>>()?;
        Some([2.0, 4.0, 8.0].map(|less| {
            let target = curve[0].1 / less;
            let crossing = curve.windows(2).find(|pair| pair[1].1 <= target && target < pair[0].1);
            crossing.map_or(f64::NAN, |pair| {
                pair[0].0 * (target / pair[0].1).powf(1.0 / fitted_slope(pair.iter().copied()))
            })
        }))
    })?;
    Some([0, 1, 2].map(|which| Estimate::of(costs.iter().map(|costs| costs[which]))))
}

/// The paths that a short pilot picture predicts for `target`, and the error that they give.
pub fn aim_at(study: &Study, target: f64) -> Option<(f64, Option<Estimate>)> {
    const PILOT: u32 = 16;
    let pilot = study.film(study.random(seeds(study.effort.seed, "pilot").next()?), PILOT)?;
    let paths =
        (f64::from(PILOT) * (study.rms(&pilot.standard_error()?, Band::Whole) / target).powi(2)).ceil().max(1.0);
    Some((paths, errors_with(study, paths)?.map(|(error, _)| error)))
}

/// The true and the estimated error of a picture with so many paths, unless that would take too long.
fn errors_with(study: &Study, paths: f64) -> Option<Option<(Estimate, Option<Estimate>)>> {
    if paths > f64::from(study.effort.pick([128, 1024, MOST_RENDERED])) {
        return Some(None);
    }
    // Two independent pictures differ by √2 times their error, so no reference is needed.
    let pair = study.repeat("target", 2, |seed| study.film(study.random(seed), paths as u32))?;
    let rms = |image: Image| Estimate::rms(study.brightness(&image, Band::Whole));
    let error = rms(pair[0].mean().zip(&pair[1].mean(), |a, b| a - b)).times(0.5f64.sqrt());
    Some(Some((error, pair[0].standard_error().map(rms))))
}

pub fn report(lesson: &StandardError, effort: Effort) -> Option<Report> {
    let study = Study::of(
        lesson,
        &lesson.shared,
        effort.pick([UVec2::new(48, 32), UVec2::new(48, 32), UVec2::new(96, 64)]),
        effort,
    )?;
    let reference = study.reference(effort.pick([1024, 4096, 4096]))?;
    let ladder = Ladder::measure(&study, &reference, effort.pick([6, 16, 16]))?;
    let rungs = || (0..COUNTS.len()).map(|rung| (rung, Figure::from(COUNTS[rung])));
    let error = |rung| ladder.true_error(rung, Band::Whole);
    let estimated = |rung: usize| ladder.pooled(|errors| errors[rung].estimated.unwrap_or(f64::NAN));
    let mut report = Report::default();

    let (paths, achieved) = aim_at(&study, lesson.target_error)?;
    let now = errors_with(&study, lesson.shared.paths.into())?;
    report.readout("estimated_now", "", now.and_then(|(_, estimated)| estimated));
    report.readout("true_now", "", now.map(|(error, _)| error));
    report.readout("slope", "", ladder.slope(Band::Whole));
    report.readout("predicted_paths", "", paths);
    report.readout("achieved_error", "", achieved);
    report.readout("achieved_over_target", "", achieved.map(|achieved| achieved.times(1.0 / lesson.target_error)));

    let columns =
        [("paths", ""), ("true_error", ""), ("estimated_error", ""), ("ratio", ""), ("error_root_m", ""), ("drop", "")];
    let row = |(rung, count): (usize, Figure)| {
        let drop = rung.checked_sub(1).map(|above| error(above).over(error(rung)));
        let figures =
            [error(rung), estimated(rung), ladder.estimate_over_truth(rung), ladder.constant(rung, Band::Whole)];
        [count].into_iter().chain(figures.map(Figure::from)).chain([drop.into()]).collect()
    };
    report.table("errors", &columns, rungs().map(row));

    let costs = measured_costs(&study, &reference, effort.pick([3, 8, 8]))?;
    let rows = [2u32, 4, 8]
        .into_iter()
        .zip(costs)
        .map(|(less, cost)| vec![(1.0 / f64::from(less)).into(), (less * less).into(), cost.into()]);
    report.table("costs", &[("noise_share", ""), ("predicted_factor", ""), ("measured_factor", "")], rows);

    let row = |(rung, count): (usize, Figure)| {
        vec![
            count,
            error(rung).into(),
            ladder.pooled(|errors| errors[rung].against_coarse).into(),
            ladder.overstatement(rung).into(),
        ]
    };
    report.table(
        "references",
        &[("paths", ""), ("against_fine", ""), ("against_coarse", ""), ("overstatement", "")],
        rungs().map(row),
    );

    let curve = |figure: &dyn Fn(usize) -> f64| {
        (0..COUNTS.len()).map(|rung| [COUNTS[rung].into(), figure(rung)]).collect::<Vec<_>>()
    };
    let series = vec![
        Series::new("law", Ink::Faint, Stroke::Dashed, curve(&|rung| error(0).value / f64::from(COUNTS[rung]).sqrt())),
        Series::new("true_error", Ink::Blue, Stroke::Marked, curve(&|rung| error(rung).value)),
        Series::new("estimated_error", Ink::Sun, Stroke::Marked, curve(&|rung| estimated(rung).value)),
        Series::new(
            "against_coarse",
            Ink::Red,
            Stroke::Marked,
            curve(&|rung| ladder.pooled(|errors| errors[rung].against_coarse).value),
        ),
    ];
    report.plot("errors", [("paths", ""), ("rms_error", "")], Axes::LogLog, series);
    Some(report)
}
