//! The scene's file: opening, saving, following it on disk, and asking before work is lost.

mod origin;
mod requests;
mod state;
mod watch;

use bevy::prelude::*;
pub use origin::{Opening, Origin};
pub use requests::{Quitting, Request};
pub use state::{Intent, Project};

use super::history::ViewEdited;
use super::schedule::Step;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<ViewEdited>, mut project: ResMut<Project>| project.view_edits += 1);
    app.init_resource::<Project>().init_resource::<watch::Watch>().add_message::<Request>().add_systems(
        Last,
        (requests::finish_saving, requests::serve, requests::finish_opening, watch::follow_file)
            .chain()
            .in_set(Step::Files),
    );
}
