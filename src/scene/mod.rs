//! What a scene is: its description, its file format, and how it becomes a world to trace.

mod description;
pub mod file;
mod material;
mod meshes;
pub mod parameters;
mod shape;
mod shapes;
mod snapshot;

pub use description::{Camera, Display, Name, Object, Placement, Scene, Sky, Sun, UniformSky, bearing};
pub use material::{Diffuse, Material, Medium};
pub use meshes::{Meshes, Model};
pub use shape::{BoxShape, MeshFile, Shape, Sphere};
