//! A point of light. Of intensity I, it gives the irradiance I/d² at the distance d.
//!
//! A spot shines only into a cone about its −Y, and fades evenly with the angle toward the cone's edge.

use glam::DVec3;

use super::shape::ShapeSample;
use super::tree::Cluster;
use crate::math::{Float, Simd, Vector};
use crate::transport::sampling::DELTA;

/// Angles from the axis, in whole turns.
#[derive(Clone, Copy, Debug)]
pub struct Cone {
    /// Up to here the intensity is full.
    pub inner: f64,
    /// From here it is 0.
    pub outer: f64,
}

impl Cone {
    pub const ALL_ROUND: Self = Self { inner: 1.0, outer: 1.0 };

    /// A point has no size, so its row holds the cone there: the outer angle, and the slope of the fade.
    pub(super) fn as_size(self) -> DVec3 {
        DVec3::new(self.outer, 1.0 / (self.outer - self.inner).max(1e-7), 0.0)
    }

    pub(super) fn cluster(self) -> Cluster {
        if self.outer >= 0.5 {
            return Cluster::all_round(0.0, 1.0);
        }
        // The bound falls from 1 to 0 a little outside the cone, so that its edge is never starved.
        let edge = (std::f64::consts::TAU * self.outer).cos();
        let slope = 1.0 / (1.0 - edge).max(0.05);
        Cluster { axis: DVec3::NEG_Y * slope, slack: 0.25 - slope * edge, ..Cluster::all_round(0.0, 1.0) }
    }
}

#[inline(always)]
pub fn sample<S: Simd>(cone: Vector<S>, receiver: Vector<S>) -> ShapeSample<S> {
    let (outer, slope, distance) = (cone.x, cone.y, receiver.length());
    let angle = (receiver.x.squared() + receiver.z.squared()).sqrt().atan2_turns(-receiver.y);
    let weight = ((outer - angle) * slope).min(1.0) / distance.squared();
    ShapeSample {
        valid: weight.gt(0.0) & weight.is_finite(),
        wi: -receiver * (1.0 / distance),
        distance,
        cos_at_lamp: Float::splat(distance.simd(), 1.0),
        pdf: Float::splat(distance.simd(), DELTA),
        weight,
    }
}
