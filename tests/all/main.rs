//! The integration tests, as one binary: each binary would link Bevy again.

mod commands;
mod docs;
#[cfg(feature = "app")]
mod editing;
mod film;
mod geometry;
mod gltf;
#[cfg(feature = "app")]
mod interface;
mod lessons;
mod materials;
mod media;
mod meshes;
mod outdoors;
mod preview;
mod reference;
mod saving;
mod scene_files;
mod support;
mod texts;
#[cfg(all(feature = "app", target_os = "linux"))]
mod window;
