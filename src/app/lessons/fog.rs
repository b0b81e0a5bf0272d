//! 6.5: the scene's fog comes and goes with the lesson's switch, and keeps its settings meanwhile.

use bevy::prelude::*;

use crate::app::scene::{ClearAir, OfScene, Switched};
use crate::scene::Fog;

pub fn plugin(app: &mut App, lesson: Entity) {
    app.world_mut().entity_mut(lesson).observe(switch_fog);
}

/// With no fog of the scene's own, the exhibit brings one and takes it away.
fn switch_fog(switched: On<Switched>, own: Query<(), (With<Fog>, OfScene)>, mut clear_air: ResMut<ClearAir>) {
    clear_air.0 = !switched.on && !own.is_empty();
}
