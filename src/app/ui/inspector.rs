//! The controls of the selected object's components, and of the scene's other entities.

use bevy::prelude::{Component, World};
use bevy_egui::egui::{CollapsingHeader, Label, RichText, Ui};
use glam::DVec3;

use super::files::{self, Purpose};
use super::theme::colors;
use super::widgets::{note, row, section, switch};
use super::{commands, controls, text};
use crate::app::entities::{self, Order};
use crate::app::history::History;
use crate::app::{editing, lesson_plugin};
use crate::parameters::Parameters;
use crate::scene::{Beam, Camera, Display, Fog, Lens, Material, Object, STUDIO, Sampling, Sea, Shape, Sky, Sun};
use crate::text::Text;

pub fn show(ui: &mut Ui, world: &mut World) {
    let text = text(world);
    ui.label(RichText::new(text.get("inspector")).heading().strong());
    match editing::selected(world) {
        Some((order, selected)) => {
            _ = ui.push_id((order.exhibit, order.index), |ui| object(ui, world, order, selected, &text))
        }
        None => note(ui, text.get("welcome")),
    }
    ui.add_space(6.0);
    group(ui, "sun", true, &text, |ui| optional::<Sun>(ui, world, "sun", &text));
    group(ui, "sky", false, &text, |ui| sky(ui, world, &text));
    group(ui, "fog", false, &text, |ui| optional::<Fog>(ui, world, "fog", &text));
    group(ui, "sea", false, &text, |ui| optional::<Sea>(ui, world, "sea", &text));
    group(ui, "beam", false, &text, |ui| optional::<Beam>(ui, world, "beam", &text));
    group(ui, "camera", false, &text, |ui| {
        if let Some(mut camera) = entities::get::<Camera>(world) {
            controls::show(ui, &mut camera, &text);
            if camera.check().is_ok() && entities::get(world).as_ref() != Some(&camera) {
                world.resource_mut::<History>().moved_view = true;
                entities::put(world, Some(camera));
            }
        }
        required::<Lens>(ui, world, &text);
    });
    group(ui, "sampling", false, &text, |ui| required::<Sampling>(ui, world, &text));
    group(ui, "display", false, &text, |ui| controls::show(ui, &mut *world.resource_mut::<Display>(), &text));
}

fn group(ui: &mut Ui, key: &str, open: bool, text: &Text, contents: impl FnOnce(&mut Ui)) {
    let title = RichText::new(text.get(key)).color(colors(ui).accent).size(14.5);
    CollapsingHeader::new(title).id_salt(key).default_open(open).show_unindented(ui, contents);
}

fn sky(ui: &mut Ui, world: &mut World, text: &Text) {
    let Some(mut sky) = entities::get::<Sky>(world) else { return };
    controls::choose_kind(ui, "kind", &mut sky, text, &[]);
    // An image comes from a file, and cannot be typed in here.
    if let Sky::Image(image) = &mut sky {
        let name = std::path::Path::new(&image.file).file_name().unwrap_or_default().display().to_string();
        let name = if image.file == STUDIO { text.get("built-in-studio") } else { name };
        let choose = |ui: &mut Ui| ui.button(text.get("choose-sky")).on_hover_text(text.tip("sky-file")).clicked();
        if row(ui, |ui| _ = ui.add(Label::new(name).truncate()), choose) {
            files::ask(world, "", Purpose::Sky);
        }
    }
    controls::show_some(ui, sky.fields().into_iter().filter(|field| field.key != "file"), text);
    entities::put(world, Some(sky));
}

/// A part that every scene has.
fn required<C: Component + Parameters + Clone + Default>(ui: &mut Ui, world: &mut World, text: &Text) {
    let mut value = entities::get::<C>(world).unwrap_or_default();
    controls::show(ui, &mut value, text);
    entities::put(world, Some(value));
}

/// A part that a scene may lack. Switched off and on again, it has its old settings.
fn optional<C: Component + Parameters + Clone + Default>(ui: &mut Ui, world: &mut World, key: &str, text: &Text) {
    let (present, id) = (entities::get::<C>(world), ui.id().with("switched off"));
    let (mut on, label) = (present.is_some(), text.of("has", key));
    let mut value = present.or_else(|| ui.data(|data| data.get_temp(id))).unwrap_or_default();
    row(ui, |ui| _ = ui.label(&label), |ui| switch(ui, &mut on, &label));
    if on {
        controls::show(ui, &mut value, text);
    }
    ui.data_mut(|data| data.insert_temp(id, value.clone()));
    entities::put(world, on.then_some(value));
}

fn object(ui: &mut Ui, world: &mut World, order: Order, mut object: Object, text: &Text) {
    ui.horizontal_wrapped(|ui| commands::SELECTION.iter().for_each(|command| command.button(ui, world, false)));
    if let Some(lesson) = order.exhibit {
        let mut entry = entities::lessons(world).swap_remove(lesson);
        note(ui, text.with("part-of-exhibit", &[("id", entry.id().into())]));
        controls::show_some(ui, entry.setup.fields().into_iter().filter(|field| field.key == "position"), text);
        lesson_plugin::change(world, entry);
    }
    let before = object.clone();
    ui.add_enabled_ui(order.exhibit.is_none(), |ui| {
        controls::show(ui, &mut object.name, text);
        controls::show(ui, &mut object.placement, text);
        // A mesh comes from a file, and cannot be typed in here.
        if let Shape::Mesh(mesh) = &object.shape {
            section(ui, text.get("shape"));
            note(ui, &mesh.file);
        } else {
            controls::show_kind(ui, "shape", &mut object.shape, text, &["mesh"]);
        }
        if object.shape.point_lamp().is_some() {
            // A point has its shape's intensity, and no surface.
            object.emission.emission = DVec3::ZERO;
            let fields = object.emission.fields().into_iter();
            return controls::show_some(ui, fields.filter(|field| field.key != "emission"), text);
        }
        section(ui, text.get("make-it"));
        ui.horizontal_wrapped(|ui| {
            for (key, material) in Material::LOOKS {
                if ui.button(text.of("look", key)).clicked() {
                    let [low, high] = editing::extent(world, &object);
                    object.material = material((high - low).max_element());
                }
            }
        });
        controls::show_kind(ui, "material", &mut object.material, text, &[]);
        section(ui, text.get("glow"));
        controls::show(ui, &mut object.emission, text);
    });
    if object != before {
        entities::put_object(world, order, object);
    }
    ui.separator();
}
