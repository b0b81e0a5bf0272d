use std::f64::consts::PI;

use glam::UVec2;

use super::PathSample;
use super::numbers::furnace;
use crate::lessons::kit::*;
use crate::lessons::sampling::{Band, Boxes, Study};
use crate::scene::{Material, Sky};
use crate::transport::bsdf::HemisphereSampling;
use crate::transport::{Plane, Settings};

const SIZE: UVec2 = UVec2::new(96, 64);
const REPEATS: usize = 32;

pub fn all(lesson: &PathSample, effort: Effort) -> Option<Vec<Claim>> {
    let study = Study::of(lesson, &lesson.shared, SIZE, effort)?;
    let reference = study.reference(2048)?;
    let mut claims = Vec::new();

    let errors = study.repeat("doubling", REPEATS, |seed| {
        let error = |doublings: u32| {
            Some(study.rms_error(&study.picture(study.random(seed), 1 << doublings)?, &reference, Band::Whole))
        };
        (0..=6).map(error).collect::<Option<Vec<f64>>>()
    })?;
    let ratios = (0..6).map(|step| Estimate::of(errors.iter().map(|errors| errors[step + 1] / errors[step])));
    claims.push(Claim::below("error_falls", ratios.max_by(|a, b| a.value.total_cmp(&b.value))?, 1.0));

    // Each of these is a ratio of the shadow band's figure to the sunlit band's.
    let ratios = study.repeat("bands", REPEATS, |seed| {
        let film = study.film(study.random(seed), 16)?;
        let (all, indirect, errors) = (film.mean(), film.indirect(), film.standard_error()?);
        let one_bounce = study.picture(Settings { bounces: Some(1), ..study.random(seed) }, 16)?;
        let ratio = |figure: &dyn Fn(Band) -> f64| figure(Band::Shadow) / figure(Band::Sunlit);
        Some([
            ratio(&|band| study.mean(&indirect, band) / study.mean(&all, band)),
            ratio(&|band| study.mean(&all, band) / study.mean(&one_bounce, band)),
            ratio(&|band| study.rms(&errors, band) / study.mean(&all, band)),
        ])
    })?;
    let ratio = |which: usize| Estimate::of(ratios.iter().map(|ratios| ratios[which]));
    claims.push(Claim::above("shadow_is_more_indirect", ratio(0), 3.0));
    claims.push(Claim::above("bounces_brighten_shadow_most", ratio(1), 1.0));
    claims.push(Claim::above("shadow_is_noisier", ratio(2), 1.0));

    let dark_sky = PathSample { shared: Boxes { sky_strength: 0.0, ..lesson.shared.clone() }, ..lesson.clone() };
    let dark = Study::of(&dark_sky, &dark_sky.shared, SIZE, effort)?;
    let direct = dark.film(dark.random(effort.seed), 16)?.plane(Plane::Direct);
    claims.push(Claim::exactly(
        "shadow_has_no_direct_sun",
        dark.brightness(&direct, Band::Shadow).reduce(f64::max)?,
        0.0,
    ));

    // The boxes are about as bright as the sky that they hide, so only a black sky shows a wrong weight.
    let mut turning_seeds = seeds(effort.seed, "turning");
    for (study, case) in [(&study, "sky_strength=1"), (&dark, "sky_strength=0")] {
        let mut mean_with = |hemisphere| {
            let film = study.film(Settings { hemisphere, ..study.random(turning_seeds.next()?) }, 512)?;
            Some(study.mean_with_error(&film, Band::Whole))
        };
        claims.push(
            Claim::near(
                "turnings_agree",
                mean_with(HemisphereSampling::Uniform)?.over(mean_with(HemisphereSampling::Cosine)?),
                1.0,
                0.0,
            )
            .case(case),
        );
    }

    claims.push(open_ground_claim(lesson, effort)?);
    claims.extend(furnace_claims(&lesson.shared, effort)?);

    const SCATTER_REPEATS: usize = 400;
    let means = study.repeat("scatter", SCATTER_REPEATS, |seed| {
        let film = study.film(study.random(seed), 4)?;
        Some(Band::ALL.map(|band| study.mean_with_error(&film, band)))
    })?;
    for (band, name) in [(Band::Shadow, "shadow_error_matches_scatter"), (Band::Sunlit, "sunlit_error_matches_scatter")]
    {
        let of_band = || means.iter().map(|means| means[band as usize]);
        let scatter = Estimate::of(of_band().map(|mean| mean.value)).error * (SCATTER_REPEATS as f64).sqrt();
        let ratio = scatter / Estimate::rms(of_band().map(|mean| mean.error)).value;
        // The relative standard error of a standard deviation from n values is 1/√(2(n − 1)).
        claims.push(Claim::near(
            name,
            Estimate { value: ratio, error: (2.0 * (SCATTER_REPEATS - 1) as f64).powf(-0.5) },
            1.0,
            0.0,
        ));
    }
    Some(claims)
}

/// With nothing in the way, L = ρ·(E·sin(elevation)/π + L_sky).
fn open_ground_claim(lesson: &PathSample, effort: Effort) -> Option<Claim> {
    let empty = PathSample { shared: Boxes { boxes: 0, ..lesson.shared.clone() }, ..lesson.clone() };
    let scene = empty.alone();
    let (Some(sun), Sky::Uniform(sky), Material::Diffuse(ground)) =
        (&scene.sun, &scene.sky, &scene.objects[0].material)
    else {
        return None;
    };
    let expected = ground.albedo.y * (sun.irradiance.y * sun.elevation.to_radians().sin() / PI + sky.radiance.y);
    let study = Study::of(&empty, &empty.shared, SIZE, effort)?;
    Some(Claim::near(
        "open_ground_follows_formula",
        study.mean(&study.picture(study.random(effort.seed), 4)?, Band::Whole),
        expected,
        1e-6,
    ))
}

fn furnace_claims(boxes: &Boxes, effort: Effort) -> Option<[Claim; 3]> {
    let count_other = |boxes: Boxes, samples, allowed: &[f64]| {
        let furnace = furnace(boxes, SIZE, effort)?;
        let picture = furnace.picture(furnace.random(effort.seed), samples)?;
        Some(furnace.brightness(&picture, Band::Whole).filter(|value| !allowed.contains(value)).count() as f64)
    };
    let unlimited = furnace(Boxes { bounces: None, ..boxes.clone() }, SIZE, effort)?;
    let picture = unlimited.picture(unlimited.random(effort.seed), 256)?;
    let worst =
        unlimited.brightness(&picture, Band::Whole).max_by(|a, b| (a - 1.0).abs().total_cmp(&(b - 1.0).abs()))?;
    Some([
        Claim::exactly("furnace_empty_ground", count_other(Boxes { boxes: 0, ..boxes.clone() }, 16, &[1.0])?, 0.0),
        Claim::exactly("furnace_paths_are_0_or_1", count_other(boxes.clone(), 1, &[0.0, 1.0])?, 0.0),
        // Roulette ends the rare path that is caught in a gap, which moves its pixel by 1/256.
        Claim::near("furnace_converges_to_1", worst, 1.0, 2.0 / 256.0),
    ])
}
