//! A path at the sea's surface: glitter, then reflection or refraction, or foam where it folds.

use super::Walk;
use super::path::{Arrival, SEES_SUN};
use crate::math::{Bits, Float, Mask, Rgb, Simd, Vector};
use crate::transport::material::diffuse::{self, Turning};
use crate::transport::material::{Bounce, fresnel, microfacet};
use crate::transport::sea::Sea;
use crate::transport::sea::waves::Patch;
use crate::transport::world::SEA;

const FOAM_ALBEDO: f32 = 0.85;
/// Glitter that lights other things is spread this wide, or it would be fireflies.
const INDIRECT_ROUGHNESS: f32 = 0.35;

impl<S: Simd, const PLAIN: bool> Walk<'_, S, PLAIN> {
    /// The surface at `point`, with the waves smaller than a pixel turned into roughness.
    #[inline(always)]
    pub(super) fn sea_patch(&self, sea: &Sea, point: Vector<S>, direction: Vector<S>, rest: [Float<S>; 2]) -> Patch<S> {
        // A pixel at a grazing angle is long and narrow; this is the mean of its two sides.
        let across = point.length() * self.world.camera.pixel_size(self.batch.picture);
        sea.surface.waves.patch(rest, across / direction.y.abs().max(1e-3).sqrt())
    }

    #[inline(always)]
    pub(super) fn sea(&self, at: &mut Arrival<S>, lanes: Mask<S>, sea: &Sea) {
        let (view, here, id) = (-at.path.ray.direction, at.path.media, self.sample_id(at.path.slot));
        let below = here.holds(SEA);
        let beyond = here.crossed(Bits::splat(self.simd, SEA), below);
        let indices = &self.world.media.eta;
        let eta = indices.floats(beyond.innermost()) / indices.floats(here.innermost());
        let patch = self.sea_patch(sea, at.path.ray.origin, view, at.coordinates);
        // The mesh is coarser than the waves, so their normal may have to be turned to face the ray.
        let normal = patch.normal.times_sign_of(patch.normal.dot(at.normal));
        let normal = view.mul_add((0.02 - normal.dot(view)).max(0.0), normal).normalized();
        let foam = patch.jacobian.le(0.0) & sea.foam & !eta.equals(1.0);
        let white = Rgb::splat(self.simd, FOAM_ALBEDO);

        let spread = at.path.flags.has(SEES_SUN).select(patch.roughness, patch.roughness.max(INDIRECT_ROUGHNESS));
        let lit = lanes & !below;
        if lit.any() {
            self.gather_lights(
                at,
                lit,
                #[inline(always)]
                |to: Vector<S>| {
                    let reflected = sea.reflectance(0.5 * (view + to).length(), eta);
                    let glitter = reflected * microfacet::reflection_density(normal, view, to, spread);
                    Rgb::splat(self.simd, glitter).replace(foam, diffuse::reflected(white, to.dot(normal)))
                },
            );
        }

        let random = self.sampler.turn(id, at.path.events);
        let facet = microfacet::visible_normal(normal, view, patch.roughness, random);
        let through = !foam & self.sampler.pick(id, at.path.events).ge(sea.reflectance(view.dot(facet), eta));
        let mut direction = fresnel::turn(-view, facet, eta, through);
        if foam.any() {
            direction = direction.replace(foam, diffuse::turn(white, normal, random, Turning::Cosine).direction);
        }
        at.leave(Bounce { direction, weight: Rgb::splat(self.simd, 1.0).replace(foam, white) }, through);
        at.path.media = here.replace(through, beyond);
        at.path.flags = at.path.flags.replace(!through & (foam | !below), self.diffused());
    }
}
