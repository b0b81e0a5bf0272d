//! What can be dragged in the picture: a lesson's handles, those of the selection, and the wipe.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Color32, CursorIcon, Id, Key, Painter, Rect, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType};
use glam::{BVec3, DMat2, DVec2, DVec3};

use super::compare::Comparison;
use super::marks::Window3d;
use super::theme::OVER_PICTURE;
use super::viewport::Canvas;
use crate::app::editing::Carried;
use crate::app::notices::Notices;
use crate::app::scene::{Own, Visited};
use crate::app::selection::{Placed, Selection};
use crate::app::session::{Session, Tool};
use crate::document::Entry;
use crate::lessons::kit::Ink;
use crate::parameters::{Parameters, Value};
use crate::scene::{Extent, Placement, Shape, bearing};

/// A knob at `point`, and how far it was dragged.
fn knob(ui: &Ui, window: &Window3d, point: DVec3, label: &str, color: Color32) -> Option<DVec2> {
    let at = window.project(point)?;
    let response = ui.interact(
        Rect::from_center_size(at, Vec2::splat(18.0)).intersect(window.rect),
        Id::new(("knob", label)),
        Sense::drag(),
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, label));
    let radius = if response.hovered() || response.dragged() { 7.5 } else { 5.5 };
    ui.painter_at(window.rect).circle(at, radius, color, Stroke::new(1.5, Color32::from_black_alpha(160)));
    let delta = response.on_hover_cursor(CursorIcon::Grab).drag_delta();
    (delta != Vec2::ZERO).then(|| DVec2::new(delta.x.into(), delta.y.into()))
}

/// How far a point moves on the screen for each `axis` that it moves in the scene.
fn on_screen(window: &Window3d, point: DVec3, axis: DVec3) -> Option<DVec2> {
    let moved = (window.project(point + 0.05 * axis)? - window.project(point)?) / 0.05;
    Some(DVec2::new(moved.x.into(), moved.y.into()))
}

pub fn of_wipe(InMut(ui): InMut<Ui>, canvas: Res<Canvas>, mut comparison: ResMut<Comparison>, mut notices: Notices) {
    comparison.receive(ui, &mut notices);
    if let [only] = &canvas.windows[..] {
        comparison.grip(ui, only.rect);
    }
}

pub fn of_lesson(InMut(ui): InMut<Ui>, canvas: Res<Canvas>, mut entry: Single<&mut Entry, With<Visited>>) {
    let (Some((_, overlay)), Some(window)) = (&canvas.overlay, canvas.windows.first()) else { return };
    for handle in &overlay.handles {
        let at = handle.at + entry.setup.position;
        let Some(delta) = knob(ui, window, at, handle.axes[0].0, Color32::WHITE) else { continue };
        let [Some(first), Some(second)] = handle.axes.map(|(_, axis)| on_screen(window, at, axis)) else { continue };
        let change = DMat2::from_cols(first, second).inverse() * delta;
        for mut field in entry.lesson.fields() {
            if let (Some(axis), Some(now)) =
                (handle.axes.iter().position(|(key, _)| *key == field.key), field.slot.value().number())
            {
                // A handle stops at the edge of its range.
                _ = field.set(&Value::Number(((now + change[axis]) * 1e4).round() / 1e4));
            }
        }
    }
}

fn outline(painter: &Painter, window: &Window3d, Extent { low, high }: Extent) {
    let corner = |bits: usize| DVec3::select(BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), high, low);
    for (from, bit) in (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, bit))).filter(|(from, bit)| from & bit == 0) {
        window.line(
            painter,
            [corner(from), corner(from | bit)],
            Stroke::new(1.0, OVER_PICTURE.accent.gamma_multiply(0.8)),
        );
    }
}

/// The edge of a spot's light, a metre out.
fn cone(painter: &Painter, window: &Window3d, placement: &Placement, degrees: f64) {
    const STEPS: u32 = 24;
    let to_world = Placement { scale: placement.scale.signum(), ..placement.clone() }.to_world();
    let rim = |step: u32| to_world.transform_point3(bearing(degrees - 90.0, f64::from(360 * step / STEPS)));
    let stroke = Stroke::new(1.0, OVER_PICTURE.ink(Ink::Sun));
    (0..STEPS).for_each(|step| window.line(painter, [rim(step), rim(step + 1)], stroke));
    (0..STEPS).step_by(6).for_each(|step| window.line(painter, [placement.position, rim(step)], stroke));
}

/// They move all that is selected together, and turn or scale each about its own origin. An exhibit only moves, as a whole.
pub fn of_selection(
    InMut(ui): InMut<Ui>,
    (canvas, session, mut selection): (Res<Canvas>, Res<Session>, ResMut<Selection>),
    (placed, carried): (Placed, Query<(), With<Carried>>),
    (mut own, parents, mut lessons): (Query<&mut Placement, Own>, Query<&ChildOf>, Query<&mut Entry>),
) {
    /// More outlines would hide the picture.
    const MOST: usize = 100;
    let is_free =
        !session.mid_edit && ui.memory(|memory| memory.top_modal_layer().is_none()) && !ui.ctx().any_popup_open();
    if is_free && ui.input(|input| input.key_pressed(Key::Escape)) {
        selection.set([]);
    }
    let (Some(window), Some(&last), false) = (canvas.windows.first(), selection.last(), session.picture_only) else {
        return;
    };
    let (painter, outlined) = (ui.painter_at(window.rect), || selection.iter().rev().take(MOST).copied());
    outlined().filter_map(|entity| placed.extent(entity)).for_each(|extent| outline(&painter, window, extent));
    let (Some(object), Some(all)) = (placed.object(last), placed.around(outlined())) else { return };
    if let Shape::Spot(spot) = &object.shape {
        cone(&painter, window, &object.placement, spot.angle);
    }
    let tool = session.tool;
    if !carried.is_empty() || !(tool == Tool::Move || (matches!(tool, Tool::Turn | Tool::Scale) && own.contains(last)))
    {
        return;
    }
    let (centre, length) = (all.centre(), window.span(all.centre(), 0.1));
    for (axis, (ink, name)) in [(Ink::Red, "x"), (Ink::Green, "y"), (Ink::Blue, "z")].into_iter().enumerate() {
        // Scaling is along the object's own axes.
        let direction = if tool == Tool::Scale {
            object.placement.to_world().matrix3.col(axis).normalize()
        } else {
            DVec3::AXES[axis]
        };
        let (tip, color) = (centre + length * direction, OVER_PICTURE.ink(ink));
        window.line(&painter, [centre, tip], Stroke::new(2.5, color));
        let (Some(delta), Some(along)) =
            (knob(ui, window, tip, name, color), on_screen(window, centre, length * direction))
        else {
            continue;
        };
        let lengths = delta.dot(along) / along.length_squared().max(100.0);
        let drag = |parameters: &mut dyn Parameters, key: &str, mut triple: DVec3| {
            triple[axis] = match tool {
                Tool::Turn => triple[axis] + 0.5 * (delta.x - delta.y),
                Tool::Scale => triple[axis] * lengths.exp2(),
                _ => triple[axis] + lengths * length,
            };
            _ = parameters.set(key, &Value::List(triple.to_array().map(Value::Number).to_vec()));
        };
        let mut placements = own.iter_many_mut(selection.iter());
        while let Some(mut placement) = placements.fetch_next() {
            let (key, triple) = match tool {
                Tool::Turn => ("rotation", placement.rotation),
                Tool::Scale => ("scale", placement.scale),
                _ => ("position", placement.position),
            };
            drag(&mut *placement, key, triple);
        }
        let exhibits: std::collections::BTreeSet<_> =
            parents.iter_many(selection.iter()).map(ChildOf::parent).filter(|_| tool == Tool::Move).collect();
        let mut entries = lessons.iter_many_mut(exhibits);
        while let Some(mut entry) = entries.fetch_next() {
            let position = entry.setup.position;
            drag(&mut entry.setup, "position", position);
        }
    }
}
