//! The scene's own entities: a list of the objects, and the controls of their components.

use bevy::ecs::component::Mutable;
use bevy::prelude::{Component, Entity, World};
use bevy_egui::egui::{Button, CollapsingHeader, RichText, ScrollArea, Ui};

use super::theme::colors;
use super::widgets::{note, row, section, switch};
use super::{controls, text};
use crate::app::entities::{self, Order};
use crate::app::session::Session;
use crate::scene::parameters::Parameters;
use crate::scene::{Camera, Display, Material, Name, Placement, Shape, Sky, Sun};
use crate::text::Text;

pub fn outliner(ui: &mut Ui, world: &mut World) {
    let text = text(world);
    ui.separator();
    section(ui, text.get("objects"));
    let mut query = world.query::<(&Order, Entity, &Name)>();
    let mut own: Vec<_> = query.iter(world).filter(|(order, ..)| order.exhibit.is_none()).collect();
    own.sort_by_key(|(order, ..)| **order);
    let mut selected = world.resource::<Session>().selected;
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink([false, true]).min_scrolled_height(160.0).show_rows(
        ui,
        22.0,
        own.len(),
        |ui, rows| {
            for &(order, entity, Name { name }) in &own[rows] {
                let name = if name.is_empty() {
                    text.with("unnamed", &[("number", (order.index + 1).to_string())])
                } else {
                    name.clone()
                };
                if ui.add(Button::selectable(selected == Some(entity), name).truncate()).clicked() {
                    selected = Some(entity).filter(|&entity| selected != Some(entity));
                }
            }
        },
    );
    world.resource_mut::<Session>().selected = selected;
}

pub fn show(ui: &mut Ui, world: &mut World) {
    let text = text(world);
    ui.label(RichText::new(text.get("inspector")).heading().strong());
    match world.resource::<Session>().selected.filter(|&entity| world.get::<Order>(entity).is_some()) {
        Some(entity) => object(ui, world, entity, &text),
        None => note(ui, text.get("welcome")),
    }
    ui.add_space(6.0);
    group(ui, "sun", true, &text, |ui| optional::<Sun>(ui, world, "sun", &text));
    group(ui, "sky", false, &text, |ui| {
        if let Some(mut sky) = entities::get::<Sky>(world) {
            controls::show_kind(ui, "kind", &mut sky, &text, &[]);
            entities::put(world, Some(sky));
        }
    });
    group(ui, "camera", false, &text, |ui| {
        if let Some(mut camera) = entities::get::<Camera>(world) {
            controls::show(ui, &mut camera, &text);
            if camera.check().is_ok() {
                entities::put(world, Some(camera));
            }
        }
    });
    group(ui, "display", false, &text, |ui| controls::show(ui, &mut *world.resource_mut::<Display>(), &text));
}

fn group(ui: &mut Ui, key: &str, open: bool, text: &Text, contents: impl FnOnce(&mut Ui)) {
    let title = RichText::new(text.get(key)).color(colors(ui).accent).size(14.5);
    CollapsingHeader::new(title).id_salt(key).default_open(open).show_unindented(ui, contents);
}

/// A part that a scene may lack. Switched off and on again, it has its old settings.
fn optional<C: Component<Mutability = Mutable> + Parameters + Clone + Default>(
    ui: &mut Ui,
    world: &mut World,
    key: &str,
    text: &Text,
) {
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

fn object(ui: &mut Ui, world: &mut World, entity: Entity, text: &Text) {
    let Ok((mut name, mut placement, mut shape, mut material)) =
        world.query::<(&mut Name, &mut Placement, &mut Shape, &mut Material)>().get_mut(world, entity)
    else {
        return;
    };
    ui.push_id(entity, |ui| {
        controls::show(ui, &mut *name, text);
        controls::show(ui, &mut *placement, text);
        // A mesh comes from the scene file, and cannot be typed in here.
        if let Shape::Mesh(mesh) = &*shape {
            section(ui, text.get("shape"));
            ui.label(&mesh.file);
        } else {
            controls::show_kind(ui, "shape", &mut *shape, text, &["mesh"]);
        }
        controls::show_kind(ui, "material", &mut *material, text, &[]);
    });
    ui.separator();
}
