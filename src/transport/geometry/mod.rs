//! Where rays meet surfaces.

mod analytic;
mod bounds;
mod bvh;
mod bvh_build;
mod instance;
mod mesh;
mod ray;
mod set;
mod triangles;

pub use bounds::Bounds;
pub use instance::{Instance, Solid};
pub use mesh::{Mesh, MeshData};
pub use ray::{FAR, Hit, Ray};
pub use set::Geometry;
