//! What every BRDF and every sampler must obey.

use std::f64::consts::PI;

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::Verdict;
use super::pairs::{Pair, Slip, angle, mirrored, place, raw, spread, worst_difference};
use crate::lessons::kit::{Claim, Estimate};
use crate::math::{Float, Portable, lanes};
use crate::scene::{Code, Material};
use crate::transport::bsdf::{Bsdf, ShadingPoint};
use crate::transport::examination::{CHANCE, DRAWS, Direction, Findings, direction, examine};
use crate::transport::material::microfacet::halfway;
use crate::wgsl::{Fault, Shader};

/// Of `wo` from the normal, in degrees.
const ANGLES: [f64; 4] = [10.0, 45.0, 70.0, 85.0];
/// What the quadrature may be off by, at the edge of a lobe.
const QUADRATURE: f64 = 0.005;
/// What two values in 32 bits may differ by, where a lobe is steep.
pub(super) const ROUNDING: f64 = 0.01;

/// What the harness finds from one side.
pub(super) struct Side {
    pub wo: Vec3,
    pub found: Findings,
}

fn with_bsdf<R>(source: &str, wo: Vec3, look: impl FnOnce(&dyn Bsdf<Portable>) -> R) -> R {
    Material::Code(Code::running(source)).with_bsdf(ShadingPoint::facing(lanes(wo), 1.0), look)
}

pub(super) fn sides(source: &str, seed: u64) -> Vec<Side> {
    let side = |degrees: f64| {
        let wo = direction(degrees.to_radians().cos(), 0.1).first();
        Side { wo, found: with_bsdf(source, wo, |bsdf| examine(bsdf, Some(mirrored(wo).as_dvec3()), seed)) }
    };
    ANGLES.into_par_iter().map(side).collect()
}

/// The side where `measure` is largest.
pub(super) fn worst(sides: &[Side], measure: impl Fn(&Findings) -> f64) -> (&Side, f64, String) {
    let side = sides.iter().max_by(|a, b| measure(&a.found).total_cmp(&measure(&b.found))).expect("there are sides");
    (side, measure(&side.found), format!("θo = {}", angle(side.wo)))
}

/// Those on the sampler are left out if the source has none.
pub fn verdicts(source: &str, seed: u64) -> Result<Vec<Verdict>, Fault> {
    let (shader, sides) = (Shader::of(source)?, sides(source, seed));
    let mut verdicts = vec![numbers(&shader), energy(&sides), reciprocity(&shader)];
    if shader.sampler.is_some() {
        verdicts.extend([integral(&sides), chi_squared(source, &sides), reach(&sides)]);
    }
    Ok(verdicts)
}

/// Whether all that it gives are numbers, and none is negative. This one takes next to no time.
pub fn numbers(shader: &Shader) -> Verdict {
    let mut pairs = spread();
    // Formulas divide by zero where the directions meet each other or the normal.
    let special = [1.0, 0.8, 0.1].map(|cos| direction(cos, 0.0).first());
    pairs.extend(special.into_iter().flat_map(|wo| [wo, mirrored(wo), Vec3::Z].map(|wi| [wi, wo])));
    let unsound = |value: DVec3, [no_number, negative]: [&'static str; 2]| match () {
        () if !value.is_finite() => Some(no_number),
        () => (value.min_element() < -1e-6).then_some(negative),
    };
    let mistake = |pair: Pair| {
        let of_brdf = unsound(raw(&shader.brdf, pair), ["brdf_no_number", "brdf_negative"]);
        let of_sampler = shader.sampler.as_ref().and_then(|[sample, pdf]| {
            let u = (pair[0] * 0.499 + 0.5).with_z(0.0);
            let drawn = raw(sample, [pair[1], u]);
            let of_sample = match drawn.length() {
                length if !length.is_finite() => Some("sample_no_number"),
                // A zero vector says that there is no sample.
                length => (length != 0.0 && (length - 1.0).abs() > 2e-3).then_some("sample_not_unit"),
            };
            let of_sample =
                of_sample.map(|key| (key, format!("θo = {}, u = ({:.2}, {:.2})", angle(pair[1]), u.x, u.y)));
            unsound(raw(pdf, pair), ["pdf_no_number", "pdf_negative"]).map(|key| (key, place(pair))).or(of_sample)
        });
        of_brdf.map(|key| (key, place(pair))).or(of_sampler)
    };
    let mistakes = Vec::from_iter(pairs.into_iter().filter_map(mistake));
    let (first, place) = mistakes.first().cloned().unwrap_or_default();
    Verdict::new(Claim::exactly("code_numbers", mistakes.len() as f64, 0.0), place, "sound", || first)
}

fn energy(sides: &[Side]) -> Verdict {
    let reflected = |found: &Findings| found.glossy_albedo[1].max_element();
    let (_, most, place) = worst(sides, reflected);
    // A slip of π shows from above too, and is gone when it is divided out.
    let is_pi = reflected(&sides[0].found) > 1.0 + QUADRATURE && most < PI * (1.0 + QUADRATURE);
    let claim = Claim::below("code_energy", most, 1.0 + QUADRATURE);
    Verdict::new(claim, place, "conserves", || if is_pi { "gains_pi" } else { "gains" })
}

fn reciprocity(shader: &Shader) -> Verdict {
    const SLIPS: [Slip; 2] = [("cosine_of_wi", |[wi, _]| wi.z), ("cosine_of_wo", |[_, wo]| wo.z)];
    let pairs = spread();
    let asymmetry = |factor: fn(Pair) -> f32| {
        let value = |pair| raw(&shader.brdf, pair) / f64::from(factor(pair));
        worst_difference(&pairs, |[wi, wo]| [value([wi, wo]), value([wo, wi])])
    };
    let (most, pair) = asymmetry(|_| 1.0);
    let mistake = || SLIPS.iter().find(|(_, factor)| asymmetry(*factor).0 < ROUNDING).map_or("one_way", |slip| slip.0);
    Verdict::new(Claim::below("code_reciprocity", most, ROUNDING), place(pair), "reciprocal", mistake)
}

fn integral(sides: &[Side]) -> Verdict {
    // Samples that go under the surface are lost, and the density there is not asked for.
    let total = |found: &Findings| found.chances.iter().sum::<f64>() + found.lost;
    let (Side { found, .. }, _, place) = worst(sides, |found| (total(found) - 1.0).abs());
    let measured =
        Estimate { value: total(found), error: (found.lost * (1.0 - found.lost) / DRAWS as f64).abs().sqrt() };
    let is_pi = ((measured.value - found.lost) / PI + found.lost - 1.0).abs() < 2.0 * QUADRATURE;
    let claim = Claim::near("code_integral", measured, 1.0, QUADRATURE);
    Verdict::new(claim, place, "normalised", || if is_pi { "pdf_pi" } else { "not_normalised" })
}

fn chi_squared(source: &str, sides: &[Side]) -> Verdict {
    let (side, deviation, place) = worst(sides, |found| found.cells.deviation(&found.chances));
    let mistake = || {
        let (Findings { cells, chances, lost, .. }, wo) = (&side.found, lanes(side.wo));
        let scale = (1.0 - lost) / chances.iter().sum::<f64>();
        let fits = |factor: &dyn Fn(Direction) -> Float<Portable>| {
            let chances = with_bsdf(source, side.wo, |bsdf| cells.integrals(|wi| [bsdf.pdf(wi) * factor(wi)]));
            cells.deviation(chances.as_flattened()) < CHANCE
        };
        match () {
            () if cells.deviation(&Vec::from_iter(chances.iter().map(|chance| chance * scale))) < CHANCE => {
                "only_scale"
            }
            () if fits(&|wi| wi.z) || fits(&|wi| halfway(wo, wi).z) => "pdf_cosine",
            () => "not_the_samplers",
        }
    };
    Verdict::new(Claim::below("code_chi_squared", deviation, CHANCE), place, "follows", mistake)
}

fn reach(sides: &[Side]) -> Verdict {
    let (_, share, place) = worst(sides, |found| found.unreached / found.glossy_albedo[1].max_element().max(1e-30));
    Verdict::new(Claim::below("code_reach", share, QUADRATURE), place, "reaches", || "unreached")
}
