//! How surfaces turn light.

pub mod diffuse;
pub mod fresnel;

use crate::math::{Rgb, Simd, Vector};

/// A sampled continuation of a path.
pub struct Bounce<S: Simd> {
    pub direction: Vector<S>,
    /// BSDF × cosθ ÷ density: what the path's throughput is multiplied by.
    pub weight: Rgb<S>,
}
