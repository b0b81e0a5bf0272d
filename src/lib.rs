//! Raygarden: a playground for learning how light travels.
//!
//! Imports run one way: `cli` → `app` → `lessons` → `preview` → `scene` → `film` → `transport` → `math`.

#[cfg(feature = "app")]
pub mod app;
pub mod cli;
pub mod film;
pub mod lessons;
pub mod math;
pub mod preview;
pub mod scene;
pub mod text;
pub mod transport;
