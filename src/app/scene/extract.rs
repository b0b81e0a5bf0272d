//! Copies what has changed out of the entities, and composes the scene that is traced.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::entities::{ClearAir, LessonNumber, ObjectIndex, ObjectParts, OfScene, Own, SceneSource, Visited};
use crate::app::schedule::{Extraction, Stage};
use crate::document::{Document, Entry, Viewpoint};
use crate::lessons::kit::Exhibit;
use crate::scene::{
    Beam, Camera, Display, Emission, Fog, Key, Lens, Material, Name, PartMaterials, Placement, Sampling, Scene,
    SceneAssets, Sea, Shape, Sky, Sun, Texture,
};

#[derive(Resource)]
pub struct Extracted {
    /// What the entities hold, with the camera where it now is.
    pub document: Document,
    /// That as the window shows it: during a visit, in the lesson's light.
    pub seen: Document,
    /// With the exhibits. The `Arc` changes only when the scene does.
    pub scene: Arc<Scene>,
    /// As the visit has them.
    pub brightening: f64,
    home: Option<Camera>,
    /// The document that `seen` is of.
    composed: Option<Document>,
}

impl Default for Extracted {
    fn default() -> Self {
        let document = Document::default();
        Self { seen: document.clone(), document, scene: Arc::default(), brightening: 0.0, home: None, composed: None }
    }
}

impl Extracted {
    /// A visit leaves the scene's own camera where it was.
    pub fn to_save(&self, destination: Option<Camera>) -> Document {
        let mut document = self.document.clone();
        document.scene.camera = self.home.clone().or(destination).unwrap_or(document.scene.camera);
        document
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Extracted>().add_observer(forget_object).add_observer(forget_viewpoint).add_systems(
        Extraction,
        (objects, surroundings, lessons_and_viewpoints, compose).chain().in_set(Stage::Extract),
    );
}

type Edited = Or<(
    Changed<Name>,
    Changed<Placement>,
    Changed<Shape>,
    Changed<Material>,
    Changed<Emission>,
    Changed<Texture>,
    Changed<PartMaterials>,
)>;

fn objects(
    edited: Query<(&Key, ObjectParts), (Own, Edited)>,
    mut extracted: ResMut<Extracted>,
    mut index: ResMut<ObjectIndex>,
) {
    let objects = &mut extracted.document.scene.objects;
    for (&key, parts) in &edited {
        if objects.get(key).is_some_and(|before| before.name != *parts.name) {
            index.set_changed();
        }
        objects.insert(key, parts.object());
    }
}

fn forget_object(removed: On<Remove, Shape>, keys: Query<&Key, Own>, mut extracted: ResMut<Extracted>) {
    keys.get(removed.entity).into_iter().for_each(|&key| extracted.document.scene.objects.remove(key));
}

fn forget_viewpoint(removed: On<Remove, Viewpoint>, keys: Query<&Key>, mut extracted: ResMut<Extracted>) {
    keys.get(removed.entity).into_iter().for_each(|&key| extracted.document.viewpoints.remove(key));
}

#[derive(SystemParam)]
struct Part<'w, 's, C: Component + Clone>(Query<'w, 's, &'static C, OfScene>);

impl<C: Component + Clone> Part<'_, '_, C> {
    fn get(&self) -> Option<C> {
        self.0.iter().next().cloned()
    }
}

/// These are few and small, so they are simply copied.
fn surroundings(
    (camera, lens, sampling): (Part<Camera>, Part<Lens>, Part<Sampling>),
    (sun, sky, fog): (Part<Sun>, Part<Sky>, Part<Fog>),
    (sea, beam): (Part<Sea>, Part<Beam>),
    (assets, display): (Res<SceneAssets>, Res<Display>),
    (clear_air, source): (Res<ClearAir>, Res<SceneSource>),
    mut extracted: ResMut<Extracted>,
) {
    let Document { scene, .. } = &mut extracted.document;
    (scene.camera, scene.lens) = (camera.get().unwrap_or_default(), lens.get().unwrap_or_default());
    (scene.sampling, scene.sky) = (sampling.get().unwrap_or_default(), sky.get().unwrap_or_default());
    (scene.sun, scene.fog, scene.sea, scene.beam) = (sun.get(), fog.get(), sea.get(), beam.get());
    scene.assets = assets.clone();
    let document = &mut extracted.document;
    (document.display, document.clear_air, document.source) = (display.clone(), clear_air.0, source.0.clone());
}

fn lessons_and_viewpoints(
    lessons: Query<(&Entry, &LessonNumber), Changed<Entry>>,
    visit: Query<(&Entry, &Visited)>,
    viewpoints: Query<(&Key, &Viewpoint), Changed<Viewpoint>>,
    mut extracted: ResMut<Extracted>,
) {
    lessons.iter().for_each(|(entry, number)| extracted.document.lessons[number.0] = entry.clone());
    viewpoints.iter().for_each(|(&key, viewpoint)| extracted.document.viewpoints.insert(key, viewpoint.clone()));
    let visit = visit.iter().next();
    extracted.document.open_lesson = visit.map(|(entry, _)| entry.id());
    extracted.home = visit.map(|(_, visit)| visit.home.clone());
    extracted.brightening = visit.map_or(0.0, |(_, visit)| visit.brightening);
}

type Surroundings<'a> = (Option<&'a Sea>, Option<&'a Beam>, Option<&'a Fog>);
type Restaged = (With<Entry>, Or<(Changed<Children>, Changed<Sea>, Changed<Beam>, Changed<Fog>)>);

type EditedPart = (With<ChildOf>, Edited);

fn compose(
    (restaged, edited_parts): (Query<(), Restaged>, Query<(), EditedPart>),
    lessons: Query<(&Entry, &LessonNumber, Surroundings)>,
    (parts, index): (Query<ObjectParts>, Res<ObjectIndex>),
    mut extracted: ResMut<Extracted>,
) {
    if extracted.composed.as_ref() == Some(&extracted.document) && restaged.is_empty() && edited_parts.is_empty() {
        return;
    }
    let exhibit = |number: usize| {
        let (entry, _, (sea, beam, fog)) = lessons.iter().find(|(_, each, _)| each.0 == number).expect("lessons last");
        let objects = parts.iter_many(index.of_exhibit(number)).map(|parts| parts.object()).collect();
        Exhibit { objects, sea: sea.cloned(), beam: beam.cloned(), fog: fog.cloned() }.moved(entry.setup.position)
    };
    (extracted.seen, extracted.composed) = (extracted.document.as_visited(), Some(extracted.document.clone()));
    let scene = extracted.seen.compose_with(exhibit);
    // An inspector that merely touches a value must not restart the picture.
    if *extracted.scene != scene {
        extracted.scene = Arc::new(scene);
    }
}
