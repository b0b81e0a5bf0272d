//! The sea at one instant: its waves, and the mesh that rays meet.

mod grid;
mod surface;
pub mod waves;

use std::sync::Arc;

use glam::{DVec2, Vec3};
pub use grid::cell_size;
pub use surface::SeaBsdf;
pub use waves::Waves;

use super::geometry::Mesh;
use super::material::fresnel;
use super::medium::Homogeneous;
use crate::math::{Float, Simd};

/// Schlick's F₀ for water, as it is usually quoted.
pub const HEAD_ON: f32 = 0.02;
pub const ETA: f32 = 1.333;

/// The costly part of a sea, about a point near the camera.
pub struct SeaSurface {
    pub waves: Waves,
    pub mesh: Arc<Mesh>,
}

impl SeaSurface {
    /// The point near `eye` to build a sea about. It moves in steps, so that a mesh lasts a while.
    pub fn centre_for(eye: DVec2, wind: f64) -> DVec2 {
        let step = 2.0 * waves::scale(wind);
        (eye / step).round() * step
    }

    pub fn new(waves: Waves) -> Self {
        Self { mesh: Arc::new(grid::mesh(&waves)), waves }
    }
}

#[derive(Clone)]
pub struct Sea {
    pub surface: Arc<SeaSurface>,
    /// Where the waves' origin is, at the mean level.
    pub origin: Vec3,
    pub water: Homogeneous,
    pub foam: bool,
    /// Foam starts at about this Jacobian.
    pub breaking: f32,
    pub schlick: bool,
}

impl Sea {
    #[inline(always)]
    pub fn reflectance<S: Simd>(&self, cos: Float<S>, eta: Float<S>) -> Float<S> {
        reflectance(self.schlick, cos, eta)
    }
}

/// `eta` is the far side's index over the near side's.
#[inline(always)]
pub fn reflectance<S: Simd>(by_schlick: bool, cos: Float<S>, eta: Float<S>) -> Float<S> {
    if !by_schlick {
        return fresnel::dielectric(cos, eta);
    }
    // Schlick's formula takes the angle on the side of the air.
    fresnel::schlick(eta.lt(1.0).select(fresnel::refracted_cos(cos, eta), cos), HEAD_ON).only(!eta.equals(1.0))
}
