//! Where the random numbers come from, and how they become directions.

mod pcg;
mod sampler;
mod sobol;
pub mod warp;

pub use pcg::{hash, pcg4d};
pub use sampler::{Pattern, SampleId, Sampler};
