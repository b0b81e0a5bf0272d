use glam::UVec2;

use super::StandardError;
use super::numbers::{COARSE, COUNTS, Ladder, aim_at, measured_costs};
use crate::lessons::kit::*;
use crate::lessons::sampling::{Band, Study};

/// The ratio furthest from 1. Its claim is a stated 10%, with no allowance for chance on top.
fn furthest_from_one(ratios: impl Iterator<Item = f64>) -> Option<f64> {
    ratios.max_by(|a, b| (a - 1.0).abs().total_cmp(&(b - 1.0).abs()))
}

pub fn all(lesson: &StandardError, effort: Effort) -> Option<Vec<Claim>> {
    let study = Study::of(lesson, &lesson.shared, UVec2::new(64, 64), effort)?;
    let reference = study.reference(8192)?;
    let ladder = Ladder::measure(&study, &reference, 32)?;
    let (rungs, last) = (0..COUNTS.len(), COUNTS.len() - 1);
    let drift = |band| {
        furthest_from_one(rungs.clone().map(|rung| ladder.constant(rung, band).value / ladder.constant(0, band).value))
    };
    let estimates = furthest_from_one(rungs.clone().skip(1).map(|rung| ladder.estimate_over_truth(rung).value))?;
    let constants = ladder.constant(last, Band::Shadow).over(ladder.constant(last, Band::Sunlit));
    let (_, achieved) = aim_at(&study, lesson.target_error)?;
    let mut claims = vec![
        Claim::near("error_root_m_is_constant", drift(Band::Whole)?, 1.0, 0.1),
        Claim::near("estimate_matches_truth", estimates, 1.0, 0.1),
        Claim::near("half_noise_costs_four_times", measured_costs(&study, &reference, 32)?[0], 4.0, 0.0),
        Claim::near("shadow_obeys_law", drift(Band::Shadow)?, 1.0, 0.1),
        Claim::near("sunlit_obeys_law", drift(Band::Sunlit)?, 1.0, 0.1),
        Claim::above("band_constants_differ", constants, 1.0),
        // Independent errors add in squares, so the factor is √(1 + M/N).
        Claim::near(
            "coarse_reference_overstates",
            ladder.overstatement(last),
            (1.0 + f64::from(COUNTS[last] / COARSE)).sqrt(),
            0.0,
        ),
        Claim::above("overstatement_grows", ladder.overstatement(last).over(ladder.overstatement(2)), 1.0),
    ];
    claims.push(Claim::near("target_is_reached", achieved?.times(1.0 / lesson.target_error), 1.0, 0.02));
    Some(claims)
}
