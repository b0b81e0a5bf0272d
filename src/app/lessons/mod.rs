//! Each lesson is a plugin. It spawns the lesson's entity, and adds whatever systems that lesson alone needs.

mod absorption;
mod fog;
mod ocean;
mod worksheet;

use bevy::prelude::*;

use super::scene::LessonNumber;
use crate::document::Entry;

/// Gets the lesson's entity.
type Systems = fn(&mut App, Entity);

const OWN_SYSTEMS: [(&str, Systems); 3] = [("6.1", absorption::plugin), ("6.2", ocean::plugin), ("6.5", fog::plugin)];

struct LessonPlugin(Entry, LessonNumber);

impl Plugin for LessonPlugin {
    fn build(&self, app: &mut App) {
        let lesson = app.world_mut().spawn((self.0.clone(), self.1)).id();
        OWN_SYSTEMS.iter().filter(|(id, _)| *id == self.0.id()).for_each(|(_, add)| add(app, lesson));
    }

    fn name(&self) -> &str {
        self.0.id()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(worksheet::plugin);
    for (number, lesson) in crate::lessons::all().into_iter().enumerate() {
        app.add_plugins(LessonPlugin(Entry::new(lesson), LessonNumber(number)));
    }
}
