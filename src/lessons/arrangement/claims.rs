use glam::UVec2;

use super::numbers::{Comparison, SIZE, slope_of};
use super::{ARRANGEMENTS, Arrangement};
use crate::lessons::kit::*;
use crate::lessons::sampling::{Band, Boxes, Study};

const REPEATS: usize = 64;
/// Indices of the arrangements; claims number them from 1, as the panes do.
const RANDOM: usize = 0;
const STRATIFIED: usize = 1;
const ROTATED: usize = 2;
const BLUE_NOISE: usize = 3;
const ARRANGED: [usize; 3] = [STRATIFIED, ROTATED, BLUE_NOISE];

pub fn all(lesson: &Arrangement, effort: Effort) -> Option<Vec<Claim>> {
    let compare = |bounces| {
        let study = Study::of(lesson, &Boxes { bounces, ..lesson.shared.clone() }, SIZE, effort)?;
        let reference = study.reference(2048)?;
        Some((Comparison::measure(&study, &reference, REPEATS)?, study.mean(&reference, Band::Whole), study))
    };
    let ((four, true_mean, study), (one, ..)) = (compare(Some(4))?, compare(Some(1))?);
    let numbered = |claim: Claim, which: usize| claim.case(format!("({})", which + 1));
    let mut claims = Vec::new();

    for which in ARRANGED {
        let worst = [4, 8, 16, 32]
            .map(|count| four.ratio(count, which))
            .into_iter()
            .max_by(|a, b| a.value.total_cmp(&b.value))?;
        claims.push(numbered(Claim::below("less_error_than_random", worst, 1.0), which));
    }
    claims.push(Claim::near(
        "stratified_and_rotated_alike",
        four.error(16, STRATIFIED).over(four.error(16, ROTATED)),
        1.0,
        0.0,
    ));

    claims.push(Claim::above("shared_pattern_blotches", four.correlation(STRATIFIED), 0.1));
    // Rotated pixels still share their elevations, which leaves a trace of correlation.
    claims.extend(
        [(RANDOM, 0.0), (ROTATED, 0.03)]
            .map(|(which, trace)| numbered(Claim::near("noise_is_white", four.correlation(which), 0.0, trace), which)),
    );
    claims.push(Claim::below("blue_noise_cancels", four.correlation(BLUE_NOISE), 0.0));
    claims.push(Claim::rounds_to("blue_noise_at_one_bounce", one.correlation(BLUE_NOISE), -0.1, 1));

    // The reference's own mean is good to about 1e-5. A pattern's bias is largest where it has few
    // points, and even there it takes many seeds to show.
    for (which, (key, pattern)) in ARRANGEMENTS.into_iter().enumerate() {
        let means = study.repeat(&format!("mean of {key}"), 16 * REPEATS, |seed| {
            Some(study.mean(&study.picture(study.boxes.settings(pattern(2), seed), 2)?, Band::Whole))
        })?;
        for (count, mean) in [(2, Estimate::of(means)), (32, four.mean(32, which))] {
            claims.push(Claim::near("same_mean", mean, true_mean, 5e-5).case(format!("({}) M = {count}", which + 1)));
        }
    }
    claims.extend(ARRANGED.map(|which| {
        numbered(Claim::above("shallower_at_four_bounces", four.slope(which).minus(one.slope(which)), 0.0), which)
    }));

    let small = Study::of(lesson, &lesson.shared, UVec2::new(16, 16), effort)?;
    for which in ARRANGED {
        let short = slope_of(&[(2, scatter(&small, which, 2, 1024)?), (32, scatter(&small, which, 32, 256)?)]);
        let long = slope_of(&[(32, scatter(&small, which, 32, 320)?), (1024, scatter(&small, which, 1024, 48)?)]);
        let distance = |slope: Estimate| Estimate { value: (slope.value + 0.5).abs(), ..slope };
        claims.push(numbered(Claim::below("slope_approaches_half", distance(long).minus(distance(short)), 0.0), which));
    }
    Some(claims)
}

/// The error from pairs of independent pictures, since no affordable reference is fine enough.
fn scatter(study: &Study, which: usize, count: u32, pairs: usize) -> Option<Estimate> {
    let (key, pattern) = ARRANGEMENTS[which];
    let pictures = study.repeat(&format!("{key} {count} {pairs}"), 2 * pairs, |seed| {
        study.picture(study.boxes.settings(pattern(count), seed), count)
    })?;
    Some(
        Estimate::rms(pictures.chunks_exact(2).map(|pair| study.rms_error(&pair[0], &pair[1], Band::Whole)))
            .times(0.5f64.sqrt()),
    )
}
