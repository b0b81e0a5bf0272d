//! Every word that the window shows, in each language: Fluent messages and lesson pages.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use include_dir::{Dir, include_dir};

pub static LOCALES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/locales");

/// Starts and ends the stand-in for a message that is missing, so that tests can find it.
pub const MISSING: &str = "??";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
pub enum Language {
    #[value(name = "en")]
    English,
    #[value(name = "zh-CN", alias = "zh", alias = "zh-cn", alias = "zh_CN")]
    Chinese,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    pub fn of_system() -> Self {
        match sys_locale::get_locale() {
            Some(locale) if locale.starts_with("zh") => Self::Chinese,
            _ => Self::English,
        }
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-CN",
        }
    }

    pub fn text(self) -> Text {
        Text { language: self, scopes: ["ui", "ui", "scene", "ui"], own: None }
    }
}

/// A worksheet's messages by key, each in the order of [`Language::ALL`]. A tip is under `KEY.tip`.
pub type OwnWords = BTreeMap<String, [String; 2]>;

/// By language, and by the name of the `.ftl` file without its extension.
type Bundles = HashMap<(Language, &'static str), FluentBundle<FluentResource>>;

static BUNDLES: LazyLock<Bundles> = LazyLock::new(|| {
    let mut bundles = HashMap::new();
    for language in Language::ALL {
        for file in LOCALES.get_dir(language.code()).into_iter().flat_map(Dir::files) {
            let name = file.path().file_name().and_then(|name| name.to_str()?.strip_suffix(".ftl"));
            let (Some(name), Some(source)) = (name, file.contents_utf8()) else { continue };
            let mut bundle = FluentBundle::new_concurrent(vec![language.code().parse().expect("a language code")]);
            bundle.set_use_isolating(false);
            let resource = FluentResource::try_new(source.into());
            bundle.add_resource_overriding(resource.unwrap_or_else(|(_, errors)| panic!("{name}.ftl: {errors:?}")));
            bundles.insert((language, name), bundle);
        }
    }
    bundles
});

/// Looks messages up in one language.
#[derive(Clone, Copy, Debug)]
pub struct Text {
    pub language: Language,
    /// The files to look in, in order.
    scopes: [&'static str; 4],
    /// These come before the files.
    own: Option<&'static OwnWords>,
}

impl Text {
    /// Looks in a lesson's own file first, then in that of its exhibit.
    pub fn within(self, lesson: &'static str, exhibit: &'static str) -> Self {
        Self { scopes: [lesson, exhibit, "scene", "ui"], ..self }
    }

    pub fn with_own(self, words: &'static OwnWords) -> Self {
        Self { own: Some(words), ..self }
    }

    fn own(&self, key: &str) -> Option<&'static str> {
        Some(&self.own?.get(key)?[self.language as usize])
    }

    pub fn get(&self, key: &str) -> String {
        self.with(key, &[])
    }

    /// The message `KIND-KEY`.
    pub fn of(&self, kind: &str, key: &str) -> String {
        self.get(&format!("{kind}-{key}"))
    }

    pub fn with(&self, key: &str, arguments: &[(&str, String)]) -> String {
        self.find(key, None, arguments).unwrap_or_else(|| format!("{MISSING}{key}{MISSING}"))
    }

    /// The heading of a column or an axis.
    pub fn quantity(&self, key: &str, unit: &str) -> String {
        let name = self.of("quantity", key);
        if unit.is_empty() { name } else { format!("{name} ({unit})") }
    }

    /// The message's `.tip` attribute.
    pub fn tip(&self, key: &str) -> String {
        self.find(key, Some("tip"), &[]).unwrap_or_else(|| format!("{MISSING}{key}.tip{MISSING}"))
    }

    /// The lesson's Markdown page.
    pub fn page(&self) -> &'static str {
        let file = LOCALES.get_file(format!("{}/{}.md", self.language.code(), self.scopes[0]));
        self.own("page").or(file.and_then(|file| file.contents_utf8())).unwrap_or(MISSING)
    }

    fn find(&self, key: &str, attribute: Option<&str>, arguments: &[(&str, String)]) -> Option<String> {
        if let Some(words) =
            self.own.and_then(|_| self.own(&attribute.map_or(key.into(), |name| format!("{key}.{name}"))))
        {
            return Some(words.into());
        }
        self.scopes.iter().find_map(|&scope| {
            let bundle = BUNDLES.get(&(self.language, scope))?;
            let message = bundle.get_message(key)?;
            let pattern = match attribute {
                Some(attribute) => message.get_attribute(attribute)?.value(),
                None => message.value()?,
            };
            let arguments: FluentArgs = arguments.iter().map(|(name, value)| (*name, value.as_str())).collect();
            Some(bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned())
        })
    }
}
