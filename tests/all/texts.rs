//! No translation and no glyph is missing.

use std::collections::BTreeSet;

use raygarden::lessons::kit::{Figure, Inset, Mark};
use raygarden::lessons::worksheet::{Asks, Worksheet};
use raygarden::parameters::{Kinds, Parameters, Slot};
use raygarden::scene::*;
use raygarden::text::{LOCALES, Language, MISSING, Text};

use crate::lessons::{QUICK, starts};

/// Each file's name and contents.
fn files(language: Language) -> Vec<(String, &'static str)> {
    let files = LOCALES.get_dir(language.code()).unwrap().files();
    files.map(|file| (file.path().file_name().unwrap().display().to_string(), file.contents_utf8().unwrap())).collect()
}

#[test]
fn both_languages_have_the_same_messages_variables_and_page_parts() {
    let outline = |language| {
        let mut outline = BTreeSet::new();
        for (name, contents) in files(language) {
            let mut message = "";
            for line in contents.lines() {
                if let Some((id, value)) = line.split_once(" = ").filter(|_| name.ends_with(".ftl")) {
                    message = if id.starts_with(' ') { message } else { id };
                    let variables: BTreeSet<_> =
                        value.split("{ $").skip(1).filter_map(|rest| rest.split(' ').next()).collect();
                    assert!(outline.insert(format!("{name} {message} {id} {variables:?}")), "{name} has {id} twice");
                } else if line.starts_with("<!--") {
                    outline.insert(format!("{name} {line}"));
                }
            }
        }
        outline
    };
    let (english, chinese) = (outline(Language::English), outline(Language::Chinese));
    assert_eq!(english.symmetric_difference(&chinese).collect::<Vec<_>>(), Vec::<&String>::new());
}

fn parameter_words(parameters: &mut dyn Parameters, text: &Text) -> Vec<String> {
    let mut words: Vec<_> = parameters.presets().iter().map(|(name, _)| text.of("preset", name)).collect();
    for field in parameters.fields() {
        words.extend([
            text.of(field.group, field.key),
            text.tip(&format!("{}-{}", field.group, field.key)),
            field.spec.unit.into(),
        ]);
        if let Slot::Choice(choice) = field.slot {
            words.extend(choice.names().iter().map(|name| text.of("choice", name)));
        }
    }
    words
}

fn kind_words<K: Kinds>(text: &Text) -> Vec<String> {
    let words =
        |kind: &&str| [vec![text.of("kind", kind)], parameter_words(&mut K::of_kind(kind).unwrap(), text)].concat();
    K::KINDS.iter().flat_map(words).collect()
}

/// All that the parameters and the lessons look up, or show as it is.
fn looked_up(language: Language) -> Vec<String> {
    let text = language.text();
    let mut words = [kind_words::<Shape>(&text), kind_words::<Material>(&text), kind_words::<Sky>(&text)].concat();
    let parts: [&mut dyn Parameters; _] = [
        &mut Name::default(),
        &mut Placement::default(),
        &mut Emission::default(),
        &mut Camera::default(),
        &mut Lens::default(),
        &mut Sampling::default(),
        &mut Sun::default(),
        &mut Display::default(),
        &mut Fog::default(),
        &mut Sea::default(),
        &mut Beam::default(),
        &mut raygarden::document::Viewpoint::default(),
    ];
    words.extend(Material::LOOKS.map(|(name, _)| text.of("look", name)));
    words.extend(raygarden::document::examples().map(|(name, _)| text.of("example", name)));
    words.extend(parts.into_iter().flat_map(|part| parameter_words(part, &text)));

    for base in raygarden::lessons::all() {
        let (text, info) = (base.text(language), base.info());
        words.extend(["title", "summary", "diagram"].map(|key| text.get(key)));
        words.extend(info.code.functions.first().map(|_| text.get("code")));
        words.push(text.of("chapter", &info.id[..1]));
        words.extend(info.presets.iter().map(|(name, _)| text.of("preset", name)));
        words.extend(base.exhibit().objects.iter().map(|object| text.of("part", &object.name.name.replace(' ', "_"))));
        words.extend(parameter_words(&mut *base.defaults(), &text));
        words.push(text.page().into());
        for question in base.downcast::<Worksheet>().into_iter().flat_map(Worksheet::questions) {
            let options = if let Asks::Choice { options, .. } = question.asks { options } else { 0 };
            words.extend((1..=options).map(|number| text.of("option", &format!("{}-{number}", question.name))));
        }
        words.extend(info.main_claims.iter().map(|name| text.of("headline", name)));
        words.extend(info.code.inputs.iter().map(|input| text.of("input", input.key)));
        for line in info.code.annotated(&*base, &starts(&*base)).into_iter().flatten() {
            words.extend(line.note.map(|key| text.get(&key)).into_iter().chain([line.code]));
        }
        assert!(text.page().contains("\n<!-- diagram -->\n"), "{}", info.id);
        for (step, [_, lesson]) in info.steps.iter().map(|step| step.states(&*base)).enumerate() {
            let report = lesson.measure(QUICK).unwrap();
            let labels = |(_, mark)| if let Mark::Label(_, words) = mark { Some(words) } else { None };
            words.extend(lesson.diagram().marks.into_iter().filter_map(labels));
            let titled = |kind: &str, key: &str| [text.of(kind, key), text.tip(&format!("{kind}-{key}"))];
            words.push(text.of("step", &(step + 1).to_string()));
            words.extend(lesson.view().panes.iter().map(|pane| text.of("pane", pane.label)));
            words.extend(
                report
                    .readouts
                    .iter()
                    .flat_map(|(key, unit, figure)| [text.quantity(key, unit), figure.show(unit, &text)]),
            );
            words.extend(
                report
                    .insets
                    .iter()
                    .flatten()
                    .flat_map(|(Inset::Disc(key, _) | Inset::Image(key, _))| titled("inset", key)),
            );
            words.extend(report.bands.iter().map(|(key, _)| text.of("band", key)));
            for table in &report.tables {
                words.extend(titled("table", table.key));
                words.extend(table.columns.iter().map(|(key, unit)| text.quantity(key, unit)));
                words.extend(table.rows.iter().flatten().map(|figure: &Figure| figure.show("", &text)));
            }
            for plot in &report.plots {
                words.extend(titled("plot", plot.key));
                words.extend(plot.labels.map(|(key, unit)| text.quantity(key, unit)));
                words.extend(plot.series.iter().map(|series| text.of("label", series.key)));
            }
        }
    }
    words
}

#[test]
fn everything_that_is_looked_up_is_there_and_has_its_glyphs() {
    for language in Language::ALL {
        let words = looked_up(language);
        let missing: BTreeSet<_> = words.iter().filter(|words| words.contains(MISSING)).collect();
        assert!(missing.is_empty(), "{language:?}: {missing:?}");
        #[cfg(feature = "app")]
        {
            let faces = raygarden::app::ui::fonts::TEXT.map(|(_, bytes)| ttf_parser::Face::parse(bytes, 0).unwrap());
            let names = "鑫 檔 Việt Łódź Ελένη Олег さくら 민준 سلام שלום สมชาย आशा";
            let all =
                words.concat() + names + &files(language).into_iter().map(|(_, contents)| contents).collect::<String>();
            let lacking: BTreeSet<char> =
                all.chars().filter(|&c| c != '\n' && faces.iter().all(|face| face.glyph_index(c).is_none())).collect();
            assert!(lacking.is_empty(), "run scripts/subset_fonts.py for {lacking:?}");
        }
    }
}

#[cfg(feature = "app")]
#[test]
fn every_formula_typesets_with_the_embedded_fonts() {
    use ratex_types::display_item::DisplayItem;
    use raygarden::app::ui::{fonts, formula};

    let mut formulas: Vec<String> = Vec::new();
    for lesson in raygarden::lessons::all() {
        for language in Language::ALL {
            formulas.extend(
                lesson.text(language).page().replace("$$", "$").split('$').skip(1).step_by(2).map(String::from),
            );
        }
        formulas.extend(
            lesson
                .diagram()
                .marks
                .iter()
                .filter_map(|(_, mark)| if let Mark::Formula(_, tex) = mark { Some(tex.to_string()) } else { None }),
        );
    }
    assert!(formulas.len() > 50);
    for tex in formulas {
        for item in formula::typeset(&tex, false).unwrap_or_else(|error| panic!("{tex}: {error}")).items {
            assert!(!matches!(item, DisplayItem::Path { .. }), "{tex} needs a path");
            if let DisplayItem::GlyphPath { font, char_code, .. } = item {
                assert!(fonts::MATHS.contains(&font.as_str()), "{tex} needs {font}");
                let has_it = |bytes: &[u8]| {
                    ttf_parser::Face::parse(bytes, 0).unwrap().glyph_index(char::from_u32(char_code).unwrap()).is_some()
                };
                assert!(
                    has_it(&fonts::maths_font(&font).unwrap()) || has_it(fonts::TEXT[0].1),
                    "{tex}: {char_code:x} in {font}"
                );
            }
        }
    }
}
