//! The order of a frame, and how the next one is asked for.

use std::sync::Arc;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

/// What follows the interface's edits in each frame, so that the tracer hears of them at once.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Runs [`Extraction`].
    Extract,
    /// A finished edit becomes a step of the history, and undoing goes back to one.
    Record,
    /// Files are opened and saved.
    Files,
    /// The workers get what is now wanted.
    Trace,
}

/// From the entities to the scene that is traced. It also runs at once when a document has been loaded.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Extraction;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Children follow their parents' parameters.
    Prepare,
    /// What has changed is copied out of the entities.
    Extract,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Waker>()
        .configure_sets(Extraction, (Stage::Prepare, Stage::Extract).chain())
        .configure_sets(Last, (Step::Extract, Step::Record, Step::Files, Step::Trace).chain())
        .add_systems(Last, (|world: &mut World| world.run_schedule(Extraction)).in_set(Step::Extract));
    // These systems take microseconds, and the tracer keeps every other core busy.
    for label in [Update.intern(), Last.intern(), Extraction.intern()] {
        app.edit_schedule(label, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
}

/// Asks for another frame, from any thread. The window draws none of its own accord.
#[derive(Resource, Clone)]
pub struct Waker(pub Arc<dyn Fn() + Send + Sync>);

impl Default for Waker {
    fn default() -> Self {
        Self(Arc::new(|| ()))
    }
}

impl Waker {
    pub fn wake(&self) {
        (self.0)();
    }
}
