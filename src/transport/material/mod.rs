//! How surfaces turn light.

pub mod diffuse;
pub mod fresnel;
pub mod microfacet;
pub mod paving;
pub mod sheet;
pub mod veins;
pub mod velvet;

use crate::math::{Float, Rgb, Simd, Vector};

/// A sampled continuation of a path.
pub struct Bounce<S: Simd> {
    pub direction: Vector<S>,
    /// BSDF × cosθ ÷ density: what the path's throughput is multiplied by.
    pub weight: Rgb<S>,
}

/// A surface at one point, seen from one direction. Directions point away from it.
pub trait Bsdf<S: Simd> {
    /// BSDF × |cosθ| for light from `to`.
    fn scattered(&self, to: Vector<S>) -> Rgb<S>;

    /// Of [`Bsdf::sample`], per solid angle.
    fn density(&self, to: Vector<S>) -> Float<S>;

    fn sample(&self, random: [Float<S>; 2], pick: Float<S>) -> Vector<S>;

    #[inline(always)]
    fn bounce(&self, random: [Float<S>; 2], pick: Float<S>) -> Bounce<S> {
        let direction = self.sample(random, pick);
        Bounce { direction, weight: self.scattered(direction) / self.density(direction).max(1e-12) }
    }
}
