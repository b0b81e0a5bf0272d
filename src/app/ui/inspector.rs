//! The controls of the selected objects. They show the last one, and a change goes to all.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Label, RichText, Ui};
use glam::DVec3;

use super::commands::{Actions, SELECTION};
use super::files::{Files, Purpose};
use super::theme::colors;
use super::widgets::{note, row, section};
use super::{controls, material};
use crate::app::notices::Notices;
use crate::app::scene::ObjectMut;
use crate::document::Entry;
use crate::parameters::{Kinds, Parameters, Slot, Style, Value};
use crate::scene::file::MAX_MEDIA;
use crate::scene::{CHECKER, Material, ModelPart, Object, Scene, SceneAssets, Shape, Texture};
use crate::text::Text;

pub fn show(
    InMut(ui): InMut<Ui>,
    mut actions: Actions,
    (mut objects, parents, parts): (Query<ObjectMut>, Query<&ChildOf>, Query<&ModelPart>),
    mut lessons: Query<&mut Entry>,
    (assets, mut files, mut notices): (Res<SceneAssets>, ResMut<Files>, Notices),
) {
    let (text, count) = (**actions.text, actions.selection.len());
    let title =
        if count > 1 { text.with("many-selected", &[("count", count.to_string())]) } else { text.get("inspector") };
    ui.label(RichText::new(title).heading().strong());
    let Some(&last) = actions.selection.last() else { return note(ui, text.get("welcome")) };
    ui.horizontal_wrapped(|ui| actions.buttons(ui, &SELECTION));
    if parts.contains(last) {
        let with_model = |&entity: &Entity| Some((parts.get(entity).ok()?, parents.get(entity).ok()?.parent()));
        let selected: Vec<_> = actions.selection.iter().filter_map(with_model).collect();
        let edited = material::of_parts(ui, &selected, &mut objects, &assets, &text);
        ui.separator();
        return apply(edited, &mut objects, (&actions.extracted.document.scene, &assets), &mut notices);
    }
    let Ok(before) = objects.get_mut(last).map(|object| object.object()) else { return };
    let exhibit = parents.get(last).ok().and_then(|child| lessons.get_mut(child.parent()).ok());
    let is_own = exhibit.is_none();
    if let Some(mut entry) = exhibit {
        note(ui, text.with("part-of-exhibit", &[("id", entry.id().into())]));
        let mut edited = entry.clone();
        controls::show_some(ui, edited.setup.fields().into_iter().filter(|field| field.key == "position"), &text);
        entry.set_if_neq(edited);
    } else if count > 1 {
        note(ui, text.get("many-selected-about"));
    }
    let (mut after, mut look) = (before.clone(), None);
    if is_own || count == 1 {
        ui.push_id(last, |ui| {
            ui.add_enabled_ui(is_own, |ui| look = object(ui, &mut after, count == 1, (&assets, &mut files), &text))
        });
    }
    ui.separator();
    if after == before && look.is_none() {
        return;
    }
    let mut edited = Vec::new();
    for &entity in actions.selection.iter().filter(|&&entity| !parents.contains(entity)) {
        let Ok(old) = objects.get_mut(entity).map(|parts| parts.object()) else { continue };
        let mut object = if entity == last { after.clone() } else { likewise(old, &before, &after) };
        if let Some(material) = look {
            object.material = material(object.extent(&assets).size().max_element());
        }
        if object.shape.point_lamp().is_some() {
            object.emission.emission = DVec3::ZERO;
        }
        edited.push((entity, object));
    }
    apply(edited, &mut objects, (&actions.extracted.document.scene, &assets), &mut notices);
}

/// Changes nothing if the scene would then have too many media to be opened again.
fn apply(
    edited: Vec<(Entity, Object)>,
    objects: &mut Query<ObjectMut>,
    (scene, assets): (&Scene, &SceneAssets),
    notices: &mut Notices,
) {
    let old = edited.iter().filter_map(|&(entity, _)| Some(assets.media_in(&objects.get_mut(entity).ok()?.object())));
    let (old, new): (usize, usize) = (old.sum(), edited.iter().map(|(_, object)| assets.media_in(object)).sum());
    if new > old && scene.objects.iter().map(|object| assets.media_in(object)).sum::<usize>() + new > MAX_MEDIA + old {
        return notices.failed(notices.text.with("too-many-media", &[("count", MAX_MEDIA.to_string())]));
    }
    edited.into_iter().for_each(|(entity, object)| objects.get_mut(entity).expect("it was read above").set(object));
}

/// Returns the ready-made material that was chosen, if any.
fn object(
    ui: &mut Ui,
    object: &mut Object,
    is_alone: bool,
    (assets, files): (&SceneAssets, &mut Files),
    text: &Text,
) -> Option<fn(f64) -> Material> {
    if is_alone {
        controls::show(ui, &mut object.name, text);
    }
    controls::show(ui, &mut object.placement, text);
    // A mesh comes from a file, and cannot be typed in here.
    if let Shape::Mesh(mesh) = &object.shape {
        if row(
            ui,
            |ui| _ = section(ui, text.get("shape")),
            |ui| ui.button(text.get("choose-file")).on_hover_text(text.tip("choose-file")).clicked(),
        ) {
            files.ask("", Purpose::InPlaceOf(mesh.file.clone()));
        }
        note(ui, &mesh.file);
        if assets.model(&mesh.file).is_some_and(|model| model.is_placeholder) {
            ui.add(Label::new(RichText::new(text.get("missing-mesh")).size(12.0).color(colors(ui).red)).wrap());
        }
    } else {
        controls::show_kind(ui, "shape", &mut object.shape, text, &["mesh"]);
    }
    if object.shape.point_lamp().is_some() {
        // A point has its shape's intensity, and no surface.
        controls::show_some(ui, object.emission.fields().into_iter().filter(|field| field.key != "emission"), text);
        return None;
    }
    let (thickness, has_file) = (object.extent(assets).size().min_element(), matches!(object.shape, Shape::Mesh(_)));
    let look = material::show(ui, &mut object.material, thickness, has_file, text);
    if object.takes_texture() {
        texture(ui, &mut object.texture, files, text);
    }
    section(ui, text.get("glow"));
    controls::show(ui, &mut object.emission, text);
    look
}

fn texture(ui: &mut Ui, texture: &mut Texture, files: &mut Files, text: &Text) {
    section(ui, text.of("object", "texture"));
    let is_file = !["", CHECKER].contains(&texture.texture.as_str());
    ui.horizontal_wrapped(|ui| {
        ui.selectable_value(&mut texture.texture, String::new(), text.get("no-texture"));
        ui.selectable_value(&mut texture.texture, CHECKER.into(), text.get("checker"));
        if ui.selectable_label(is_file, text.get("choose-texture")).clicked() {
            files.ask("", Purpose::Texture);
        }
    });
    if is_file {
        note(ui, &texture.texture);
    }
    if !texture.texture.is_empty() {
        controls::show_some(ui, texture.fields().into_iter().filter(|field| field.key != "texture"), text);
    }
}

/// `other`, with the change from `before` to `after`. Places and turns shift by as much, and scales grow by as much.
fn likewise(mut other: Object, before: &Object, after: &Object) -> Object {
    fn of_fields<P: Parameters + Clone>(other: &mut P, before: &P, after: &P) {
        let (mut before, mut after) = (before.clone(), after.clone());
        for ((mut own, before), after) in other.fields().into_iter().zip(before.fields()).zip(after.fields()) {
            let list = |triple: DVec3| Value::List(triple.to_array().map(Value::Number).to_vec());
            let value = match (own.spec.style, &own.slot, &before.slot, &after.slot) {
                _ if before.slot.value() == after.slot.value() => continue,
                (Style::Point, Slot::Triple(own), Slot::Triple(before), Slot::Triple(after)) => {
                    list(**own + (**after - **before))
                }
                (Style::Scale, Slot::Triple(own), Slot::Triple(before), Slot::Triple(after)) => {
                    list(**own * (**after / **before))
                }
                _ => after.slot.value(),
            };
            _ = own.set(&value);
        }
    }
    fn of_kind<K: Kinds + Clone>(other: &mut K, before: &K, after: &K) {
        if before.kind() != after.kind() {
            *other = after.clone();
        } else if other.kind() == after.kind() {
            of_fields(other, before, after);
        }
    }
    of_fields(&mut other.placement, &before.placement, &after.placement);
    of_fields(&mut other.emission, &before.emission, &after.emission);
    of_fields(&mut other.texture, &before.texture, &after.texture);
    of_kind(&mut other.shape, &before.shape, &after.shape);
    of_kind(&mut other.material, &before.material, &after.material);
    other
}
