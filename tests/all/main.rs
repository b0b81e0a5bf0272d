//! The integration tests, as one binary: each binary would link Bevy again.

mod commands;
mod film;
mod geometry;
#[cfg(feature = "app")]
mod interface;
mod lessons;
mod materials;
mod media;
mod meshes;
mod preview;
mod reference;
mod scene_files;
mod support;
mod texts;
#[cfg(all(feature = "app", target_os = "linux"))]
mod window;
