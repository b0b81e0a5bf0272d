//! Raygarden: a playground for learning how light travels.
//!
//! Imports run one way: `cli` → `app` → `document` → `lessons` → `preview` → `scene` → `film` →
//! `transport` → `wgsl` → `parameters` and `math`.

#[cfg(feature = "app")]
pub mod app;
pub mod cli;
pub mod document;
pub mod film;
pub mod lessons;
pub mod math;
pub mod parameters;
pub mod preview;
pub mod scene;
pub mod text;
pub mod transport;
pub mod wgsl;
