//! Sets up the BSDF or the phase function at a pack's vertices, and bounces from there.

use super::Integrator;
use super::exit_lobe::ExitLobe;
use super::path::{Path, Vertex};
use super::scatterer::{Place, Scatterer, in_volume};
use crate::math::{Float, Frame, Mask, Simd, Vector};
use crate::transport::bsdf::{Bsdf, ShadingPoint, Texel};
use crate::transport::geometry::Geometry;
use crate::transport::material::{MaterialKind, Record};
use crate::transport::medium::fog::{Fog, FogPhase};
use crate::transport::medium::phase::HenyeyGreenstein;
use crate::transport::sampling::DELTA;
use crate::transport::sea::waves::Patch;
use crate::transport::sea::{Sea, SeaBsdf};
use crate::transport::world::{SEA, SurfaceSpots, Trait};

/// The least α of glitter that lights other things, which would else be fireflies.
const WIDENED_ALPHA: f32 = 0.1;

/// `normal`, leant toward `wo` if it would else face away.
#[inline(always)]
fn turned_to_face<S: Simd>(normal: Vector<S>, wo: Vector<S>) -> Vector<S> {
    wo.mul_add((0.02 - normal.dot(wo)).max(0.0), normal).normalized()
}

impl Integrator<'_> {
    /// The shading frame, and the BSDF of each lane's own material in it.
    #[inline(always)]
    pub(super) fn material_at<S: Simd, M: MaterialKind>(
        &self,
        path: &Path<S>,
        lanes: Mask<S>,
        eta: Float<S>,
    ) -> (Frame<S>, Vector<S>, impl Bsdf<S> + use<'_, S, M>) {
        let (vertex, hemisphere) = (&path.vertex, self.settings.hemisphere);
        let (mut texel, mut normal) = (Texel::plain(eta.simd()), vertex.shading_normal);
        if M::READS_TEXEL && self.world.objects.textured.exist() {
            let Vertex { object, triangle, uv, point, shading_normal, from_inside, .. } = *vertex;
            let footprint = self.footprint(point, vertex.normal);
            let spots = SurfaceSpots { lanes, object, triangle, uv, point, shading_normal, from_inside, footprint };
            (texel, normal) = self.world.objects.textured.at(&spots);
            normal = normal.replace(
                (normal - shading_normal).length_squared().gt(0.0),
                turned_to_face(normal, -path.ray.direction),
            );
        }
        let frame = Frame::about(normal);
        let mut wo = frame.to_local(-path.ray.direction);
        wo.z = wo.z.max(1e-6);
        let record = Record { records: &self.world.objects.materials, object: vertex.object };
        (frame, wo, M::bsdf(record, ShadingPoint { wo, point: vertex.point, uv: vertex.uv, texel, eta, hemisphere }))
    }

    #[inline(always)]
    pub(super) fn on_surface<S: Simd, M: MaterialKind>(&self, path: &mut Path<S>) {
        let (simd, normal, scene) = (path.active.simd(), path.vertex.normal, &self.world.geometry);
        let bulge = self.world.has_smooth_meshes.then_some(path.vertex.bulge);
        if !M::ENCLOSES {
            let (frame, _, local) = self.material_at::<S, M>(path, path.active, Float::splat(simd, 1.0));
            let (place, two_sided) = (Place::Surface, M::TRANSMITS);
            let gaining = M::gains_light(Record { records: &self.world.objects.materials, object: path.vertex.object });
            self.bounce(path, &Scatterer { local, frame, normal, place, two_sided, bulge }, scene);
            if let Some(lanes) = gaining {
                path.curb_gain(lanes);
            }
            return;
        }
        let (beyond, eta) = self.beyond_boundary(path);
        self.disperse(path, beyond);
        let (frame, wo, boundary) = self.material_at::<S, M>(path, path.active, eta);
        let leaves_wax = path.history.diffused & !beyond.innermost().equals(path.media.innermost());
        let lanes = path.active & leaves_wax & boundary.is_delta(simd);
        let widest = self.world.media.lobe_radius.floats(path.media.innermost());
        let (local, place) = (ExitLobe::new(boundary, lanes, wo, eta, widest), Place::Boundary { beyond, eta });
        self.bounce(path, &Scatterer { local, frame, normal, place, two_sided: true, bulge }, scene)
    }

    /// It is bounded, so that a tiny picture shows the same light as a large one. A draft is better blurred than spotty.
    #[inline(always)]
    pub fn pixel_angle(&self) -> f32 {
        self.world.camera.pixel_size(self.picture).clamp(1e-6, if self.settings.draft { 0.03 } else { 0.004 })
    }

    /// The length at `point` over which a texture's colours are filtered. A pixel's samples average over all of it, so
    /// half of it blurs nothing that can be seen. A draft has one sample, and takes the whole.
    #[inline(always)]
    fn footprint<S: Simd>(&self, point: Vector<S>, normal: Vector<S>) -> Float<S> {
        let share = if self.settings.draft { 1.0 } else { 0.5 };
        let (angle, distance) = (if self.world.reference { 0.0 } else { share * self.pixel_angle() }, point.length());
        // At a slant a pixel is longer, but no wider.
        distance * angle / (point.dot(normal).abs() / distance).max(0.25).sqrt()
    }

    /// The size below which waves at `point` become roughness, as seen along `direction`: that of a pixel.
    #[inline(always)]
    pub(super) fn sea_detail<S: Simd>(&self, point: Vector<S>, direction: Vector<S>) -> Float<S> {
        let pixel = if self.world.reference { 0.0 } else { self.pixel_angle() };
        // A pixel at a grazing angle is long and narrow; this is the mean of its two sides.
        point.length() * pixel / direction.y.abs().max(1e-3).sqrt()
    }

    #[inline(always)]
    pub(super) fn sea_patch<S: Simd>(&self, sea: &Sea, path: &Path<S>) -> Patch<S> {
        sea.surface.waves.patch(path.vertex.uv, self.sea_detail(path.vertex.point, path.ray.direction))
    }

    #[inline(always)]
    pub(super) fn sea_at<'s, S: Simd>(&self, sea: &'s Sea, path: &Path<S>) -> Scatterer<S, SeaBsdf<'s, S>> {
        let (wo, normal, mut patch) = (-path.ray.direction, path.vertex.normal, self.sea_patch(sea, path));
        let ((beyond, eta), from_below) = (self.beyond_boundary(path), path.media.holds(SEA));
        // The mesh is coarser than the waves, so their normal may have to be turned to face the ray.
        let of_waves = patch.normal.times_sign_of(patch.normal.dot(normal));
        let frame = Frame::about(turned_to_face(of_waves, wo));
        let widened = path.history.indirect & !from_below & !self.world.reference;
        patch.roughness = patch.roughness.max(widened.select(WIDENED_ALPHA, 0.0));
        // An earlier vertex has already sampled the light that comes through the surface.
        let sharp = !path.previous.bsdf_pdf.equals(DELTA) & !self.world.reference;
        let local = SeaBsdf::new(sea, &patch, frame.to_local(wo), eta, from_below, sharp);
        Scatterer { local, frame, normal, place: Place::Sea { beyond, eta }, two_sided: true, bulge: None }
    }

    #[inline(always)]
    pub(super) fn on_sea<S: Simd>(&self, sea: &Sea, path: &mut Path<S>) {
        self.bounce(path, &self.sea_at(sea, path), &self.world.geometry)
    }

    #[inline(always)]
    pub(super) fn in_fog<S: Simd>(&self, fog: &Fog, path: &mut Path<S>) {
        let frame = Frame::about(path.ray.direction);
        path.history.diffused &= false;
        self.bounce(path, &in_volume(FogPhase(fog), frame), &self.world.geometry)
    }

    #[inline(always)]
    pub(super) fn in_medium<S: Simd>(&self, neighbourhood: &Geometry, path: &mut Path<S>) {
        let (media, medium) = (&self.world.media, path.media.innermost());
        // Rounding can let a path out unnoticed. It must not walk for ever.
        let strayed = path.active & media.excludes(medium, path.vertex.point);
        if strayed.any() {
            path.media = path.media.replace(strayed, path.media.crossed(medium, strayed, strayed));
        }
        path.history.diffused = media.have(medium, Trait::Diffuses);
        let mut g = media.g.floats(medium);
        match self.stride(path) {
            Some(stride) => (g, path.walk) = (stride.mean_cosine(g), path.walk + stride.scatterings()),
            None => path.walk += 1.0,
        }
        self.bounce(path, &in_volume(HenyeyGreenstein { g }, Frame::about(path.ray.direction)), neighbourhood)
    }
}
