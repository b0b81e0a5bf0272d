//! The window: Bevy's ECS owns the scene, a plugin traces it, and egui shows the picture.

pub mod editing;
pub mod examining;
pub mod exporting;
pub mod flight;
pub mod history;
pub mod importing;
pub mod landing;
mod launch;
pub mod lessons;
pub mod measuring;
pub mod notices;
pub mod preferences;
pub mod probing;
pub mod project;
pub mod recovery;
pub mod scene;
mod schedule;
pub mod selection;
pub mod session;
pub mod steps;
pub mod study;
mod task;
pub mod tracer;
pub mod ui;
pub mod visit;
mod window;

pub use launch::Launch;
pub use window::run;
