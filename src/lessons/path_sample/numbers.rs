//! Brightness by bounce limit, the bands' direct and indirect light, and the white furnace.

use glam::{DVec3, UVec2};

use super::PathSample;
use crate::lessons::kit::*;
use crate::lessons::sampling::{Band, Boxes, Study};
use crate::preview::Part;
use crate::scene::Material;
use crate::transport::{Plane, Settings};

const LIMITS: [Option<u32>; 7] = [Some(1), Some(2), Some(3), Some(4), Some(8), Some(16), None];

/// The same scene with albedo 1 everywhere, a sky of 1 and no sun.
pub fn furnace<'a>(boxes: Boxes, size: UVec2, effort: Effort<'a>) -> Option<Study<'a>> {
    let mut scene = PathSample { shared: boxes.clone(), ..PathSample::default() }.alone();
    scene.objects.iter_mut().for_each(|object| object.material = Material::diffuse(DVec3::ONE));
    Lighting::furnace().apply(&mut scene);
    Study::new(scene, &boxes, size, effort)
}

pub fn report(lesson: &PathSample, effort: Effort) -> Option<Report> {
    let (boxes, size) = (&lesson.shared, UVec2::new(96, 64));
    let study = Study::of(lesson, boxes, size, effort)?;
    let mut report = Report::default();

    // Many short repeats give every column a ±, shares and differences too.
    let (repeats, samples) = effort.pick([(8, 1), (16, 4), (32, 8)]);
    let parts = study.repeat("bands", repeats, |seed| {
        let film = study.film(study.random(seed), samples)?;
        let (all, direct) = (film.mean(), film.plane(Plane::Direct));
        Some(Band::ALL.map(|band| (study.mean(&all, band), study.mean(&direct, band))))
    })?;
    let pooled = |band: Band, part: fn(f64, f64) -> f64| {
        Estimate::of(parts.iter().map(|bands| bands[band as usize]).map(|(all, direct)| part(all, direct)))
    };
    let indirect_share = |band| pooled(band, |all, direct| 1.0 - direct / all);
    report.readout("mean_brightness", "", pooled(Band::Whole, |all, _| all));
    let spreads = study.repeat("noise", repeats, |seed| {
        Some(2.0 * study.rms(&study.film(study.random(seed), 4)?.standard_error()?, Band::Whole))
    })?;
    report.readout("noise_of_mean", "", Estimate::rms(spreads).times(f64::from(boxes.paths).powf(-0.5)));
    let shown: fn(f64, f64) -> f64 = match lesson.light {
        Part::All => |all, _| all,
        Part::Direct => |_, direct| direct,
        Part::Indirect => |all, direct| all - direct,
    };
    report.readout("shown_in_shadow", "", pooled(Band::Shadow, shown));
    report.readout("shown_in_sunlight", "", pooled(Band::Sunlit, shown));
    report.readout("shadow_indirect_share", "%", indirect_share(Band::Shadow));
    report.readout("sunlit_indirect_share", "%", indirect_share(Band::Sunlit));
    report.readout("paths_measured", "", repeats * samples as usize);
    let row = |band: Band| {
        let parts = [
            pooled(band, |all, _| all),
            pooled(band, |_, direct| direct),
            pooled(band, |all, direct| all - direct),
            indirect_share(band),
        ];
        [band.label(), study.pixels(band).into()].into_iter().chain(parts.map(Figure::from)).collect()
    };
    let columns =
        [("band", ""), ("pixels", ""), ("mean", ""), ("direct", ""), ("indirect", ""), ("indirect_share", "%")];
    report.table("bands", &columns, Band::ALL.map(row));

    let mut by_limit = Vec::new();
    for (bounces, seed) in LIMITS.into_iter().zip(seeds(effort.seed, "limits")) {
        let film = study.film(Settings { bounces, ..study.random(seed) }, repeats as u32 * samples)?;
        by_limit.push((bounces, Band::ALL.map(|band| study.mean_with_error(&film, band))));
    }
    let limit = |bounces: Option<u32>| bounces.map_or(Figure::Label("no_limit"), Figure::from);
    let rows =
        by_limit.iter().map(|(bounces, means)| [limit(*bounces)].into_iter().chain(means.map(Figure::from)).collect());
    report.table("by_bounce_limit", &[("bounce_limit", ""), ("whole", ""), ("shadow", ""), ("sunlit", "")], rows);
    let unlimited = by_limit.last()?.1;
    let series = Band::ALL.into_iter().zip([Ink::Strong, Ink::Blue, Ink::Sun]).map(|(band, ink)| {
        let share = |means: &[Estimate; 3]| 100.0 * means[band as usize].value / unlimited[band as usize].value;
        let points = by_limit.iter().filter_map(|(bounces, means)| Some([f64::from((*bounces)?), share(means)]));
        Series::new(band.key(), ink, Stroke::Marked, points)
    });
    report.plot("by_bounce_limit", [("bounce_limit", ""), ("share_of_unlimited", "%")], Axes::Linear, series.collect());

    let mut rows = Vec::new();
    let cases = [
        ("empty_ground", 0, boxes.bounces),
        ("with_limit", boxes.boxes, boxes.bounces),
        ("no_limit", boxes.boxes, None),
    ];
    for ((case, count, bounces), seed) in cases.into_iter().zip(seeds(effort.seed, "furnace")) {
        let furnace = furnace(Boxes { boxes: count, bounces, ..boxes.clone() }, size, effort)?;
        let picture = furnace.picture(furnace.random(seed), boxes.paths.min(effort.pick([16, 256, 1024])))?;
        let values = || furnace.brightness(&picture, Band::Whole);
        let (least, most, ones) =
            (values().reduce(f64::min), values().reduce(f64::max), values().filter(|&value| value == 1.0).count());
        rows.push(vec![Figure::Label(case), least.into(), most.into(), ones.into(), picture.pixels.len().into()]);
    }
    report.table(
        "furnace",
        &[("case", ""), ("minimum", ""), ("maximum", ""), ("exactly_one", ""), ("pixels", "")],
        rows,
    );
    Some(report)
}
