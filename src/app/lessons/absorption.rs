//! 6.1: the student may pick the liquid's colour, in the place of its three coefficients.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::app::scene::Visited;
use crate::app::session::Words;
use crate::app::ui::{OwnControls, pick_transmitted_colour};
use crate::document::Entry;
use crate::lessons::Absorption;

pub fn plugin(app: &mut App, lesson: Entity) {
    let controls = OwnControls(app.register_system(pick_colour));
    app.world_mut().entity_mut(lesson).insert(controls);
}

fn pick_colour(InMut(ui): InMut<Ui>, mut open: Single<&mut Entry, With<Visited>>, words: Res<Words>) {
    let (mut entry, text) = (open.clone(), open.lesson.text(words.language));
    if let Some(Absorption { sigma_a, thickness, .. }) = entry.lesson.as_a() {
        pick_transmitted_colour(ui, "pick-colour", sigma_a, *thickness, &text);
    }
    open.set_if_neq(entry);
}
