//! What the pointer does on the picture, and the strip of tools that chooses it.

use bevy::prelude::World;
use bevy_egui::egui::{ComboBox, Event, Id, MouseWheelUnit, PointerButton, Pos2, Response, ScrollArea, Ui};
use glam::{DVec3, Vec3};

use super::overlay::Window3d;
use super::{compare, text};
use crate::app::flight::{Flight, orbited};
use crate::app::session::{Session, Tool};
use crate::app::tracer::Tracer;
use crate::app::{editing, entities, probing};
use crate::parameters::Choice;
use crate::scene::Camera;

const ORBIT_DEGREES_PER_POINT: f64 = 0.3;

pub fn tools(ui: &mut Ui, world: &mut World, one_pane: bool) {
    let text = text(world);
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            let session = world.resource_mut::<Session>().into_inner();
            let in_garden = session.open_lesson.is_none();
            if in_garden {
                for (tool, key) in [(Tool::Move, "move"), (Tool::Turn, "turn"), (Tool::Scale, "scale")] {
                    ui.selectable_value(&mut session.tool, tool, text.of("tool", key))
                        .on_hover_text(text.tip(&format!("tool-{key}")));
                }
            }
            let probing = session.tool == Tool::Probe;
            if ui.selectable_label(probing, text.get("tool-probe")).on_hover_text(text.tip("tool-probe")).clicked() {
                session.tool = if probing { Tool::Move } else { Tool::Probe };
            }
            if in_garden {
                ui.selectable_value(&mut session.tool, Tool::FocusLens, text.get("tool-lens"))
                    .on_hover_text(text.tip("tool-lens"));
            }
            if !one_pane {
                return;
            }
            ui.separator();
            ComboBox::from_id_salt("shown").width(90.0).selected_text(text.of("shown", session.shown.name())).show_ui(
                ui,
                |ui| {
                    for &name in session.shown.names() {
                        if ui.selectable_label(session.shown.name() == name, text.of("shown", name)).clicked() {
                            session.shown.choose(name);
                        }
                    }
                },
            );
            if in_garden {
                ui.toggle_value(&mut session.labels, text.get("labels"));
            }
            compare::controls(ui, world);
        })
    });
}

pub fn steer(ui: &Ui, response: &Response, flight: &mut Flight) {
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
}

/// The number of the object under `pointer`, and the point on it.
fn pick(world: &World, window: &Window3d, pointer: Pos2) -> Option<(usize, DVec3)> {
    let traced = &world.resource::<Tracer>().frame.as_ref()?.world;
    let direction = traced.camera.through(window.size, window.pixel(pointer).as_vec2() + 0.5);
    let hit = traced.geometry.first_hit(Vec3::ZERO, direction)?;
    Some((hit.object.first() as usize, window.camera.position + (direction * hit.distance.first()).as_dvec3()))
}

/// A click probes, selects or focuses, and a drag orbits round the point where it began.
pub fn act(ui: &Ui, world: &mut World, response: &Response, window: &Window3d, pane: usize) {
    let (pivot_id, inside) = (Id::new("pivot"), |pointer: &Pos2| window.rect.contains(*pointer));
    if let Some(pointer) = response.interact_pointer_pos().filter(inside).filter(|_| response.clicked()) {
        if world.resource::<Session>().tool == Tool::Probe {
            probing::start(world, pane, window.pixel(pointer));
        } else if world.resource::<Session>().open_lesson.is_none() {
            let picked = pick(world, window, pointer);
            if world.resource::<Session>().tool != Tool::FocusLens {
                let order = picked.and_then(|(object, _)| entities::objects(world).nth(object).map(|(order, _)| order));
                world.resource_mut::<Session>().select(order);
            } else if let Some((_, point)) = picked {
                editing::focus_lens(world, point);
            }
        }
    }
    let Some(start) = ui.input(|input| input.pointer.press_origin()).filter(inside) else { return };
    if response.drag_started_by(PointerButton::Primary) {
        let pivot = pick(world, window, start).map_or(window.camera.look_at, |(_, point)| point);
        ui.data_mut(|data| data.insert_temp(pivot_id, pivot));
    }
    if let (true, Some(pivot), Some(camera)) = (
        response.dragged_by(PointerButton::Primary),
        ui.data(|data| data.get_temp(pivot_id)),
        entities::get::<Camera>(world),
    ) && response.drag_delta().length() > 0.0
    {
        let [right, down] = [response.drag_delta().x, response.drag_delta().y]
            .map(|points| f64::from(points) * ORBIT_DEGREES_PER_POINT);
        world.resource_mut::<Flight>().stop_gliding();
        entities::put(world, Some(orbited(&camera, pivot, -down, right)));
    }
}
