//! The box round an object, along the world's axes.

use glam::DVec3;

use super::{Object, SceneAssets};
use crate::transport::geometry::Bounds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub low: DVec3,
    pub high: DVec3,
}

impl Extent {
    pub fn centre(self) -> DVec3 {
        self.low.midpoint(self.high)
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn size(self) -> DVec3 {
        self.high - self.low
    }
}

impl Object {
    pub fn extent(&self, assets: &SceneAssets) -> Extent {
        self.extent_of(assets, None)
    }

    /// Of a `part` of its solid, or else of the whole.
    pub fn extent_of(&self, assets: &SceneAssets, part: Option<Bounds>) -> Extent {
        /// A point of light is handled as if it reached this far each way.
        const POINT: f64 = 0.08;
        let (centre, half) = match self.shape.bounds(assets) {
            None => (self.placement.position, DVec3::splat(POINT)),
            Some((whole, to_object)) => {
                let (local, to_world) = (part.unwrap_or(whole), self.placement.to_world() * to_object);
                let centre = to_world.transform_point3(local.centre().as_dvec3());
                (centre, to_world.matrix3.abs() * (0.5 * local.size().as_dvec3()))
            }
        };
        Extent { low: centre - half, high: centre + half }
    }
}
