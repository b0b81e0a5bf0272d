//! Each lesson as a plugin, which keeps the scene in line with the lesson's entity.

use bevy::prelude::{App, IntoScheduleConfigs, Last, Local, Plugin, World};

use super::Step;
use super::entities::{self, put_lesson, put_lighting, replace_objects};
use super::flight::Flight;
use super::session::Session;
use crate::lessons::kit::Exhibit;
use crate::lessons::{Entry, share_settings};

pub struct LessonPlugin {
    pub id: &'static str,
}

impl Plugin for LessonPlugin {
    fn build(&self, app: &mut App) {
        let id = self.id;
        let system =
            move |world: &mut World, mut shown: Local<Option<(Entry, bool)>>| show_exhibit(world, id, &mut shown);
        app.add_systems(Last, system.in_set(Step::Lessons));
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
        replace_objects(world, Some(number), exhibit.objects);
        *shown = now;
    }
}

/// Takes an edited lesson. Controls of its lighting or its viewpoint act on the shared scene.
pub fn change(world: &mut World, new: Entry) {
    let Some(old) = entities::lesson(world, new.id()).filter(|old| *old != new) else { return };
    if old.lesson.lighting() != new.lesson.lighting() {
        put_lighting(world, new.lesson.lighting());
    }
    if old.lesson.viewpoint() != new.lesson.viewpoint() {
        world.resource_mut::<Flight>().stop_gliding();
        entities::put(world, Some(new.viewpoint()));
    }
    for mut other in entities::lessons(world) {
        share_settings(&new, &mut other);
        put_lesson(world, other);
    }
    put_lesson(world, new);
}

/// Switching a lesson on opens it, and switching it off closes it. It keeps its settings.
pub fn switch(world: &mut World, id: &'static str, on: bool) {
    let Some(mut entry) = entities::lesson(world, id) else { return };
    entry.setup.enabled = on;
    put_lesson(world, entry);
    let open = &mut world.resource_mut::<Session>().into_inner().open_lesson;
    if on || *open == Some(id) {
        *open = on.then_some(id);
    }
}

/// "Go there": switches the lesson on, takes its lighting, and flies to its viewpoint.
pub fn visit(world: &mut World, id: &'static str) {
    switch(world, id, true);
    let (Some(entry), Some(from)) = (entities::lesson(world, id), entities::get(world)) else { return };
    put_lighting(world, entry.lesson.lighting());
    world.resource_mut::<Flight>().glide(from, entry.viewpoint());
}
