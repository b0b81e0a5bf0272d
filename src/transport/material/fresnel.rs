//! What a smooth boundary reflects and refracts, for unpolarised light.
//!
//! η is the far side's index over the near side's. Snell: sinθt = sinθi/η. The reflected share is
//! F = (rs² + rp²)/2, and 1 where Snell's law has no solution.

use crate::math::{Float, Mask, Rgb, Simd, Vector};

/// The cosine of the refracted ray; 0 under total internal reflection.
#[inline(always)]
pub fn refracted_cos<S: Simd>(cos: Float<S>, eta: Float<S>) -> Float<S> {
    (1.0 - (1.0 - cos * cos) / (eta * eta)).max(0.0).sqrt()
}

/// F between two clear media.
#[inline(always)]
pub fn dielectric<S: Simd>(cos: Float<S>, eta: Float<S>) -> Float<S> {
    let cos = cos.clamp(1e-7, 1.0);
    let refracted = refracted_cos(cos, eta);
    let rs = (cos - eta * refracted) / (cos + eta * refracted);
    let rp = (eta * cos - refracted) / (eta * cos + refracted);
    (0.5 * (rs * rs + rp * rp)).only(!eta.equals(1.0))
}

/// F of a metal whose refractive index is `eta` + i·`k`.
#[inline(always)]
pub fn conductor<S: Simd>(cos: Float<S>, eta: Rgb<S>, k: Rgb<S>) -> Rgb<S> {
    let cos = cos.clamp(1e-7, 1.0);
    let (cos2, sin2) = (cos * cos, 1.0 - cos * cos);
    let channel = {
        #[inline(always)]
        |eta: Float<S>, k: Float<S>| {
            // a + i·b is the complex root of (η + i·k)² − sin²θ.
            let real = eta * eta - k * k - sin2;
            let a2_plus_b2 = (real * real + (2.0 * eta * k).squared()).sqrt();
            let twice_a_cos = (2.0 * (a2_plus_b2 + real)).max(0.0).sqrt() * cos;
            let (s, p) = (a2_plus_b2 + cos2, a2_plus_b2.mul_add(cos2, sin2 * sin2).max(1e-20));
            let rs2 = (s - twice_a_cos) / (s + twice_a_cos);
            // The mean of rs² and rp², which is rs² times (p − 2a·cosθ·sin²θ)/(p + 2a·cosθ·sin²θ).
            rs2.max(0.0) * p / twice_a_cos.mul_add(sin2, p)
        }
    };
    Rgb::new(channel(eta.r, k.r), channel(eta.g, k.g), channel(eta.b, k.b))
}

/// Schlick's approximation, from the reflectance `f0`: F₀ + (1 − F₀)(1 − cosθ)⁵.
#[inline(always)]
pub fn schlick<S: Simd>(cos: Float<S>, f0: f32) -> Float<S> {
    let away = (1.0 - cos).clamp(0.0, 1.0);
    f0 + (1.0 - f0) * away.squared().squared() * away
}

/// `direction` is the way that the ray travels.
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

/// Refracts in the lanes of `transmitted`, and reflects in the others.
#[inline(always)]
pub fn reflect_or_refract<S: Simd>(
    direction: Vector<S>,
    normal: Vector<S>,
    eta: Float<S>,
    transmitted: Mask<S>,
) -> Vector<S> {
    reflect(direction, normal).replace(transmitted, refract(direction, normal, eta)).normalized()
}
