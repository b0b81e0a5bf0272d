//! The start of a path: a ray from the camera, and steps 4 to 7 of a bounce.

use super::Integrator;
use super::path::{History, Path, Vertex};
use crate::math::{Bits, Float, Rgb, Simd, Vector, outlined};
use crate::transport::geometry::{FAR, Ray};
use crate::transport::medium::Nesting;
use crate::transport::medium::fog::{Fog, FogMethod};
use crate::transport::sampling::{DELTA, Dimension};

/// Thin fog is followed so many times more often than a ray would scatter in it.
const AIRLIGHT_BOOST: f32 = 4.0;

impl Integrator<'_> {
    /// Takes the paths that `path.active` and `path.id` name to their first vertex, through the pixels
    /// whose top left corners are at `x`, `y`. In [`Integrator::fog_at_camera`], each sample has a second
    /// path, which is put in `airlight`.
    #[inline(always)]
    pub fn start<S: Simd>(&self, path: &mut Path<S>, airlight: &mut Path<S>, pixel: [Float<S>; 2]) {
        self.leave_camera(path, pixel);
        let fog = self.fog_at_camera();
        let t_max = if fog.is_some() { Float::splat(path.active.simd(), FAR) } else { self.sample_free_path(path) };
        self.intersect(path, &self.world.geometry, t_max);
        match fog {
            Some(fog) => outlined!(t_max.simd(), self.split_in_fog(fog, path, airlight)),
            None => self.cross_medium(path),
        }
        self.add_emission(path);
        self.apply_bounce_limit(path);
    }

    #[inline(always)]
    pub(super) fn leave_camera<S: Simd>(&self, path: &mut Path<S>, [x, y]: [Float<S>; 2]) {
        let (simd, world, zero) = (x.simd(), self.world, Bits::splat(x.simd(), 0));
        let [across, down] = match self.settings.pixel_centres {
            true => [Float::splat(simd, 0.5); 2],
            false => self.sampler.in_pixel(path.id),
        };
        let direction = world.camera.direction(self.picture, x + across, y + down);
        path.ray = match world.lens.as_ref().filter(|_| !self.settings.pixel_centres) {
            Some(lens) => lens.ray(&world.camera, direction, self.sampler.pair(path.id, zero, Dimension::Detour)),
            None => Ray::new(Vector::splat(simd, 0.0), direction),
        };
        path.media = Nesting::splat(simd, world.media.at_camera);
        path.throughput =
            Rgb::splat(simd, f32::from_bits(world.media.eta[path.media.innermost().first() as usize]).powi(2));
        (path.head_start, path.walk) = (zero.to_float(), zero.to_float());
        path.radiance = Rgb::splat(simd, 0.0);
        path.previous.bsdf_pdf = Float::splat(simd, DELTA);
        (path.vertices, path.null_crossings) = (zero, zero);
        path.history = History::none(simd);
    }

    /// Traced fog, if the camera is in it.
    #[inline(always)]
    pub fn fog_at_camera(&self) -> Option<&Fog> {
        self.fog_by(FogMethod::Traced).filter(|_| self.world.media.at_camera == [0; 2])
    }

    /// Choosing between the fog and what is behind it would be noisy, so both are followed, each with its share.
    #[inline(always)]
    fn split_in_fog<S: Simd>(&self, fog: &Fog, path: &mut Path<S>, airlight: &mut Path<S>) {
        let optical_depth = fog.optical_depth(&path.ray, path.vertex.distance);
        let scattered = optical_depth * (-optical_depth).exp_slope();
        let survival = (AIRLIGHT_BOOST * scattered).min(1.0);
        let [u_distance, u_survival] = self.sampler.pair(path.id, path.vertices, Dimension::FreePath);
        let distance = fog.free_path(&path.ray, u_distance * scattered).min(path.vertex.distance);

        *airlight = *path;
        airlight.active &= u_survival.lt(survival) & distance.lt(FAR);
        airlight.vertex = Vertex::in_medium(&path.ray, distance, airlight.active);
        airlight.throughput *= scattered / survival;
        airlight.history.airlight = airlight.active;
        airlight.vertex.share = self.sample_lights_along_ray(path, distance, true);

        path.throughput *= (-optical_depth).exp().only(path.active & !fog.airlight_only);
        if let Some(probe) = self.probe {
            probe.note_rays(path, Rgb::splat(distance.simd(), 0.0));
            probe.note_rays(airlight, Rgb::splat(distance.simd(), 0.0));
        }
        self.apply_bounce_limit(airlight);
    }
}
