//! A shape placed in the world.

use std::sync::Arc;

use glam::{Affine3A, DAffine3, Mat3, Vec3, Vec3A};

use super::analytic::{Span, cube_faces, sphere_span};
use super::mesh::MeshSurface;
use super::{Bounds, Hit, Mesh, Ray};
use crate::math::{Mask, Simd, Vector};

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
    /// Which object of the world this is.
    pub object: u32,
    pub bounds: Bounds,
    /// Roughly, from the camera.
    pub distance: f32,
    position: Vec3,
    /// The rows of the matrix that takes world directions to the shape's own.
    to_local: Mat3,
    /// The rows of a matrix that takes the shape's normals to the world's, up to length.
    normal_to_world: Mat3,
    /// A cube's, along its own x, y and z.
    face_normals: [Vec3; 3],
    magnitude: f32,
    /// The most that the transform lengthens anything.
    stretch: f32,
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
        Self {
            distance,
            solid,
            object,
            bounds,
            position,
            to_local: inverse.transpose().as_mat3(),
            normal_to_world: (inverse / largest_entry).as_mat3(),
            face_normals: [0, 1, 2].map(|axis| inverse.row(axis).normalize().as_vec3()),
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

    /// Updates `hit` where this shape is nearer. With `ANY`, only notes that something is there.
    #[inline(always)]
    pub fn intersect<S: Simd, const ANY: bool>(&self, ray: &Ray<S>, lanes: Mask<S>, hit: &mut Hit<S>) {
        match &self.solid {
            Solid::Mesh(mesh) => self.intersect_mesh::<S, ANY>(mesh, ray, lanes, hit),
            _ => self.intersect_analytic::<S, ANY>(ray, hit),
        }
    }

    #[inline(always)]
    pub fn intersect_analytic<S: Simd, const ANY: bool>(&self, ray: &Ray<S>, hit: &mut Hit<S>) {
        let (local, is_cube) = (self.to_local(ray), matches!(self.solid, Solid::Cube));
        let (mut near, mut far) = (local.origin, local.origin);
        let Span { enter, leave } = if is_cube {
            (near, far) = cube_faces(&local);
            Span { enter: near.largest(), leave: far.smallest() }
        } else {
            sphere_span(&local)
        };
        let inside = enter.le(0.0);
        let distance = inside.select(leave, enter);
        let nearer = enter.le(leave) & leave.gt(0.0) & distance.lt(hit.distance);
        hit.found |= nearer;
        if ANY || !nearer.any() {
            return;
        }
        let normal = if is_cube {
            let faces = near.replace(inside, far);
            Vector::splat(nearer.simd(), self.face_normals[2])
                .replace(faces.y.equals(distance), self.face_normals[1])
                .replace(faces.x.equals(distance), self.face_normals[0])
        } else {
            local.at(distance).transformed(&self.normal_to_world).normalized()
        };
        hit.distance = hit.distance.replace(nearer, distance);
        hit.from_inside = hit.from_inside.replace(nearer, inside);
        hit.smooth &= !nearer;
        hit.magnitude = hit.magnitude.replace(nearer, self.magnitude);
        hit.normal = hit.normal.replace(nearer, normal);
        hit.object = hit.object.replace(nearer, self.object);
    }

    #[inline(always)]
    fn intersect_mesh<S: Simd, const ANY: bool>(&self, mesh: &Mesh, ray: &Ray<S>, lanes: Mask<S>, hit: &mut Hit<S>) {
        let (local, lanes) = (self.to_local(ray), if ANY { lanes & !hit.found } else { lanes });
        let lanes = lanes & !(ray.leaves.equals(self.object) & mesh.is_outrun_by(local.direction));
        if !lanes.any() {
            return;
        }
        let found = mesh.intersect::<S, ANY>(
            &local,
            hit.distance.only(lanes),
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
        hit.smooth = hit.smooth.replace(nearer, mesh.is_smooth());
        hit.shading_normal =
            hit.shading_normal.replace(nearer, surface.shading_normal.transformed(&self.normal_to_world));
        for axis in 0..2 {
            hit.coordinates[axis] = hit.coordinates[axis].replace(nearer, surface.coordinates[axis]);
        }
        hit.normal = hit.normal.replace(nearer, surface.normal.transformed(&self.normal_to_world).normalized());
        hit.object = hit.object.replace(nearer, self.object);
    }
}
