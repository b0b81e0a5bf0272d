//! The scene as entities: what they are, how a document is loaded into them, and how their changes are extracted.

mod entities;
mod exhibits;
mod extract;
mod load;
mod shapes;

use bevy::prelude::App;
pub use entities::{
    ClearAir, LessonNumber, ObjectIndex, ObjectMut, ObjectParts, OfScene, Own, PointOfLight, SceneSource, Visited,
    object_bundle,
};
pub use exhibits::Switched;
pub use extract::Extracted;
pub use load::Load;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((entities::plugin, exhibits::plugin, shapes::plugin, extract::plugin, load::plugin));
}
