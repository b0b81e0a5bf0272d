//! The approximations that light things behind smooth glass, water and wax. Their bias is in docs/physics.md.
//!
//! BSDF sampling almost never meets the sun, and never the beam or a point lamp. So shadow rays to
//! these three may pass a smooth refracting boundary, and BSDF samples that pass one then ignore the
//! sun. Glowing surfaces and the sky take no shortcut. Without `Settings::shortcuts`, nothing does.

pub mod exit_lobe;
pub mod glass;
mod sea;

use glam::Vec3;

use super::Integrator;
use super::path::Path;
use super::scatterer::Place;
use crate::math::{Float, Mask, Simd, Vector};
use crate::transport::light::{LightSample, SceneLight};
use crate::transport::material::fresnel;
use crate::transport::sampling::DELTA;
use crate::transport::world::Media;

impl Integrator<'_> {
    /// Where `light` is worth sampling. From inside wax, only the beam and a lamp in the wax can be
    /// reached; the sun and point lamps outside are met by its exit lobe.
    #[inline(always)]
    pub(super) fn can_reach<S: Simd>(
        &self,
        light: SceneLight,
        path: &Path<S>,
        place: Place<S>,
        stand_in: Mask<S>,
    ) -> Mask<S> {
        let (behind_boundary, surfacing) = match place {
            Place::Medium => (path.history.behind_boundary, stand_in & false),
            _ => (stand_in & false, stand_in & path.history.behind_boundary),
        };
        match light {
            SceneLight::Sun(_) => !behind_boundary,
            SceneLight::Sky(_) => !behind_boundary & !stand_in,
            SceneLight::Beam(_) => !surfacing,
            SceneLight::Lamps(_) => self.can_reach_lamps(path, behind_boundary),
        }
    }

    #[inline(always)]
    pub(super) fn can_reach_lamps<S: Simd>(&self, path: &Path<S>, behind_boundary: Mask<S>) -> Mask<S> {
        !behind_boundary | self.world.media.have(path.media.innermost(), Media::HOLDS_LAMP)
    }

    /// Where the shadow ray may pass a smooth refracting boundary.
    #[inline(always)]
    pub(super) fn takes_shortcut<S: Simd>(
        &self,
        light: SceneLight,
        sample: &LightSample<S>,
        path: &Path<S>,
        place: Place<S>,
    ) -> Mask<S> {
        let allowed = sample.valid & self.settings.shortcuts;
        match light {
            SceneLight::Sun(_) | SceneLight::Beam(_) => allowed,
            SceneLight::Sky(_) => allowed & false,
            SceneLight::Lamps(_) => {
                allowed & sample.pdf.equals(DELTA) & !(path.history.behind_boundary & matches!(place, Place::Medium))
            }
        }
    }

    /// A stand-in lobe serves only the lights that take shortcuts, and no BSDF sample competes with it.
    /// Under the sea, the sun is seen along its refraction by the mean surface.
    #[inline(always)]
    pub(super) fn adapt_to_shortcuts<S: Simd>(
        &self,
        light: SceneLight,
        sample: &mut LightSample<S>,
        path: &Path<S>,
        stand_in: Mask<S>,
    ) {
        if let SceneLight::Lamps(_) = light {
            sample.valid &= !stand_in | sample.pdf.equals(DELTA);
        }
        sample.pdf = sample.pdf.replace(stand_in, DELTA);
        let under_sea = sample.valid & self.submerged(path.media) & self.settings.shortcuts;
        if let (SceneLight::Sun(_), Some(sea)) = (light, &self.world.sea)
            && under_sea.any()
        {
            let (up, eta) = (Vector::splat(under_sea.simd(), Vec3::Y), Float::splat(under_sea.simd(), sea.water.eta));
            sample.valid &= !under_sea | sample.wi.y.gt(0.0);
            sample.wi = sample.wi.replace(under_sea, -fresnel::refract(-sample.wi, up, eta));
        }
    }
}
