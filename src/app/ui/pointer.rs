//! What the pointer does on the picture.

use bevy::ecs::prelude::*;
use bevy_egui::egui::{Align2, CursorIcon, Event, Key, MouseWheelUnit, PointerButton, Pos2, Ui, vec2};
use glam::DVec3;

use super::marks::Window3d;
use super::viewport::Canvas;
use super::widgets::badge;
use crate::app::editing::{Carried, FocusLens};
use crate::app::flight::{Flight, orbited};
use crate::app::landing::Ground;
use crate::app::measuring::Measuring;
use crate::app::probing::ProbePixel;
use crate::app::scene::{Extracted, ObjectIndex};
use crate::app::selection::Selection;
use crate::app::session::{Session, Side, Tool, Words};
use crate::app::tracer::Tracer;
use crate::scene::{Camera, Placement};

const ORBIT_DEGREES_PER_POINT: f64 = 0.3;

/// A drag orbits round the point where it began, the right button looks round, and the wheel sets the speed.
pub fn steer(
    InMut(ui): InMut<Ui>,
    (canvas, tracer, session): (Res<Canvas>, Res<Tracer>, Res<Session>),
    (mut camera, mut flight): (Single<&mut Camera>, ResMut<Flight>),
    mut pivot: Local<DVec3>,
) {
    let Some(response) = &canvas.response else { return };
    let (held, focused) = ui.input(|input| (input.pointer.secondary_down(), input.focused));
    flight.looking = held && focused && (flight.looking || response.is_pointer_button_down_on());
    if response.hovered() {
        ui.input(|input| {
            for event in &input.events {
                if let Event::MouseWheel { unit, delta, modifiers, .. } = event
                    && !modifiers.command
                {
                    flight.turn_wheel(f64::from(if *unit == MouseWheelUnit::Point { delta.y / 40.0 } else { delta.y }));
                }
            }
        });
    }
    let Some(start) = ui.input(|input| input.pointer.press_origin()).filter(|_| session.tool != Tool::Region) else {
        return;
    };
    let Some((_, window)) = canvas.window_at(start) else { return };
    if response.drag_started_by(PointerButton::Primary) {
        let touch = tracer.frame.as_ref().and_then(|frame| Ground::of(frame).touch(window.eye, window.sight(start)));
        *pivot = touch.map_or(camera.look_at, |touch| touch.point);
    }
    if response.dragged_by(PointerButton::Primary) && response.drag_delta().length() > 0.0 {
        let [right, down] = [response.drag_delta().x, response.drag_delta().y]
            .map(|points| f64::from(points) * ORBIT_DEGREES_PER_POINT);
        flight.stop_gliding();
        **camera = orbited(&camera, *pivot, -down, right);
    }
}

/// A click or Enter puts the new object down, and Escape takes it away.
pub fn carry(
    InMut(ui): InMut<Ui>,
    carried: Single<(Entity, &Carried, &mut Placement)>,
    (mut canvas, text): (ResMut<Canvas>, Res<Words>),
    mut last: Local<Option<(Entity, Option<Pos2>)>>,
    mut commands: Commands,
) {
    let ((entity, carried, mut placement), Some(response)) = (carried.into_inner(), canvas.response.take()) else {
        return;
    };
    let pointer = ui.input(|input| input.pointer.latest_pos()).filter(|_| response.contains_pointer());
    let is_new = last.is_none_or(|(before, _)| before != entity);
    if last.replace((entity, pointer)) != Some((entity, pointer)) {
        let under_pointer = pointer.and_then(|at| {
            Some(canvas.window_at(at)?.1).map(|window| carried.position_along(window.eye, window.sight(at)))
        });
        let position = under_pointer.unwrap_or(carried.rest);
        placement.set_if_neq(Placement { position, ..placement.clone() });
    }
    let painter = ui.painter_at(canvas.whole);
    badge(
        &painter,
        canvas.whole.center_top() + vec2(0.0, 8.0),
        Align2::CENTER_TOP,
        text.get("carrying"),
        canvas.whole.width() - 30.0,
    );
    // The click that chose it from the menu does not count.
    let elsewhere = !is_new && ui.input(|input| input.pointer.primary_pressed()) && pointer.is_none();
    if ui.input(|input| input.key_pressed(Key::Escape)) {
        commands.entity(entity).despawn();
    } else if response.clicked() || elsewhere || ui.input(|input| input.key_pressed(Key::Enter)) {
        commands.entity(entity).remove::<Carried>();
    }
}

/// A click probes, selects or focuses, and with the region's tool a drag marks a rectangle.
pub fn act(
    InMut(ui): InMut<Ui>,
    (canvas, tracer, extracted, index): (Res<Canvas>, Res<Tracer>, Res<Extracted>, Res<ObjectIndex>),
    (mut session, mut selection, mut measuring): (ResMut<Session>, ResMut<Selection>, ResMut<Measuring>),
    mut commands: Commands,
) {
    let (Some(response), Some(frame)) = (&canvas.response, &tracer.frame) else { return };
    if response.hovered() && matches!(session.tool, Tool::Probe | Tool::Region | Tool::FocusLens) {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
    let Some(pointer) = response.interact_pointer_pos() else { return };
    let start = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
    let Some((pane, window)) = canvas.window_at(start) else { return };
    let touch = |window: &Window3d| Ground::of(frame).touch(window.eye, window.sight(pointer));
    match session.tool {
        Tool::Region if response.dragged_by(PointerButton::Primary) => {
            measuring.region = Some((bevy::math::Rect::from_corners(window.share(start), window.share(pointer)), pane));
            session.side = Side::Region;
        }
        _ if !response.clicked() => {}
        Tool::Region => {
            let (at, side) = (window.share(pointer), 16.0 / window.size.as_vec2());
            measuring.region = Some((bevy::math::Rect::from_center_size(at, side), pane));
            session.side = Side::Region;
        }
        Tool::Probe => commands.trigger(ProbePixel { pane, pixel: window.pixel(pointer) }),
        _ if extracted.document.open_lesson.is_some() => {}
        Tool::FocusLens => touch(window).into_iter().for_each(|touch| commands.trigger(FocusLens(touch.point))),
        Tool::Move | Tool::Turn | Tool::Scale => {
            let key = touch(window).and_then(|touch| frame.request.scene.objects.keys().nth(touch.object));
            pick(ui, &mut selection, key.and_then(|key| index.get(&key).copied()).as_slice());
            session.side = Side::Main;
        }
    }
}

/// With Ctrl or Shift they are added to the selection, or taken out of it.
pub fn pick(ui: &Ui, selection: &mut Selection, entities: &[Entity]) {
    match ui.input(|input| input.modifiers.command || input.modifiers.shift) {
        true => selection.toggle(entities),
        false => selection.set(entities.iter().copied()),
    }
}
