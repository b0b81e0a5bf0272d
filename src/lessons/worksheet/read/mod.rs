//! The table `worksheet` of a scene file, checked against its scene.
//!
//! The kit takes names that last as long as the program, so a worksheet's names and words are never freed. That costs
//! about the size of its text each time it is read.

mod changes;
mod controls;
mod entries;
mod marks;
mod measures;
mod questions;

use std::cell::Cell;

use anyhow::Result;
use entries::{Entries, Wording};
use glam::DVec3;
use pulldown_cmark::{Event, Parser, Tag};

use super::formula::is_name;
use super::keys;
use super::sheet::Sheet;
use super::state::Stage;
use crate::lessons::kit::{Code, Info};
use crate::parameters::Parameters;
use crate::scene::file::Section;
use crate::text::OwnWords;

/// Other keys of the table where settings and answers are saved, and words that formulas know.
const RESERVED: [&str; 6] = ["enabled", "position", "student", "samples", "pi", "t"];

/// Where a worksheet stands among the lessons, and in the garden.
pub struct Listing {
    pub id: &'static str,
    pub position: DVec3,
    pub label: DVec3,
}

struct Reader<'a> {
    /// What has been read so far.
    sheet: Sheet,
    base: &'a Stage,
    /// Its changes and its code are then tried by a test, and not each time that the program starts.
    is_built_in: bool,
    /// How many changes have been.
    tried: Cell<usize>,
    words: OwnWords,
    /// Of sliders, measures and questions.
    names: Vec<&'static str>,
}

static BLANK: Info = Info {
    id: "",
    exhibit: "",
    position: DVec3::ZERO,
    label: DVec3::ZERO,
    steps: &[],
    main_claims: &[],
    presets: &[],
    code: Code { functions: &[], inputs: &[] },
};

pub fn read(section: Section, base: &Stage, Listing { id, position, label }: Listing) -> Result<Sheet> {
    static NO_WORDS: OwnWords = OwnWords::new();
    let entries = Entries::new(section, keys::WORKSHEET)?;
    let mut camera = base.scene.camera.clone();
    if let Some(own) = entries.section("camera")? {
        own.read(camera.fields(), &[])?;
        camera.check().map_err(|error| own.error("look_at", error))?;
    }
    let (pictures, sliders, set, panes, measures, tables, claims, questions, marks) = Default::default();
    let sheet = Sheet {
        info: &BLANK,
        words: &NO_WORDS,
        camera,
        pictures,
        sliders,
        set,
        panes,
        measures,
        tables,
        claims,
        questions,
        marks,
    };
    let mut reader = Reader {
        sheet,
        base,
        is_built_in: id != Info::OF_FILE,
        tried: Cell::new(0),
        words: OwnWords::new(),
        names: Vec::new(),
    };
    reader.say("title", entries.needed_words("title")?);
    for key in ["summary", "diagram"] {
        reader.say(key, entries.words(key)?.unwrap_or_default());
    }
    reader.say_with_pictures("page", entries.words("page")?.unwrap_or_default());

    // Each part may name those before it.
    entries.all("question", keys::QUESTION)?.iter().try_for_each(|each| reader.question(each))?;
    entries.all("slider", keys::SLIDER)?.iter().try_for_each(|each| reader.slider(each))?;
    reader.following(&entries)?;
    reader.panes(&entries)?;
    entries.all("measure", keys::MEASURE)?.iter().try_for_each(|each| reader.measure(each))?;
    entries.all("table", keys::SWEEP)?.iter().try_for_each(|each| reader.table(each))?;
    let main_claims = reader.claims(&entries)?.leak();
    entries.all("mark", keys::MARK)?.iter().try_for_each(|each| reader.mark(each))?;
    let steps = entries.all("step", keys::STEP)?;
    let steps =
        steps.iter().zip(1..).map(|(each, number)| reader.step(each, number)).collect::<Result<Vec<_>>>()?.leak();

    let code = Code { functions: &[], inputs: &[] };
    let info = Info { id, exhibit: id, position, label, steps, main_claims, presets: &[], code };
    Ok(Sheet { info: Box::leak(info.into()), words: Box::leak(reader.words.into()), ..reader.sheet })
}

fn in_every_language(words: &str) -> Wording {
    [words.into(), words.into()]
}

impl Reader<'_> {
    fn say(&mut self, key: impl Into<String>, wording: Wording) {
        self.words.insert(key.into(), wording);
    }

    /// `wording` is Markdown.
    fn say_with_pictures(&mut self, key: impl Into<String>, wording: Wording) {
        for event in wording.iter().flat_map(|text| Parser::new(text)) {
            if let Event::Start(Tag::Image { dest_url, .. }) = event
                && !self.sheet.pictures.iter().any(|known| **known == *dest_url)
            {
                self.sheet.pictures.push(dest_url.into_string());
            }
        }
        self.say(key, wording);
    }

    /// The table's `name`, which nothing else may have.
    fn name(&mut self, entries: &Entries) -> Result<&'static str> {
        let name = entries.needed_text("name")?;
        if !is_name(&name) {
            return Err(entries.must_be("name", "a letter followed by letters, digits or _, such as \"lamp_height\""));
        }
        self.reserve(entries, name)
    }

    fn reserve(&mut self, entries: &Entries, name: String) -> Result<&'static str> {
        if RESERVED.contains(&name.as_str()) || self.names.contains(&name.as_str()) {
            return Err(entries.error("name", format!("the name `{name}` is taken; choose another")));
        }
        Ok(self.names.push_mut(name.leak()))
    }

    fn slider_names(&self) -> Vec<&'static str> {
        self.sheet.sliders.iter().map(|slider| slider.name).collect()
    }

    fn measure_names(&self) -> Vec<&'static str> {
        self.sheet.measures.iter().map(|measure| measure.name).collect()
    }
}
