//! What varies over a mesh's surface: factors on its material and its emission, its normal, and its holes.
//!
//! A texture is read at a point. A pixel's many samples then average it over the pixel, so no mipmap is needed for
//! the right mean.

mod bitmap;
mod covering;

use std::iter::Sum;
use std::ops::Mul;
use std::sync::Arc;

pub use bitmap::{Bitmap, Sampler, Wrap};
use bitmap::{Encoding, LINEAR, SRGB};
pub use covering::{Covered, Covering};
use glam::{Affine2, Vec2, Vec3, Vec3A, Vec4};

/// A picture, and how it lies on a mesh. Until it has been decoded, `B` is whatever stands for it.
#[derive(Clone)]
pub struct TextureMap<B = Arc<Bitmap>> {
    pub bitmap: B,
    pub layout: Layout,
    /// Where it gives one number, that is `offset` plus its channels times these. Of a normal, they scale the axes.
    pub weights: Vec4,
    pub offset: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// 0 or 1.
    pub uv_set: usize,
    pub transform: Affine2,
    pub sampler: Sampler,
}

#[derive(Clone, Copy)]
pub enum Role {
    Color,
    Metallic,
    Roughness,
    Normal,
    Emission,
    Alpha,
}

/// By [`Role`].
pub type Maps<B = Arc<Bitmap>> = [Option<TextureMap<B>>; 6];

#[derive(Clone, Copy)]
pub struct Opacity {
    /// It multiplies the alpha of the map and of the vertices.
    pub alpha: f32,
    /// The surface is whole from this alpha on, and absent below it. With none, alpha is the chance of meeting it.
    pub cutoff: Option<f32>,
}

#[derive(Default)]
pub struct Textures {
    /// The mesh's, which it fills in.
    pub triangles: Vec<[u32; 3]>,
    /// These two have one entry for each vertex, or none.
    pub uv: [Vec<Vec2>; 2],
    pub colors: Vec<Vec4>,
    pub maps: Maps,
    /// Nothing if it has no holes.
    pub opacity: Option<Opacity>,
    pub glows_on_both_sides: bool,
}

/// One point of a mesh.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    textures: &'a Textures,
    corners: [u32; 3],
    weights: [f32; 3],
}

impl Textures {
    /// The second and third corner of `triangle` weigh `v` and `w`.
    #[inline(always)]
    pub fn at(&self, triangle: u32, [v, w]: [f32; 2]) -> Spot<'_> {
        Spot { textures: self, corners: self.triangles[triangle as usize], weights: [1.0 - v - w, v, w] }
    }

    pub fn has(&self, role: Role) -> bool {
        self.maps[role as usize].is_some()
    }
}

impl Spot<'_> {
    #[inline(always)]
    fn mix<T: Copy + Sum + Mul<f32, Output = T>>(&self, values: &[T]) -> Option<T> {
        let part = |corner: usize| values[self.corners[corner] as usize] * self.weights[corner];
        (!values.is_empty()).then(|| (0..3).map(part).sum())
    }

    #[inline(always)]
    fn read(&self, role: Role, encoding: &Encoding) -> Option<(Vec4, &TextureMap)> {
        let map = self.textures.maps[role as usize].as_ref()?;
        let Layout { uv_set, transform, sampler } = map.layout;
        let uv = transform.transform_point2(self.mix(&self.textures.uv[uv_set]).unwrap_or_default());
        Some((map.bitmap.at(uv, sampler, encoding), map))
    }

    #[inline(always)]
    fn rgb(&self, role: Role) -> Vec3 {
        self.read(role, &SRGB).map_or(Vec3::ONE, |(texel, _)| texel.truncate())
    }

    /// The factor that the map in this role gives.
    #[inline(always)]
    pub fn share(&self, role: Role) -> f32 {
        self.read(role, &LINEAR).map_or(1.0, |(texel, map)| map.offset + texel.dot(map.weights))
    }

    pub fn color(&self) -> Vec3 {
        self.rgb(Role::Color) * self.mix(&self.textures.colors).map_or(Vec3::ONE, Vec4::truncate)
    }

    pub fn emission(&self) -> Vec3 {
        self.rgb(Role::Emission)
    }

    /// The chance that a ray is stopped here.
    pub fn coverage(&self) -> f32 {
        let Some(Opacity { alpha, cutoff }) = self.textures.opacity else { return 1.0 };
        let alpha = alpha * self.share(Role::Alpha) * self.mix(&self.textures.colors).map_or(1.0, |color| color.w);
        cutoff.map_or(alpha, |cutoff| f32::from(alpha >= cutoff))
    }

    /// The unit `normal` of the mesh's front, as the normal map turns it. `edges` lead from the triangle's first corner
    /// to the others. The map's red leans to its right, and its green to its top.
    pub fn mapped_normal(&self, normal: Vec3A, edges: impl FnOnce() -> [Vec3A; 2]) -> Option<Vec3A> {
        let (texel, map) = self.read(Role::Normal, &LINEAR)?;
        let (uv, [first, second]) = (&self.textures.uv[map.layout.uv_set], edges());
        let step = |corner: usize| {
            let step = uv.get(self.corners[corner] as usize)? - uv[self.corners[0] as usize];
            Some(map.layout.transform.transform_vector2(step))
        };
        let (to_second, to_third) = (step(1)?, step(2)?);
        let handedness = to_second.perp_dot(to_third).signum();
        let (rightward, downward) =
            (first * to_third.y - second * to_second.y, second * to_second.x - first * to_third.x);
        let tangent = (rightward * handedness).reject_from_normalized(normal).try_normalize()?;
        let bitangent = normal.cross(tangent);
        let bitangent = bitangent * -(handedness * bitangent.dot(downward)).signum();
        let lean = (2.0 * texel - 1.0) * map.weights;
        (tangent * lean.x + bitangent * lean.y + normal * lean.z.max(1e-3)).try_normalize()
    }
}
