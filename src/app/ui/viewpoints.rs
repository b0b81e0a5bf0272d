//! The list of saved viewpoints.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Button, RichText, TextEdit, Ui};

use super::widgets::{row, section};
use crate::app::flight::Flight;
use crate::app::session::Words;
use crate::document::Viewpoint;
use crate::scene::{Camera, Key};

pub fn show(
    InMut(ui): InMut<Ui>,
    mut viewpoints: Query<(Entity, &Key, &mut Viewpoint)>,
    (camera, mut flight, text): (Single<&Camera>, ResMut<Flight>, Res<Words>),
    mut commands: Commands,
) {
    let mut all: Vec<_> = viewpoints.iter_mut().collect();
    all.sort_by_key(|(_, key, _)| **key);
    ui.separator();
    if row(ui, |ui| _ = section(ui, text.get("viewpoints")), |ui| ui.small_button(text.get("save-view")).clicked()) {
        let name = text.with("view-number", &[("number", (all.len() + 1).to_string())]);
        commands.spawn((Key::after(all.last().map(|(_, key, _)| **key)), Viewpoint { name, camera: camera.clone() }));
    }
    for (entity, _, mut viewpoint) in all {
        let Viewpoint { mut name, camera: there } = viewpoint.clone();
        row(
            ui,
            |ui| _ = ui.add(TextEdit::singleline(&mut name).frame(Default::default())),
            |ui| {
                if ui.add(Button::new("×").frame_when_inactive(false)).on_hover_text(text.get("delete")).clicked() {
                    commands.entity(entity).despawn();
                }
                if ui.add(Button::new(RichText::new(text.get("go")).size(12.0)).frame_when_inactive(false)).clicked() {
                    flight.glide(camera.clone(), there.clone());
                }
            },
        );
        viewpoint.set_if_neq(Viewpoint { name, camera: there });
    }
}
