//! The controls of a material: an object's, or that of a model's part.

use std::collections::HashMap;

use bevy::ecs::prelude::*;
use bevy_egui::egui::Ui;

use super::controls;
use super::widgets::{note, section};
use crate::app::scene::ObjectMut;
use crate::scene::{FromFile, Material, ModelPart, Object, SceneAssets};
use crate::text::Text;

/// Of a thing that is `thickness` across. Returns the ready-made material that was chosen, if any.
pub fn show(
    ui: &mut Ui,
    material: &mut Material,
    thickness: f64,
    has_file: bool,
    text: &Text,
) -> Option<fn(f64) -> Material> {
    section(ui, text.get("make-it"));
    let mut look = None;
    ui.horizontal_wrapped(|ui| {
        Material::LOOKS
            .into_iter()
            .filter(|(key, _)| ui.button(text.of("look", key)).clicked())
            .for_each(|(_, chosen)| look = Some(chosen));
    });
    let is_listed = has_file || matches!(material, Material::FromFile(_));
    controls::choose_kind(ui, "material", material, text, if is_listed { &[] } else { &["from_file"] });
    if let Material::Medium(medium) = material {
        controls::pick_transmitted_colour(ui, "pick-tint", &mut medium.sigma_a, thickness, text);
    }
    controls::show(ui, material, text);
    look
}

/// `selected` are parts, each with its model. The last one is shown, and a change goes to all. Returns the models that
/// have changed.
pub fn of_parts(
    ui: &mut Ui,
    selected: &[(&ModelPart, Entity)],
    objects: &mut Query<ObjectMut>,
    assets: &SceneAssets,
    text: &Text,
) -> Vec<(Entity, Object)> {
    let Some(&(part, owner)) = selected.last() else { return Vec::new() };
    let Ok(object) = objects.get_mut(owner).map(|object| object.object()) else { return Vec::new() };
    note(ui, text.with("part-of-model", &[("triangles", part.triangles.to_string())]));
    let Some(model) = assets.model_in_own_materials(&object) else {
        note(ui, text.get("part-follows-model"));
        return Vec::new();
    };
    let given = object.parts.0.get(&part.name);
    let Some(before) = given.or(model.material_of(part)) else { return Vec::new() };
    let (mut after, size) = (before.clone(), object.extent_of(assets, Some(part.bounds)).size());
    let thickness = size.min_element().max(1e-3 * size.max_element());
    let look = ui.push_id(&part.name, |ui| show(ui, &mut after, thickness, true, text)).inner;
    if let Some(look) = look {
        after = look(size.max_element());
    }
    note(ui, text.get(if given.is_some() { "part-is-changed" } else { "part-is-from-file" }));
    if given.is_some() && ui.button(text.get("restore-part")).clicked() {
        after = Material::FromFile(FromFile {});
    }
    let mut edited = HashMap::new();
    for &(part, owner) in selected.iter().filter(|_| after != *before) {
        let Ok(entity) = objects.get_mut(owner) else { continue };
        let object = edited.entry(owner).or_insert_with(|| entity.object());
        match after {
            Material::FromFile(_) => object.parts.0.remove(&part.name),
            _ => object.parts.0.insert(part.name.clone(), after.clone()),
        };
    }
    edited.into_iter().collect()
}
