//! Height fog: extinction β·e^(−k·y) per metre, the same for all colours.
//!
//! Traced, nothing is fitted. Lesson 6.5 compares that with a closed form, L = L_surface·e^(−τ) +
//! L_air·(1 − e^(−τ)), which casts no shadows and whose multiple scattering is a fit.

use glam::Vec3;

use super::phase;
use crate::math::watch::watch;
use crate::math::{Float, Rgb, Simd, Vector};
use crate::transport::bsdf::{Bsdf, BsdfSample};
use crate::transport::geometry::{FAR, Ray};
use crate::transport::light::{Sky, Sun};

/// W, the share of scatterings that follow Rayleigh's phase function and not Mie's.
pub const RAYLEIGH_SHARE: f32 = 0.28;
/// Nothing shows through more than this.
const OPAQUE: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FogMethod {
    ClosedForm,
    Traced,
}

#[derive(Clone, Copy, Debug)]
pub struct Fog {
    pub beta: f32,
    pub falloff: f32,
    pub g: f32,
    /// ω, the share of extinction that is scattering.
    pub albedo: f32,
    pub method: FogMethod,
    /// The camera sees only the light that the fog itself sends it.
    pub airlight_only: bool,
    /// The height y of the world's origin.
    pub eye_height: f32,
}

/// τ along `distance` from `height`, for a ray that rises by `slope` per metre.
#[inline(always)]
pub fn optical_depth<S: Simd>(
    beta: f32,
    falloff: f32,
    height: Float<S>,
    slope: Float<S>,
    distance: Float<S>,
) -> Float<S> {
    // Starting from the lower end keeps every exponent small.
    let lowest = height + (slope * distance).min(0.0);
    let density = beta * (-falloff * lowest).exp();
    // exp_slope(x) is (exp(x) − 1)/x, and 1 on a level ray.
    let thinning = (-falloff * slope.abs() * distance).exp_slope();
    let depth = density * (distance * thinning);
    watch!(S; beta, falloff, height, slope, distance, lowest, density, thinning, depth);
    depth
}

impl Fog {
    #[inline(always)]
    pub fn optical_depth<S: Simd>(&self, ray: &Ray<S>, distance: Float<S>) -> Float<S> {
        optical_depth(self.beta, self.falloff, ray.origin.y + self.eye_height, ray.direction.y, distance).min(OPAQUE)
    }

    #[inline(always)]
    pub fn extinction<S: Simd>(&self, point: Vector<S>) -> Float<S> {
        self.beta * (-self.falloff * (point.y + self.eye_height)).exp()
    }

    /// The distance to the next collision: τ(d) = −ln(1 − random), solved for d.
    #[inline(always)]
    pub fn free_path<S: Simd>(&self, ray: &Ray<S>, random: Float<S>) -> Float<S> {
        // Above this the density is too small for a float, so a ray first descends to it.
        let ceiling = 30.0 / self.falloff;
        let (height, slope) = (ray.origin.y + self.eye_height, ray.direction.y);
        let descent = ((height - ceiling) / (-slope).max(1e-12)).max(0.0);
        let if_level = -(1.0 - random).ln() / (self.beta * (-self.falloff * height.min(ceiling)).exp()).max(1e-25);
        let spent = self.falloff * slope * if_level;
        spent.lt(1.0).select((descent + if_level * (-spent).ln_slope()).clamp(1e-20, FAR), FAR)
    }

    #[inline(always)]
    pub fn phase<S: Simd>(&self, cos: Float<S>) -> Float<S> {
        (1.0 - RAYLEIGH_SHARE) * phase::henyey_greenstein(cos, self.g) + RAYLEIGH_SHARE * phase::rayleigh(cos)
    }
}

/// The fog's phase function in the place of a BSDF. Its frame has the path's direction of travel as +Z.
pub struct FogPhase<'a>(pub &'a Fog);

impl<S: Simd> Bsdf<S> for FogPhase<'_> {
    #[inline(always)]
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        Rgb::splat(wi.simd(), self.0.albedo * self.0.phase(wi.z))
    }

    #[inline(always)]
    fn sample(&self, [u, v]: [Float<S>; 2], u_lobe: Float<S>) -> BsdfSample<S> {
        let cos =
            u_lobe.lt(RAYLEIGH_SHARE).select(phase::sample_rayleigh(u), phase::sample_henyey_greenstein(self.0.g, u));
        let wi = Vector::spherical(cos.complement(), cos, v);
        BsdfSample::reflected(wi, Rgb::splat(u.simd(), self.0.albedo), self.pdf(wi))
    }

    #[inline(always)]
    fn pdf(&self, wi: Vector<S>) -> Float<S> {
        self.0.phase(wi.z)
    }
}

/// The fog's own light, in closed form.
#[derive(Clone, Copy, Debug)]
pub struct Airlight {
    fog: Fog,
    sun: Vec3,
    sunlight: Vec3,
    skylight: Vec3,
}

impl Airlight {
    /// These four are fitted to the traced fog of lesson 6.5.
    const SKY_SHARE: f32 = 0.42;
    const WIDE_G: f32 = 0.7;
    const EVEN_SHARE: f32 = 0.36;
    const LOST_PER_SCATTERING: f32 = 0.2;

    pub fn new(fog: Fog, sun: Option<Sun>, sky: &Sky) -> Self {
        let sun = sun.filter(|sun| sun.direction.y > 0.0);
        let (sun, sunlight) = sun.map_or((Vec3::Y, Vec3::ZERO), |sun| (sun.direction, sun.irradiance));
        Self { fog, sun, sunlight, skylight: sky.mean() * Self::SKY_SHARE }
    }

    /// What the fog adds along a ray of optical depth `depth`: on a level one, L_air·(1 − e^(−τ)).
    #[inline(always)]
    pub fn along<S: Simd>(&self, ray: &Ray<S>, depth: Float<S>) -> Rgb<S> {
        let [sunlight, skylight] = [Rgb::splat(depth.simd(), self.sunlight), Rgb::splat(depth.simd(), self.skylight)];
        let cos = ray.direction.dot(self.sun);
        let hidden = 1.0 - (-depth).exp();
        let direct = self.sunlit(ray, depth, 1.0);
        let scattered = (self.sunlit(ray, depth, self.share_lost()) - direct).max(0.0);
        let from_sun = direct * self.fog.phase(cos) + scattered * self.wide_phase(cos);
        let airlight = (sunlight * from_sun + skylight * hidden) * self.fog.albedo;
        watch!(S; depth, sunlight, skylight, cos, hidden, direct, scattered, from_sun, airlight);
        airlight
    }

    /// ∫ e^(−τ)·e^(−rate·τ_sun) dτ along the ray: how much of it the sun lights and the eye sees.
    #[inline(always)]
    fn sunlit<S: Simd>(&self, ray: &Ray<S>, depth: Float<S>, rate: f32) -> Float<S> {
        let (fog, sun_slope) = (&self.fog, self.sun.y.max(1e-3));
        let height = ray.origin.y + fog.eye_height;
        let sun_depth = (fog.beta / (fog.falloff * sun_slope) * (-fog.falloff * height).exp()).min(1e6);
        // The sun's optical depth is linear in the ray's, so the integral is elementary.
        let far_sun_depth = (sun_depth - depth * ray.direction.y / sun_slope).max(0.0);
        let (near, far) = (rate * sun_depth, depth + rate * far_sun_depth);
        depth * (-near.min(far)).exp() * (-(far - near).abs()).exp_slope()
    }

    /// Of the sunlight that meets a droplet, to the wide lobe as well.
    #[inline(always)]
    fn share_lost(&self) -> f32 {
        1.0 - self.fog.albedo * (1.0 - Self::LOST_PER_SCATTERING)
    }

    #[inline(always)]
    fn wide_phase<S: Simd>(&self, cos: Float<S>) -> Float<S> {
        (1.0 - Self::EVEN_SHARE) * phase::henyey_greenstein(cos, Self::WIDE_G * self.fog.g)
            + Self::EVEN_SHARE * phase::rayleigh(cos)
    }
}
