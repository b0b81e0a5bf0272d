//! The JSON Schema of scene files, from the parameters' own declarations.

use serde_json::{Map, Value as Json, json};

use super::contents::Viewpoint;
use super::entry::Entry;
use crate::lessons::kit::Info;
use crate::parameters::{Field, Kinds, Parameters, Slot, Style};
use crate::scene::file::VERSION;
use crate::scene::{Beam, Camera, Display, Fog, Lens, Material, Object, Sampling, Sea, Shape, Sky, Sun};
use crate::text::{Language, Text};

fn field(field: &Field, text: &Text) -> Json {
    let [low, high] = field.spec.valid;
    let number = |kind| match field.spec.style {
        Style::Scale => json!({ "type": kind, "minimum": -high, "maximum": high, "not": { "const": 0 } }),
        _ => json!({ "type": kind, "minimum": low, "maximum": high }),
    };
    let triple = json!({ "type": "array", "items": number("number"), "minItems": 3, "maxItems": 3 });
    let mut schema = match &field.slot {
        Slot::Number(_) => number("number"),
        Slot::Count(_) => number("integer"),
        Slot::Limit(_) => json!({ "anyOf": [number("integer"), { "const": "none" }] }),
        Slot::Switch(_) => json!({ "type": "boolean" }),
        Slot::Triple(_) if field.spec.style == Style::Point => triple,
        Slot::Triple(_) => json!({ "anyOf": [number("number"), triple] }),
        Slot::Text(_) => json!({ "type": "string" }),
        Slot::Choice(choice) => json!({ "enum": choice.names() }),
    };
    schema["title"] = format!("{} {}", text.of(field.group, field.key), field.spec.unit).trim_end().into();
    schema["description"] = text.tip(&format!("{}-{}", field.group, field.key)).into();
    schema["default"] = json!(field.slot.value());
    schema
}

fn closed(properties: impl IntoIterator<Item = (&'static str, Json)>) -> Json {
    let properties: Map<_, _> = properties.into_iter().map(|(key, schema)| (key.into(), schema)).collect();
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn properties(parameters: &mut dyn Parameters, text: &Text) -> Vec<(&'static str, Json)> {
    let names: Vec<_> = parameters.presets().iter().map(|(name, _)| *name).collect();
    let preset = json!({ "enum": names, "title": text.get("preset"), "description": text.tip("preset") });
    let spellings = |each: &Field| [Some(each.key), each.spec.alias].map(|key| Some((key?, field(each, text))));
    let preset = (!names.is_empty()).then_some(("preset", preset));
    parameters.fields().iter().flat_map(spellings).chain([preset]).flatten().collect()
}

fn kinds<K: Kinds>(text: &Text) -> Json {
    let of_kind = |&kind: &&str| {
        let own = properties(&mut K::of_kind(kind).expect("a listed kind"), text);
        let mut schema = closed([("kind", json!({ "const": kind }))].into_iter().chain(own));
        schema["required"] = json!(["kind"]);
        schema
    };
    json!({ "oneOf": K::KINDS.iter().map(of_kind).collect::<Vec<_>>() })
}

pub fn schema(language: Language) -> Json {
    let (text, mut blank) = (language.text(), Object::default());
    let table = |parameters: &mut dyn Parameters| closed(properties(parameters, &text));
    let parts = vec![
        ("shape", kinds::<Shape>(&text)),
        ("material", kinds::<Material>(&text)),
        ("parts", json!({ "type": "object", "additionalProperties": kinds::<Material>(&text) })),
    ];
    let mut object = closed([properties(&mut blank, &text), parts].concat());
    object["required"] = json!(["shape"]);
    let mut fog = table(&mut Fog::default());
    fog["properties"]["enabled"] =
        json!({ "type": "boolean", "title": text.get("has-fog"), "description": text.tip("has-fog"), "default": true });
    let lessons = || crate::lessons::all().into_iter().map(Entry::new);
    let lesson = |mut entry: Entry| {
        let text = entry.lesson.text(language);
        (entry.id(), closed([properties(&mut entry.setup, &text), properties(&mut *entry.lesson, &text)].concat()))
    };
    let mut schema = closed([
        ("version", json!({ "const": VERSION })),
        ("open_lesson", json!({ "enum": Vec::from_iter(lessons().map(|entry| entry.id()).chain([Info::OF_FILE])) })),
        (
            "camera",
            closed([properties(&mut Camera::default(), &text), properties(&mut Lens::default(), &text)].concat()),
        ),
        ("sampling", table(&mut Sampling::default())),
        ("sun", table(&mut Sun::default())),
        ("sky", kinds::<Sky>(&text)),
        ("fog", json!({ "anyOf": [fog, { "const": false }] })),
        ("sea", table(&mut Sea::default())),
        ("beam", table(&mut Beam::default())),
        ("display", table(&mut Display::default())),
        ("object", json!({ "type": "array", "items": object })),
        ("viewpoint", json!({ "type": "array", "items": table(&mut Viewpoint::default()) })),
        ("lesson", closed(lessons().map(lesson).chain([(Info::OF_FILE, json!({ "type": "object" }))]))),
        ("worksheet", crate::lessons::worksheet::schema(&table(&mut Camera::default()))),
    ]);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Raygarden scene".into();
    schema
}
