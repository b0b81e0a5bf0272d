//! Numbers over SIMD lanes: the vocabulary that all the physics is written in.

mod color;
mod compaction;
mod dispatch;
mod functions;
mod lanes;
mod lookup;
mod packs;
mod rows;
mod sharing;
mod table;
mod texture;
mod triple;
mod vector;
pub mod watch;

pub use color::{LUMINANCE, Rgb, linear_to_srgb, srgb_to_linear};
pub use compaction::Compaction;
pub use dispatch::{InstructionSet, Portable, lane, lanes, portable, rgb};
pub(crate) use dispatch::{dispatch, outlined};
pub use lanes::{Bits, Float, IntoLanes, MAX_LANES, Mask, set_bits};
pub use lookup::Lookup;
pub use packs::{Double, Narrow, Simd, Single};
pub use rows::{Rows, padded};
pub use sharing::{Derived, Recent, apart};
pub use table::Table;
pub use texture::Texture;
pub use vector::{Frame, Vector};
