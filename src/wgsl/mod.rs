//! Students' code: WGSL that `naga` has parsed and checked, as straight lists of operations over lanes.
//!
//! Every call is inlined and every loop unrolled beforehand. So code that could run for ever is refused with its line,
//! and what does run has no branch, no memory and a bounded length.

mod built_in;
mod expression;
mod fault;
mod graph;
mod ill_typed;
mod marked;
mod operation;
mod program;
mod shader;
mod tokens;
mod unrolling;

pub use fault::Fault;
pub use marked::{Marked, marked};
pub use program::Program;
pub use shader::{MAX_SOURCE_BYTES, Shader};
pub use tokens::{Token, tokens};
