//! The integration tests, as one binary: each binary would link Bevy again.

mod brute_force;
mod caustics;
mod chi_squared;
mod code;
mod collect;
mod commands;
mod comments;
mod docs;
#[cfg(feature = "app")]
mod editing;
mod film;
mod geometry;
mod glass_meshes;
mod gltf;
mod hand_ins;
#[cfg(feature = "app")]
mod harness;
mod instances;
mod instruments;
#[cfg(feature = "app")]
mod interface;
mod lamps;
mod layers;
#[cfg(feature = "app")]
mod layout;
mod lessons;
#[cfg(feature = "app")]
mod lighting_tools;
mod loading;
mod materials;
mod media;
mod meshes;
mod model_materials;
#[cfg(feature = "app")]
mod model_panels;
mod model_parts;
mod outdoors;
mod posters;
mod preview;
#[cfg(feature = "app")]
mod project;
mod reference;
mod saving;
mod scene_files;
mod skies;
#[cfg(feature = "app")]
mod steps;
mod support;
mod texts;
mod textures;
mod wgsl;
#[cfg(all(feature = "app", target_os = "linux"))]
mod window;
#[cfg(feature = "app")]
mod window_instruments;
#[cfg(feature = "app")]
mod worksheet_panels;
mod worksheets;
