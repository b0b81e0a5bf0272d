//! What is saved opens again whole, and what the user wrote stays as it was.

use std::path::Path;

use glam::UVec2;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use raygarden::document::{Document, Viewpoint};
use raygarden::parameters::{Kinds, Parameters, Slot, Style, Value};
use raygarden::scene::file::Source;
use raygarden::scene::*;
use raygarden::transport::Settings;

use crate::support::*;

/// Gives about half of the parameters a value from their sliders, or from the ends of those.
pub fn shuffle(parameters: &mut dyn Parameters, random: &mut Pcg32) {
    for mut field in parameters.fields() {
        let [low, high] = match field.spec.style {
            Style::Point => [-6.0, 6.0],
            Style::Scale => [-2.0, 2.0],
            _ => field.spec.slider,
        };
        let mut number = || low + (high - low) * random.random_range(-0.2f64..1.2).clamp(0.0, 1.0);
        let value = match &field.slot {
            Slot::Number(_) => Value::Number(number()),
            Slot::Count(_) | Slot::Limit(_) => Value::Whole(number() as i64),
            Slot::Triple(_) => Value::List([(); 3].map(|()| Value::Number(number())).to_vec()),
            Slot::Switch(on) => Value::Switch(!**on),
            Slot::Choice(choice) => Value::Text((*choice.names().choose(random).unwrap()).into()),
            Slot::Text(_) if field.key == "file" => continue,
            Slot::Text(_) if field.key == "source" => Value::Text(crate::code::phong() + "// ''' \"\"\" # [x]"),
            Slot::Text(_) => {
                Value::Text((*["a \"b\" \\ 'c'", "=1+1\n# [x]", "蜡烛 \u{7f}"].choose(random).unwrap()).into())
            }
        };
        if random.random() {
            field.set(&value).unwrap();
        }
    }
}

pub fn shuffled<P: Parameters>(mut value: P, random: &mut Pcg32) -> P {
    shuffle(&mut value, random);
    value
}

pub fn maybe<P: Parameters + Default>(random: &mut Pcg32) -> Option<P> {
    random.random::<bool>().then(|| shuffled(P::default(), random))
}

pub fn any_kind<K: Kinds>(random: &mut Pcg32) -> K {
    let kinds: Vec<_> = K::KINDS.iter().filter(|&&kind| kind != "mesh").collect();
    shuffled(K::of_kind(kinds.choose(random).unwrap()).unwrap(), random)
}

pub fn any_object(random: &mut Pcg32) -> Object {
    let (name, placement) = (shuffled(Name::default(), random), shuffled(Placement::default(), random));
    let (shape, mut emission): (Shape, Emission) = (any_kind(random), maybe(random).unwrap_or_default());
    if shape.point_lamp().is_some() {
        emission.emission = glam::DVec3::ZERO;
    }
    let mut material: Material = any_kind(random);
    if let Some((preset, _)) = material.presets().choose(random).filter(|_| random.random()) {
        material.apply_preset(preset).unwrap();
    }
    Object { name, placement, shape, material, emission, ..Object::default() }
}

fn any_document(random: &mut Pcg32) -> Document {
    let mut document = read("version = 1").unwrap();
    for mut entry in document.lessons.clone() {
        shuffle(&mut *entry.lesson, random);
        entry.setup.enabled = random.random_bool(0.3);
        for other in &mut document.lessons {
            other.follow(&entry);
        }
        let index = document.index_of(entry.id()).unwrap();
        document.lessons[index] = entry;
    }
    let camera = |random: &mut Pcg32| {
        Some(shuffled(Camera::default(), random)).filter(|camera| camera.check().is_ok()).unwrap_or_default()
    };
    document.scene = Scene {
        camera: camera(random),
        lens: shuffled(Lens::default(), random),
        sampling: shuffled(Sampling::default(), random),
        sun: maybe(random),
        sky: any_kind(random),
        fog: maybe(random),
        sea: maybe(random),
        beam: maybe(random),
        objects: (0..random.random_range(0..12)).map(|_| any_object(random)).collect(),
        assets: SceneAssets::default(),
    };
    document.clear_air = random.random_bool(0.3);
    shuffle(&mut document.display, random);
    document.viewpoints = (0..random.random_range(0..3))
        .map(|index| Viewpoint { name: index.to_string(), camera: camera(random) })
        .collect();
    document
}

pub fn saved(document: &Document) -> String {
    document.to_toml(Path::new("")).unwrap()
}

/// As if it had been read from `text`, and then edited.
fn saved_over(document: &Document, text: &str) -> String {
    saved(&Document { source: read(text).unwrap().source, ..document.clone() })
}

/// Without what only says where its parts came from.
pub fn contents(document: &Document) -> Document {
    let mut plain = Document { source: Default::default(), ..document.clone() };
    plain.scene.objects = document.scene.objects.iter().cloned().collect();
    plain.viewpoints = document.viewpoints.iter().cloned().collect();
    plain
}

#[test]
fn any_valid_scene_saves_and_loads_to_itself_and_renders_finite_non_negative_pixels() {
    let mut text = String::from("version = 1\n");
    for seed in 0..300 {
        let document = any_document(&mut Pcg32::seed_from_u64(seed));
        // Each is saved over the one before, so that stale keys must go too.
        text = saved_over(&document, &text);
        let opened = read(&text).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
        assert_eq!(contents(&opened), contents(&document), "seed {seed}\n{text}");
        assert_eq!(saved(&opened), text, "seed {seed}");
        let picture = render_with(&opened.compose(), Settings { seed, ..Settings::default() }, UVec2::new(24, 16), 2);
        assert!(
            picture.pixels.iter().all(|pixel| pixel.is_finite() && pixel.min_element() >= 0.0),
            "seed {seed}\n{text}"
        );
    }
}

#[test]
fn saving_keeps_comments_and_touches_only_what_changed() {
    let text = "# An exercise.\nversion = 1\n\n[camera]\nfov = 30 # narrow\n\n# Goes away.\n[[object]]\nname = 'a'\nshape = { kind = 'sphere' }\n\n\
        # The one to look at.\n[[object]]\nname = 'b'\nposition = [1, 2, 3] # metres\n\n[object.shape]\nkind = 'box'\nsize = 2\n";
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let mut document = read(&text).unwrap();
        assert_eq!(saved(&document), text);
        document.scene.objects.remove(Key::written(0));
        (document.scene.objects[0].placement.position.x, document.scene.camera.fov) = (1.5, 35.0);
        let expected = "# An exercise.\nversion = 1\n\n[camera]\nfov = 35.0 # narrow\n\n\
            # The one to look at.\n[[object]]\nname = 'b'\nposition = [1.5, 2.0, 3.0] # metres\n\n[object.shape]\nkind = 'box'\nsize = 2\n";
        assert_eq!(saved(&document).replace('\r', ""), expected);
    }
}

#[test]
fn a_preset_and_another_spelling_of_a_key_stay_as_they_were_written() {
    let text = |metal: &str, roughness: &str| {
        let object =
            |material: String| format!("[[object]]\nshape = {{ kind = 'box' }}\nmaterial = {{ kind = {material} }}\n");
        format!(
            "version = 1\n{}{}",
            object(format!("'metal', {metal}")),
            object(format!("'standard', roughness_factor = {roughness}"))
        )
    };
    for metal in ["eta = [0.143, 0.375, 1.442], k = [3.983, 2.386, 1.603]", "preset = 'gold'"] {
        let before = text(metal, "0.1");
        let mut document = read(&before).unwrap();
        assert_eq!(document.scene.objects[0].material.preset().unwrap().0, "gold");
        assert_eq!(saved(&document), before);
        document.scene.objects[0].material.apply_preset("silver").unwrap();
        document.scene.objects[1].material.set("roughness", &Value::Number(0.2)).unwrap();
        assert_eq!(saved(&document), text("preset = \"silver\"", "0.2"));
    }
}

#[test]
fn a_key_that_lessons_share_is_saved_once_so_that_editing_it_by_hand_counts() {
    for (text, home) in [("version = 1\n", "4.1"), ("version = 1\n[lesson.\"4.3\"]\nboxes = 3\n", "4.3")] {
        let mut document = read(text).unwrap();
        document
            .lessons
            .iter_mut()
            .filter(|entry| entry.lesson.info().exhibit == "boxes")
            .for_each(|entry| entry.lesson.assign(["boxes=5"]).unwrap());
        let again = saved(&document);
        let table = again.split("[lesson.").find(|table| table.contains("boxes = 5")).unwrap();
        assert!(again.matches("boxes =").count() == 1 && table.starts_with(&format!("\"{home}\"")), "{again}");
    }
    let both = |second| read(&format!("[lesson.'4.1']\nboxes = 3\n[lesson.'4.2']\nboxes = {second}"));
    assert!(both(3).is_ok());
    let refusal = both(4).unwrap_err().to_string();
    assert!(refusal.contains("test.toml:4") && refusal.contains("lessons 4.1 and 4.2 share `boxes`"), "{refusal}");
}

#[test]
fn a_file_of_inline_tables_can_be_saved_over() {
    let text = "sun = { elevation = 3 }\nobject = [{ shape = { kind = 'box' } }]\nlesson = { '6.3' = { thickness = 0.4 } }\nfog.beta = 0.01";
    for seed in 0..20 {
        let document = any_document(&mut Pcg32::seed_from_u64(seed));
        assert_eq!(contents(&read(&saved_over(&document, text)).unwrap()), contents(&document));
    }
}

#[test]
fn a_scene_saved_in_another_folder_still_finds_its_mesh() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["模型", "课程 一"] {
        std::fs::create_dir(folder.path().join(name)).unwrap();
    }
    std::fs::copy(fixture("tetrahedron.obj"), folder.path().join("模型/a.obj")).unwrap();
    let source = Source {
        path: folder.path().join("a.toml"),
        text: "[[object]]\nshape = { kind = 'mesh', file = '模型/a.obj' }".into(),
    };
    let text = Document::read(&source).unwrap().to_toml(&folder.path().join("课程 一")).unwrap();
    assert!(text.contains("\"../模型/a.obj\""), "{text}");
    Document::read(&Source { path: folder.path().join("课程 一/b.toml"), text }).unwrap();
}

#[test]
fn the_version_1_scenes_with_every_key_open_whole() {
    ["version-1.toml", "version-1-lamps.toml", "version-1-caustics.toml", "version-1-sampling.toml"]
        .into_iter()
        .for_each(assert_opens_whole);
}

fn assert_opens_whole(name: &str) {
    let source = Source::open(&fixture(name)).unwrap();
    let document = Document::read(&source).unwrap();
    // Saving it into an empty file must give back every value, and none is a default but the fog's method.
    let blank = Source { path: source.path.clone(), text: "version = 1".into() };
    let again = Document { source: blank.into(), ..document.clone() }.to_toml(source.folder()).unwrap();
    for line in source.text.lines().skip(1).filter(|&line| line != "method = \"traced\"") {
        assert!(again.lines().any(|kept| kept == line), "{line} is lost:\n{again}");
    }
    render(&document.compose(), 1);
}

#[test]
fn every_example_opens_and_is_named() {
    for (key, source) in raygarden::document::examples() {
        assert!(render(&Document::read(&source).unwrap().compose(), 1).mean().y > 0.01, "{key}");
        assert!(!raygarden::text::Language::English.text().of("example", key).contains(raygarden::text::MISSING));
    }
}

#[test]
fn a_scene_whose_files_are_gone_opens_with_placeholders_and_keeps_their_names() {
    let folder = tempfile::tempdir().unwrap();
    let text =
        "sky = { kind = 'image', file = 'skies/a.hdr' }\n[[object]]\nshape = { kind = 'mesh', file = 'a.obj' }\n";
    let (source, mut causes) = (Source { path: folder.path().join("a.toml"), text: text.into() }, Vec::new());
    assert!(Document::read(&source).is_err());
    let document = Document::read_with(&source, Missing::Replace(&mut causes), &Default::default()).unwrap();
    assert!(causes.len() == 2 && causes[1].to_string().contains("a.toml:3"), "{causes:?}");
    let picture = render(&document.compose(), 4);
    assert!(picture.pixels.iter().any(|pixel| pixel.y < 0.45) && picture.pixels[0].y == 0.5);
    assert_eq!(document.to_toml(folder.path()).unwrap(), text);
    let moved = document.to_toml(&folder.path().join("below")).unwrap();
    assert!(moved.contains("\"../a.obj\"") && moved.contains("\"../skies/a.hdr\""), "{moved}");
}

#[test]
fn a_folder_that_is_renamed_while_its_scene_is_open_keeps_its_relative_paths() {
    let folder = tempfile::tempdir().unwrap();
    let (old, new) = (folder.path().join("old"), folder.path().join("new"));
    std::fs::create_dir_all(old.join("models")).unwrap();
    std::fs::copy(fixture("tetrahedron.obj"), old.join("models/a.obj")).unwrap();
    let text = |file: &Path| format!("[[object]]\nshape = {{ kind = 'mesh', file = '{}' }}\n", file.display());
    let open = |file: &Path| Document::read(&Source { path: old.join("a.toml"), text: text(file) }).unwrap();
    let documents = [open("models/a.obj".as_ref()), open(&old.join("models/a.obj"))];
    std::fs::rename(&old, &new).unwrap();
    for document in documents {
        assert_eq!(document.to_toml(&new).unwrap().replace('"', "'"), text("models/a.obj".as_ref()));
    }
}
