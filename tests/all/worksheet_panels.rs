//! The bench and a worksheet's panels, as a student and an author use them.

use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use raygarden::document::{Document, new_worksheet};
use raygarden::lessons::kit::Boxed;
use raygarden::parameters::Value;
use raygarden::scene::{Code, Material};

use crate::harness::*;

const MATTE: &str = "const albedo = vec3f(0.8, 0.35, 0.1); // colour\nconst k = 0.31831; // slider 0 to 1\n\
                     fn brdf(wi: vec3f, wo: vec3f) -> vec3f { return albedo * k; }";

impl Window {
    fn type_over(&mut self, label: &str, typed: &str) {
        self.0.get_by_label(label).focus();
        self.0.run_steps(2);
        self.press(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Paste(typed.into()));
        self.0.run_steps(3);
    }

    fn running_code(&self) -> Code {
        self.scene().codes()[0].1.clone()
    }

    fn with_template(folder: &std::path::Path) -> Self {
        std::fs::write(folder.join("课程.toml"), new_worksheet().text).unwrap();
        Self::in_folder(folder)
    }
}

#[test]
fn the_picture_follows_valid_code_and_an_error_leaves_the_last_good_version() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::in_folder(folder.path());
    window.edit(|document| document.scene.objects[0].material = Material::Code(Code::default()));
    window.click("ball");
    window.type_over("WGSL source", &MATTE.replace("0.31831", "1.0"));
    window.until("the verdict", |window| window.shows("missing 1/π"));
    window.type_over("WGSL source", MATTE);
    window.until("the verdict", |window| window.shows("3 of 3 claims hold"));
    window.type_over("WGSL source", &MATTE.replace("* k", "* kk"));
    assert!(window.shows("Line 3") && window.running_code().source == MATTE);
    window.type_over("WGSL source", MATTE);
    window.0.get_by_role_and_label(Role::Slider, "k").scroll_to_me();
    window.0.run_steps(50);
    let middle = window.0.get_by_role_and_label(Role::Slider, "k").rect().center();
    window.drag(middle - vec2(20.0, 0.0), vec2(20.0, 0.0));
    assert!(window.running_code().source.contains("k = 0.5"), "{:?}", window.running_code());
}

#[test]
fn a_student_answers_and_hands_in_and_no_step_or_reset_loses_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::with_template(folder.path());
    window.click("Questions");
    window.type_over("Answer 1", "30°");
    window.click("Check");
    assert!(window.shows("Right"));
    window.click("stays the same");
    window.type_over("Your name", "Ada");
    window.click("Write the code");
    window.until("the verdict", |window| window.shows("a 1/π is missing"));
    window.type_over("WGSL source", MATTE);
    window.until("the verdict", |window| window.shows("4 of 4 claims hold"));
    // The editor still has the keys.
    window.until("a copy to recover", |_| {
        let copies = std::fs::read_dir(folder.path().join("recovery")).into_iter().flatten().flatten();
        copies.filter_map(|copy| std::fs::read_to_string(copy.path()).ok()).any(|copy| copy.contains("albedo * k"))
    });
    ["Try this", "Set up step 1", "Reset all", "Questions", "Hand in…"]
        .into_iter()
        .for_each(|label| window.click(label));
    assert_eq!(window.running_code().source, MATTE);
    window.answer(&folder.path().join("mine"));
    window.until_saved();
    let handed = Document::open(Some(&folder.path().join("mine.toml"))).unwrap();
    let marks = handed.worksheet().unwrap().marks(0, &raygarden::text::Language::English.text());
    assert_eq!((raygarden::document::totals(&marks).0, handed.worksheet().unwrap().student.as_str()), (4.0, "Ada"));
}

#[test]
fn a_worksheet_follows_its_authors_edits_and_outlasts_their_mistakes() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = (Window::with_template(folder.path()), folder.path().join("课程.toml"));
    window.click("Set up step 1");
    let text =
        new_worksheet().text.replace("Slanting light", "Low light").replace("[[worksheet.step]]", "[[worksheet.stop]]");
    std::fs::write(&path, &text).unwrap();
    window.until("the mistake", |window| window.shows("did you mean `step`"));
    assert!(window.shows("Slanting light"));
    std::fs::write(&path, text.split("[[worksheet.stop]]").next().unwrap()).unwrap();
    window.until("the new title", |window| window.shows("Low light"));
    window.0.run_steps(3);
    assert!(!window.shows("Try this") && !window.shows("changed by another program"));
    assert_eq!(window.document().worksheet().unwrap().boxed().values()[0], ("height", Value::Number(15.0)));
    assert_eq!(window.scene().sun.as_ref().unwrap().elevation, 15.0);

    window.click("Back to the scene");
    window.edit(|document| document.scene.objects[0].name.name = "lawn".into());
    window.click("Low light");
    assert!(window.shows("unknown object `floor`"));
    window.press(Modifiers::COMMAND, Key::S);
    window.until_saved();
    drop(window);
    let mut window = Window::in_folder(folder.path());
    assert!(window.failure().unwrap().contains("its worksheet has a mistake") && window.objects().len() == 2);
    window.menu(&["File", "New worksheet"]);
    window.until("the template", |window| window.shows("A low sun spreads"));
}
