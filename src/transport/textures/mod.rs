//! What varies over a surface: factors on its material and its emission, its normal, and its holes.
//!
//! Colours are filtered over a part of a pixel, so that they do not shimmer. All else is read at a point, since the mean of
//! a normal, a roughness or a hole does not give the mean of the light. A pixel's many samples then average it.

mod bitmap;
mod covering;
mod maps;
mod picture;
mod spots;

pub use bitmap::Bitmap;
pub use covering::{Covered, Covering};
pub use maps::{Layout, Maps, Opacity, Role, TextureMap, Textures};
pub use picture::{Picture, Sampler, Wrap};
pub use spots::Spots;
