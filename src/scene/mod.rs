//! What a scene is: its description, its file format, and how it becomes a world to trace.

mod description;
pub mod file;
mod material;
mod meshes;
pub mod parameters;
mod shape;
pub mod shapes;
mod snapshot;
mod surroundings;

pub use description::{Atmosphere, Camera, Display, Name, Object, Placement, Scene, Sky, Sun, UniformSky, bearing};
pub use material::{Diffuse, Leaf, Material, Medium, Paving, Velvet};
pub use meshes::{Meshes, Model};
pub use shape::{BoxShape, BuiltIn, MeshFile, Shape, Sphere};
pub use surroundings::{Beam, Fog, Sea, Water};
