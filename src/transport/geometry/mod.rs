//! Where rays meet surfaces.

mod analytic;
mod bounds;
mod bvh;
mod bvh_build;
mod bvh_descent;
mod instance;
mod instance_tree;
mod members;
mod mesh;
mod mesh_data;
mod ray;
mod repair;
mod set;
mod shells;
mod splitting;
mod surface;
mod triangle_leaves;
mod triangles;

pub use bounds::Bounds;
pub use bvh::WIDTH;
pub use bvh_build::{Child, hierarchy};
pub use instance::{Instance, Solid, axis_lengths};
pub use mesh::Mesh;
pub use mesh_data::MeshData;
pub use ray::{FAR, Hit, Ray};
pub use repair::able_to_hold_a_medium;
pub use set::Geometry;
pub use surface::SurfacePoint;
