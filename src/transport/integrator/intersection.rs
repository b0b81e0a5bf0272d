//! Step 4 of a bounce: where the ray ends.

use super::Integrator;
use super::path::{Path, Vertex};
use crate::math::{Float, Simd, outlined};
use crate::transport::geometry::Geometry;

impl Integrator<'_> {
    /// Moves the vertex to the nearest surface before `t_max`, or else to `t_max` itself.
    #[inline(always)]
    pub(super) fn intersect<S: Simd>(&self, path: &mut Path<S>, scene: &Geometry, t_max: Float<S>) {
        outlined!(t_max.simd(), {
            path.vertex = Vertex::new(&path.ray, &scene.intersect(&path.ray, t_max.only(path.active)), path.active);
        })
    }
}
