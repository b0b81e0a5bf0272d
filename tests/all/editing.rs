//! Editing, undoing, saving and recovering, through the real panels.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::prelude::{AppExit, Messages};
use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use glam::{DVec3, UVec2};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use raygarden::app::entities::{self, Order};
use raygarden::app::probing::Probing;
use raygarden::app::project::{self, Intent};
use raygarden::app::session::{Notice, Session};
use raygarden::app::study::Study;
use raygarden::app::tracer::Tracer;
use raygarden::app::{editing, history, lesson_plugin, ui};
use raygarden::lessons::{Document, Sweep};
use raygarden::scene::{Camera, Material, Object, Shape};
use raygarden::text::{Language, MISSING};

use crate::interface::Window;
use crate::saving::{any_object, shuffle};
use crate::support::*;

const SCENE: &str = "# For Monday.\nversion = 1\n[camera]\nposition = [0, 0, 5]\nlook_at = [0, 0, 0]\n[sky]\nkind = 'uniform'\nradiance = 1\n\
    [[object]]\nname = 'ball' # keep me\nshape = { kind = 'sphere' }\n";

fn open_in(folder: &Path) -> Window {
    if !folder.join("课程.toml").exists() {
        std::fs::write(folder.join("课程.toml"), SCENE).unwrap();
    }
    let mut window = Window::open_with(Some(&folder.join("课程.toml")), None, Some(folder));
    window.until_current();
    window
}

fn objects(window: &mut Window) -> Vec<Object> {
    entities::document(window.world()).scene.objects
}

#[test]
fn a_drag_is_one_step_and_every_edit_can_be_undone_and_redone() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open_in(folder.path());
    let mut states = vec![objects(&mut window)];
    window.click_at(window.canvas().center());
    let knob = window.0.get_by_label("x").rect().center();
    window.drag(knob, vec2(60.0, 0.0));
    states.push(objects(&mut window));
    assert!(states[1][0].placement.position.x > 0.2 && states[1][0].placement.position.with_x(0.0) == DVec3::ZERO);
    for label in ["Wax", "Duplicate", "Velvet", "Delete"] {
        window.click(label);
        states.push(objects(&mut window));
    }
    assert!(states.windows(2).all(|pair| pair[0] != pair[1]) && !window.shows(MISSING));
    for state in states.iter().rev().skip(1) {
        window.0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
        window.0.run_steps(2);
        assert_eq!(objects(&mut window), *state);
    }
    assert!(!project::has_unsaved_work(window.world()));
    for state in &states[1..] {
        window.click("Redo");
        assert_eq!(objects(&mut window), *state);
    }
}

#[test]
fn go_there_is_one_step_and_the_tour_visits_every_lesson() {
    let mut window = Window::open(None, None);
    let before = entities::document(window.world());
    window.until("the labels", |window| window.shows("Visit 6.3"));
    window.click("Visit 6.3");
    let there = entities::lesson(window.world(), "6.3").unwrap().viewpoint();
    window.until("arrival", |window| window.camera() == there);
    assert_ne!(entities::document(window.world()).scene.sun, before.scene.sun);
    window.click("Undo");
    assert_eq!(entities::document(window.world()), before);

    window.click("Tour");
    for lesson in raygarden::lessons::all() {
        assert_eq!(window.world().resource::<Session>().open_lesson, Some(lesson.info().id));
        window.click("Next");
    }
}

#[test]
fn the_fog_comes_and_goes_with_its_lesson_and_the_sea_moves_until_paused() {
    let mut window = Window::open(None, Some("6.2"));
    let time = |window: &mut Window| entities::scene(window.world()).sea.unwrap().water.time;
    window.until("the waves", |window| time(window) > 0.1);
    window.click("Play/Pause");
    let stopped = time(&mut window);
    window.until("convergence to begin", |window| window.samples() > 2);
    assert!(time(&mut window) == stopped && !project::has_unsaved_work(window.world()));
    let haze = entities::scene(window.world()).fog;
    assert!(haze.is_some());
    for fog in [None, haze] {
        window.click("Lesson 6.5");
        assert_eq!(entities::scene(window.world()).fog, fog);
    }

    let mut entry = entities::lesson(window.world(), "6.2").unwrap();
    entry.lesson.assign(["time=40"]).unwrap();
    lesson_plugin::change(window.world(), entry);
    window.0.run_steps(2);
    window.click("Undo");
    assert!(time(&mut window) == stopped && entities::scene(window.world()).fog.is_some());
}

#[test]
fn a_lessons_name_opens_it_and_leaves_the_camera_and_the_light_alone() {
    let mut window = Window::open(None, None);
    let before = entities::document(window.world());
    let title = raygarden::lessons::find("6.3").unwrap().text(Language::English).get("title");
    window.click(&format!("6.3  {title}"));
    let after = entities::document(window.world());
    assert!(after.open_lesson == Some("6.3") && after.scene == before.scene);
}

#[test]
fn the_seas_frame_readouts_follow_the_camera() {
    let mut window = Window::open(None, Some("6.2"));
    window.click("Play/Pause");
    window.click("Numbers");
    for depth in [1.0, 2.0] {
        let position = entities::lesson(window.world(), "6.2").unwrap().viewpoint().position.with_y(-depth);
        let mut entry = entities::lesson(window.world(), "6.2").unwrap();
        entry.lesson.assign(["wind=0"]).unwrap();
        lesson_plugin::change(window.world(), entry);
        let level = entities::scene(window.world()).sea.unwrap().level;
        let position = position + level * DVec3::Y;
        let camera = Camera { position, look_at: position + DVec3::new(0.0, 1.0, 1e-3), fov: 1.0 };
        entities::put(window.world(), Some(camera));
        window.until("the path straight up", |window| {
            let mut live = window.world().resource::<Study>().of_frame.iter().flat_map(|live| &live.readouts);
            live.any(|(key, _, value)| {
                *key == "mean_underwater_path" && value.estimates().iter().any(|path| (path.value - depth).abs() < 0.01)
            })
        });
    }
}

#[test]
fn saving_by_its_keys_takes_what_is_being_typed() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open_in(folder.path());
    window.click("ball");
    window.0.get_all_by_role(Role::TextInput).last().unwrap().focus();
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.0.event(Event::Text("moon".into()));
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.until("the notice", |window| window.shows("Saved"));
    assert!(std::fs::read_to_string(folder.path().join("课程.toml")).unwrap().contains("moon"));
}

#[test]
fn the_same_point_is_probed_at_every_scale_and_orbiting_keeps_it_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open_in(folder.path());
    window.click("Probe");
    let mut points = Vec::new();
    for scale in [1.0, 1.5, 2.0] {
        window.set_scale(scale);
        window.until_current();
        window.click_at(window.canvas().center() + vec2(30.0, 20.0));
        window.until("the probe", |window| window.shows("Reflection"));
        assert!(!window.shows(MISSING));
        points.push(window.world().resource::<Probing>().found.as_ref().unwrap().0.paths[0][0].to);
        window.click("Close");
    }
    assert!(
        points.iter().all(|point| point.distance(points[0]) < 0.015 && (point.length() - 0.5).abs() < 1e-4),
        "{points:?}"
    );

    let seen = |window: &mut Window| {
        let camera = window.camera();
        camera.pinhole().project(UVec2::splat(600), (points[2] - camera.position).as_vec3()).unwrap()
    };
    let before = seen(&mut window);
    window.drag(window.canvas().center() + vec2(30.0, 20.0), vec2(150.0, 40.0));
    assert!(seen(&mut window).distance(before) < 3.0 && window.camera().position.x < -2.0);
}

#[test]
fn a_pinned_picture_differs_by_what_was_changed() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open_in(folder.path());
    entities::edit(window.world(), |document| document.scene.objects.clear());
    window.until_current();
    window.click("Pin");
    window.click("Difference");
    entities::put(window.world(), Some(raygarden::scene::Sky::uniform(DVec3::splat(0.75))));
    window.until("the difference", |window| {
        window.shows("Unpin")
            && window.world().resource::<Tracer>().frame.as_ref().unwrap().rms_difference == Some(0.25)
    });
}

#[test]
fn the_file_is_followed_on_disk_and_no_edit_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = (open_in(folder.path()), folder.path().join("课程.toml"));
    std::fs::write(&path, SCENE.replace("'ball'", "'globe'")).unwrap();
    window.until("the reload", |window| window.shows("globe"));
    std::fs::write(&path, SCENE.replace("radiance", "radiant")).unwrap();
    window.until("the error", |window| window.shows("课程.toml:8:1: unknown key `radiant`"));
    assert!(window.shows("globe"));

    window.click("globe");
    window.click("Glass");
    std::fs::write(&path, SCENE).unwrap();
    window.until("the conflict", |window| window.shows("changed by another program"));
    window.click("Keep editing");
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.until("the conflict again", |window| window.shows("changed by another program"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), SCENE);
    window.click("Save mine over it");
    window.until("the notice", |window| window.shows("Saved"));
    assert!(std::fs::read_to_string(&path).unwrap().contains("# keep me"));
    assert_eq!(Document::open(Some(&path)).unwrap(), entities::document(window.world()));
}

#[test]
fn closing_asks_about_unsaved_work_and_after_a_crash_it_is_offered_back() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.json"), b"{\"zoom\": -\xff").unwrap();
    let mut window = open_in(folder.path());
    window.click("ball");
    window.click("Wax");
    window.click("Light");
    let edited = objects(&mut window);
    let copies = || std::fs::read_dir(folder.path().join("recovery")).into_iter().flatten().count();
    window.until("the copy and its lock", |_| copies() == 2);
    assert!(!open_in(folder.path()).shows("Restore"), "a running program's work is not on offer");
    drop(window);

    let mut window = eventually("the offer", || Some(open_in(folder.path())).filter(|window| window.shows("Restore")));
    assert!(!window.world().resource::<Session>().preferences.dark);
    window.click("Restore");
    window.until("the recovered work", |window| objects(window) == edited);
    let has_quit = |window: &mut Window| !window.world().resource::<Messages<AppExit>>().is_empty();
    for answer in ["Cancel", "Save"] {
        assert!(!has_quit(&mut window));
        project::request(window.world(), Intent::Quit);
        window.0.run_steps(3);
        window.click(answer);
    }
    window.until("the end", |window| has_quit(window) || copies() == 0);
    assert_eq!((Document::open(Some(&folder.path().join("课程.toml"))).unwrap().scene.objects, copies()), (edited, 0));
}

#[test]
fn a_dropped_model_is_saved_with_the_scene_and_exported_in_a_sequence() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open_in(folder.path());
    std::fs::write(folder.path().join("结.obj"), "mtllib gone.mtl\nusemtl a\n".to_owned() + &knot_obj(30)).unwrap();
    ui::open_or_import(window.world(), folder.path().join("结.obj"));
    window.until("the model", |window| window.shows("6000 triangles. Not supported, and left out: materials"));
    window.click("Glass");
    window.click("Lesson 6.2");
    window.click("Play/Pause");
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.until("the notice", |window| window.shows("Saved"));
    let reopened = Document::open(Some(&folder.path().join("课程.toml"))).unwrap();
    assert!(render(&reopened.compose(), 4) == render(&entities::scene(window.world()), 4));

    let mut form = window.world().resource_mut::<ui::ExportForm>();
    let sweep = Sweep { lesson: Some("6.2"), key: "time".into(), range: [0.0, 2.0], frames: 2 };
    (form.open, form.shoot.size, form.shoot.samples, form.shoot.sweep) = (true, SMALL, 2, Some(sweep));
    window.0.run_steps(3);
    assert!(!window.shows(MISSING));
    window.click("Export…");
    window.answer(&folder.path().join("海"));
    window.until("the sequence", |window| window.shows("海-0002.png"));
    assert_ne!(read_png(&folder.path().join("海-0001.png")), read_png(&folder.path().join("海-0002.png")));

    let mut form = window.world().resource_mut::<ui::ExportForm>();
    (form.open, form.shoot.samples, form.shoot.sweep) = (true, 1 << 20, None);
    window.0.run_steps(3);
    window.click("Export…");
    window.answer(&folder.path().join("endless"));
    project::request(window.world(), Intent::Quit);
    window.0.run_steps(3);
    window.click("Keep exporting");
    assert!(window.world().resource::<Messages<AppExit>>().is_empty());
    window.click("Stop the export");
    window.until("the stop", |window| window.shows("The export was stopped"));
    assert!(!folder.path().join("endless.png").exists());
}

#[test]
fn a_panic_in_the_tracer_is_a_message_and_the_scene_can_still_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open_in(folder.path());
    // More media than any file or menu lets through.
    let drop = Object::new("", DVec3::ZERO, Shape::sphere(1.0), Material::glass(1.0));
    entities::edit(window.world(), |document| document.scene.objects.resize(0x1_0001, drop));
    window.until("the message", |window| window.shows("internal error"));
    entities::edit(window.world(), |document| document.scene.objects.truncate(2));
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.until("the notice", |window| window.shows("Saved"));
    window.until_current();
}

/// For `RAYGARDEN_SOAK_SECONDS`, or briefly. The long run also checks that memory stops growing.
#[test]
fn random_edits_toggles_resizes_and_undos() {
    let seconds = std::env::var("RAYGARDEN_SOAK_SECONDS").map_or(8, |seconds| seconds.parse().unwrap());
    let (mut window, random) = (Window::open(None, None), &mut rand_pcg::Pcg32::seed_from_u64(8));
    let (started, mut memory) = (Instant::now(), Vec::new());
    while started.elapsed() < Duration::from_secs(seconds) {
        let world = window.world();
        let mut entry = entities::lessons(world).choose(random).unwrap().clone();
        let count = entities::document(world).scene.objects.len();
        world.resource_mut::<Session>().selected = Some(Order { exhibit: None, index: random.random_range(0..=count) });
        match random.random_range(0..10) {
            0 => lesson_plugin::switch(world, entry.id(), random.random()),
            1 => lesson_plugin::visit(world, entry.id()),
            2 => {
                shuffle(&mut *entry.lesson, random);
                lesson_plugin::change(world, entry);
            }
            3 if count < 20 => editing::add(world, any_object(random)),
            3 | 4 => editing::delete(world),
            5 => history::undo(world),
            6 => history::redo(world),
            7 => world.resource_mut::<Session>().open_lesson = None,
            8 => raygarden::app::probing::start(world, 0, UVec2::new(random.random_range(0..900), 200)),
            _ => _ = window.0.set_size(vec2(random.random_range(0.0..1600.0), random.random_range(0.0..900.0))),
        }
        window.0.run_steps(2);
        std::thread::sleep(Duration::from_millis(random.random_range(0..40)));
        let notice = window.world().resource::<Session>().notice.clone();
        assert!(!matches!(notice, Some(Notice::Failed(_))), "{notice:?}");
        let pages = std::fs::read_to_string("/proc/self/statm")
            .ok()
            .and_then(|text| text.split(' ').nth(1)?.parse::<f64>().ok());
        memory.extend(pages.map(|pages| pages * 4096.0 / 1e6));
    }
    if seconds >= 120 && !memory.is_empty() {
        let means: Vec<f64> =
            memory.chunks_exact(memory.len() / 4).map(|part| part.iter().sum::<f64>() / part.len() as f64).collect();
        println!("{} edits; mean megabytes in each quarter: {means:.0?}", memory.len());
        assert!(means[3] < 1.15 * means[1]);
    }
}
