//! A shape placed in the world.

use std::sync::Arc;

use glam::{Affine3A, DAffine3, DVec3, Mat3, Vec3, Vec3A};

use super::analytic::{Slabs, Span, sphere_span};
use super::mesh::MeshSurface;
use super::{Bounds, Hit, Mesh, Ray};
use crate::math::{Float, Mask, Simd, Vector, padded};

#[derive(Clone)]
pub enum Solid {
    /// From −1 to 1 along each axis.
    Cube,
    /// Of radius 1.
    Sphere,
    Mesh(Arc<Mesh>),
}

impl Solid {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Mesh(mesh) => mesh.bounds(),
            Self::Cube | Self::Sphere => Bounds { min: Vec3A::NEG_ONE, max: Vec3A::ONE },
        }
    }
}

#[derive(Clone)]
pub struct Instance {
    solid: Solid,
    /// Which object of the world this is. A mesh that joins several stands for so many, from this one on.
    pub object: u32,
    pub bounds: Bounds,
    /// Roughly, from the camera.
    pub distance: f32,
    pub(super) position: Vec3,
    /// The rows of the matrix that takes the shape's own directions to the world's.
    pub(super) to_world: Mat3,
    /// The half sizes of a box that lies along the axes, and so needs no transform.
    upright: Option<Vec3>,
    /// The rows of the matrix that takes world directions to the shape's own.
    pub(super) to_local: Mat3,
    /// The rows of a matrix that takes the shape's normals to the world's, up to length.
    normal_to_world: Mat3,
    /// A cube's, along its own x, y and z, or along the world's if it is upright.
    face_normals: [Vec3; 3],
    magnitude: f32,
    /// The most that the transform lengthens anything.
    pub(super) stretch: f32,
}

impl Instance {
    pub fn new(solid: Solid, to_world: DAffine3, object: u32) -> Self {
        let position = to_world.translation.as_vec3();
        let bounds = solid.bounds().transformed(&Affine3A::from_mat3_translation(to_world.matrix3.as_mat3(), position));
        let inverse = to_world.matrix3.inverse();
        let largest_entry = inverse.to_cols_array().into_iter().map(f64::abs).fold(0.0, f64::max);
        let mut distance = bounds.nearest_to(Vec3A::ZERO).length();
        // The box of a mesh that spreads round the camera says little of where its triangles are.
        if let Solid::Mesh(mesh) = &solid
            && distance < 0.1 * bounds.size().length()
        {
            let near = mesh.near((inverse * -to_world.translation).as_vec3a());
            distance = to_world.transform_point3(near.as_dvec3()).length() as f32;
        }
        let is_upright = to_world.matrix3.to_cols_array().into_iter().filter(|&entry| entry != 0.0).count() == 3;
        Self {
            upright: is_upright.then(|| to_world.matrix3.as_mat3().abs() * Vec3::ONE),
            distance,
            solid,
            object,
            bounds,
            position,
            to_world: to_world.matrix3.transpose().as_mat3(),
            to_local: inverse.transpose().as_mat3(),
            normal_to_world: (inverse / largest_entry).as_mat3(),
            face_normals: if is_upright {
                Vec3::AXES
            } else {
                [0, 1, 2].map(|axis| inverse.row(axis).normalize().as_vec3())
            },
            magnitude: position.abs().max_element(),
            stretch: to_world.matrix3.as_mat3().abs().mul_vec3(Vec3::ONE).max_element(),
        }
    }

    pub fn solid(&self) -> &Solid {
        &self.solid
    }

    /// Directions are not normalised afterwards, so distances mean the same in both spaces.
    #[inline(always)]
    fn to_local<S: Simd>(&self, ray: &Ray<S>) -> Ray<S> {
        Ray::new((ray.origin - self.position).transformed(&self.to_local), ray.direction.transformed(&self.to_local))
    }

    /// As [`super::analytic::Analytic`] reads it.
    pub(super) fn row(&self) -> [f32; 16] {
        let mut row = [0.0; 16];
        row[..3].copy_from_slice(&self.position.to_array());
        row[3..12].copy_from_slice(&self.to_local.to_cols_array());
        row[12..15].copy_from_slice(&[matches!(self.solid, Solid::Cube).into(), self.object as f32, self.magnitude]);
        row
    }

    /// For each axis of a box, that face's normal, the object and the magnitude. A sphere's have no normal.
    pub(super) fn face_rows(&self) -> [[f32; 8]; 3] {
        let normals = if matches!(self.solid, Solid::Cube) { self.face_normals } else { [Vec3::ZERO; 3] };
        normals.map(|Vec3 { x, y, z }| padded(&[x, y, z, self.object as f32, self.magnitude]))
    }

    /// Tells `found` where the rays' lines pass through this box or sphere, unless none comes near it before `t_max`.
    #[inline(always)]
    pub(super) fn span<S: Simd>(
        &self,
        ray: &Ray<S>,
        inv_direction: Vector<S>,
        t_max: Float<S>,
        mut found: impl FnMut(Span<S>, Option<&Slabs<S>>),
    ) {
        let mut in_box = {
            #[inline(always)]
            |slabs: Slabs<S>| found(slabs.span(), Some(&slabs))
        };
        match (self.upright, &self.solid) {
            (Some(half_size), Solid::Cube) => {
                in_box(Slabs::new(Vector::splat(t_max.simd(), self.position) - ray.origin, half_size, inv_direction))
            }
            // Neighbouring rays mostly miss the same things, and bounds are cheaper than a shape.
            _ if !self.bounds.is_met(ray.origin, inv_direction, t_max).any() => {}
            (_, Solid::Cube) => in_box(Slabs::of_cube(&self.to_local(ray))),
            _ => found(sphere_span(&self.to_local(ray)), None),
        }
    }

    #[inline(always)]
    pub(super) fn sphere_normal<S: Simd>(&self, ray: &Ray<S>, distance: Float<S>) -> Vector<S> {
        self.to_local(ray).at(distance).transformed(&self.normal_to_world).normalized()
    }

    /// Updates `hit` where this mesh is met before a positive `t_max`. With `ANY`, only notes that something is there.
    #[inline(always)]
    pub(super) fn intersect_mesh<S: Simd, const ANY: bool>(&self, ray: &Ray<S>, t_max: Float<S>, hit: &mut Hit<S>) {
        let Solid::Mesh(mesh) = &self.solid else { return };
        let local = self.to_local(ray);
        let t_max = t_max.only(!(ray.start_object.equals(self.object) & mesh.is_outrun_by(local.direction)));
        if !t_max.gt(0.0).any() {
            return;
        }
        let found = mesh.intersect::<S, ANY>(
            &local,
            t_max,
            #[inline(always)]
            |surface, nearer| self.describe(mesh, &local, surface, nearer, hit),
        );
        hit.found |= found;
    }

    /// Notes in `hit` the triangle that is nearer.
    #[inline(always)]
    fn describe<S: Simd>(
        &self,
        mesh: &Mesh,
        local: &Ray<S>,
        surface: &MeshSurface<S>,
        nearer: Mask<S>,
        hit: &mut Hit<S>,
    ) {
        hit.distance = hit.distance.replace(nearer, surface.distance);
        hit.from_inside = hit.from_inside.replace(nearer, surface.normal.dot(local.direction).gt(0.0));
        hit.magnitude = hit.magnitude.replace(nearer, surface.extent.mul_add(self.stretch, self.magnitude));
        hit.triangle = hit.triangle.replace(nearer, surface.triangle);
        hit.smooth = hit.smooth.replace(nearer, mesh.is_smooth());
        hit.shading_normal =
            hit.shading_normal.replace(nearer, surface.shading_normal.transformed(&self.normal_to_world));
        for axis in 0..2 {
            hit.uv[axis] = hit.uv[axis].replace(nearer, surface.uv[axis]);
        }
        if mesh.is_smooth() {
            let height_scale =
                surface.normal.length() / surface.normal.transformed(&self.to_local.transpose()).length();
            for side in 0..2 {
                hit.bulge[side] = hit.bulge[side].replace(nearer, surface.bulge[side] * height_scale);
            }
        }
        hit.normal = hit.normal.replace(nearer, surface.normal.transformed(&self.normal_to_world).normalized());
        hit.object = hit.object.replace(nearer, surface.member + self.object);
    }
}

/// How far `to_world` stretches each of a solid's own axes.
pub fn axis_lengths(to_world: &DAffine3) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|axis| to_world.matrix3.col(axis).length()))
}
