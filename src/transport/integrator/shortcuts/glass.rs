//! A shadow ray's way through glass.
//!
//! A body that stands free bends the ray, and if that still gets away it counts as having found the
//! light. So glass throws a tinted shadow of about the right total brightness, with no focus and no
//! fireflies. A body that rests on something leaves the ray straight: the light that bending would
//! lose is trapped in it, and lands on its support. A ray to a lamp stays straight, to end there.

use crate::math::{Float, Mask, Simd, Vector};
use crate::transport::geometry::{Hit, Ray};
use crate::transport::integrator::scatterer::kept_to_its_side;
use crate::transport::light::SceneLight;
use crate::transport::material::fresnel;

pub struct ShadowThroughGlass<S: Simd> {
    may_bend: bool,
    /// The bodies that the ray has entered and not yet left.
    entered: Float<S>,
    reflections: Float<S>,
}

/// What a shadow ray does at one boundary.
pub struct Crossing<S: Simd> {
    pub transmitted: Mask<S>,
    pub direction: Vector<S>,
    /// Of the light.
    pub share: Float<S>,
}

impl<S: Simd> ShadowThroughGlass<S> {
    const MOST_REFLECTIONS: f32 = 6.0;

    #[inline(always)]
    pub fn new(light: SceneLight, simd: S) -> Self {
        let zero = Float::splat(simd, 0.0);
        Self { may_bend: !matches!(light, SceneLight::Lamps(_)), entered: zero, reflections: zero }
    }

    #[inline(always)]
    pub fn cross(&mut self, ray: &Ray<S>, hit: &Hit<S>, eta: Float<S>, stands_free: Mask<S>) -> Crossing<S> {
        // In the medium that it starts in, the ray already has the direction that it will have outside.
        let from_outside = !hit.from_inside | self.entered.gt(0.0);
        let bends = hit.found & stands_free & !eta.equals(1.0) & from_outside & self.may_bend;
        let cos = -hit.shading_normal.dot(ray.direction);
        let reflectance = fresnel::dielectric(cos, bends.select(eta, eta.max(1.0 / eta)));
        let transmitted = hit.found & !(bends & reflectance.ge(1.0));
        self.entered = (self.entered + hit.from_inside.select(-1.0, 1.0).only(transmitted)).max(0.0);
        self.reflections += (hit.found & !transmitted).select(1.0, 0.0);
        let share = 1.0 - reflectance.only(transmitted & (stands_free | hit.from_inside));
        let bent = fresnel::reflect_or_refract(ray.direction, hit.shading_normal, eta, transmitted);
        Crossing {
            transmitted,
            direction: ray.direction.replace(bends, kept_to_its_side(bent, hit.normal, transmitted).0),
            share: share.only(self.reflections.le(Self::MOST_REFLECTIONS)),
        }
    }
}
