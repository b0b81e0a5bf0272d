//! Sets up the BSDF or the phase function at a pack's vertices, and bounces from there.

use super::Integrator;
use super::path::Path;
use super::scatterer::{Place, Scatterer};
use super::shortcuts::exit_lobe::ExitLobe;
use crate::math::{Bits, Float, Frame, Mask, Simd, Vector};
use crate::transport::bsdf::{Bsdf, ShadingPoint};
use crate::transport::geometry::Geometry;
use crate::transport::material::{MaterialKind, Record, fresnel};
use crate::transport::medium::Nesting;
use crate::transport::medium::fog::{Fog, FogPhase};
use crate::transport::medium::phase::HenyeyGreenstein;
use crate::transport::sampling::DELTA;
use crate::transport::sea::waves::Patch;
use crate::transport::sea::{Sea, SeaBsdf};
use crate::transport::world::{Media, SEA};

impl Integrator<'_> {
    /// The shading frame, and the BSDF of each lane's own material in it.
    #[inline(always)]
    pub(super) fn material_at<S: Simd, M: MaterialKind>(
        &self,
        path: &Path<S>,
        eta: Float<S>,
    ) -> (Frame<S>, Vector<S>, impl Bsdf<S> + use<'_, S, M>) {
        let (vertex, hemisphere) = (&path.vertex, self.settings.hemisphere);
        let frame = Frame::about(vertex.shading_normal);
        let mut wo = frame.to_local(-path.ray.direction);
        wo.z = wo.z.max(1e-6);
        let record = Record { records: &self.world.objects.materials, object: vertex.object };
        (frame, wo, M::bsdf(record, ShadingPoint { wo, point: vertex.point, uv: vertex.uv, eta, hemisphere }))
    }

    #[inline(always)]
    pub(super) fn on_surface<S: Simd, M: MaterialKind>(&self, path: &mut Path<S>) {
        let (simd, normal, scene) = (path.active.simd(), path.vertex.normal, &self.world.geometry);
        if !M::ENCLOSES {
            let (frame, _, bsdf) = self.material_at::<S, M>(path, Float::splat(simd, 1.0));
            let (two_sided, stand_in) = (M::TRANSMITS, Mask::splat(simd, false));
            return self.bounce(
                path,
                &Scatterer { local: bsdf, frame, normal, place: Place::Surface, two_sided, stand_in },
                scene,
            );
        }
        let (media, (beyond, eta)) = (&self.world.media, self.beyond_boundary(path));
        let (frame, wo, boundary) = self.material_at::<S, M>(path, eta);
        let leaves_wax = path.history.behind_boundary & !beyond.innermost().equals(path.media.innermost());
        let scale = (1.0 - fresnel::dielectric(wo.z, eta)) / media.admitted.floats(path.media.innermost());
        let stand_in = leaves_wax & boundary.is_delta(simd) & self.settings.shortcuts;
        let bsdf = ExitLobe { boundary, lanes: stand_in, eta: media.eta_of(path.media), scale };
        let place = Place::Boundary { beyond, eta };
        self.bounce(path, &Scatterer { local: bsdf, frame, normal, place, two_sided: true, stand_in }, scene)
    }

    /// The media behind the surface at the vertex, and their refractive index over that on this side.
    #[inline(always)]
    pub(super) fn beyond_boundary<S: Simd>(&self, path: &Path<S>) -> (Nesting<S>, Float<S>) {
        let (beyond, media) = (self.across(path.media, path.vertex.object, path.vertex.from_inside), &self.world.media);
        (beyond, media.eta_of(beyond) / media.eta_of(path.media))
    }

    /// The media that a ray is in once it has passed the surface of `object`.
    #[inline(always)]
    pub(super) fn across<S: Simd>(&self, media: Nesting<S>, object: Bits<S>, from_inside: Mask<S>) -> Nesting<S> {
        let medium = self.world.media.inside.words(object);
        // A fold turns the sea's faces over, so they cannot tell its inside.
        let is_sea = medium.equals(SEA) & self.world.sea.is_some();
        media.crossed(
            medium,
            from_inside.replace(is_sea, media.holds(SEA)),
            self.world.media.have(medium, Media::COUNTED),
        )
    }

    /// The waves at the vertex, with those smaller than a pixel turned into roughness.
    #[inline(always)]
    pub(super) fn sea_patch<S: Simd>(&self, sea: &Sea, path: &Path<S>) -> Patch<S> {
        // A pixel at a grazing angle is long and narrow; this is the mean of its two sides.
        let across = path.vertex.point.length() * self.world.camera.pixel_size(self.picture);
        sea.surface.waves.patch(path.vertex.uv, across / path.ray.direction.y.abs().max(1e-3).sqrt())
    }

    #[inline(always)]
    pub(super) fn on_sea<S: Simd>(&self, sea: &Sea, path: &mut Path<S>) {
        let (wo, normal, patch) = (-path.ray.direction, path.vertex.normal, self.sea_patch(sea, path));
        let ((beyond, eta), from_below) = (self.beyond_boundary(path), path.media.holds(SEA));
        // The mesh is coarser than the waves, so their normal may have to be turned to face the ray.
        let of_waves = patch.normal.times_sign_of(patch.normal.dot(normal));
        let frame = Frame::about(wo.mul_add((0.02 - of_waves.dot(wo)).max(0.0), of_waves).normalized());
        let after_light_sample = path.history.sun_counted | !path.previous.bsdf_pdf.equals(DELTA);
        let bsdf = SeaBsdf::new(
            sea,
            &patch,
            frame.to_local(wo),
            eta,
            from_below,
            after_light_sample & self.settings.shortcuts,
        );
        let (place, stand_in) = (Place::Sea { beyond, eta }, bsdf.widened);
        self.bounce(
            path,
            &Scatterer { local: bsdf, frame, normal, place, two_sided: true, stand_in },
            &self.world.geometry,
        )
    }

    #[inline(always)]
    pub(super) fn in_fog<S: Simd>(&self, fog: &Fog, path: &mut Path<S>) {
        let (simd, frame) = (path.active.simd(), Frame::about(path.ray.direction));
        let mut to_sun = None;
        if let Some(sun) = &self.world.lights.sun {
            to_sun = Some(frame.to_local(Vector::splat(simd, sun.direction)));
        }
        (path.history.indirect, path.history.behind_boundary) = (Mask::splat(simd, true), Mask::splat(simd, false));
        self.bounce(path, &in_volume(FogPhase { fog, to_sun }, frame), &self.world.geometry)
    }

    #[inline(always)]
    pub(super) fn in_medium<S: Simd>(&self, neighbourhood: &Geometry, path: &mut Path<S>) {
        let (media, medium) = (&self.world.media, path.media.innermost());
        // Rounding can let a path out unnoticed. It must not walk for ever.
        let strayed = path.active & media.excludes(medium, path.vertex.point);
        if strayed.any() {
            path.media = path.media.replace(strayed, path.media.crossed(medium, strayed, strayed));
        }
        path.history.behind_boundary = media.have(medium, Media::BEHIND_BOUNDARY);
        let phase = HenyeyGreenstein { g: media.g.floats(medium) };
        self.bounce(path, &in_volume(phase, Frame::about(path.ray.direction)), neighbourhood)
    }
}

#[inline(always)]
fn in_volume<S: Simd, B>(bsdf: B, frame: Frame<S>) -> Scatterer<S, B> {
    let stand_in = Mask::splat(frame.z.simd(), false);
    Scatterer { local: bsdf, frame, normal: frame.z, place: Place::Medium, two_sided: true, stand_in }
}
