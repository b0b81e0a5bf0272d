//! Reads the scene's own tables.

use std::collections::HashSet;
use std::iter::repeat_n;

use anyhow::{Result, anyhow};

use super::Section;
use crate::parameters::{Parameters, Value, unknown};
use crate::scene::{Fog, Loading, Material, Missing, Object, Scene, Shape, Sky};

pub const VERSION: i64 = 1;
pub const MAX_OBJECTS: usize = 200_000;
/// Leaves room below the tracer's limit for the lessons' own media.
pub const MAX_MEDIA: usize = 60_000;
/// A message names at most so many of a model's parts.
const LISTED_PARTS: usize = 50;

impl Scene {
    /// `others` are the top-level keys that the caller reads.
    pub fn read(root: &Section, others: &[&str], mut missing: Missing, loading: &Loading) -> Result<Self> {
        check_version(root)?;
        root.read(
            Vec::new(),
            &[&["version", "camera", "sampling", "sun", "sky", "fog", "sea", "beam", "object"], others].concat(),
        )?;
        let mut scene = Self::default();
        if let Some(camera) = root.section("camera")? {
            camera.read(scene.camera.fields().into_iter().chain(scene.lens.fields()).collect(), &[])?;
            scene.camera.check().map_err(|error| camera.error("look_at", error))?;
        }
        scene.sampling = root.optional("sampling")?.unwrap_or_default();
        scene.sun = root.optional("sun")?;
        if let Some(fog) = if root.value("fog") == Some(Value::Switch(false)) { None } else { root.section("fog")? } {
            fog.read(scene.fog.insert(Fog::default()).fields(), &["enabled"])?;
        }
        let (folder, mut tolerate) = (root.source.folder(), |section: &Section, key: &str, error: anyhow::Error| {
            loading.reach(0.0)?;
            missing.tolerate(section.error(key, format!("{error:#}")))
        });
        (scene.sea, scene.beam) = (root.optional("sea")?, root.optional("beam")?);
        if let Some(sky) = root.section("sky")? {
            scene.sky = sky.read_kind()?;
            if let Sky::Image(image) = &scene.sky
                && let Err(error) = scene.assets.load_sky(&image.file, folder)
            {
                tolerate(&sky, "file", error)?;
                scene.assets.replace_sky(&image.file, folder)?;
            }
        }

        let (objects, mut decoded) = (read_objects(root)?, HashSet::new());
        for (object, section) in objects.iter().zip(root.sections("object")?) {
            if let Err(error) = scene.assets.load_texture(&object.texture.texture, folder) {
                tolerate(&section, "texture", error)?;
            }
            if let (Shape::Mesh(mesh), Some(shape)) = (&object.shape, section.section("shape")?)
                && let Err(error) = scene.assets.load_model(&mesh.file, folder, loading)
            {
                tolerate(&shape, "file", error)?;
                scene.assets.replace_model(&mesh.file, folder)?;
            }
            let Shape::Mesh(mesh) = &object.shape else { continue };
            let Some(model) = scene.assets.model_in_own_materials(object).filter(|model| !model.is_placeholder) else {
                scene.assets.model(&mesh.file).inspect(|model| model.prepare_bare());
                continue;
            };
            // Decoded now, what cannot be is in the model's notice.
            if decoded.insert(&mesh.file)
                && let Err(error) = model.decode(loading)
            {
                tolerate(&section, "material", error)?;
            }
            let names = || model.parts.iter().map(|part| part.name.as_str());
            if let Some(stray) = object.parts.0.keys().find(|&name| names().all(|known| known != name))
                && let Some(parts) = section.section("parts")?
            {
                let mut nearest = Vec::from_iter(names());
                nearest.sort_by_cached_key(|name| strsim::levenshtein(name, stray));
                tolerate(&parts, stray, anyhow!(unknown("part", stray, nearest.into_iter().take(LISTED_PARTS))))?;
            }
        }
        let mut media =
            objects.iter().enumerate().flat_map(|(place, object)| repeat_n(place, scene.assets.media_in(object)));
        if let Some(excess) = media.nth(MAX_MEDIA) {
            return Err(root.sections("object")?[excess]
                .error("material", format!("at most {MAX_MEDIA} objects may hold a medium")));
        }
        scene.objects = objects.into_iter().collect();
        Ok(scene)
    }
}

fn read_objects(root: &Section) -> Result<Vec<Object>> {
    let sections = root.sections("object")?;
    if let Some(excess) = sections.get(MAX_OBJECTS) {
        return Err(excess.error("", format!("a scene may have at most {MAX_OBJECTS} objects")));
    }
    sections.iter().map(read_object).collect()
}

fn check_version(root: &Section) -> Result<()> {
    if root.table.is_empty() {
        return Err(root.error("", format!("the file is empty; a scene starts with `version = {VERSION}`")));
    }
    // Only the first format can have been written without its number.
    let version = root.value("version").unwrap_or(Value::Whole(1));
    match version.number() {
        Some(number) if number == VERSION as f64 => Ok(()),
        Some(number) if number > VERSION as f64 => Err(root.error(
            "version",
            format!("`version` is {version}, but this Raygarden reads scenes up to version {VERSION}; open it with a newer one"),
        )),
        _ => Err(root.error("version", format!("`version` must be {VERSION}, not {version}"))),
    }
}

fn read_object(section: &Section) -> Result<Object> {
    let mut object = Object::default();
    section.read(object.fields(), &["shape", "material", "parts"])?;
    let missing =
        || section.error("", "this object needs a `shape`, such as shape = { kind = \"sphere\", radius = 0.5 }");
    let shape = section.section("shape")?.ok_or_else(missing)?;
    object.shape = shape.read_kind()?;
    if object.shape.point_lamp().is_some() && object.emission.emission.max_element() > 0.0 {
        let cause = "a point has no surface to give `emission`; give its shape an `intensity`, such as \
                     shape = { kind = \"point\", intensity = 10 }";
        return Err(section.error("emission", cause));
    }
    if let Some(material) = section.section("material")? {
        object.material = read_material(&material)?;
    }
    if let Some(parts) = section.section("parts")? {
        for (name, _) in parts.table.iter() {
            object.parts.0.insert(name.into(), read_material(&parts.section(name)?.expect("it is one of the keys"))?);
        }
    }
    Ok(object)
}

fn read_material(section: &Section) -> Result<Material> {
    let material = section.read_kind()?;
    if let Material::Code(code) = &material {
        section.check_code("source", &code.source)?;
    }
    Ok(material)
}
