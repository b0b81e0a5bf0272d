//! Lamps: objects that glow, and points of light.
//!
//! One lamp is chosen by the light tree, and then a direction toward it by its shape. The density
//! is the product of the two. A glowing surface sends the same radiance in all outward directions.

mod cuboid;
mod mesh;
mod point;
mod shape;
mod sphere;
mod tree;

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3, Vec3};
use mesh::GlowingMesh;
pub use point::Cone;
use shape::{Placed, ShapeSample};
use tree::{Cluster, LightTree};

use super::{Light, LightHit, LightSample, Receiver};
use crate::math::{Bits, Float, Mask, Rgb, Rows, Simd, Vector};
use crate::transport::geometry::{Bounds, Mesh, Solid, axis_lengths};

#[derive(Clone)]
pub enum Form {
    Solid(Solid),
    /// A point of light, which no ray can meet. It shines along its own −Y.
    Point(Cone),
}

pub struct Lamp {
    pub form: Form,
    /// Its axes are at right angles.
    pub to_world: DAffine3,
    /// The radiance of a surface, or the intensity of a point.
    pub emission: Vec3,
    /// Which object of the world this is.
    pub object: u32,
}

impl Lamp {
    /// A turned instance in a stretched model is sheared. It becomes a copy of its mesh, under axes at right angles.
    pub fn squared_up(self) -> Self {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = self.to_world.matrix3;
        let is_square = [(x, y), (y, z), (z, x)].iter().all(|(a, b)| a.dot(*b).abs() < 1e-6 * a.length() * b.length());
        let (Form::Solid(Solid::Mesh(mesh)), false) = (&self.form, is_square) else { return self };
        // A mirror stays in the transform, or the triangles' corners would change places.
        let mirror = DMat3::from_diagonal(DVec3::ONE.with_x(self.to_world.matrix3.determinant().signum()));
        let copy = Mesh::new(mesh.data().transformed(&DAffine3::from_mat3(mirror * self.to_world.matrix3)));
        let form = Form::Solid(Solid::Mesh(Arc::new(copy.textured(mesh.textures().cloned()))));
        Self { form, to_world: DAffine3 { matrix3: mirror, ..self.to_world }, ..self }
    }
}

/// The numbers of the shapes. Each mesh has its own, from `FIRST_MESH` on.
const SPHERE: usize = 0;
const CUBOID: usize = 1;
const POINT: usize = 2;
const FIRST_MESH: usize = 3;

#[derive(Default)]
pub struct Lamps {
    /// As [`Placed`] reads them.
    rows: Rows<20>,
    /// Each one's centre, and the area of its outline.
    outlines: Rows<4>,
    objects: Vec<u32>,
    meshes: Vec<Arc<GlowingMesh>>,
    tree: LightTree,
}

impl Lamps {
    /// Lamps are numbered in this order.
    pub fn new(lamps: &[Lamp]) -> Self {
        let (mut meshes, mut outlines, mut numbers) = (Vec::new(), Vec::new(), std::collections::HashMap::new());
        let describe = |lamp: &Lamp| {
            let scale = axis_lengths(&lamp.to_world);
            let (shape, size, cluster) = match &lamp.form {
                Form::Solid(Solid::Sphere) => (SPHERE, scale, sphere::cluster(scale)),
                Form::Solid(Solid::Cube) => (CUBOID, scale, cuboid::cluster(scale)),
                Form::Point(cone) => (POINT, cone.as_size(), cone.cluster()),
                Form::Solid(Solid::Mesh(mesh)) => {
                    let number = *numbers.entry(Arc::as_ptr(mesh)).or_insert_with(|| {
                        meshes.push(GlowingMesh::of(mesh));
                        meshes.len() - 1
                    });
                    (FIRST_MESH + number, scale, meshes[number].cluster(scale))
                }
            };
            let rigid = lamp.to_world * DAffine3::from_scale(scale.recip());
            let outline = if shape == POINT { 0.0 } else { cluster.intensity };
            let cluster = cluster.placed(&rigid, lamp.emission.element_sum().into());
            outlines.push(cluster.centre.extend(outline).as_vec4().to_array());
            (Placed::row(&rigid, size, lamp.emission, shape, cluster.magnitude()), cluster)
        };
        let (rows, clusters): (Vec<_>, Vec<Cluster>) = lamps.iter().map(describe).unzip();
        let objects = lamps.iter().map(|lamp| lamp.object).collect();
        let (rows, outlines) = (rows.into_iter().collect(), outlines.into_iter().collect());
        Self { rows, outlines, objects, meshes, tree: LightTree::new(&clusters) }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    pub fn object(&self, lamp: u32) -> u32 {
        self.objects[lamp as usize]
    }

    /// A lamp, chosen by about the light that it gives at `point`.
    #[inline(always)]
    pub fn choose<S: Simd>(&self, point: Vector<S>, u: Float<S>, lanes: Mask<S>) -> Bits<S> {
        self.tree.sample(&Receiver::in_the_open(point), u, lanes).item
    }

    /// The centre of a lamp, and the area that it seems to have from afar.
    #[inline(always)]
    pub fn outline<S: Simd>(&self, lamp: Bits<S>) -> (Vector<S>, Float<S>) {
        let [x, y, z, area] = self.outlines.gather(lamp);
        (Vector::new(x, y, z), area)
    }

    /// False only if no lamp reaches into `bounds`.
    pub fn may_overlap(&self, bounds: Bounds) -> bool {
        self.tree.may_overlap(bounds)
    }
}

impl Light for Lamps {
    #[inline(always)]
    fn sample<S: Simd>(&self, at: &Receiver<S>, [u, v]: [Float<S>; 2], lanes: Mask<S>) -> LightSample<S> {
        let choice = self.tree.sample(at, u, lanes);
        let (lamp, u) = (Placed::gather(&self.rows, choice.item), [choice.unused, v]);
        let (local, mut pending) = (lamp.localised(at), lanes & choice.probability.gt(0.0));
        let (mut sample, mut emission) = (ShapeSample::none(lanes.simd()), lamp.emission);
        while let Some((shape, group)) = lamp.shape.next_group(&mut pending) {
            let of_shape = match shape {
                SPHERE => sphere::sample(lamp.size, local.point, u),
                CUBOID => cuboid::sample(lamp.size, local.point, u),
                POINT => point::sample(lamp.size, local.point),
                _ => self.meshes[shape - FIRST_MESH].sample(lamp.size, &local, u, group, &mut emission),
            };
            sample.take(group, &of_shape);
        }
        // The shadow ray stops clear of the surface's rounding error, which is sooner if it slants.
        let margin = lamp.margin(sample.distance);
        LightSample {
            valid: sample.valid & (sample.distance * sample.cos_at_lamp).gt(2.0 * margin),
            wi: lamp.frame.to_world(sample.wi),
            distance: sample.distance - margin / sample.cos_at_lamp,
            radiance_over_pdf: emission * (sample.weight / choice.probability),
            pdf: sample.pdf * choice.probability,
            lamp: choice.item,
            ..LightSample::none(lanes.simd())
        }
    }

    #[inline(always)]
    fn pdf<S: Simd>(&self, at: &Receiver<S>, hit: &LightHit<S>) -> Float<S> {
        let lamp = Placed::gather(&self.rows, hit.lamp);
        let (local, normal) = (lamp.localised(at), lamp.frame.to_local(*hit.normal));
        let to_lamp = lamp.frame.to_local(*hit.point - at.point);
        let (mut pdf, mut pending) = (Float::splat(hit.lanes.simd(), 0.0), hit.lanes);
        while let Some((shape, group)) = lamp.shape.next_group(&mut pending) {
            let of_shape = match shape {
                SPHERE => sphere::pdf(lamp.size, local.point, lamp.frame.to_local(*hit.wi)),
                CUBOID => cuboid::pdf(lamp.size, local.point, to_lamp, normal),
                POINT => continue,
                _ => self.meshes[shape - FIRST_MESH].pdf(lamp.size, &local, to_lamp, hit.triangle, group),
            };
            pdf = pdf.replace(group, of_shape);
        }
        let is_clear = to_lamp.dot(normal).abs().gt(2.0 * lamp.margin(to_lamp.length()));
        (pdf * self.tree.probability(at, hit.lamp, hit.lanes)).only(is_clear)
    }

    #[inline(always)]
    fn radiance<S: Simd>(&self, hit: &LightHit<S>) -> Rgb<S> {
        let [red, green, blue, shape] = self.rows.gather(hit.lamp);
        let (shape, mut emission): (Bits<S>, _) = (shape.to_integer(), Rgb::new(red, green, blue));
        let (mut dark, mut pending) = (hit.from_inside, hit.lanes & shape.ge(FIRST_MESH as u32));
        while let Some((shape, group)) = shape.next_group(&mut pending) {
            let mesh = &self.meshes[shape - FIRST_MESH];
            dark = dark.replace(group, mesh.is_dark(hit.from_inside));
            mesh.tint(&mut emission, group, hit.triangle, *hit.uv, false);
        }
        emission.only(!dark)
    }
}
