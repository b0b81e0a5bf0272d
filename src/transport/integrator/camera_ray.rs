//! The start of a path: a ray from the camera, and steps 4 to 7 of a bounce.

use super::Integrator;
use super::path::{History, Path};
use crate::math::{Bits, Float, Mask, Rgb, Simd, Vector};
use crate::transport::geometry::Ray;
use crate::transport::medium::Nesting;
use crate::transport::sampling::{DELTA, Dimension};

impl Integrator<'_> {
    /// Takes the paths that `path.active` and `path.id` name to their first vertex, through the pixels
    /// whose top left corners are at `x`, `y`.
    #[inline(always)]
    pub fn start<S: Simd>(&self, path: &mut Path<S>, [x, y]: [Float<S>; 2]) {
        let (simd, world) = (x.simd(), self.world);
        let (zero, no) = (Bits::splat(simd, 0), Mask::splat(simd, false));
        let [across, down] = match self.settings.pixel_centres {
            true => [Float::splat(simd, 0.5); 2],
            false => self.sampler.in_pixel(path.id),
        };
        let direction = world.camera.direction(self.picture, x + across, y + down);
        path.ray = match world.lens.as_ref().filter(|_| !self.settings.pixel_centres) {
            Some(lens) => lens.ray(&world.camera, direction, self.sampler.pair(path.id, zero, Dimension::Lens)),
            None => Ray::new(Vector::splat(simd, 0.0), direction),
        };
        path.media = Nesting::splat(simd, world.media.at_camera);
        path.throughput =
            Rgb::splat(simd, f32::from_bits(world.media.eta[path.media.innermost().first() as usize]).powi(2));
        path.head_start = Float::splat(simd, 0.0);
        path.radiance = Rgb::splat(simd, 0.0);
        path.previous.bsdf_pdf = Float::splat(simd, DELTA);
        (path.vertices, path.null_crossings) = (zero, zero);
        path.history = History { sun_counted: no, behind_boundary: no, indirect: no };

        let t_max = self.sample_free_path(path);
        self.intersect(path, &world.geometry, t_max);
        self.cross_medium(path);
        self.add_emission(path);
        self.apply_bounce_limit(path);
    }
}
