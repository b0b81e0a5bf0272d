//! A file's own worksheet is about the file's scene, which may have been edited since the last visit.

use bevy::prelude::*;

use crate::app::scene::{Extracted, Visited};
use crate::app::steps::Evidence;
use crate::app::study::Study;
use crate::document::Entry;
use crate::lessons::kit::Info;
use crate::lessons::worksheet::Worksheet;

pub fn plugin(app: &mut App) {
    app.add_observer(follow_scene);
}

fn follow_scene(
    added: On<Add, Visited>,
    mut lessons: Query<&mut Entry>,
    (extracted, mut study, mut evidence): (Res<Extracted>, ResMut<Study>, ResMut<Evidence>),
) {
    // Setting up a step visits the open lesson again.
    let is_arriving =
        |entry: &Mut<Entry>| entry.lesson.info().is_of_file() && extracted.document.open_lesson != Some(Info::OF_FILE);
    let Some(mut entry) = lessons.get_mut(added.entity).ok().filter(is_arriving) else { return };
    if let Some(worksheet) = entry.lesson.as_a::<Worksheet>() {
        worksheet.set_scene(extracted.document.compose(), extracted.document.display.clone());
        study.checked.remove(Info::OF_FILE);
        *evidence = default();
    }
}
