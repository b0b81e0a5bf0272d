//! A glowing mesh. A light tree of its own chooses a triangle, and then a point is uniform over that.
//!
//! The tree is in the mesh's own coordinates, so it is built once, however the mesh is moved or copied.

use std::sync::Arc;

use glam::DVec3;

use super::shape::ShapeSample;
use super::tree::{Cluster, LightTree};
use crate::math::{Bits, Derived, Float, Mask, Rgb, Rows, Simd, Vector, outlined, padded};
use crate::transport::geometry::Mesh;
use crate::transport::light::{Highlight, Receiver};
use crate::transport::sampling::warp::uniform_triangle;
use crate::transport::textures::{Role, Spots, Textures};

/// A triangle's texture is looked at in so few places that one which seems dark must keep a chance of being chosen.
const LEAST_GLOW: f32 = 0.005;

pub struct GlowingMesh {
    /// A corner and the two edges from it. The light leaves along their cross product.
    triangles: Rows<12>,
    tree: LightTree,
    /// Of all the triangles together.
    whole: Cluster,
    /// The side that its file calls the outside is the one that rays call the inside.
    glows_inward: bool,
    glows_on_both_sides: bool,
    /// Nothing if it glows evenly.
    textures: Option<Arc<Textures>>,
}

impl GlowingMesh {
    pub fn of(mesh: &Arc<Mesh>) -> Arc<Self> {
        static BUILT: Derived<Mesh, Arc<GlowingMesh>> = Derived::empty();
        BUILT.get(mesh, |mesh| Arc::new(Self::new(mesh)))
    }

    fn new(mesh: &Mesh) -> Self {
        let data = mesh.data();
        let corners =
            data.triangles.iter().map(|&[a, b, c]| data.corners(if data.turned { [a, c, b] } else { [a, b, c] }));
        let textures = mesh.textures().filter(|all| all.has(Role::Emission) || all.opacity.is_some()).cloned();
        let glows_on_both_sides = mesh.textures().is_some_and(|all| all.glows_on_both_sides);
        let glow = |triangle: u32| {
            let Some(textures) = &textures else { return 1.0 };
            f64::from(LEAST_GLOW.max(textures.spread_over(triangle).emission().average().sum() / 4.0))
        };
        let cluster = |(corners, triangle): ([glam::Vec3; 3], u32)| {
            let [a, b, c] = corners.map(|corner| corner.as_dvec3());
            let (centre, normal) = ((a + b + c) / 3.0, (b - a).cross(c - a));
            let radius = centre.distance(a).max(centre.distance(b)).max(centre.distance(c));
            let (axis, slack) =
                if glows_on_both_sides { (DVec3::ZERO, 1.0) } else { (normal.normalize_or_zero(), 0.0) };
            Cluster { centre, radius, intensity: 0.5 * normal.length() * glow(triangle), axis, slack }
        };
        let clusters: Vec<Cluster> = corners.clone().zip(0..).map(cluster).collect();
        Self {
            triangles: corners
                .map(|[a, b, c]| padded([a, b - a, c - a].map(Into::<[f32; 3]>::into).as_flattened()))
                .collect(),
            tree: LightTree::new(&clusters),
            whole: Cluster::around(&clusters),
            glows_inward: data.turned,
            glows_on_both_sides,
            textures,
        }
    }

    #[inline(always)]
    pub fn is_dark<S: Simd>(&self, from_inside: Mask<S>) -> Mask<S> {
        (from_inside ^ Mask::splat(from_inside.simd(), self.glows_inward)) & !self.glows_on_both_sides
    }

    /// Multiplies `emission` by the textures in `lanes`. A point that was `sampled` may lie in a hole; one that a ray has
    /// met does not.
    #[inline(always)]
    pub fn tint<S: Simd>(
        &self,
        emission: &mut Rgb<S>,
        lanes: Mask<S>,
        triangle: Bits<S>,
        [v, w]: [Float<S>; 2],
        sampled: bool,
    ) {
        let Some(textures) = self.textures.as_deref() else { return };
        outlined!(lanes.simd(), {
            let triangles = triangle.array();
            let spots = Spots::new(lanes.bits(), |lane| Some((textures, triangles[lane])), [v, w]);
            *emission *= spots.emission();
            if sampled && textures.opacity.is_some() {
                *emission *= spots.coverage();
            }
        })
    }

    pub fn cluster(&self, scale: DVec3) -> Cluster {
        let Cluster { centre, radius, intensity, axis, slack } = self.whole;
        let area_scale = scale.dot(DVec3::new(scale.y, scale.z, scale.x)) / 3.0;
        // Uneven stretching turns the normals. Those of a flat mesh at least stay together.
        let (axis, slack) = match () {
            () if scale.max_element() < 1.000_001 * scale.min_element() => (axis, slack),
            () if slack == 0.0 => ((axis / scale).normalize_or_zero(), 0.0),
            () => (DVec3::ZERO, 1.0),
        };
        // Only about a quarter of a closed surface's area faces any one way.
        let intensity = intensity * area_scale * (0.25 + 0.75 * self.whole.axis.length());
        Cluster { centre: centre * scale, radius: radius * scale.max_element(), intensity, axis, slack }
    }

    /// The receiver in the mesh's own coordinates.
    #[inline(always)]
    fn unscaled<S: Simd>(scale: Vector<S>, at: &Receiver<S>) -> Receiver<S> {
        let unit_or_zero = {
            #[inline(always)]
            |vector: Vector<S>| vector * (1.0 / vector.length().max(1e-30))
        };
        let highlight = Highlight { direction: unit_or_zero(at.highlight.direction / scale), ..at.highlight };
        Receiver { point: at.point / scale, normal: unit_or_zero(at.normal * scale), highlight }
    }

    #[inline(always)]
    fn triangle<S: Simd>(&self, scale: Vector<S>, receiver: Vector<S>, number: Bits<S>) -> Triangle<S> {
        let [x, y, z, first_x, first_y, first_z, second_x, second_y, second_z] = self.triangles.gather(number);
        let edges = [Vector::new(first_x, first_y, first_z) * scale, Vector::new(second_x, second_y, second_z) * scale];
        let (to_corner, normal) = (Vector::new(x, y, z) * scale - receiver, edges[0].cross(edges[1]));
        let inv_twice_area = 1.0 / normal.length();
        let height = -normal.dot(to_corner) * inv_twice_area;
        Triangle {
            to_corner,
            edges,
            height: if self.glows_on_both_sides { height.abs() } else { height },
            inv_area: 2.0 * inv_twice_area,
        }
    }

    #[inline(always)]
    pub fn sample<S: Simd>(
        &self,
        scale: Vector<S>,
        at: &Receiver<S>,
        [u, v]: [Float<S>; 2],
        lanes: Mask<S>,
        emission: &mut Rgb<S>,
    ) -> ShapeSample<S> {
        let choice = self.tree.sample(&Self::unscaled(scale, at), v, lanes);
        let (triangle, [b, c]) = (self.triangle(scale, at.point, choice.item), uniform_triangle([u, choice.unused]));
        let to_lamp = triangle.edges[0].mul_add(b, triangle.edges[1].mul_add(c, triangle.to_corner));
        let weights = if self.glows_inward { [c, b] } else { [b, c] };
        self.tint(emission, lanes & choice.probability.gt(0.0), choice.item, weights, true);
        ShapeSample::by_area(to_lamp, triangle.height, choice.probability * triangle.inv_area)
    }

    #[inline(always)]
    pub fn pdf<S: Simd>(
        &self,
        scale: Vector<S>,
        at: &Receiver<S>,
        to_lamp: Vector<S>,
        number: Bits<S>,
        lanes: Mask<S>,
    ) -> Float<S> {
        let probability = self.tree.probability(&Self::unscaled(scale, at), number, lanes);
        let triangle = self.triangle(scale, at.point, number);
        ShapeSample::by_area(to_lamp, triangle.height, probability * triangle.inv_area).pdf_if_valid()
    }
}

/// As a receiver sees it.
struct Triangle<S: Simd> {
    to_corner: Vector<S>,
    edges: [Vector<S>; 2],
    /// Of the receiver, in front of its plane.
    height: Float<S>,
    inv_area: Float<S>,
}
