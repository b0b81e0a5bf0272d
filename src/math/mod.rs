//! Numbers over SIMD lanes: the vocabulary that all the physics is written in.

mod color;
mod compaction;
mod dispatch;
mod functions;
mod lanes;
mod packs;
mod sharing;
mod table;
mod texture;
mod vector;

pub use color::{Rgb, linear_to_srgb};
pub use compaction::Compaction;
pub use dispatch::{InstructionSet, Portable, lane, lanes, portable};
pub(crate) use dispatch::{dispatch, outlined};
pub use lanes::{Bits, Float, IntoLanes, MAX_LANES, Mask, set_bits};
pub use packs::{Double, Narrow, Simd, Single};
pub use sharing::{Recent, apart};
pub use table::Table;
pub use texture::Texture;
pub use vector::Vector;
