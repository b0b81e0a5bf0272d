//! The instances that a ray may meet.

use glam::Vec3;

use super::instance_tree::InstanceTree;
use super::{Bounds, FAR, Hit, Instance, Ray, Solid};
use crate::math::{Bits, Float, Mask, Portable, Rows, Simd, Vector, lane, lanes, outlined};

/// Up to this many boxes and spheres, testing them all is faster than walking a tree.
const FEW: usize = 20;
/// Among more, those with this share of the whole scene's area, such as floors and walls, are still
/// tested first. Most rays reach their boxes anyway, and what they find shortens the rays for the tree.
const LARGE: f32 = 0.05;

#[derive(Default)]
pub struct Geometry {
    /// The boxes and spheres that every ray is tested against, from near the camera to far.
    listed: Vec<Instance>,
    /// Three rows for each of those.
    faces: Rows<8>,
    /// The other boxes and spheres, and the meshes.
    rest: Option<InstanceTree>,
}

impl Geometry {
    pub fn new(mut instances: Vec<Instance>) -> Self {
        let is_mesh = |instance: &Instance| matches!(instance.solid(), Solid::Mesh(_));
        let analytic = || instances.iter().filter(|instance| !is_mesh(instance));
        let whole = analytic().fold(Bounds::EMPTY, |whole, instance| whole.union(instance.bounds));
        let least_area = if analytic().count() <= FEW { 0.0 } else { LARGE * whole.half_area() };
        let is_listed = |instance: &mut Instance| !is_mesh(instance) && instance.bounds.half_area() >= least_area;
        let (mut listed, rest) = (Vec::from_iter(instances.extract_if(.., is_listed).take(FEW)), instances);
        listed.sort_by_key(|instance| instance.distance.to_bits());
        Self {
            faces: listed.iter().flat_map(Instance::face_rows).collect(),
            listed,
            rest: (!rest.is_empty()).then(|| InstanceTree::new(rest)),
        }
    }

    /// The nearest surface before `t_max`. Lanes where that is zero find nothing.
    #[inline(always)]
    pub fn intersect<S: Simd>(&self, ray: &Ray<S>, t_max: Float<S>) -> Hit<S> {
        let mut hit = self.search::<S, false>(ray, t_max);
        hit.finish(ray);
        hit
    }

    /// What one ray meets, in every lane.
    pub fn first_hit(&self, origin: Vec3, direction: Vec3) -> Option<Hit<Portable>> {
        let ray = Ray::new(lanes(origin), lanes(direction));
        Some(self.intersect(&ray, lane(FAR.into()))).filter(|hit| hit.found.any())
    }

    /// Whether each surface that a ray from `point` meets on its way up is met from inside.
    pub fn crossings_above(&self, point: Vec3) -> impl Iterator<Item = bool> {
        let (upward, mut from) = (Vec3::new(0.01, 1.0, 0.02).normalize(), point);
        let cross = move || {
            let hit = self.first_hit(from, upward)?;
            from += upward * hit.distance.first();
            from -= hit.normal.first() * hit.margin(lanes(from)).first();
            Some(hit.from_inside.any())
        };
        std::iter::from_fn(cross).take(256)
    }

    /// How many closed shells `point` is inside.
    pub fn winding_number(&self, point: Vec3) -> i32 {
        self.crossings_above(point).map(|from_inside| if from_inside { 1 } else { -1 }).sum()
    }

    /// Whether any surface lies before `t_max`.
    #[inline(always)]
    pub fn occluded<S: Simd>(&self, ray: &Ray<S>, t_max: Float<S>) -> Mask<S> {
        self.search::<S, true>(ray, t_max).found
    }

    #[inline(always)]
    fn search<S: Simd, const ANY: bool>(&self, ray: &Ray<S>, t_max: Float<S>) -> Hit<S> {
        let mut hit = self.search_listed::<S, ANY>(ray, t_max);
        let Some(rest) = &self.rest else { return hit };
        // Copies keep the originals in registers where this is not reached.
        let (ray, t_max) = (*ray, if ANY { t_max.only(!hit.found) } else { hit.distance });
        hit.take_nearer(&outlined!(t_max.simd(), rest.search::<S, ANY>(&ray, t_max)));
        hit
    }

    /// The loop keeps only the distance and the face, which fit in registers. The rest is looked up afterwards.
    #[inline(always)]
    fn search_listed<S: Simd, const ANY: bool>(&self, ray: &Ray<S>, t_max: Float<S>) -> Hit<S> {
        let (mut hit, inv_direction) = (Hit::within(t_max), ray.inv_direction());
        let (mut face, mut on_sphere) = (Bits::splat(t_max.simd(), 0), hit.found);
        // A ray that leaves a convex shape never meets it again.
        let (left_behind, searching) =
            (ray.start_object.replace(ray.starts_inside, Ray::<S>::NO_OBJECT), t_max.gt(0.0));
        for (instance, first_face) in self.listed.iter().zip((0..).step_by(3)) {
            let may_meet = !left_behind.equals(instance.object) & searching;
            if !may_meet.any() {
                continue;
            }
            instance.span(
                ray,
                inv_direction,
                hit.distance,
                #[inline(always)]
                |span, slabs| {
                    let (distance, nearer) = span.first_surface(hit.distance);
                    let nearer = nearer & may_meet;
                    hit.found |= nearer;
                    if ANY || !nearer.any() {
                        return;
                    }
                    hit.distance = hit.distance.replace(nearer, distance);
                    hit.from_inside = hit.from_inside.replace(nearer, span.starts_inside());
                    (face, on_sphere) =
                        (face.replace(nearer, first_face + 2), on_sphere.replace(nearer, slabs.is_none()));
                    if let Some(slabs) = slabs {
                        let [across_x, across_y] = slabs.first_face();
                        face = face.replace(nearer & across_y, first_face + 1).replace(nearer & across_x, first_face);
                    }
                },
            );
        }
        if !ANY && hit.found.any() {
            let [x, y, z, object, magnitude] = self.faces.gather(face);
            (hit.normal, hit.object, hit.magnitude) = (Vector::new(x, y, z), object.to_integer(), magnitude);
            while let Some((face, group)) = face.next_group(&mut on_sphere) {
                hit.normal = hit.normal.replace(group, self.listed[face / 3].sphere_normal(ray, hit.distance));
            }
        }
        hit
    }
}
