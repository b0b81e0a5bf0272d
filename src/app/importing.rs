//! Reading a model or the image of a sky in the background, and putting it in the scene.

use std::path::PathBuf;

use bevy::prelude::{App, Resource, Update, World};
use glam::DVec3;

use super::session::{Notice, Session};
use super::task::Task;
use super::{editing, entities};
use crate::scene::{ImageSky, Material, MeshFile, Model, Object, SceneAssets, Shape, Sky, SkyPicture};

enum Imported {
    Model(Model),
    Sky(SkyPicture),
}

#[derive(Resource, Default)]
pub struct Importing(Vec<Option<Task<Imported>>>);

impl Importing {
    pub fn is_busy(&self) -> bool {
        !self.0.is_empty()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Importing>().add_systems(Update, finish);
}

pub fn model(world: &mut World, path: PathBuf) {
    let task = Task::compute(world.resource(), move || Model::open(&path).map(Imported::Model));
    world.resource_mut::<Importing>().0.push(Some(task));
}

pub fn sky(world: &mut World, path: PathBuf) {
    let task = Task::compute(world.resource(), move || SkyPicture::open(&path).map(Imported::Sky));
    world.resource_mut::<Importing>().0.push(Some(task));
}

fn finish(world: &mut World) {
    let tasks = &mut world.resource_mut::<Importing>().into_inner().0;
    let finished: Vec<_> = tasks.iter_mut().filter_map(Task::take).collect();
    tasks.retain(Option::is_some);
    for outcome in finished {
        match world.resource_mut::<Session>().unless_failed(outcome) {
            Some(Imported::Model(model)) => add_model(world, model),
            Some(Imported::Sky(picture)) => set_sky(world, picture),
            None => {}
        }
    }
}

fn set_sky(world: &mut World, picture: SkyPicture) {
    let file = picture.path.display().to_string();
    world.resource_mut::<SceneAssets>().set_sky(&file, picture);
    let settings = if let Some(Sky::Image(old)) = entities::get(world) { old } else { ImageSky::default() };
    entities::put(world, Some(Sky::Image(ImageSky { file, ..settings })));
}

fn add_model(world: &mut World, model: Model) {
    let (file, name) =
        (model.path.display().to_string(), model.path.file_stem().unwrap_or_default().display().to_string());
    // Files come in any unit. A power of ten brings the model to about a metre or two.
    let size = f64::from(model.mesh.bounds().size().max_element());
    let scale = 10f64.powf((0.6 - size.log10()).floor()).clamp(1e-6, 1e6);
    let mut session = world.resource_mut::<Session>();
    let text = session.text();
    let mut words =
        text.with("imported", &[("name", name.clone()), ("triangles", model.mesh.data().triangles.len().to_string())]);
    if !model.left_out.is_empty() {
        let parts: Vec<_> = model.left_out.iter().map(|part| text.of("left-out", part)).collect();
        words = format!("{words} {}", text.with("left-out", &[("parts", parts.join(", "))]));
    }
    session.notice = Some(Notice::Done(words));
    world.resource_mut::<SceneAssets>().insert_model(&file, model);
    editing::add(
        world,
        Object::new(&name, DVec3::ZERO, Shape::Mesh(MeshFile { file }), Material::default())
            .scaled(DVec3::splat(scale)),
    );
}
