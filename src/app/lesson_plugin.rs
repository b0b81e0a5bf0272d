//! Each lesson as a plugin, which keeps the scene in line with the lesson's entity.

use bevy::prelude::{App, IntoScheduleConfigs, Last, Local, Plugin, Query, Res, Time, Update, World};
use bevy::time::Real;

use super::flight::Flight;
use super::history::History;
use super::session::Session;
use super::{Step, Waker, entities};
use crate::lessons::Entry;
use crate::lessons::kit::Exhibit;
use crate::scene::Camera;

pub struct LessonPlugin {
    pub id: &'static str,
}

impl Plugin for LessonPlugin {
    fn build(&self, app: &mut App) {
        let id = self.id;
        let system =
            move |world: &mut World, mut shown: Local<Option<(Entry, bool)>>| show_exhibit(world, id, &mut shown);
        let animate =
            move |mut lessons: Query<&mut Entry>, session: Res<Session>, time: Res<Time<Real>>, waker: Res<Waker>| {
                let running = session.open_lesson == Some(id) && session.is_animating() && !session.mid_edit;
                for mut entry in lessons.iter_mut().filter(|entry| running && entry.id() == id && entry.setup.enabled) {
                    if let Some(clock) = entry.lesson.clock() {
                        // The frame before may have been hours ago.
                        *clock += time.delta_secs_f64().min(0.1);
                        waker.wake();
                    }
                }
            };
        app.add_systems(Last, system.in_set(Step::Lessons)).add_systems(Update, animate);
    }

    fn name(&self) -> &str {
        self.id
    }
}

/// Of the lessons that share an exhibit, the first spawns it while any of them is on.
fn show_exhibit(world: &mut World, id: &str, shown: &mut Option<(Entry, bool)>) {
    let lessons = entities::lessons(world);
    let Some(number) = lessons.iter().position(|entry| entry.id() == id) else { return };
    let entry = &lessons[number];
    let shares = |other: &Entry| other.lesson.info().exhibit == entry.lesson.info().exhibit;
    let on = lessons.iter().position(shares) == Some(number)
        && lessons.iter().any(|other| shares(other) && other.setup.enabled);
    let now = Some((entry.clone(), on));
    if *shown != now {
        let exhibit = if on { entry.exhibit() } else { Exhibit::default() };
        entities::replace_exhibit(world, Some(number), exhibit);
        *shown = now;
    }
}

/// Takes an edited lesson.
pub fn change(world: &mut World, new: Entry) {
    let Some(old) = entities::lesson(world, new.id()).filter(|old| *old != new) else { return };
    if old.lesson.viewpoint() != new.lesson.viewpoint() {
        world.resource_mut::<Flight>().stop_gliding();
        world.resource_mut::<History>().moved_view = true;
    }
    // The passing of time is no edit, but setting it is.
    world.resource_mut::<History>().moved_view |= old.lesson.clone().clock() != new.lesson.clone().clock();
    entities::edit(world, |document| document.change_lesson(new));
}

/// Switching a lesson on opens it, and switching it off closes it. It keeps its settings.
pub fn switch(world: &mut World, id: &'static str, on: bool) {
    let Some(mut entry) = entities::lesson(world, id) else { return };
    entry.setup.enabled = on;
    change(world, entry);
    let open = &mut world.resource_mut::<Session>().into_inner().open_lesson;
    if on || *open == Some(id) {
        *open = on.then_some(id);
    }
}

/// "Go there": switches the lesson on, takes its lighting, and flies to its viewpoint.
pub fn visit(world: &mut World, id: &str) {
    let to = entities::edit(world, |document| {
        let from = document.scene.camera.clone();
        document.visit(document.index_of(id).ok()?);
        Some(std::mem::replace(&mut document.scene.camera, from))
    });
    world.resource_mut::<Session>().selected = None;
    to.into_iter().for_each(|to| fly_to(world, to));
}

/// As a step that can be undone.
pub fn fly_to(world: &mut World, to: Camera) {
    let from = entities::get(world).unwrap_or_default();
    world.resource_mut::<Flight>().glide(from, to);
    world.resource_mut::<History>().moved_view = true;
}
