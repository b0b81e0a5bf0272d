//! Shadow rays through flat glass and water, to the sun, the sky and the beam.
//!
//! Flat faces keep parallel light parallel, so Snell's law gives its direction behind them. A straight
//! ray guesses which faces the light crosses, and the bent ray counts only if it then does reach the
//! light. Each face passes (1 − F)·cosθ_light/cosθ_receiver of the irradiance. So this is exact, and
//! photons bring whatever it does not find.

use super::Integrator;
use super::path::{Path, Vertex};
use super::shadow::{ShadowRay, intersect, occluded};
use crate::math::{Bits, Float, Mask, Rgb, Simd, Vector, outlined};
use crate::transport::geometry::{FAR, Hit};
use crate::transport::light::{LightSample, SceneLight};
use crate::transport::material::fresnel;
use crate::transport::medium::Nesting;
use crate::transport::sampling::SampleId;
use crate::transport::world::Trait;

/// Enough for a tank with glass walls behind double glazing.
const MOST_FACES: usize = 8;
/// In a medium, the beam is looked for up to so many free paths from its axis.
const BEAM_REACH: f32 = 8.0;

/// Whether two unit vectors differ by no more than rounding.
#[inline(always)]
pub(super) fn are_alike<S: Simd>(one: Vector<S>, other: Vector<S>) -> Mask<S> {
    (one - other).length_squared().lt(4e-8)
}

impl Integrator<'_> {
    /// Replaces the samples whose straight way leads through flat faces.
    #[inline(always)]
    pub(super) fn sample_through_panes<S: Simd>(
        &self,
        light: SceneLight,
        sample: &mut LightSample<S>,
        path: &Path<S>,
        lanes: Mask<S>,
    ) {
        let Some((wi, bent)) = self.aim(light, &path.vertex, path.media, path.id, sample.wi, lanes) else { return };
        let (transmittance, distance) = self.follow(light, path, wi, sample.wi, bent);
        sample.valid = sample.valid.replace(bent, transmittance.is_positive());
        sample.radiance_over_pdf = sample.radiance_over_pdf.replace(bent, sample.radiance_over_pdf * transmittance);
        (sample.wi, sample.distance) = (sample.wi.replace(bent, wi), sample.distance.replace(bent, distance));
        sample.traced |= bent;
    }

    /// The direction that the light from `toward` has after the flat faces on the straight way, and
    /// where there are any.
    #[inline(always)]
    pub(super) fn aim<S: Simd>(
        &self,
        light: SceneLight,
        vertex: &Vertex<S>,
        media: Nesting<S>,
        id: SampleId<S>,
        toward: Vector<S>,
        mut lanes: Mask<S>,
    ) -> Option<(Vector<S>, Mask<S>)> {
        let (simd, panes) = (lanes.simd(), self.world.media.panes.as_ref()?);
        let mut t_max = Float::splat(simd, FAR);
        if let SceneLight::Beam(beam) = light {
            self.world.media.beam_meets_pane.then_some(())?;
            let ([ahead, from_axis], medium) =
                (beam.place_of(vertex.point), self.coefficients(media.innermost(), None));
            let free_paths = (from_axis - beam.radius) * medium.sigma_s.smallest().only(vertex.margin.equals(0.0));
            (t_max, lanes) = (ahead, lanes & ahead.gt(0.0) & free_paths.lt(BEAM_REACH));
        }
        if !lanes.any() {
            return None;
        }
        outlined!(simd, {
            let mut straight = ShadowRay::new(self.set_out(vertex, media, toward), t_max.only(lanes));
            let (mut faces, mut count, mut bent) = ([(toward, t_max); MOST_FACES], 0, lanes & false);
            while count < MOST_FACES {
                let hit = intersect(panes, &straight.ray, straight.t_max);
                if !hit.found.any() {
                    break;
                }
                let beyond = self.across(straight.media, hit.object, hit.from_inside);
                let eta = hit.found.select(self.relative_eta(straight.media, beyond, id), 1.0);
                (faces[count], count) = ((hit.normal, eta), count + 1);
                (bent, lanes) = (bent | !eta.equals(1.0), lanes & (eta.equals(1.0) | self.is_flat(&hit)));
                straight.cross(&hit, beyond, toward);
                straight.t_max = straight.t_max.only(lanes);
            }
            let mut wi = toward;
            for &(normal, eta) in faces[..count].iter().rev() {
                wi = wi.replace(!eta.equals(1.0), -fresnel::refract(-wi, -normal, 1.0 / eta).normalized());
            }
            (bent & lanes).any().then_some((wi, bent & lanes))
        })
    }

    #[inline(always)]
    fn is_flat<S: Simd>(&self, hit: &Hit<S>) -> Mask<S> {
        self.is_flat_glass(hit.object, hit.normal, hit.shading_normal)
    }

    #[inline(always)]
    pub(super) fn is_flat_glass<S: Simd>(
        &self,
        object: Bits<S>,
        normal: Vector<S>,
        shading_normal: Vector<S>,
    ) -> Mask<S> {
        let (media, medium) = (&self.world.media, self.world.media.inside.words(object));
        !media.have(medium, Trait::Curved) & !media.have(medium, Trait::Rough) & are_alike(normal, shading_normal)
    }

    /// The share of the irradiance from `toward` that arrives from `wi`, over η² here, and the way to the first face.
    #[inline(always)]
    fn follow<S: Simd>(
        &self,
        light: SceneLight,
        path: &Path<S>,
        wi: Vector<S>,
        toward: Vector<S>,
        mut going: Mask<S>,
    ) -> (Rgb<S>, Float<S>) {
        let (simd, media) = (going.simd(), &self.world.media);
        let all = media.occluders.as_ref().expect("panes are media");
        let mut shadow = ShadowRay::new(self.set_out(&path.vertex, path.media, wi), Float::splat(simd, FAR));
        shadow.stride = self.stride(path);
        let mut share = Rgb::splat(simd, 1.0 / media.eta_of(shadow.media).squared());
        let (mut arrived, mut dispersed, mut events, mut first) = (going & false, going & false, path.bounces(), None);
        while going.any() {
            let mut on_course = are_alike(shadow.ray.direction, toward);
            shadow.t_max = going.select(FAR, 0.0);
            if let SceneLight::Beam(beam) = light {
                let [ahead, from_axis] = beam.place_of(shadow.ray.origin);
                on_course &= ahead.gt(0.0) & from_axis.lt(beam.radius);
                shadow.t_max = shadow.t_max.replace(going & on_course, ahead);
            }
            let hit = intersect(&all.clear, &shadow.ray, shadow.t_max);
            going &= hit.found | on_course;
            going &= !occluded(&all.opaque, &shadow.ray, hit.distance.only(going));
            share *= self.attenuation(&shadow, hit.distance, going);
            (arrived, going) = (arrived | (going & !hit.found), going & hit.found);
            first.get_or_insert(hit.distance);
            if !going.any() {
                break;
            }
            let beyond = self.across(shadow.media, hit.object, hit.from_inside);
            let (eta, cos) = (self.relative_eta(shadow.media, beyond, path.id), -hit.normal.dot(shadow.ray.direction));
            let (refracts, passed) = (going & !eta.equals(1.0), 1.0 - fresnel::dielectric(cos, eta));
            share *= refracts.select(passed * fresnel::refracted_cos(cos, eta) / cos.max(1e-6), 1.0);
            events = events.replace(refracts, events + 1);
            going &= !refracts
                | (self.is_flat(&hit) & passed.gt(0.0) & events.le(self.settings.bounces.unwrap_or(u32::MAX)));
            if media.any_disperses {
                dispersed |= refracts & self.disperses(shadow.media, beyond);
            }
            let refracted = fresnel::refract(shadow.ray.direction, hit.normal, eta).normalized();
            shadow.cross(&hit, beyond, shadow.ray.direction.replace(refracts, refracted));
        }
        if dispersed.any() {
            share = share.replace(dispersed & !path.history.dispersed, share * self.wavelength(path.id).tint);
        }
        (share.only(arrived), first.unwrap_or(shadow.t_max))
    }
}
