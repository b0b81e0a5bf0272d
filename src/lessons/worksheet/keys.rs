//! The keys of a worksheet's tables. The reader and the schema both go by these.

use serde_json::{Map, Value as Json, json};

#[derive(Clone, Copy)]
pub enum Takes {
    /// Text, or a table of it by language.
    Words,
    Text,
    Number,
    Switch,
    /// A number, or text.
    Formula,
    /// Sliders and keys of the scene, with their values.
    Changes,
    Camera,
    Any,
    OneOf(&'static [&'static str]),
    List(&'static Takes),
    Table(Table),
    /// One of these, or a list of them.
    OneOrMore(&'static Takes),
}

use Takes::*;

pub type Table = &'static [(&'static str, Takes)];

pub const WORKSHEET: Table = &[
    ("title", Words),
    ("summary", Words),
    ("page", Words),
    ("diagram", Words),
    ("camera", Camera),
    ("set", Changes),
    ("slider", List(&Takes::Table(SLIDER))),
    ("step", List(&Takes::Table(STEP))),
    ("pane", List(&Takes::Table(PANE))),
    ("measure", List(&Takes::Table(MEASURE))),
    ("table", List(&Takes::Table(SWEEP))),
    ("claim", List(&Takes::Table(CLAIM))),
    ("question", List(&Takes::Table(QUESTION))),
    ("mark", List(&Takes::Table(MARK))),
];

pub const SLIDER: Table = &[
    ("name", Text),
    ("label", Words),
    ("tip", Words),
    ("key", Text),
    ("range", List(&Number)),
    ("start", Any),
    ("unit", Text),
    ("logarithmic", Switch),
    ("whole", Switch),
];

pub const STEP: Table = &[
    ("text", Words),
    ("from", Changes),
    ("change", Changes),
    ("show", OneOrMore(&Text)),
    ("plot", Text),
    ("frame", List(&Number)),
];

pub const PANE: Table =
    &[("label", Words), ("set", Changes), ("samples", Number), ("weights", Switch), ("difference", List(&Number))];

pub const WHAT: &[&str] = &["radiance", "noise", "across", "up", "albedo", "brdf", "facets"];

pub const MEASURE: Table = &[
    ("name", Text),
    ("label", Words),
    ("unit", Text),
    ("readout", Switch),
    ("set", Changes),
    ("formula", Formula),
    ("what", OneOf(WHAT)),
    ("at", List(&Formula)),
    ("from", List(&Formula)),
    ("size", OneOrMore(&Formula)),
    ("samples", Number),
    ("object", Text),
    ("angle", Formula),
    ("light_angle", Formula),
];

pub const AXES: &[&str] = &["linear", "log", "log_log", "none"];

pub const SWEEP: Table = &[
    ("name", Text),
    ("title", Words),
    ("about", Words),
    ("sweep", Text),
    ("values", List(&Number)),
    ("show", OneOrMore(&Text)),
    ("set", Changes),
    ("plot", OneOf(AXES)),
];

pub const CLAIM: Table = &[
    ("name", Text),
    ("text", Words),
    ("headline", Words),
    ("set", Changes),
    ("cases", List(&Changes)),
    ("measured", Formula),
    ("equals", Formula),
    ("above", Formula),
    ("below", Formula),
    ("within", Formula),
    ("question", Text),
];

pub const ASKS: &[&str] = &["choice", "number", "text", "code"];
/// The keys that a copy for students lacks.
pub const SECRETS: [&str; 2] = ["correct", "solution"];

pub const QUESTION: Table = &[
    ("name", Text),
    ("kind", OneOf(ASKS)),
    ("text", Words),
    ("points", Number),
    ("options", List(&Words)),
    ("correct", Formula),
    ("within", Formula),
    ("unit", Text),
    ("object", Text),
    ("start", Text),
    ("solution", Text),
];

pub const DRAWS: &[&str] = &["line", "dashed", "arrow", "area", "curve", "circle", "dot", "tex", "value", "grip"];
pub const INKS: &[&str] = &["strong", "faint", "sun", "red", "green", "blue"];

pub const MARK: Table = &[
    ("kind", OneOf(DRAWS)),
    ("ink", OneOf(INKS)),
    ("points", List(&List(&Formula))),
    ("at", List(&Formula)),
    ("radius", Formula),
    ("text", Text),
    ("value", Formula),
    ("unit", Text),
    ("slider", Text),
];

/// That of the table `worksheet`, given that of a camera.
pub fn schema(camera: &Json) -> Json {
    Takes::Table(WORKSHEET).schema(camera)
}

impl Takes {
    fn schema(self, camera: &Json) -> Json {
        let text = json!({ "type": "string" });
        match self {
            Words => {
                let languages = crate::text::Language::ALL.map(|language| (language.code().to_owned(), text.clone()));
                let table =
                    json!({ "type": "object", "properties": Map::from_iter(languages), "additionalProperties": false });
                json!({ "anyOf": [text, table] })
            }
            Text => text,
            Number => json!({ "type": "number" }),
            Switch => json!({ "type": "boolean" }),
            Formula => json!({ "type": ["number", "string"] }),
            Changes => json!({ "type": "object" }),
            Any => json!({}),
            Camera => camera.clone(),
            OneOf(names) => json!({ "enum": names }),
            List(item) => json!({ "type": "array", "items": item.schema(camera) }),
            OneOrMore(item) => json!({ "anyOf": [item.schema(camera), List(item).schema(camera)] }),
            Takes::Table(keys) => {
                let properties =
                    Map::from_iter(keys.iter().map(|(key, takes)| (key.to_string(), takes.schema(camera))));
                json!({ "type": "object", "properties": properties, "additionalProperties": false })
            }
        }
    }
}
