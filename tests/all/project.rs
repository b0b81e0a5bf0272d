//! Saving, following the file, recovering and quitting, through the real panels.

use bevy::prelude::{AppExit, Messages};
use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use raygarden::app::preferences::Preferences;
use raygarden::app::project::{Intent, Request};
use raygarden::app::ui::ExportForm;
use raygarden::document::{Document, Sweep};
use raygarden::scene::Shape;
use raygarden::text::MISSING;

use crate::harness::*;
use crate::saving::contents;
use crate::support::*;

#[test]
fn saving_by_its_keys_takes_what_is_being_typed() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::in_folder(folder.path());
    window.click("ball");
    window.0.get_all_by_role(Role::TextInput).last().unwrap().focus();
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.0.event(Event::Text("moon".into()));
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.until_saved();
    assert!(std::fs::read_to_string(folder.path().join("课程.toml")).unwrap().contains("moon"));
}

#[test]
fn the_file_is_followed_on_disk_and_no_edit_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = (Window::in_folder(folder.path()), folder.path().join("课程.toml"));
    std::fs::write(&path, SCENE.replace("'ball'", "'globe'")).unwrap();
    window.until("the reload", |window| window.shows("globe"));
    std::fs::write(&path, SCENE.replace("radiance", "radiant")).unwrap();
    window.until("the error", |window| window.shows("课程.toml:8:1: unknown key `radiant`"));
    assert!(window.shows("globe"));

    window.click("globe");
    window.click("Glass");
    std::fs::write(&path, SCENE).unwrap();
    window.until("the conflict", |window| window.shows("changed by another program"));
    assert_eq!(window.failure(), None, "the file has been mended");
    window.click("Keep editing");
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.until("the conflict again", |window| window.shows("changed by another program"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), SCENE);
    window.click("Save mine over it");
    window.until_saved();
    assert!(std::fs::read_to_string(&path).unwrap().contains("# keep me"));
    assert_eq!(contents(&Document::open(Some(&path)).unwrap()), contents(&window.document()));
}

#[test]
fn closing_asks_about_unsaved_work_and_after_a_crash_it_is_offered_back() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.json"), b"{\"zoom\": -\xff").unwrap();
    let mut window = Window::in_folder(folder.path());
    window.click("ball");
    window.click("Wax");
    window.menu(&["View", "Light theme"]);
    let edited = window.objects();
    let copies = || std::fs::read_dir(folder.path().join("recovery")).into_iter().flatten().count();
    window.until("the copy and its lock", |_| copies() == 2);
    assert!(!Window::in_folder(folder.path()).shows("Restore"), "a running program's work is not on offer");
    drop(window);

    let mut window =
        eventually("the offer", || Some(Window::in_folder(folder.path())).filter(|window| window.shows("Restore")));
    assert!(!window.world().resource::<Preferences>().dark);
    window.click("Restore");
    window.until("the recovered work", |window| window.objects() == edited);
    let has_quit = |window: &mut Window| !window.world().resource::<Messages<AppExit>>().is_empty();
    for answer in ["Cancel", "Save"] {
        assert!(!has_quit(&mut window));
        window.world().write_message(Request::Carefully(Intent::Quit));
        window.0.run_steps(3);
        window.click(answer);
    }
    window.until("the end", |window| has_quit(window) || copies() == 0);
    assert_eq!(
        (Document::open(Some(&folder.path().join("课程.toml"))).unwrap().scene.objects, copies()),
        (edited.into_iter().collect(), 0)
    );
}

#[test]
fn a_dropped_model_is_saved_with_the_scene_and_exported_in_a_sequence() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::in_folder(folder.path());
    std::fs::write(folder.path().join("结.obj"), "mtllib gone.mtl\nusemtl a\n".to_owned() + &knot_obj(30)).unwrap();
    window.drop_file(&folder.path().join("结.obj"));
    window
        .until("the model", |window| window.shows("6000 triangles. Files of its materials that could not be read: 1"));
    assert!(window.shows("gone.mtl"));
    window.click("Glass");
    window.click("Lesson 6.2");
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.until_saved();
    let reopened = Document::open(Some(&folder.path().join("课程.toml"))).unwrap();
    assert!(render(&reopened.compose(), 4) == render(&window.scene(), 4));

    let mut form = window.world().resource_mut::<ExportForm>();
    let sweep = Sweep { lesson: Some("6.2"), key: "time".into(), range: [0.0, 2.0], frames: 2 };
    (form.open, form.size, form.samples, form.sweep) = (true, SMALL, 2, Some(sweep));
    window.0.run_steps(3);
    assert!(!window.shows(MISSING));
    window.click("Export…");
    window.answer(&folder.path().join("海"));
    window.until("the sequence", |window| window.shows("海-0002.png"));
    assert_ne!(read_png(&folder.path().join("海-0001.png")), read_png(&folder.path().join("海-0002.png")));

    let mut form = window.world().resource_mut::<ExportForm>();
    (form.open, form.samples, form.sweep) = (true, 1 << 20, None);
    window.0.run_steps(3);
    window.click("Export…");
    window.answer(&folder.path().join("endless"));
    window.world().write_message(Request::Carefully(Intent::Quit));
    window.0.run_steps(3);
    window.click("Keep exporting");
    assert!(window.world().resource::<Messages<AppExit>>().is_empty());
    window.click("Stop the export");
    window.until("the stop", |window| window.shows("The export was stopped"));
    assert!(!folder.path().join("endless.png").exists());
}

#[test]
fn a_file_that_is_no_longer_text_or_is_read_only_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = (Window::in_folder(folder.path()), folder.path().join("课程.toml"));
    // Written in place, it could be seen to change twice, and the second complaint could hide the refusal.
    std::fs::write(path.with_extension("new"), b"# caf\xe9\nversion = 1").unwrap();
    std::fs::rename(path.with_extension("new"), &path).unwrap();
    window.until("the error", |window| window.shows("not UTF-8"));
    window.press(Modifiers::COMMAND, Key::S);
    window.until("the question", |window| window.shows("changed by another program"));
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    window.click("Save mine over it");
    window.until("the refusal", |window| window.shows("read-only"));
    assert_eq!(std::fs::read(&path).unwrap(), b"# caf\xe9\nversion = 1");
}

#[test]
fn a_deleted_file_is_unsaved_work() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = (Window::in_folder(folder.path()), folder.path().join("课程.toml"));
    std::fs::remove_file(&path).unwrap();
    window.until("a copy and its lock", |_| {
        std::fs::read_dir(folder.path().join("recovery")).into_iter().flatten().count() == 2
    });
    window.world().write_message(Request::Carefully(Intent::Quit));
    window.until("the question", |window| window.shows("Unsaved changes"));
    window.click("Save");
    window.until("the file", |_| path.exists());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), SCENE);
}

#[test]
fn the_garden_with_a_model_and_without_its_fog_is_saved_moved_and_reopened() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (folder.path().join("first"), folder.path().join("second"));
    std::fs::create_dir(&first).unwrap();
    std::fs::write(first.join("knot.obj"), knot_obj(10)).unwrap();
    let mut window = Window::open_with(None, None, Some(folder.path()));
    let haze = window.scene().fog.clone();
    window.drop_file(&first.join("knot.obj"));
    window.until("the model", |window| window.objects().len() == 4);
    window.click("Lesson 6.5");
    assert!(haze.is_some() && window.scene().fog.is_none());
    for _ in 0..2 {
        window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    }
    window.answer(&first.join("mine"));
    window.until_saved();
    assert_eq!(window.world().resource::<Preferences>().recent, [first.join("mine.toml").display().to_string()]);
    drop(window);

    std::fs::rename(&first, &second).unwrap();
    let mut window = Window::open_with(Some(&second.join("mine.toml")), None, Some(folder.path()));
    assert!(window.failure().is_none() && window.scene().fog.is_none());
    window.click("Lesson 6.5");
    assert_eq!(window.scene().fog, haze);

    std::fs::rename(second.join("knot.obj"), second.join("other.obj")).unwrap();
    let mut window = Window::open_with(None, None, Some(folder.path()));
    window.menu(&["File", "Open recent", "second"]);
    window.until("the placeholder", |window| window.shows("knot (file missing)"));
    window.click("knot (file missing)");
    window.click("Choose…");
    window.answer("other.obj".as_ref());
    window.until(
        "the model",
        |window| matches!(&window.objects()[3].shape, Shape::Mesh(mesh) if mesh.file.ends_with("other.obj")),
    );
}

#[test]
fn saving_in_a_visit_keeps_the_scenes_own_light_and_camera() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::in_folder(folder.path());
    window.visit("6.4");
    window.press(Modifiers::COMMAND, Key::S);
    window.until_saved();
    let text = std::fs::read_to_string(folder.path().join("课程.toml")).unwrap();
    assert_eq!(text.replace("open_lesson = \"6.4\"\n", ""), SCENE);
    assert_eq!(Window::in_folder(folder.path()).scene(), window.scene());
}

#[test]
fn a_notice_goes_by_itself_and_a_failure_can_be_read_again() {
    let mut window = Window::boxes(None);
    window.drop_file("nowhere.obj".as_ref());
    window.until("the failure", |window| window.shows("cannot read nowhere.obj"));
    window.0.run_steps(2);
    window.0.input_mut().time = Some(1000.0);
    window.0.run_steps(2);
    assert!(!window.shows("cannot read nowhere.obj"));
    window.click("Something went wrong. Click to read it again.");
    assert!(window.shows("cannot read nowhere.obj"));
}

#[test]
fn a_camera_that_is_changed_in_the_file_during_a_visit_is_the_one_to_come_back_to() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::in_folder(folder.path());
    window.visit("6.4");
    std::fs::write(folder.path().join("课程.toml"), SCENE.replace("[0, 0, 5]", "[0, 1, 7]")).unwrap();
    window.until("the reload", |window| window.shows("Reloaded"));
    assert_eq!(window.camera(), window.entry("6.4").viewpoint());
    window.click("Back to the scene");
    assert_eq!(window.camera().position.z, 7.0);
}
