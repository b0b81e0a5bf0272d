//! Each arrangement's error, pooled over seeds.

use glam::UVec2;

use super::{ARRANGEMENTS, Arrangement, first_bounce, spectrum};
use crate::film::Image;
use crate::lessons::kit::*;
use crate::lessons::sampling::{Band, Study};
use crate::math::lane;
use crate::transport::sampling::{Sampler, warp};

pub const COUNTS: [u32; 5] = [2, 4, 8, 16, 32];
pub const SIZE: UVec2 = UVec2::splat(64);

/// One picture against the reference.
pub struct Trial {
    pub rms: f64,
    pub mean: f64,
    pub error: Image<f32>,
}

/// By arrangement and repeat, at one count.
pub fn trials(study: &Study, reference: &Image, count: u32, repeats: usize) -> Option<Vec<Vec<Trial>>> {
    let of = |(key, pattern): super::Named| {
        study.repeat(&format!("{key} {count}"), repeats, |seed| {
            let picture = study.picture(study.boxes.settings(pattern(count), seed), count)?;
            Some(Trial {
                rms: study.rms_error(&picture, reference, Band::Whole),
                mean: study.mean(&picture, Band::Whole),
                error: picture.zip(reference, |value, truth| value.y - truth.y),
            })
        })
    };
    ARRANGEMENTS.into_iter().map(of).collect()
}

/// Trials at each of [`COUNTS`].
pub struct Comparison(Vec<Vec<Vec<Trial>>>);

impl Comparison {
    pub fn measure(study: &Study, reference: &Image, repeats: usize) -> Option<Self> {
        COUNTS.into_iter().map(|count| trials(study, reference, count, repeats)).collect::<Option<_>>().map(Self)
    }

    fn at(&self, count: u32, arrangement: usize) -> impl Iterator<Item = &Trial> {
        self.0[count.ilog2() as usize - 1][arrangement].iter()
    }

    pub fn error(&self, count: u32, arrangement: usize) -> Estimate {
        Estimate::rms(self.at(count, arrangement).map(|trial| trial.rms))
    }

    /// Over the error of random samples.
    pub fn ratio(&self, count: u32, arrangement: usize) -> Estimate {
        if arrangement == 0 { 1.0.into() } else { self.error(count, arrangement).over(self.error(count, 0)) }
    }

    pub fn slope(&self, arrangement: usize) -> Estimate {
        slope_of(&COUNTS.map(|count| (count, self.error(count, arrangement))))
    }

    pub fn correlation(&self, arrangement: usize) -> Estimate {
        Estimate::of(self.at(16, arrangement).map(|trial| spectrum::neighbour_correlation(&trial.error)))
    }

    pub fn mean(&self, count: u32, arrangement: usize) -> Estimate {
        Estimate::of(self.at(count, arrangement).map(|trial| trial.mean))
    }
}

/// The log–log slope through independent errors, with the ± that theirs give it.
pub fn slope_of(errors: &[(u32, Estimate)]) -> Estimate {
    let slope = |nudged: usize| {
        let point = |(index, &(count, error)): (usize, &(u32, Estimate))| {
            (count.into(), error.value + if index == nudged { error.error } else { 0.0 })
        };
        fitted_slope(errors.iter().enumerate().map(point))
    };
    let value = slope(usize::MAX);
    Estimate { value, error: (0..errors.len()).map(|nudged| (slope(nudged) - value).powi(2)).sum::<f64>().sqrt() }
}

/// One pixel's first turns, seen from above.
pub fn on_disc(sampler: &Sampler, count: u32) -> Vec<[f32; 2]> {
    let direction = |index| warp::cosine_hemisphere(first_bounce(sampler, 0, index).map(|number| lane(number.into())));
    (0..count).map(|index| direction(index).first().truncate().to_array()).collect()
}

pub fn report(lesson: &Arrangement, effort: Effort) -> Option<Report> {
    let study = Study::of(lesson, &lesson.shared, SIZE, effort)?;
    let reference = study.reference(effort.pick([512, 2048, 4096]))?;
    let comparison = Comparison::measure(&study, &reference, effort.pick([3, 8, 32]))?;
    let mut report = Report::default();
    let each = || ARRANGEMENTS.into_iter().map(|(key, _)| key).enumerate();

    report.readout("error_ratio", "", comparison.ratio(32, 3));
    report.readout("neighbour_correlation", "", comparison.correlation(3));
    report.readout("seeds", "", comparison.at(2, 0).count());
    let columns: Vec<_> = [("paths", "")].into_iter().chain(each().map(|(_, key)| (key, ""))).collect();
    let row = |count: u32| {
        [count.into()].into_iter().chain(each().map(|(which, _)| comparison.error(count, which).into())).collect()
    };
    report.table("errors", &columns, COUNTS.map(row));
    let row = |(which, key)| {
        let ratio = comparison.ratio(32, which);
        let saving = Estimate { value: ratio.value.powi(-2), error: 2.0 * ratio.error * ratio.value.powi(-3) };
        let figures =
            [comparison.slope(which), ratio, saving, comparison.correlation(which), comparison.mean(32, which)];
        [Figure::Label(key)].into_iter().chain(figures.map(Figure::from)).collect()
    };
    let columns =
        [("arrangement", ""), ("slope", ""), ("ratio_at_32", ""), ("saving", ""), ("correlation", ""), ("mean", "")];
    report.table("summary", &columns, each().map(row));
    let series = each().zip([Ink::Red, Ink::Green, Ink::Sun, Ink::Blue]).map(|((which, key), ink)| {
        Series::new(key, ink, Stroke::Marked, COUNTS.map(|count| [count.into(), comparison.error(count, which).value]))
    });
    report.plot("errors", [("paths", ""), ("rms_error", "")], Axes::LogLog, series.collect());

    // Spectra need many repeats, so high counts get fewer, and a reference that is finer still.
    let paths = lesson.shared.paths.min(1024);
    let repeats = (effort.pick([96, 512, 2048]) / paths).clamp(2, 64) as usize;
    let reference = if paths > 32 && effort.level > 0 { study.reference(16 * paths.max(256))? } else { reference };
    let now = trials(&study, &reference, paths, repeats)?;
    let is_shown = paths == lesson.shared.paths;
    let error = |which: usize| Estimate::rms(now[which].iter().map(|trial| trial.rms));
    let correlation =
        |which: usize| Estimate::of(now[which].iter().map(|trial| spectrum::neighbour_correlation(&trial.error)));
    for (key, figure) in [
        ("random_now", error(0)),
        ("stratified_now", error(1)),
        ("blue_noise_now", error(3)),
        ("ratio_now", error(3).over(error(0))),
        ("stratified_correlation", correlation(1)),
        ("blue_noise_correlation", correlation(3)),
    ] {
        report.readout(key, "", is_shown.then_some(figure));
    }
    for (trials, (_, pattern)) in now.iter().zip(ARRANGEMENTS) {
        report.insets.push(vec![
            Inset::Disc("directions", on_disc(&Sampler::new(pattern(paths), 0), paths)),
            Inset::Image("spectrum", spectrum::picture(trials.iter().map(|trial| &trial.error), SIZE)),
        ]);
    }
    Some(report)
}
