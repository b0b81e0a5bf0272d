//! A document as the text of a scene file.

use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::contents::{Document, Viewpoint};
use super::entry::Entry;
use crate::parameters::{Field, Parameters, Value};
use crate::scene::file::VERSION;
use crate::scene::file::comments::{Cutter, rescue, split_heading, with_carriage_returns};
use crate::scene::file::write::{put_fields, put_kind, put_list, put_named_kinds, put_table, put_value, table_in};
use crate::scene::{Camera, Display, Key, Lens, Material, Object, Sampling, Shape, Sky, locate};

impl Document {
    /// Its source, with whatever has changed since put right, so that the layout and the comments stay. Meshes and
    /// skies are named from `folder`.
    pub fn to_toml(&self, folder: &Path) -> Result<String> {
        let (heading, body) = split_heading(&self.source.text);
        let body = self.without_the_deleted(body)?;
        let mut file: DocumentMut = body.parse()?;
        let untouched = file.to_string();
        self.put(file.as_table_mut(), folder);
        let edited = file.to_string();
        if edited == untouched {
            return Ok(format!("{heading}{body}"));
        }
        let text = format!("{heading}{}", rescue(&body, edited)?);
        Ok(if self.source.text.contains("\r\n") { with_carriage_returns(&text) } else { text })
    }

    fn without_the_deleted(&self, text: &str) -> Result<String> {
        let (file, mut cutter, scene) = (toml_edit::Document::parse(text)?, Cutter::new(text), &self.scene);
        let has_fog = scene.fog.is_some() || file.get("fog").is_some_and(Item::is_bool);
        let tables = [
            ("sun", scene.sun.is_some()),
            ("fog", has_fog),
            ("sea", scene.sea.is_some()),
            ("beam", scene.beam.is_some()),
        ];
        tables.into_iter().filter(|(_, kept)| !kept).for_each(|(key, _)| cutter.cut_key(file.as_table(), key));
        if let Some(objects) = file.get("object") {
            cutter.cut_items(objects, |place| scene.objects.get(Key::written(place)).is_none());
        }
        if let Some(viewpoints) = file.get("viewpoint") {
            cutter.cut_items(viewpoints, |place| self.viewpoints.get(Key::written(place)).is_none());
        }
        Ok(cutter.finish())
    }

    fn put(&self, root: &mut Table, folder: &Path) {
        let scene = &self.scene;
        if root.is_empty() {
            put_value(root, "version", &Value::Whole(VERSION));
        }
        let written = root.get("open_lesson").and_then(Item::as_value).map(Value::from_toml);
        match self.open_lesson {
            Some(id) if written.is_some_and(|written| written.to_string() == id) => {}
            Some(id) => put_value(root, "open_lesson", &Value::Text(id.into())),
            None => _ = root.remove("open_lesson"),
        }
        if root.contains_key("camera") || scene.camera != Camera::default() || scene.lens != Lens::default() {
            put_table(root, "camera", Some(&scene.camera));
            put_table(root, "camera", Some(&scene.lens));
        }
        let has_sampling = root.contains_key("sampling") || scene.sampling != Sampling::default();
        put_table(root, "sampling", has_sampling.then_some(&scene.sampling));
        put_table(root, "sun", scene.sun.as_ref());
        if root.contains_key("sky") || scene.sky != Sky::default() {
            let mut sky = scene.sky.clone();
            if let Sky::Image(image) = &mut sky
                && let Some(picture) = scene.assets.sky(&image.file)
            {
                self.rename(&mut image.file, &picture.path, folder);
            }
            put_kind(root, "sky", &sky, false);
        }
        self.put_fog(root);
        put_table(root, "sea", scene.sea.as_ref());
        put_table(root, "beam", scene.beam.as_ref());
        let has_display = root.contains_key("display") || self.display != Display::default();
        put_table(root, "display", has_display.then_some(&self.display));
        put_list(root, "object", scene.objects.iter(), |table, object| self.put_object(table, object, folder));
        put_list(root, "viewpoint", self.viewpoints.iter(), |table, viewpoint| {
            put_fields(table, viewpoint.clone().fields(), Viewpoint::default().fields());
        });
        self.put_worksheet(root, folder);
        self.lessons.iter().for_each(|entry| self.put_lesson(root, entry));
    }

    fn put_fog(&self, root: &mut Table) {
        if self.scene.fog.is_none() && self.clear_air {
            return put_value(root, "fog", &Value::Switch(false));
        }
        if root.get("fog").is_some_and(Item::is_bool) {
            root.remove("fog");
        }
        put_table(root, "fog", self.scene.fog.as_ref());
        let table = root.get_mut("fog").and_then(Item::as_table_like_mut);
        if let Some(table) = table.filter(|table| self.clear_air || table.contains_key("enabled")) {
            put_value(table, "enabled", &Value::Switch(!self.clear_air));
        }
    }

    fn put_object(&self, table: &mut dyn TableLike, object: &Object, folder: &Path) {
        let (mut object, mut blank) = (object.clone(), Object::default());
        if let Shape::Mesh(mesh) = &mut object.shape
            && let Some(model) = self.scene.assets.model(&mesh.file)
        {
            self.rename(&mut mesh.file, &model.path, folder);
        }
        if let Some(picture) = self.scene.assets.texture(&object.texture.texture) {
            self.rename(&mut object.texture.texture, &picture.path, folder);
        }
        put_fields(table, object.fields(), blank.fields());
        put_kind(table, "shape", &object.shape, true);
        if table.contains_key("material") || object.material != Material::default() {
            put_kind(table, "material", &object.material, true);
        }
        put_named_kinds(table, "parts", &object.parts.0);
    }

    /// Makes `file` lead from `folder` to `path`, unless the source has it so that it does. An import has the whole path.
    pub(super) fn rename(&self, file: &mut String, path: &Path, folder: &Path) {
        // If the file has gone from where it was read, it may have moved with the scene's folder.
        if !path.exists() && locate(file, folder).exists() {
            return;
        }
        let tails = path.ancestors().skip(1).filter_map(|above| path.strip_prefix(above).ok());
        if let Some(tail) = tails.filter(|tail| !path.exists() && folder.join(tail).exists()).last() {
            *file = tail.to_string_lossy().replace('\\', "/");
            return;
        }
        let leads_there = std::path::absolute(locate(file, folder)).is_ok_and(|found| found == path);
        let as_written = || folder == self.source.folder() && self.source.text.contains(file.as_str());
        if !leads_there || (Path::new(file).is_absolute() && !as_written()) {
            *file = seen_from(folder, path).to_string_lossy().replace('\\', "/");
        }
    }

    /// A shared key stays in the tables that have it, and else goes to the first lesson that shares it.
    fn put_lesson(&self, root: &mut Table, entry: &Entry) {
        let table_of = |entry: &Entry| root.get("lesson")?.get(entry.id());
        let belongs = |field: &Field| {
            let has = |entry: &&Entry| table_of(entry).is_some_and(|table| table.get(field.key).is_some());
            let mut sharing = self.lessons.iter().filter(|other| entry.shares(field, other));
            has(&entry) || sharing.clone().find(has).or(sharing.next()).is_none_or(|home| home.id() == entry.id())
        };
        let (mut now, mut blank) = (entry.clone(), Entry::new(entry.lesson.defaults()));
        let (now, blank): (Vec<_>, Vec<_>) =
            now.fields().into_iter().zip(blank.fields()).filter(|(field, _)| belongs(field)).unzip();
        if table_of(entry).is_none() && now.iter().zip(&blank).all(|(a, b)| a.slot.value() == b.slot.value()) {
            return;
        }
        put_fields(table_in(table_in(root, "lesson"), entry.id()), now, blank);
        if let Some(lessons) =
            root.get_mut("lesson").and_then(Item::as_table_mut).filter(|lessons| lessons.position().is_none())
        {
            lessons.set_implicit(true);
        }
    }
}

/// With links followed, as far as the path exists.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(Path::new(".").join(path)).ok()?;
    path.ancestors()
        .find_map(|known| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?).components().collect()))
}

/// A relative path, so that a folder can be handed on whole; or `file` itself if they share only the root.
fn seen_from(folder: &Path, file: &Path) -> PathBuf {
    let (Some(folder), Some(real)) = (resolved(folder), resolved(file)) else { return file.to_owned() };
    let shared = folder.components().zip(real.components()).take_while(|(a, b)| a == b);
    if !shared.clone().any(|(part, _)| matches!(part, Component::Normal(_))) {
        return file.to_owned();
    }
    let count = shared.count();
    folder.components().skip(count).map(|_| Component::ParentDir).chain(real.components().skip(count)).collect()
}
