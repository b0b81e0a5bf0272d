//! Flagstones: a matte surface whose albedo varies from stone to stone and darkens at the joints.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};

use super::diffuse::Lambert;
use super::{MaterialKind, Record, Site};
use crate::math::{Rgb, Simd, padded};
use crate::parameters::{Spec, parameters};
use crate::transport::bsdf::{Bsdf, ShadingPoint};
use crate::transport::sampling::hash;

/// The pattern repeats after this many stones, so that it can be placed anywhere without rounding.
const PERIOD: u32 = 64;
const JOINT: f32 = 0.012;

parameters! {
    /// Laid along the world's x and z.
    pub struct Paving in "paving" {
        albedo: DVec3 = dvec3(0.55, 0.5, 0.44), Spec::ALBEDO;
        /// A stone's width along z. It is half as long again along x.
        size: f64 = 0.8, Spec::LENGTH;
    }
}

impl MaterialKind for Paving {
    const READS_WO: bool = false;

    fn record(&self, site: &Site) -> [f32; 12] {
        let per_metre = 1.0 / (self.size * DVec2::new(1.5, 1.0));
        let eye = (site.eye.xz() * per_metre).rem_euclid(DVec2::splat(PERIOD.into()));
        let [red, green, blue] = self.albedo.to_array();
        padded(&[red, green, blue, per_metre.x, per_metre.y, eye.x, eye.y].map(|number| number as f32))
    }

    #[inline(always)]
    fn bsdf<S: Simd>(record: Record<S>, at: ShadingPoint<S>) -> impl Bsdf<S> {
        let [red, green, blue, per_metre_x, per_metre_z, eye_x, eye_z] = record.read();
        let across = at.point.z.mul_add(per_metre_z, eye_z);
        let row = across.floor().to_integer() & (PERIOD - 1);
        let along = at.point.x.mul_add(per_metre_x, eye_x) + hash(row).to_fraction();
        let tone = hash((along.floor().to_integer() & (PERIOD - 1)) + row * PERIOD);
        let to_joint = (1.5 * (along - along.round()).abs()).min((across - across.round()).abs());
        let shade = (0.8 + 0.2 * tone.to_fraction()) * (0.45 + 0.55 * to_joint.smoothstep(0.5 * JOINT, JOINT));
        let warmth = 0.08 * (tone << 16).to_fraction();
        let albedo = Rgb::new(red, green * (1.0 - 0.5 * warmth), blue * (1.0 - warmth)) * shade;
        Lambert { albedo, hemisphere: at.hemisphere }
    }
}
