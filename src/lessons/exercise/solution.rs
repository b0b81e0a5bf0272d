//! A student's code beside the teacher's. Laws alone pass a dark BRDF that lacks its 1/π, or any other that is lawful.

use std::f32::consts::{FRAC_1_PI, PI};

use super::Verdict;
use super::laws::{ROUNDING, sides};
use super::pairs::{Pair, Slip, angle, place, raw, spread, worst_difference};
use crate::lessons::kit::Claim;
use crate::parameters::{Slot, Value};
use crate::wgsl::{Fault, Marked, Shader, marked};

/// A sampler may have so many times the variance of the solution's.
const NOISIER: f64 = 1.5;

const SLIPS: [Slip; 8] = [
    ("lacks_pi", |_| PI),
    ("extra_pi", |_| FRAC_1_PI),
    ("cosine_of_wi", |[wi, _]| wi.z),
    ("cosine_of_wo", |[_, wo]| wo.z),
    ("both_cosines", |[wi, wo]| wi.z * wo.z),
    ("lacks_cosine", |[wi, _]| wi.z.recip()),
    ("lacks_cosine", |[_, wo]| wo.z.recip()),
    ("lacks_cosine", |[wi, wo]| (wi.z * wo.z).recip()),
];

/// `source`, with each marked constant at the value that `value_of` gives it, if any.
fn with_constants(source: &str, value_of: impl Fn(&mut Marked) -> Option<Value>) -> String {
    // From the last one back, so that no edit moves those that are still to come.
    marked(source).into_iter().rev().fold(source.to_owned(), |source, mut constant| {
        let is_set = value_of(&mut constant).is_some_and(|value| constant.field().set(&value).is_ok());
        if is_set { constant.written_into(&source) } else { source }
    })
}

/// `source`, with its sliders where `model` has those of the same names.
pub fn with_constants_of(source: &str, model: &str) -> String {
    let theirs = marked(model);
    with_constants(source, |own| Some(theirs.iter().find(|their| their.name == own.name)?.clone().field().slot.value()))
}

/// With each slider elsewhere, so that code which ignores one is found out.
fn moved(source: &str) -> String {
    with_constants(source, |constant| {
        let field = constant.field();
        let ([low, high], number) = (field.spec.slider, field.slot.value().number()?);
        let number = number + 0.3 * (if number - low > high - number { low } else { high } - number);
        Some(Value::Number(if let Slot::Count(_) = field.slot { number.round() } else { number }))
    })
}

pub fn against_solution(source: &str, solution: &str, seed: u64) -> Result<Vec<Verdict>, Fault> {
    let pairs = spread();
    let mut both = Vec::new();
    for solution in [solution.to_owned(), moved(solution)] {
        both.push([Shader::of(&with_constants_of(source, &solution))?, Shader::of(&solution)?]);
    }
    let difference = |[own, right]: &[std::sync::Arc<Shader>; 2], factor: fn(Pair) -> f32| {
        worst_difference(&pairs, |pair| [raw(&own.brdf, pair), raw(&right.brdf, pair) * f64::from(factor(pair))])
    };
    let [as_given, elsewhere] = [0, 1].map(|setting| difference(&both[setting], |_| 1.0));
    let (most, pair) = if as_given.0 < ROUNDING { elsewhere } else { as_given };
    let mistake = || match SLIPS.iter().find(|(_, factor)| difference(&both[0], *factor).0 < ROUNDING) {
        _ if as_given.0 < ROUNDING => "ignores_slider",
        slip => slip.map_or("differs", |slip| slip.0),
    };
    let mut verdicts = vec![Verdict::new(Claim::below("code_brdf", most, ROUNDING), place(pair), "agrees", mistake)];
    match both[0].each_ref().map(|shader| shader.sampler.is_some()) {
        [_, false] => {}
        [false, true] => {
            verdicts.push(Verdict::new(Claim::exactly("code_sampler", 0.0, 1.0), String::new(), "", || "no_sampler"))
        }
        [true, true] => verdicts.push(noise(&with_constants_of(source, solution), solution, seed)),
    }
    Ok(verdicts)
}

/// Any sampler will do that is about as good as the solution's.
fn noise(source: &str, solution: &str, seed: u64) -> Verdict {
    let ratios = sides(source, seed).into_iter().zip(sides(solution, seed)).map(|(own, right)| {
        // A perfect sampler has no variance to be a multiple of.
        let floor = 0.01 * right.found.albedo.length_squared() / 3.0 + 1e-12;
        ((own.found.variance + floor) / (right.found.variance + floor), own.wo)
    });
    let (ratio, wo) = ratios.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are sides");
    Verdict::new(Claim::below("code_sampler", ratio, NOISIER), format!("θo = {}", angle(wo)), "quiet", || "noisy")
}
