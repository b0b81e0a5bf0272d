//! The pairs of directions at which a BRDF is looked at.

use glam::{DVec3, Vec3};

use crate::math::lanes;
use crate::transport::examination::direction;
use crate::transport::material::code::arguments;
use crate::wgsl::Program;

/// `wi` and `wo`.
pub type Pair = [Vec3; 2];

/// A factor by which a BRDF may be off, and the mistake that this would be.
pub type Slip = (&'static str, fn(Pair) -> f32);

pub fn mirrored(wo: Vec3) -> Vec3 {
    Vec3::new(-wo.x, -wo.y, wo.z)
}

/// Spread over the hemisphere, and closer and closer about the mirror direction, where a narrow lobe is.
pub fn spread() -> Vec<Pair> {
    const GOLDEN_TURN: f64 = 0.618_034;
    let spiral = |count: u32, place: u32| {
        direction(0.03 + 0.97 * (f64::from(place) + 0.5) / f64::from(count), f64::from(place) * GOLDEN_TURN + 0.1)
            .first()
    };
    let pairs = (0..23).map(|place| spiral(23, place)).flat_map(|wo| {
        let near =
            (0..8).map(move |place| (mirrored(wo) + spiral(8, place) * 0.5f32.powi(place as i32 + 1)).normalize());
        (0..40).map(move |place| spiral(40, place)).chain(near).map(move |wi| [wi, wo])
    });
    pairs.collect()
}

/// What `program` gives, with nothing put right.
pub fn raw(program: &Program, [first, second]: Pair) -> DVec3 {
    program.run(&arguments(lanes(first), lanes(second))).map(|number| f64::from(number.first())).into()
}

/// The largest relative difference between two functions, and where it is. Values that are tiny beside the usual
/// ones count for less, since they have few digits.
pub fn worst_difference(pairs: &[Pair], both: impl Fn(Pair) -> [DVec3; 2]) -> (f64, Pair) {
    let values = Vec::from_iter(
        pairs.iter().map(|&pair| both(pair).map(|value| if value.is_finite() { value } else { DVec3::ZERO })),
    );
    let usual = values.iter().map(|[a, b]| a.max(*b).max_element().min(1.0)).sum::<f64>() / values.len() as f64;
    let relative =
        |[a, b]: &[DVec3; 2]| ((*a - *b).abs() / (a.abs().max(b.abs()) + 1e-3 * usual.abs() + 1e-30)).max_element();
    values.iter().map(relative).zip(pairs.iter().copied()).max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are pairs")
}

pub fn angle(w: Vec3) -> String {
    format!("{:.0}°", w.z.clamp(-1.0, 1.0).acos().to_degrees())
}

pub fn place([wi, wo]: Pair) -> String {
    format!("θi = {}, θo = {}", angle(wi), angle(wo))
}
