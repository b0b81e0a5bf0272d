//! Sends a share of the paths in fog toward the bright aureole round the sun.
//!
//! One that went there by chance would get the whole peak of the phase function at its next
//! scattering, as a firefly. Going there more often, with a smaller weight, changes no mean.

use super::Integrator;
use super::path::Path;
use super::scatterer::{Place, Scatterer};
use crate::math::{Float, Frame, Mask, Simd, Vector};
use crate::transport::bsdf::{Bsdf, BsdfSample};
use crate::transport::geometry::{FAR, Ray};
use crate::transport::medium::fog::FogMethod;
use crate::transport::medium::phase::{henyey_greenstein, sample_henyey_greenstein};

/// The share where the fog hides the sun and scatters only forward.
const LARGEST_SHARE: f32 = 0.5;

pub struct Aureole<S: Simd> {
    to_sun: Vector<S>,
    g: f32,
    share: Float<S>,
}

impl Integrator<'_> {
    #[inline(always)]
    pub(super) fn aureole<S: Simd>(&self, path: &Path<S>) -> Option<Aureole<S>> {
        let (fog, sun) = (self.fog_by(FogMethod::Traced)?, self.world.lights.sun.as_ref()?);
        let (simd, in_air) = (path.active.simd(), path.active & path.media.innermost().equals(0));
        if !in_air.any() || fog.g <= 0.0 || sun.direction.y <= 0.0 {
            return None;
        }
        let to_sun = Vector::splat(simd, sun.direction);
        let hidden = 1.0 - (-fog.optical_depth(&Ray::new(path.vertex.point, to_sun), Float::splat(simd, FAR))).exp();
        Some(Aureole { to_sun, g: fog.g.min(0.95), share: (hidden.sqrt() * (LARGEST_SHARE * fog.g)).only(in_air) })
    }
}

impl<S: Simd> Aureole<S> {
    /// The sample's `pdf` stays the BSDF's own, since that is what light sampling weighs itself against.
    #[inline(always)]
    pub fn mixed_with(
        &self,
        bsdf: &Scatterer<S, impl Bsdf<S>>,
        [u, v]: [Float<S>; 2],
        u_lobe: Float<S>,
    ) -> BsdfSample<S> {
        // A sharp reflection would gain nothing.
        let mut share = self.share.only(!bsdf.local.is_delta(u.simd()));
        if let Some([alpha, glossy]) = bsdf.local.gloss() {
            share *= 1.0 - glossy * (1.0 - alpha);
        }
        let sunward = u_lobe.lt(share);
        let own = bsdf.sample([u, v], ((u_lobe - share) / (1.0 - share)).clamp(0.0, 1f32.next_down()));
        let cos = sample_henyey_greenstein(self.g, u);
        let toward = Frame::about(self.to_sun).to_world(Vector::spherical(cos.complement(), cos, v));
        let (wi, pdf) = (own.wi.replace(sunward, toward), sunward.select(bsdf.pdf(toward), own.pdf));
        let mixed_pdf = pdf.lerp(henyey_greenstein(wi.dot(self.to_sun), self.g), share);
        let own_gain = own.is_delta().select(1.0 / (1.0 - share), own.pdf / mixed_pdf).replace(share.equals(0.0), 1.0);
        let weight = (own.weight * own_gain)
            .replace(sunward, bsdf.local.evaluate(bsdf.frame.to_local(toward)) * (1.0 / mixed_pdf));
        let is_behind = if let Place::Medium = bsdf.place {
            Mask::splat(u.simd(), false)
        } else {
            toward.dot(bsdf.frame.z).lt(0.0)
        };
        BsdfSample { wi, weight, pdf, transmitted: own.transmitted.replace(sunward, is_behind) }
    }
}
