//! Adding, carrying, copying and deleting objects, and turning the camera to them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use glam::DVec3;

use super::flight::Flight;
use super::landing::{Ground, ahead, land, rounded};
use super::notices::Notices;
use super::scene::{Extracted, ObjectIndex, Own, Switched, object_bundle};
use super::selection::{Placed, Selection};
use super::session::{Session, Side, Tool};
use super::tracer::Tracer;
use super::visit::Visit;
use crate::document::Entry;
use crate::scene::file::{MAX_MEDIA, MAX_OBJECTS};
use crate::scene::{Camera, Extent, Key, Lens, Name, Object, SceneAssets};

#[derive(Event)]
pub struct AddObject(pub Object);

/// Brings a point into focus.
#[derive(Event)]
pub struct FocusLens(pub DVec3);

/// On a new object, which follows the pointer over the scene until it is put down.
#[derive(Component)]
pub struct Carried {
    /// The scene without it.
    ground: Option<Ground>,
    /// Round its own position.
    extent: Extent,
    hangs: bool,
    /// Where it waits while the pointer is off the picture.
    pub rest: DVec3,
}

impl Carried {
    pub fn position_along(&self, eye: DVec3, sight: DVec3) -> DVec3 {
        rounded(land(self.ground.as_ref(), [eye, sight], self.extent.size(), self.hangs) - self.extent.centre())
    }
}

pub fn plugin(app: &mut App) {
    app.add_observer(add).add_observer(focus_lens).add_observer(stand_exhibit);
}

#[derive(SystemParam)]
pub struct NewObjects<'w, 's> {
    index: Res<'w, ObjectIndex>,
    extracted: Res<'w, Extracted>,
    assets: Res<'w, SceneAssets>,
    selection: ResMut<'w, Selection>,
    notices: Notices<'w>,
    commands: Commands<'w, 's>,
}

impl NewObjects<'_, '_> {
    /// They become the selection, unless the scene has no room for them.
    fn spawn(&mut self, objects: Vec<Object>) -> Option<Entity> {
        let present = &self.extracted.document.scene.objects;
        let media: usize = present.iter().chain(&objects).map(|object| self.assets.media_in(object)).sum();
        if present.len() + objects.len() > MAX_OBJECTS || media > MAX_MEDIA {
            self.notices.failed(self.notices.text.get("too-many-objects"));
            return None;
        }
        let mut last = self.index.own().next_back().map(|(key, _)| key);
        let spawn = |object| self.commands.spawn(object_bundle(*last.insert(Key::after(last)), object)).id();
        self.selection.set(objects.into_iter().map(spawn));
        self.selection.last().copied()
    }
}

fn add(
    wanted: On<AddObject>,
    (camera, tracer, assets): (Single<&Camera>, Res<Tracer>, Res<SceneAssets>),
    (names, carried): (Query<&Name, Own>, Query<Entity, With<Carried>>),
    (extracted, mut session): (Res<Extracted>, ResMut<Session>),
    mut new: NewObjects,
) {
    let (mut object, name) = (wanted.0.clone(), &wanted.0.name.name);
    let number_of = |other: &Name| match other.name.strip_prefix(name.as_str())? {
        "" => Some(1),
        number => number.strip_prefix(' ')?.parse::<u32>().ok(),
    };
    if let Some(last) = names.iter().filter_map(number_of).max().filter(|_| !name.is_empty()) {
        object.name.name = format!("{name} {}", u64::from(last) + 1);
    }
    object.placement.position = DVec3::ZERO;
    let mut carry = Carried {
        ground: tracer.frame.as_ref().map(Ground::of),
        extent: object.extent(&assets),
        hangs: object.light().max_element() > 0.0,
        rest: DVec3::ZERO,
    };
    let camera = if extracted.document.open_lesson.is_some() {
        // A file has been dropped during a visit. It belongs in the scene, where that was left.
        carry.ground = None;
        new.commands.trigger(Visit(None));
        extracted.to_save(None).scene.camera
    } else {
        camera.clone()
    };
    carry.rest = carry.position_along(camera.position, ahead(&camera));
    object.placement.position = carry.rest;
    carried.iter().for_each(|earlier| _ = new.commands.entity(earlier).remove::<Carried>());
    if let Some(entity) = new.spawn(vec![object]) {
        new.commands.entity(entity).insert(carry);
        (session.tool, session.side) = (Tool::Move, Side::Main);
    }
}

/// The copies stand beside their originals. A copy of an exhibit's object belongs to the scene.
pub fn duplicate(placed: Placed, mut new: NewObjects) {
    let Some(all) = placed.around(new.selection.iter().copied()) else { return };
    let mut copies: Vec<Object> = new.selection.iter().filter_map(|&entity| placed.object(entity).cloned()).collect();
    let shift = rounded(1.1 * all.size() * DVec3::X).x;
    copies.iter_mut().for_each(|copy| copy.placement.position.x = (copy.placement.position.x + shift).min(1e9));
    if !copies.is_empty() {
        new.spawn(copies);
    }
}

pub fn delete(selection: Res<Selection>, own: Query<Entity, Own>, mut commands: Commands) {
    own.iter_many(selection.iter()).for_each(|entity| commands.entity(entity).despawn());
}

pub fn select_all(index: Res<ObjectIndex>, mut selection: ResMut<Selection>) {
    selection.set(index.own().map(|(_, entity)| entity));
}

/// Flies to where the selection fills the picture.
pub fn fly_to_selection(selection: Res<Selection>, placed: Placed, from: Single<&Camera>, mut flight: ResMut<Flight>) {
    let Some(all) = placed.around(selection.iter().copied()) else { return };
    let (look_at, distance) = (all.centre(), 0.6 * all.size().length() / (0.5 * from.fov).to_radians().sin());
    flight.glide(
        from.clone(),
        Camera { position: look_at - from.forward() * distance.max(1e-3), look_at, fov: from.fov },
    );
}

/// A pinhole has everything in focus, so it is opened enough to show the effect.
fn focus_lens(point: On<FocusLens>, eye: Single<(&Camera, &mut Lens)>) {
    let (camera, mut lens) = eye.into_inner();
    let rounded = |metres: f64| ((metres * 1e4).round() / 1e4).clamp(1e-4, 1e6);
    let distance = (point.0 - camera.position).dot(camera.forward());
    if lens.aperture == 0.0 {
        lens.aperture = rounded(0.08 * distance * f64::from(camera.pinhole().half_height));
    }
    lens.focus_distance = rounded(distance);
}

/// An exhibit's own place is on the garden's terrace. In a scene with no ground there, it lands in view instead.
fn stand_exhibit(
    switched: On<Switched>,
    mut lessons: Query<&mut Entry>,
    tracer: Res<Tracer>,
    extracted: Res<Extracted>,
) {
    let (Ok(mut entry), Some(frame)) = (lessons.get_mut(switched.entity), &tracer.frame) else { return };
    let (document, ground, place) = (&extracted.document, Ground::of(frame), entry.setup.position);
    let is_new =
        document.open_lesson.is_none() && document.index_of(entry.id()).is_ok_and(|index| !document.shows(index));
    if !switched.on || !is_new || entry.lesson.ground().is_none() || place != entry.lesson.info().position {
        return;
    }
    let beside = [DVec3::ZERO, DVec3::X, DVec3::NEG_X].map(|aside| place + aside + 0.02 * DVec3::Y);
    if beside.iter().any(|&from| ground.touch(from, DVec3::NEG_Y).is_some_and(|touch| touch.distance < 0.1)) {
        return;
    }
    let extents: Vec<Extent> =
        entry.lesson.exhibit().objects.iter().map(|object| object.extent(&document.scene.assets)).collect();
    let Some(all) = extents.into_iter().reduce(Extent::union) else { return };
    let camera = &document.scene.camera;
    entry.setup.position =
        rounded(land(Some(&ground), [camera.position, ahead(camera)], all.size(), false) - all.centre());
}
