//! Meshes made by formula.

mod grid;

pub use grid::unit_sphere;
