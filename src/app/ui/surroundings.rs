//! The inspector's controls of the light, the air, the camera, the sampling and the display.

use bevy::ecs::component::Mutable;
use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy_egui::egui::{Label, Ui};

use super::controls;
use super::files::{Files, Purpose};
use super::widgets::{group, row, switch};
use crate::app::history::History;
use crate::app::scene::{ClearAir, Extracted, OfScene};
use crate::app::session::Words;
use crate::document::Document;
use crate::parameters::Parameters;
use crate::scene::{Beam, Camera, Display, Fog, Lens, STUDIO, Sampling, Sea, Sky, Sun};
use crate::text::Text;

/// A part that a scene may lack. Switched off and on again, it has its old settings.
#[derive(SystemParam)]
pub struct Optional<'w, 's, C: Component<Mutability = Mutable> + Default> {
    present: Query<'w, 's, (Entity, &'static mut C), OfScene>,
    last: Local<'s, C>,
    commands: Commands<'w, 's>,
}

fn has(ui: &mut Ui, key: &str, mut on: bool, text: &Text) -> bool {
    let label = text.of("has", key);
    row(ui, |ui| _ = ui.label(&label), |ui| switch(ui, &mut on, &label));
    on
}

impl<C: Component<Mutability = Mutable> + Default + Parameters + Clone + PartialEq> Optional<'_, '_, C> {
    fn show(&mut self, ui: &mut Ui, key: &str, text: &Text) {
        let present = self.present.iter_mut().next();
        match (has(ui, key, present.is_some(), text), present) {
            (true, Some((_, mut part))) => controls::edit(ui, &mut part, text),
            (true, None) => _ = self.commands.spawn(self.last.clone()),
            (false, Some((entity, part))) => {
                *self.last = part.clone();
                self.commands.entity(entity).despawn();
            }
            (false, None) => {}
        }
    }
}

#[derive(SystemParam)]
pub struct Air<'w, 's> {
    own: Query<'w, 's, &'static mut Fog, OfScene>,
    is_clear: ResMut<'w, ClearAir>,
    extracted: Res<'w, Extracted>,
    commands: Commands<'w, 's>,
}

impl Air<'_, '_> {
    fn an_exhibit_has_fog(&self) -> bool {
        Document { clear_air: false, ..self.extracted.document.clone() }.compose().fog.is_some()
    }

    /// An exhibit's fog becomes the scene's own once it is changed here.
    fn show(&mut self, ui: &mut Ui, text: &Text) {
        let before = self.own.iter().next().cloned().or(self.extracted.scene.fog.clone()).filter(|_| !self.is_clear.0);
        let (on, mut fog) = (has(ui, "fog", before.is_some(), text), before.clone().unwrap_or_default());
        if on != before.is_some() {
            self.is_clear.0 = !on;
        }
        if on {
            controls::show(ui, &mut fog, text);
        }
        let is_brought_back = on && before.is_none() && self.an_exhibit_has_fog();
        match self.own.iter_mut().next() {
            _ if !on || is_brought_back || before.as_ref() == Some(&fog) => {}
            Some(mut own) if before.is_some() => *own = fog,
            Some(_) => {}
            None => _ = self.commands.spawn(fog),
        }
    }
}

pub fn show(
    InMut(ui): InMut<Ui>,
    (mut sun, mut sea, mut beam): (Optional<Sun>, Optional<Sea>, Optional<Beam>),
    (mut sky, mut air): (Single<&mut Sky>, Air),
    (eye, mut sampling): (Single<(&mut Camera, &mut Lens)>, Single<&mut Sampling>),
    (mut display, mut history): (ResMut<Display>, ResMut<History>),
    (mut files, text): (ResMut<Files>, Res<Words>),
) {
    let (mut camera, mut lens) = eye.into_inner();
    let mut part = |key: &str, contents: &mut dyn FnMut(&mut Ui)| group(ui, key, text.get(key), key == "sun", contents);
    part("sun", &mut |ui| sun.show(ui, "sun", &text));
    part("sky", &mut |ui| {
        let edited = edit_sky(ui, sky.clone(), &mut files, &text);
        sky.set_if_neq(edited);
    });
    part("fog", &mut |ui| air.show(ui, &text));
    part("sea", &mut |ui| sea.show(ui, "sea", &text));
    part("beam", &mut |ui| beam.show(ui, "beam", &text));
    part("camera", &mut |ui| {
        let mut edited = camera.clone();
        controls::show(ui, &mut edited, &text);
        history.moved_view |= edited.check().is_ok() && camera.set_if_neq(edited);
        controls::edit(ui, &mut lens, &text);
    });
    part("sampling", &mut |ui| controls::edit(ui, &mut sampling, &text));
    part("display", &mut |ui| controls::show(ui, &mut *display, &text));
}

fn edit_sky(ui: &mut Ui, mut sky: Sky, files: &mut Files, text: &Text) -> Sky {
    controls::choose_kind(ui, "kind", &mut sky, text, &[]);
    // An image comes from a file, and cannot be typed in here.
    if let Sky::Image(image) = &mut sky {
        let name = std::path::Path::new(&image.file).file_name().unwrap_or_default().display().to_string();
        let name = if image.file == STUDIO { text.get("built-in-studio") } else { name };
        let choose = |ui: &mut Ui| ui.button(text.get("choose-file")).on_hover_text(text.tip("sky-file")).clicked();
        if row(ui, |ui| _ = ui.add(Label::new(name).truncate()), choose) {
            files.ask("", Purpose::Sky);
        }
    }
    controls::show_some(ui, sky.fields().into_iter().filter(|field| field.key != "file"), text);
    sky
}
