//! Any key of a scene by its path, such as `sun.elevation` or `object.ball.material.roughness`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{Code, Display, Material, Object, Scene, Sky};
use crate::parameters::{Field, Kinds, Parameters, Slot, Style, Value, unknown, unknown_kind};
use crate::text::Language;
use crate::wgsl::marked;

const TABLES: [&str; 9] = ["camera", "sampling", "sun", "sky", "fog", "sea", "beam", "display", "object"];
/// A message names at most so many objects.
const LISTED_OBJECTS: usize = 30;

pub struct Keys<'a> {
    pub scene: &'a mut Scene,
    pub display: &'a mut Display,
}

impl Keys<'_> {
    /// A table that the scene lacks is added.
    pub fn set(&mut self, path: &str, value: &Value) -> Result<()> {
        match (path.rsplit_once('.'), value) {
            (Some(("sky", "kind")), Value::Text(kind)) => self.scene.sky = of_kind(kind)?,
            (Some((table, last @ ("kind" | "preset"))), Value::Text(name)) if table.starts_with("object.") => self
                .in_object(&path["object.".len()..], |object, key| {
                    match key {
                        "material.kind" => object.material = of_kind(name)?,
                        "material.preset" => object.material.apply_preset(name)?,
                        _ => bail!("only a material's `{last}` can be changed this way"),
                    }
                    Ok(())
                })?,
            _ => self.visit(path, |field| field.set(value))?,
        }
        match &self.scene.sky {
            Sky::Image(image) if path == "sky.file" => self.scene.assets.load_sky(&image.file, Path::new("")),
            _ => Ok(()),
        }
    }

    /// Hands `look` the key's field. A last part `.x`, `.y` or `.z`, or `.r`, `.g` or `.b`, takes one of three numbers.
    pub fn visit<R>(&mut self, path: &str, look: impl FnOnce(&mut Field) -> Result<R>) -> Result<R> {
        let (table, key) = path.split_once('.').context("name a table too, as in sun.elevation")?;
        let scene = &mut *self.scene;
        let fields = match table {
            "camera" => scene.camera.fields().into_iter().chain(scene.lens.fields()).collect(),
            "sampling" => scene.sampling.fields(),
            "sun" => scene.sun.get_or_insert_default().fields(),
            "sky" => scene.sky.fields(),
            "fog" => scene.fog.get_or_insert_default().fields(),
            "sea" => scene.sea.get_or_insert_default().fields(),
            "beam" => scene.beam.get_or_insert_default().fields(),
            "display" => self.display.fields(),
            "object" => return self.in_object(key, |object, key| of_object(object, key, look)),
            _ => bail!(unknown("table", table, TABLES)),
        };
        among(fields, key, look)
    }

    /// `path` starts with an object's name, which may have dots. Of several that it could mean, the last is taken.
    fn in_object<R>(&mut self, path: &str, edit: impl FnOnce(&mut Object, &str) -> Result<R>) -> Result<R> {
        let objects = &mut self.scene.objects;
        let named = objects.keys().zip(objects.iter());
        let named =
            named.filter_map(|(key, object)| Some((key, path.strip_prefix(&object.name.name)?.strip_prefix('.')?)));
        let Some((key, rest)) = named.max_by_key(|(_, rest)| path.len() - rest.len()) else {
            let names = objects.iter().map(|object| object.name.name.as_str()).filter(|name| !name.is_empty());
            bail!(unknown("object", path.split('.').next().unwrap_or(path), names.take(LISTED_OBJECTS)));
        };
        let mut object = objects.get(key).expect("it was just found").clone();
        let result = edit(&mut object, rest)?;
        objects.insert(key, object);
        Ok(result)
    }
}

fn of_kind<K: Kinds>(kind: &str) -> Result<K> {
    K::of_kind(kind).ok_or_else(|| anyhow!(unknown_kind(kind, K::KINDS)))
}

fn of_object<R>(object: &mut Object, key: &str, look: impl FnOnce(&mut Field) -> Result<R>) -> Result<R> {
    // Files are read with the scene, and a name is what a path goes by.
    let unless_text = |field: &mut Field| {
        ensure!(!matches!(field.slot, Slot::Text(_)), "`{}` cannot be changed this way", field.key);
        Ok(())
    };
    let (fields, key) = match (key.split_once('.'), &mut object.material) {
        (Some(("material", key)), Material::Code(code)) => return of_code(code, key, look),
        (Some(("material", key)), _) => (object.material.fields(), key),
        (Some(("shape", key)), _) => (object.shape.fields(), key),
        _ => (object.fields(), key),
    };
    among(fields, key, |field| unless_text(field).and_then(|()| look(field)))
}

/// Its keys are `source` and the constants that are marked in that.
fn of_code<R>(code: &mut Code, key: &str, look: impl FnOnce(&mut Field) -> Result<R>) -> Result<R> {
    let (mut constants, (name, rest)) = (marked(&code.source), key.split_at(key.find('.').unwrap_or(key.len())));
    let result = match constants.iter_mut().find(|constant| constant.name == name) {
        Some(constant) => {
            let field = constant.field();
            let (key, before) = (format!("{}{rest}", field.key), field.slot.value());
            let result = among(vec![field], &key, look)?;
            if constant.field().slot.value() != before {
                code.source = constant.written_into(&code.source);
            }
            result
        }
        None if key == "source" => among(code.fields(), key, look)?,
        None => bail!(unknown("key", key, constants.iter().map(|each| each.name.as_str()).chain(["source"]))),
    };
    code.shader().map_err(|fault| anyhow!(fault.words(&code.source, &Language::English.text())))?;
    Ok(result)
}

fn among<R>(mut fields: Vec<Field>, path: &str, look: impl FnOnce(&mut Field) -> Result<R>) -> Result<R> {
    let (key, part) = path.split_once('.').map_or((path, None), |(key, part)| (key, Some(part)));
    let known = Vec::from_iter(fields.iter().map(|field| field.key));
    let field = fields.iter_mut().find(|field| field.is_named(key)).with_context(|| unknown("key", key, known))?;
    let Some(part) = part else { return look(field) };
    let (Slot::Triple(triple), Some(place)) = (&mut field.slot, component(part)) else {
        bail!("`{key}` has no part `{part}`; only three numbers have, which are x, y and z, or r, g and b");
    };
    let (spec, default) = (field.spec, Value::Number(triple[place]));
    let spec = if spec.style == Style::Scale { spec } else { spec.style(Style::Plain) };
    look(&mut Field { group: field.group, key: field.key, spec, default, slot: Slot::Number(&mut triple[place]) })
}

/// The place of `x`, `y` or `z`, or of `r`, `g` or `b`.
pub fn component(name: &str) -> Option<usize> {
    ["x", "y", "z", "r", "g", "b"].iter().position(|known| *known == name).map(|place| place % 3)
}
