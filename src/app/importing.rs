//! Reading a model, a texture or the image of a sky in the background, and putting it in the scene.

use std::path::PathBuf;

use bevy::prelude::*;
use glam::DVec3;

use super::editing::AddObject;
use super::notices::Notices;
use super::scene::Own;
use super::schedule::Waker;
use super::selection::Selection;
use super::task::Task;
use crate::scene::{
    FromFile, ImageSky, Loading, Material, MeshFile, Model, Object, PartMaterials, SceneAssets, Shape, Sky, SkyPicture,
    Texture, TexturePicture,
};

#[derive(Event, Clone)]
pub enum Import {
    Model(PathBuf),
    Sky(PathBuf),
    /// For the selected objects.
    Texture(PathBuf),
    /// In the place of the file of this name, in every object that has it.
    InPlaceOf(String, PathBuf),
}

enum Imported {
    Model(Model),
    Sky(SkyPicture),
    Texture(TexturePicture),
    InPlaceOf(String, Model),
}

#[derive(Resource, Default)]
pub struct Importing(Vec<Task<Imported>>);

impl Importing {
    pub fn is_busy(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn loading(&self) -> Option<(String, f32)> {
        self.0.iter().find_map(Task::loading)
    }

    pub fn cancel(&mut self) {
        self.0.clear();
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Importing>().add_observer(start).add_systems(Update, finish);
}

fn start(import: On<Import>, mut importing: ResMut<Importing>, waker: Res<Waker>) {
    let import = import.clone();
    // Decoded here, its pictures do not hold the tracer up, and its notice can name those that are missing.
    let open = |path: PathBuf, loading: &Loading| {
        Model::open(&path, loading).and_then(|model| model.decode(loading).map(|()| model))
    };
    importing.0.push(Task::compute(&waker, move |progress| match import {
        Import::Model(path) => open(path, &progress.loading).map(Imported::Model),
        Import::Sky(path) => SkyPicture::open(&path).map(Imported::Sky),
        Import::Texture(path) => TexturePicture::open(&path).map(Imported::Texture),
        Import::InPlaceOf(file, path) => open(path, &progress.loading).map(|model| Imported::InPlaceOf(file, model)),
    }));
}

fn finish(
    (mut importing, mut assets): (ResMut<Importing>, ResMut<SceneAssets>),
    (mut sky, mut shapes): (Single<&mut Sky>, Query<(&mut Shape, &mut PartMaterials)>),
    (selection, mut textures): (Res<Selection>, Query<&mut Texture, Own>),
    mut notices: Notices,
    mut commands: Commands,
) {
    for task in &mut importing.0 {
        match notices.unless_failed(task.take()) {
            Some(Imported::Model(model)) => commands.trigger(AddObject(object_of(model, &mut assets, &mut notices))),
            Some(Imported::Sky(picture)) => {
                let file = picture.path.display().to_string();
                assets.set_sky(&file, picture);
                let settings = if let Sky::Image(old) = &**sky { old.clone() } else { ImageSky::default() };
                **sky = Sky::Image(ImageSky { file, ..settings });
            }
            Some(Imported::Texture(picture)) => {
                let file = picture.path.display().to_string();
                assets.insert_texture(&file, picture);
                for &entity in selection.iter() {
                    textures.get_mut(entity).into_iter().for_each(|mut texture| texture.texture = file.clone());
                }
            }
            Some(Imported::InPlaceOf(file, model)) => {
                let parts = model.parts.clone();
                let (old, new) = (Shape::Mesh(MeshFile { file }), object_of(model, &mut assets, &mut notices).shape);
                for (mut shape, mut given) in shapes.iter_mut().filter(|(shape, _)| **shape == old) {
                    *shape = new.clone();
                    given.0.retain(|name, _| parts.iter().any(|part| part.name == *name));
                }
            }
            None => {}
        }
    }
    importing.0.retain(Task::is_running);
}

fn object_of(model: Model, assets: &mut SceneAssets, notices: &mut Notices) -> Object {
    let (file, name) =
        (model.path.display().to_string(), model.path.file_stem().unwrap_or_default().display().to_string());
    // Files come in any unit. A power of ten brings the model to about a metre or two.
    let size = f64::from(model.bounds().size().max_element());
    let (scale, text) = (10f64.powf((0.6 - size.log10()).floor()).clamp(1e-6, 1e6), **notices.text);
    let triangles = model.triangles().to_string();
    let words = text.with("imported", &[("name", name.clone()), ("triangles", triangles)]);
    notices.done(model.notice(&text).into_iter().fold(words, |words, more| format!("{words} {more}")));
    assets.insert_model(&file, model);
    Object::new(&name, DVec3::ZERO, Shape::Mesh(MeshFile { file }), Material::FromFile(FromFile {}))
        .scaled(DVec3::splat(scale))
}
