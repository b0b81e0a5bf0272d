//! The three questions that every light answers. Densities are per steradian at the receiver.

use crate::math::{Bits, Float, Mask, Rgb, Simd, Vector};

/// The point that light is wanted at.
#[derive(Clone, Copy)]
pub struct Receiver<S: Simd> {
    pub point: Vector<S>,
    /// Light from behind this normal is of no use. It is zero where light from all sides is.
    pub normal: Vector<S>,
    pub highlight: Highlight<S>,
}

/// Roughly where a glossy surface reflects from, so that the lamps there can be preferred.
#[derive(Clone, Copy)]
pub struct Highlight<S: Simd> {
    /// The mirror direction.
    pub direction: Vector<S>,
    /// In radians.
    pub width: Float<S>,
    /// The fraction of the reflected light that is in it. It is below 1.
    pub share: Float<S>,
}

impl<S: Simd> Highlight<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self { direction: Vector::splat(simd, 0.0), width: Float::splat(simd, 1.0), share: Float::splat(simd, 0.0) }
    }
}

impl<S: Simd> Receiver<S> {
    /// One that takes light from all sides alike.
    #[inline(always)]
    pub fn in_the_open(point: Vector<S>) -> Self {
        Self { point, normal: Vector::splat(point.simd(), 0.0), highlight: Highlight::none(point.simd()) }
    }

    /// This one, with `other` in the lanes of `mask`.
    #[inline(always)]
    pub fn replace(&self, mask: Mask<S>, other: &Self) -> Self {
        let (old, new) = (&self.highlight, &other.highlight);
        Self {
            point: self.point.replace(mask, other.point),
            normal: self.normal.replace(mask, other.normal),
            highlight: Highlight {
                direction: old.direction.replace(mask, new.direction),
                width: old.width.replace(mask, new.width),
                share: old.share.replace(mask, new.share),
            },
        }
    }
}

#[derive(Clone, Copy)]
pub struct LightSample<S: Simd> {
    /// The other fields mean nothing outside these lanes.
    pub valid: Mask<S>,
    /// The unit vector toward the light.
    pub wi: Vector<S>,
    /// How far a shadow ray must be free: to just short of the light.
    pub distance: Float<S>,
    /// For a delta light, this is the irradiance on a surface that faces it.
    pub radiance_over_pdf: Rgb<S>,
    /// It includes the probability of choosing this lamp among all. `DELTA` if no other direction was possible.
    pub pdf: Float<S>,
    /// Which lamp, among several.
    pub lamp: Bits<S>,
    /// Its way has been traced already, round a bend, and `radiance_over_pdf` is what arrives.
    pub traced: Mask<S>,
}

impl<S: Simd> LightSample<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let (valid, zero, lamp) = (Mask::splat(simd, false), Float::splat(simd, 0.0), Bits::splat(simd, 0));
        Self {
            valid,
            wi: Vector::splat(simd, zero),
            distance: zero,
            radiance_over_pdf: Rgb::splat(simd, zero),
            pdf: zero,
            lamp,
            traced: valid,
        }
    }
}

/// Where a ray has met a light. Of a light that is infinitely far away, only `wi` is known.
#[derive(Clone, Copy)]
pub struct LightHit<'a, S: Simd> {
    pub lanes: Mask<S>,
    /// The ray's direction.
    pub wi: &'a Vector<S>,
    pub point: &'a Vector<S>,
    pub normal: &'a Vector<S>,
    pub lamp: Bits<S>,
    pub triangle: Bits<S>,
    pub uv: &'a [Float<S>; 2],
    pub from_inside: Mask<S>,
}

pub trait Light {
    /// Chooses a direction toward the light, in `lanes`, by two numbers that are uniform in [0, 1).
    fn sample<S: Simd>(&self, at: &Receiver<S>, u: [Float<S>; 2], lanes: Mask<S>) -> LightSample<S>;

    /// The density with which [`Light::sample`] would have chosen `hit`.
    fn pdf<S: Simd>(&self, at: &Receiver<S>, hit: &LightHit<S>) -> Float<S>;

    /// What the light sends back along the ray.
    fn radiance<S: Simd>(&self, hit: &LightHit<S>) -> Rgb<S>;
}
