//! Where the random numbers come from, how they become directions, and how two ways of sampling are joined.

mod lattice;
mod mis;
mod pcg;
mod sampler;
mod sobol;
pub mod warp;

pub use lattice::lattice_mean;
pub use mis::{DELTA, Strategy};
pub use pcg::{hash, pcg4d};
pub use sampler::{Dimension, Pattern, SampleId, Sampler};
