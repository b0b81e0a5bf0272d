//! What a scene is: its description, its file format, and how it becomes a world to trace.

mod assets;
mod description;
mod extent;
pub mod file;
mod keyed;
mod keys;
mod loading;
mod material;
mod model;
mod shape;
pub mod shapes;
mod snapshot;
mod studio;
mod surroundings;
mod texture;

pub use assets::{Missing, STUDIO, SceneAssets, SkyPicture, locate};
pub use description::{
    Atmosphere, Camera, Display, ImageSky, Lens, Name, Object, Placement, Sampler, Sampling, Scene, Sky, Sun,
    UniformSky, bearing,
};
pub use extent::Extent;
pub use keyed::{Key, Keyed};
pub use keys::{Keys, component};
pub use loading::Loading;
pub use material::Emission;
pub use model::{Model, ModelPart, PartMaterials, Piece, Staging};
pub use shape::{BoxShape, BuiltIn, MeshFile, PointLamp, Shape, Sphere, SpotLamp};
pub use surroundings::{Beam, Fog, Sea, Water};
pub use texture::{CHECKER, Texture, TexturePicture};

pub use crate::transport::material::{
    Code, Diffuse, FromFile, Leaf, Material, Medium, Metal, Paving, Standard, Velvet,
};
