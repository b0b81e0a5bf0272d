//! A document as the text of a scene file.

use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use toml_edit::{DocumentMut, Item, Table};

use super::{Document, Entry, Viewpoint};
use crate::parameters::{Field, Parameters, Value};
use crate::scene::file::write::{put_fields, put_kind, put_list, put_table, put_value, table_in};
use crate::scene::file::{Section, Source, VERSION, read_objects};
use crate::scene::{Camera, Display, Lens, Material, Object, Sampling, Shape, Sky};

impl Document {
    /// `earlier`, with whatever has changed since put right, so that its comments stay. Meshes and
    /// skies are named from `folder`.
    pub fn to_toml(&self, earlier: &Source, folder: &Path) -> Result<String> {
        let parsed = earlier.parse()?;
        let section = Section { source: earlier, table: parsed.as_table(), span: None };
        let (written_objects, written_viewpoints) = (read_objects(&section)?, Viewpoint::read_all(&section)?);
        let (mut file, scene): (DocumentMut, _) = (earlier.text.parse()?, &self.scene);
        let root = file.as_table_mut();
        put_value(root, "version", &Value::Whole(VERSION));
        match self.open_lesson {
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
                rename(&mut image.file, &picture.path, earlier, folder);
            }
            put_kind(root, "sky", &sky, false);
        }
        if root.get("fog").is_some_and(Item::is_bool) == scene.fog.is_some() {
            root.remove("fog");
        }
        match &scene.fog {
            None if self.lessons_fog().is_some() => put_value(root, "fog", &Value::Switch(false)),
            fog => put_table(root, "fog", fog.as_ref()),
        }
        put_table(root, "sea", scene.sea.as_ref());
        put_table(root, "beam", scene.beam.as_ref());
        let has_display = root.contains_key("display") || self.display != Display::default();
        put_table(root, "display", has_display.then_some(&self.display));

        let likeness = |a: &Object, b: &Object| {
            let same_name = a.name == b.name && !a.name.name.is_empty();
            3 * u32::from(same_name)
                + 2 * u32::from(a.placement == b.placement)
                + u32::from(a.shape == b.shape)
                + u32::from(a.material == b.material)
        };
        put_list(root, "object", &written_objects, &scene.objects, likeness, |table, object| {
            self.put_object(table, object, earlier, folder)
        });
        let likeness = |a: &Viewpoint, b: &Viewpoint| u32::from(a.name == b.name) + u32::from(a.camera == b.camera);
        put_list(root, "viewpoint", &written_viewpoints, &self.viewpoints, likeness, |table, viewpoint| {
            put_fields(table, viewpoint.clone().fields(), Viewpoint::default().fields());
        });
        self.lessons.iter().for_each(|entry| self.put_lesson(root, entry));

        let text = file.to_string();
        Ok(if earlier.text.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text })
    }

    fn put_object(&self, table: &mut Table, object: &Object, earlier: &Source, folder: &Path) {
        let (mut object, mut blank) = (object.clone(), Object::default());
        if let Shape::Mesh(mesh) = &mut object.shape
            && let Some(model) = self.scene.assets.model(&mesh.file)
        {
            rename(&mut mesh.file, &model.path, earlier, folder);
        }
        put_fields(table, object.fields(), blank.fields());
        put_kind(table, "shape", &object.shape, true);
        if table.contains_key("material") || object.material != Material::default() {
            put_kind(table, "material", &object.material, true);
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

/// Makes `file` lead from `folder` to `path`, unless it does so as `earlier` wrote it. An import has the whole path.
fn rename(file: &mut String, path: &Path, earlier: &Source, folder: &Path) {
    let imported = Path::new(file).is_absolute() && !earlier.text.contains(file.as_str());
    if imported || std::path::absolute(folder.join(&file)).ok().as_deref() != Some(path) {
        *file = seen_from(folder, path).to_string_lossy().replace('\\', "/");
    }
}

/// A relative path, so that a folder can be handed on whole; or `file` itself if they share only the root.
fn seen_from(folder: &Path, file: &Path) -> PathBuf {
    let here = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let (Ok(folder), Ok(real)) = (here.canonicalize(), file.canonicalize()) else { return file.to_owned() };
    let shared = folder.components().zip(real.components()).take_while(|(a, b)| a == b);
    if !shared.clone().any(|(part, _)| matches!(part, Component::Normal(_))) {
        return file.to_owned();
    }
    let count = shared.count();
    folder.components().skip(count).map(|_| Component::ParentDir).chain(real.components().skip(count)).collect()
}
