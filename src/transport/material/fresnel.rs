//! A smooth boundary between two clear media, for unpolarised light.
//!
//! η is the far side's index over the near side's. Snell: sinθt = sinθi/η. The reflected share is
//! F = (rs² + rp²)/2, and 1 where Snell's law has no solution.

use crate::math::{Float, Mask, Simd, Vector, lane};

/// The cosine of the refracted ray; 0 under total internal reflection.
#[inline(always)]
pub fn refracted_cos<S: Simd>(cos: Float<S>, eta: Float<S>) -> Float<S> {
    (1.0 - (1.0 - cos * cos) / (eta * eta)).max(0.0).sqrt()
}

#[inline(always)]
pub fn exact<S: Simd>(cos: Float<S>, eta: Float<S>) -> Float<S> {
    let cos = cos.clamp(1e-7, 1.0);
    let refracted = refracted_cos(cos, eta);
    let rs = (cos - eta * refracted) / (cos + eta * refracted);
    let rp = (eta * cos - refracted) / (eta * cos + refracted);
    (0.5 * (rs * rs + rp * rp)).only(!eta.equals(1.0))
}

/// Schlick's approximation, from the reflectance `head_on`: F₀ + (1 − F₀)(1 − cosθ)⁵.
#[inline(always)]
pub fn schlick<S: Simd>(cos: Float<S>, head_on: f32) -> Float<S> {
    let away = (1.0 - cos).clamp(0.0, 1.0);
    head_on + (1.0 - head_on) * away.squared().squared() * away
}

/// The reflected share of light that comes evenly from all directions: ∫ F·2cosθ d(cosθ).
pub fn mean(eta: f32) -> f32 {
    const STEPS: u32 = 256;
    let at = |step| {
        let cos = (f64::from(step) + 0.5) / f64::from(STEPS);
        exact(lane(cos), lane(eta.into())).first() * 2.0 * cos as f32
    };
    (0..STEPS).map(at).sum::<f32>() / STEPS as f32
}

#[inline(always)]
pub fn reflect<S: Simd>(direction: Vector<S>, normal: Vector<S>) -> Vector<S> {
    normal.mul_add(-2.0 * direction.dot(normal), direction)
}

/// `normal` faces the arriving ray.
#[inline(always)]
pub fn refract<S: Simd>(direction: Vector<S>, normal: Vector<S>, eta: Float<S>) -> Vector<S> {
    let cos = -direction.dot(normal);
    normal.mul_add(cos / eta - refracted_cos(cos, eta), direction * (1.0 / eta))
}

/// Refracts in the lanes of `through`, and reflects in the others.
#[inline(always)]
pub fn turn<S: Simd>(direction: Vector<S>, normal: Vector<S>, eta: Float<S>, through: Mask<S>) -> Vector<S> {
    reflect(direction, normal).replace(through, refract(direction, normal, eta)).normalized()
}

/// Reflects with probability F and refracts otherwise, so the weight is 1 either way.
/// Returns the new direction and which lanes went through.
#[inline(always)]
pub fn cross<S: Simd>(
    direction: Vector<S>,
    normal: Vector<S>,
    eta: Float<S>,
    random: Float<S>,
) -> (Vector<S>, Mask<S>) {
    let through = random.ge(exact(-direction.dot(normal), eta));
    (turn(direction, normal, eta, through), through)
}
