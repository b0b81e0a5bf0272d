//! What the textures of meshes give at a pack of points.

use super::maps::{LaidMap, Opacity, Role, Textures};
use super::picture::{Encoding, Picture};
use crate::math::{Bits, Float, MAX_LANES, Mask, Portable, Rgb, Simd, Vector, outlined, portable, set_bits};
use crate::transport::bsdf::Texel;

/// A point on a textured mesh in each of some lanes. In the others every factor is 1.
pub struct Spots<'a, S: Simd> {
    textures: [Option<&'a Textures>; MAX_LANES],
    triangles: [u32; MAX_LANES],
    /// Of each triangle's second and third corner.
    weights: [Float<S>; 2],
    /// Of all the lanes together: a bit for each role, and whether any has vertex colours or a picture for metal alone.
    roles: u32,
    has_colors: bool,
    is_packed: bool,
}

/// The maps in one role, in the lanes that have one.
struct Found<'a, S: Simd> {
    lanes: Mask<S>,
    maps: [&'a LaidMap; MAX_LANES],
}

impl<S: Simd> Found<'_, S> {
    #[inline(always)]
    fn weights(&self) -> [Float<S>; 4] {
        Float::from_quads(
            self.lanes.simd(),
            #[inline(always)]
            |lane| self.maps[lane].weights,
        )
    }

    /// The one number that `texel` stands for.
    #[inline(always)]
    fn share(&self, [red, green, blue, alpha]: [Float<S>; 4]) -> Float<S> {
        let [of_red, of_green, of_blue, of_alpha] = self.weights();
        let start = (of_red + of_green + of_blue + of_alpha).gt(0.0).select(0.0, 1.0);
        self.lanes.select(start + red * of_red + green * of_green + blue * of_blue + alpha * of_alpha, 1.0)
    }
}

impl Textures {
    /// Four points of `triangle`, whose mean stands for the whole.
    pub fn spread_over(&self, triangle: u32) -> Spots<'_, Portable> {
        let weights = [[0.33, 0.15, 0.7, 0.15], [0.33, 0.15, 0.15, 0.7]].map(|four| Float::load(portable(), &four));
        Spots::new(0b1111, |_| Some((self, triangle)), weights)
    }
}

impl<'a, S: Simd> Spots<'a, S> {
    /// For each of `lanes`, `on` gives the textures of its mesh, if that has any, and its triangle.
    #[inline(always)]
    pub fn new(lanes: u32, on: impl Fn(usize) -> Option<(&'a Textures, u32)>, weights: [Float<S>; 2]) -> Self {
        let (textures, triangles) = ([None; MAX_LANES], [0; MAX_LANES]);
        let mut spots = Self { textures, triangles, weights, roles: 0, has_colors: false, is_packed: true };
        for lane in set_bits(lanes).map(|lane| lane % MAX_LANES) {
            let Some((textures, triangle)) = on(lane) else { continue };
            (spots.textures[lane], spots.triangles[lane]) = (Some(textures), triangle);
            spots.roles |= textures.roles;
            spots.has_colors |= !textures.colors.0.is_empty();
            spots.is_packed &= textures.is_packed;
        }
        spots
    }

    #[inline(always)]
    fn simd(&self) -> S {
        self.weights[0].simd()
    }

    #[inline(always)]
    fn found(&self, role: Role) -> Option<Found<'a, S>> {
        if self.roles >> role as u32 & 1 == 0 {
            return None;
        }
        let in_lane = |lane: usize| self.textures[lane]?.maps[role as usize].as_ref();
        let any = (0..Mask::<S>::LANES).find_map(in_lane)?;
        let (mut maps, mut lanes) = ([any; MAX_LANES], 0);
        for (lane, map) in maps.iter_mut().enumerate().take(Mask::<S>::LANES) {
            *map = in_lane(lane).unwrap_or(any);
            lanes |= u32::from(in_lane(lane).is_some()) << lane;
        }
        Some(Found { lanes: Mask::from_bits(self.simd(), lanes), maps })
    }

    /// `footprint` is a length in the mesh's own space.
    #[inline(always)]
    fn read(&self, role: Role, footprint: Float<S>, encoding: Encoding) -> Option<(Found<'a, S>, [Float<S>; 4])> {
        if self.roles >> role as u32 & 1 == 0 {
            return None;
        }
        outlined!(self.simd(), {
            let found = self.found(role)?;
            let chart = {
                #[inline(always)]
                |half: usize| {
                    Float::from_quads(
                        self.simd(),
                        #[inline(always)]
                        |lane| {
                            found.maps[lane].charts.get(self.triangles[lane] as usize).map_or([0.0; 4], |row| row[half])
                        },
                    )
                }
            };
            let ([u, v, second_u, second_v], [third_u, third_v, density, _]) = (chart(0), chart(1));
            let [second, third] = self.weights;
            let uv = [
                second_u.mul_add(second, third_u.mul_add(third, u)),
                second_v.mul_add(second, third_v.mul_add(third, v)),
            ];
            let footprint = (footprint * density).only(footprint.gt(0.0));
            let texel = Picture::read(|lane| &found.maps[lane].picture, found.lanes, uv, footprint, encoding);
            Some((found, texel))
        })
    }

    #[inline(always)]
    fn exactly(&self, role: Role) -> Option<(Found<'a, S>, [Float<S>; 4])> {
        self.read(role, Float::splat(self.simd(), 0.0), Encoding::Linear)
    }

    /// The factor that the maps in this role give.
    #[inline(always)]
    fn share(&self, role: Role) -> Float<S> {
        match self.exactly(role) {
            Some((found, texel)) => found.share(texel),
            None => Float::splat(self.simd(), 1.0),
        }
    }

    #[inline(always)]
    fn rgb(&self, role: Role, footprint: Float<S>) -> Rgb<S> {
        match self.read(role, footprint, Encoding::Srgb) {
            Some((found, [red, green, blue, _])) => Rgb::new(red, green, blue).replace(!found.lanes, 1.0),
            None => Rgb::splat(self.simd(), 1.0),
        }
    }

    #[inline(always)]
    fn vertex_color(&self) -> (Rgb<S>, Float<S>) {
        let mut mixed = [Float::splat(self.simd(), 1.0); 4];
        if self.has_colors {
            let [v, w] = self.weights;
            let in_lane = {
                #[inline(always)]
                |lane: usize| {
                    let (colors, triangles) = &self.textures[lane]?.colors;
                    let [a, b, c] = triangles.get(self.triangles[lane] as usize)?.map(|corner| colors[corner as usize]);
                    Some((a + (b - a) * v.lane(lane) + (c - a) * w.lane(lane)).to_array())
                }
            };
            let mut colors = [[1.0; 4]; MAX_LANES];
            for (lane, color) in colors.iter_mut().enumerate().take(Mask::<S>::LANES) {
                *color = in_lane(lane).unwrap_or(*color);
            }
            mixed = Float::from_quads(
                self.simd(),
                #[inline(always)]
                |lane| colors[lane],
            );
        }
        (Rgb::new(mixed[0], mixed[1], mixed[2]), mixed[3])
    }

    /// The factors on the material. Its colour is filtered over `footprint`, a length in the mesh's own space.
    #[inline(always)]
    pub fn texel(&self, footprint: Float<S>) -> Texel<S> {
        let mut texel = Texel {
            color: self.rgb(Role::Color, footprint) * self.vertex_color().0,
            specular: self.share(Role::Specular),
            clearcoat: self.share(Role::Coat),
            coat_roughness: self.share(Role::CoatRoughness),
            sheen: self.rgb(Role::Sheen, footprint),
            ..Texel::plain(self.simd())
        };
        if let Some((found, channels)) = self.exactly(Role::Roughness) {
            texel.roughness = found.share(channels);
            if let Some(of_metal) = self.found(Role::Metallic) {
                texel.metallic = of_metal.share(channels);
            }
        }
        if !self.is_packed {
            texel.metallic = self.share(Role::Metallic);
        }
        texel
    }

    #[inline(always)]
    pub fn emission(&self) -> Rgb<S> {
        self.rgb(Role::Emission, Float::splat(self.simd(), 0.0))
    }

    /// The chance that a ray is stopped here.
    #[inline(always)]
    pub fn coverage(&self) -> Float<S> {
        let [alpha, cutoff, solidity, has_holes] = Float::from_quads(
            self.simd(),
            #[inline(always)]
            |lane| match self.textures[lane].and_then(|textures| textures.opacity) {
                Some(Opacity { alpha, cutoff, solidity }) => [alpha, cutoff.unwrap_or(f32::MIN), solidity, 1.0],
                None => [0.0; 4],
            },
        );
        let alpha = alpha * self.share(Role::Alpha) * self.vertex_color().1;
        let alpha = alpha.replace(cutoff.gt(f32::MIN), alpha.ge(cutoff).select(1.0, 0.0));
        has_holes.gt(0.0).select(alpha * solidity * self.share(Role::Solidity), 1.0)
    }

    /// The unit `normal` of each mesh's front, as its normal map turns it. The map's red leans to its right, and its
    /// green to its top. `to_world` takes directions from the meshes' own spaces to that of the normal.
    #[inline(always)]
    pub fn mapped_normal(&self, normal: Vector<S>, to_world: impl Fn(Vector<S>) -> Vector<S>) -> Vector<S> {
        let Some((found, [red, green, blue, _])) = self.exactly(Role::Normal) else { return normal };
        let way = {
            #[inline(always)]
            |way: usize| {
                let row = |lane: usize| self.textures[lane]?.tangents.get(self.triangles[lane] as usize);
                let [x, y, z, _] = Float::from_quads(
                    self.simd(),
                    #[inline(always)]
                    |lane| row(lane).map_or([0.0; 4], |row| row[way]),
                );
                to_world(Vector::new(x, y, z))
            }
        };
        let (rightward, upward, [of_red, of_green, of_blue, _]) = (way(0), way(1), found.weights());
        let tangent = normal.mul_add(-normal.dot(rightward), rightward).normalized();
        let bitangent = normal.cross(tangent);
        let bitangent = bitangent.times_sign_of(bitangent.dot(upward));
        let lean = Vector::new(red, green, blue).mul_add(2.0, -1.0) * Vector::new(of_red, of_green, of_blue);
        let mapped = (tangent * lean.x + bitangent * lean.y + normal * lean.z.max(1e-3)).normalized();
        // A triangle with no area in the picture has no tangent.
        normal.replace(found.lanes & mapped.total().is_finite(), mapped)
    }

    /// The lanes in which a ray is stopped, given a word of random bits for each.
    #[inline(always)]
    pub fn stops(&self, chance: Bits<S>) -> Mask<S> {
        chance.to_fraction().lt(self.coverage())
    }
}
