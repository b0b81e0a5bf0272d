//! A parameter is declared once, with [`parameters!`]. Its scene key, `--set`, validation, slider,
//! reset and JSON all come from that declaration.

mod slot;
mod spec;
mod value;

use anyhow::{Context, Result, anyhow};
pub use slot::{Choice, Slot, Slotted};
pub use spec::{Spec, Style};
pub use value::Value;

pub struct Field<'a> {
    /// With the key, it names the field's label and tooltip: `GROUP-KEY`.
    pub group: &'static str,
    pub key: &'static str,
    pub spec: Spec,
    pub default: Value,
    pub slot: Slot<'a>,
}

/// A name, and the `KEY=VALUE`s that it stands for.
pub type Preset = (&'static str, &'static [&'static str]);

impl Field<'_> {
    pub fn is_named(&self, key: &str) -> bool {
        self.key == key || self.spec.alias == Some(key)
    }

    /// Changes nothing unless the value is valid.
    pub fn set(&mut self, value: &Value) -> Result<()> {
        let assigned = self.slot.assign(value, &self.spec);
        assigned.with_context(|| format!("`{}` must be {}, not {value}", self.key, self.slot.describe(&self.spec)))
    }
}

pub trait Parameters {
    fn fields(&mut self) -> Vec<Field<'_>>;

    fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        set_among(self.fields(), key, value)
    }

    /// A file chooses among them with the key `preset`, and its other keys overrule that.
    fn presets(&self) -> &'static [Preset] {
        &[]
    }

    fn apply_preset(&mut self, name: &str) -> Result<()> {
        let names = self.presets().iter().map(|(name, _)| *name);
        let preset =
            self.presets().iter().find(|preset| preset.0 == name).with_context(|| unknown("preset", name, names))?;
        preset_values(preset).try_for_each(|(key, value)| self.set(key, &value))
    }

    /// The one whose values it has.
    fn preset(&mut self) -> Option<&'static Preset> {
        let own = if self.presets().is_empty() { Vec::new() } else { self.values() };
        self.presets().iter().find(|preset| preset_values(preset).all(|value| own.contains(&value)))
    }

    fn values(&mut self) -> Vec<(&'static str, Value)> {
        self.fields().iter().map(|field| (field.key, field.slot.value())).collect()
    }
}

pub fn set_among(mut fields: Vec<Field>, key: &str, value: &Value) -> Result<()> {
    match fields.iter_mut().find(|field| field.is_named(key)) {
        Some(field) => field.set(value),
        None => Err(anyhow!(unknown("key", key, fields.iter().map(|field| field.key)))),
    }
}

/// `fields`, with the values of `defaults` as those that a reset gives.
pub fn with_defaults<'a>(fields: Vec<Field<'a>>, defaults: &mut dyn Parameters) -> Vec<Field<'a>> {
    fields.into_iter().zip(defaults.values()).map(|(field, (_, default))| Field { default, ..field }).collect()
}

/// An enum whose variants hold parameters, told apart in a file by the key `kind`.
pub trait Kinds: Parameters + Sized {
    const KINDS: &'static [&'static str];
    fn kind(&self) -> &'static str;
    fn of_kind(kind: &str) -> Option<Self>;
}

/// Splits `KEY=VALUE`, where the value is TOML. A bare word counts as text.
pub fn parse_assignment(assignment: &str) -> Result<(&str, Value)> {
    let (key, text) = assignment.split_once('=').context("write it as KEY=VALUE, such as thickness=0.4")?;
    let text = text.trim();
    let value = match text.parse::<toml_edit::Value>() {
        Ok(value) => Value::from_toml(&value),
        Err(_) => Value::Text(text.to_owned()),
    };
    Ok((key.trim(), value))
}

pub fn preset_values(preset: &Preset) -> impl Iterator<Item = (&'static str, Value)> + use<> {
    preset.1.iter().map(|assignment| parse_assignment(assignment).expect("presets are tested"))
}

/// The message for a name that is not among `known`, with the nearest one that is.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), &other.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) => format!("unknown {what} `{name}`; did you mean `{nearest}`? Known here: {}", known.join(", ")),
        None => format!("unknown {what} `{name}`; none belongs here"),
    }
}

/// The same for a `kind`. People name kinds as other renderers do, and then the nearest spelling misleads.
pub fn unknown_kind(name: &str, kinds: &[&str]) -> String {
    const OTHER_NAMES: [(&str, &[&str]); 6] = [
        ("medium", &["glass", "dielectric", "water", "liquid", "wax", "volume", "subsurface", "transparent"]),
        ("metal", &["mirror", "conductor", "gold", "silver", "copper", "glossy"]),
        ("standard", &["plastic", "principled", "pbr", "paint"]),
        ("diffuse", &["matte", "lambert", "lambertian"]),
        ("box", &["cube", "cuboid", "plane", "quad", "rectangle"]),
        ("sphere", &["ball"]),
    ];
    let (lower, known) = (name.to_lowercase(), kinds.join(", "));
    let meant = OTHER_NAMES.iter().find(|(kind, names)| kinds.contains(kind) && names.contains(&lower.as_str()));
    match meant {
        Some((kind, _)) => format!("unknown kind `{name}`; did you mean `{kind}`? Known here: {known}"),
        None if ["emi", "light", "lamp", "glow", "area"].iter().any(|part| lower.contains(part)) => {
            format!(
                "unknown kind `{name}`; any object glows if it has `emission`, such as emission = 10. Known here: {known}"
            )
        }
        None if kinds.iter().all(|kind| strsim::jaro_winkler(&lower, kind) < 0.75) => {
            format!("unknown kind `{name}`. Known here: {known}")
        }
        None => unknown("kind", name, kinds.iter().copied()),
    }
}

/// Declares a struct of parameters: `key: Type = default, spec;`. A field after `include` is
/// itself a struct of parameters, whose keys count as this one's. A constant may give it other defaults.
macro_rules! parameters {
    (
        $(#[$meta:meta])*
        pub struct $name:ident in $group:literal $(presets $presets:ident)? $(include $included:ident: $included_type:ty $(= $preset:ident)?)? {
            $($(#[$field_meta:meta])* $key:ident: $type:ty = $default:expr, $spec:expr;)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $(pub $included: $included_type,)?
            $($(#[$field_meta])* pub $key: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($included: Option::<$included_type>::None$(.or(Some($preset)))?.unwrap_or_default(),)? $($key: $default,)* }
            }
        }

        impl $crate::parameters::Parameters for $name {
            fn fields(&mut self) -> Vec<$crate::parameters::Field<'_>> {
                let own: Vec<$crate::parameters::Field> = vec![$($crate::parameters::Field {
                    group: $group,
                    key: stringify!($key),
                    spec: $spec,
                    default: <$type as $crate::parameters::Slotted>::slot(&mut { $default }).value(),
                    slot: $crate::parameters::Slotted::slot(&mut self.$key),
                }),*];
                std::iter::empty()$(.chain({
                    let fields = self.$included.fields();
                    $(let fields = $crate::parameters::with_defaults(fields, &mut { $preset });)?
                    fields
                }))?.chain(own).collect()
            }

            $(fn presets(&self) -> &'static [$crate::parameters::Preset] {
                $presets
            })?
        }
    };
}

/// Declares an enum of [`Kinds`]. The first is the default.
macro_rules! kinds {
    (
        $(#[$meta:meta])*
        pub enum $name:ident { $($variant:ident($type:ty) = $kind:literal,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name {
            $($variant($type),)+
        }

        impl Default for $name {
            fn default() -> Self {
                use $crate::parameters::Kinds;
                Self::of_kind(Self::KINDS[0]).expect("the first kind is a kind")
            }
        }

        impl $crate::parameters::Parameters for $name {
            fn fields(&mut self) -> Vec<$crate::parameters::Field<'_>> {
                match self {
                    $(Self::$variant(inner) => inner.fields(),)+
                }
            }

            fn presets(&self) -> &'static [$crate::parameters::Preset] {
                match self {
                    $(Self::$variant(inner) => inner.presets(),)+
                }
            }
        }

        impl $crate::parameters::Kinds for $name {
            const KINDS: &'static [&'static str] = &[$($kind),+];

            fn kind(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $kind,)+
                }
            }

            fn of_kind(kind: &str) -> Option<Self> {
                match kind {
                    $($kind => Some(Self::$variant(<$type>::default())),)+
                    _ => None,
                }
            }
        }
    };
}

/// Lets a plain enum be a parameter, by naming its variants.
macro_rules! choice {
    ($type:ty { $($variant:ident = $name:literal),+ $(,)? }) => {
        impl $crate::parameters::Choice for $type {
            fn names(&self) -> &'static [&'static str] {
                &[$($name),+]
            }

            fn name(&self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            fn choose(&mut self, name: &str) -> Option<()> {
                *self = match name {
                    $($name => Self::$variant,)+
                    _ => return None,
                };
                Some(())
            }
        }

        impl $crate::parameters::Slotted for $type {
            fn slot(&mut self) -> $crate::parameters::Slot<'_> {
                $crate::parameters::Slot::Choice(self)
            }
        }
    };
}

pub(crate) use {choice, kinds, parameters};
