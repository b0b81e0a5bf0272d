//! Lessons, flight and the layout, through the real panels.

use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::KeyCode;
use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{self, Event, Key, Modifiers, MouseWheelUnit, PointerButton, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use glam::DVec3;
use raygarden::app::flight::Flight;
use raygarden::app::session::Session;
use raygarden::app::study::LiveReadouts;
use raygarden::scene::{Camera, Display};
use raygarden::text::MISSING;

use crate::harness::*;
use crate::support::*;

#[test]
fn a_switch_adds_an_exhibit_that_keeps_its_settings_and_opens_nothing() {
    let mut window = Window::boxes(None);
    window.click("Lesson 4.1");
    assert!(window.scene().objects.len() == 4 + 2 && window.document().open_lesson.is_none());
    window.visit("4.1");
    window.click("Set up step 5");
    window.click("Back to the scene");
    for (switch, objects) in [("4.2", 4 + 8), ("4.1", 4 + 8), ("4.2", 4), ("4.3", 4 + 8)] {
        window.click(&format!("Lesson {switch}"));
        assert_eq!(window.scene().objects.len(), objects);
    }
    window.visit("4.3");
    window.click("Reset all");
    assert_eq!(window.scene().objects.len(), 4 + 2);
}

#[test]
fn a_visit_and_the_whole_tour_leave_the_scene_as_it_was() {
    for mut window in [Window::open(None, None), Window::boxes(None)] {
        let (document, scene) = (window.document(), window.scene());
        window.click("Start the tour");
        for lesson in raygarden::lessons::all() {
            assert_eq!(window.document().open_lesson, Some(lesson.info().id));
            assert!((&window.scene().sun, &window.scene().fog) == (&lesson.lighting().sun, &lesson.lighting().fog));
            assert!(!window.is_unsaved(), "{}", lesson.info().id);
            window.click("Next");
        }
        let there = window.entry("6.6").viewpoint();
        window.until("arrival", |window| window.camera() == there);
        window.click("Back to the scene");
        window.until("the way back", |window| window.camera() == scene.camera);
        assert!(window.document().is_same_work(&document) && !window.is_unsaved());
        assert_eq!(window.scene(), scene);
        assert!(window.0.get_by_label("Undo").accesskit_node().is_disabled());
    }
}

#[test]
fn a_label_opens_its_lesson_whose_light_controls_never_reach_the_scene() {
    let mut window = Window::open(None, None);
    let before = window.document().scene;
    window.until("the labels", |window| window.shows("Visit 6.5"));
    window.click("Visit 6.5");
    window.click("Set up step 6");
    let there = window.entry("6.5").viewpoint();
    window.until("arrival", |window| window.camera() == there);
    assert!(window.scene().fog.as_ref().unwrap().beta == 0.06 && there.position.y == 60.0);
    assert_eq!(raygarden::scene::Scene { camera: before.camera.clone(), ..window.document().scene }, before);
}

#[test]
fn in_a_users_scene_a_lesson_stands_on_its_own_ground_as_its_numbers_have_it() {
    let mut window = Window::boxes(Some("6.3"));
    let (entry, scene) = (window.entry("6.3").clone(), window.scene());
    let alone = entry.lesson.alone();
    let moved = |object: &raygarden::scene::Object| object.placement.position + entry.setup.position;
    assert!(scene.objects.iter().map(|object| object.placement.position).eq(alone.objects.iter().map(moved)));
    assert_eq!(scene.camera, entry.viewpoint());
    window.visit("4.2");
    window.click("Show before");
    window.until("the third pane's words", |window| window.shows("Cannot be estimated"));
}

#[test]
fn an_exhibit_that_is_switched_on_in_a_room_stands_on_its_floor() {
    let mut window = Window::open(Some(&reference("room.toml")), None);
    window.until_current();
    window.click("Lesson 6.3");
    let scene = window.scene();
    let all = scene
        .objects
        .iter()
        .skip(window.objects().len())
        .map(|object| object.extent(&scene.assets))
        .reduce(|a, b| a.union(b));
    assert!(all.unwrap().centre().abs().max_element() < 2.5, "{all:?}");
}

#[test]
fn the_sea_moves_until_paused_and_only_setting_its_time_is_an_edit() {
    let mut window = Window::open(None, Some("6.2"));
    let time = |window: &Window| window.scene().sea.as_ref().unwrap().water.time;
    window.until("the waves", |window| time(window) > 0.1);
    window.click("Play/Pause");
    let stopped = time(&window);
    window.until("convergence to begin", |window| window.samples() > 2);
    assert!(time(&window) == stopped && !window.is_unsaved());
    window.click("Reset Time");
    assert_eq!(time(&window), 0.0);
    window.click("Undo");
    assert_eq!(time(&window), stopped);
}

#[test]
fn the_seas_frame_readouts_follow_the_camera() {
    let mut window = Window::open(None, Some("6.2"));
    window.click("Play/Pause");
    window.click("Numbers");
    window.entry("6.2").lesson.assign(["wind=0"]).unwrap();
    for depth in [1.0, 2.0] {
        let position =
            window.entry("6.2").viewpoint().position.with_y(window.scene().sea.as_ref().unwrap().level - depth);
        *window.part() = Camera { position, look_at: position + DVec3::new(0.0, 1.0, 1e-3), fov: 1.0 };
        window.until("the path straight up", |window| {
            let world = window.world();
            world.query::<&LiveReadouts>().iter(world).flat_map(|live| &live.report.readouts).any(|(key, _, value)| {
                *key == "mean_underwater_path" && value.estimates().iter().any(|path| (path.value - depth).abs() < 0.01)
            })
        });
    }
}

#[test]
fn panels_fold_and_resize_and_the_next_launch_remembers_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::in_folder(folder.path());
    let usual = window.canvas();
    window.drag(usual.right_center() + vec2(2.0, 0.0), vec2(-102.0, 0.0));
    window.click("Left panel");
    window.0.run_steps(40);
    let chosen = window.canvas();
    assert!(chosen.left() < 10.0 && (usual.right() - chosen.right() - 100.0).abs() < 3.0, "{usual} {chosen}");
    window.press(Modifiers::NONE, Key::H);
    assert!(window.canvas().width() > 1260.0 && window.canvas().height() > 700.0 && !window.shows("Inspector"));
    window.press(Modifiers::NONE, Key::H);
    assert_eq!(window.canvas(), chosen);
    assert_eq!(Window::in_folder(folder.path()).canvas(), chosen);
    window.press(Modifiers::NONE, Key::F11);
    assert!(window.world().resource::<Session>().fullscreen);
    window.press(Modifiers::NONE, Key::F1);
    assert!(window.shows("Keys and mouse") && window.shows("F11") && !window.shows(MISSING));
}

#[test]
fn on_a_projector_a_lesson_has_one_panel_and_most_of_the_width() {
    let mut window = Window::boxes(Some("6.1"));
    window.0.set_size(vec2(1366.0, 768.0) / 1.5);
    window.0.run_steps(5);
    window.click("Controls");
    assert!(
        window.canvas().width() > 0.55 * 1366.0 / 1.5
            && window.shows("Colour at full depth")
            && window.shows("Back to the scene")
    );
}

#[test]
fn a_stale_table_is_marked_and_cannot_be_copied_and_a_current_one_saves() {
    let mut window = Window::boxes(Some("4.1"));
    window.click("Numbers");
    window.until("final figures", |window| window.shows("at the present settings"));
    window.entry("4.1").lesson.assign(["boxes=0"]).unwrap();
    window.0.step();
    assert!(
        window.shows("Out of date")
            && window.0.get_all_by_label("Copy").all(|button| button.accesskit_node().is_disabled())
    );
    window.until("new figures", |window| window.shows("at the present settings"));

    let folder = tempfile::tempdir().unwrap();
    window.click("Save CSV…");
    window.answer(&folder.path().join("白炉"));
    window.until("the notice", |window| window.shows("Saved"));
    assert!(std::fs::read_to_string(folder.path().join("白炉.csv")).unwrap().contains("\nwith_limit,1,1,6144,6144\n"));
}

#[test]
fn with_every_inspector_open_the_sample_count_only_rises() {
    let mut window = Window::boxes(None);
    window.until("samples", |window| window.samples() > 2);
    let scene = window.scene();
    let mut last = window.samples();
    window.world().resource_mut::<Display>().exposure = 1.0;
    for label in
        ["red box", "Fog", "Sea", "Beam", "Sky", "Camera", "Display", "Tone mapping", "Denoising", "Sampling", "View"]
    {
        window.click(label);
        assert!(!window.shows(MISSING));
        let target = last + 1;
        window.until("more samples", |window| {
            assert!(window.samples() >= last, "{label}");
            last = window.samples();
            last >= target
        });
    }
    assert!(std::sync::Arc::ptr_eq(&scene, &window.scene()));
    window.click("Restart");
    window.until("a restart", |window| window.samples() < last);
}

#[test]
fn scrolling_or_typing_in_a_panel_leaves_the_camera_alone() {
    let mut window = Window::boxes(None);
    let wheel = Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, 2.0),
        modifiers: Modifiers::NONE,
        phase: egui::TouchPhase::Move,
    };
    let (camera, speed) = (window.camera(), window.world().resource::<Flight>().speed);
    window.click("red box");
    window.0.get_all_by_role(Role::TextInput).last().unwrap().focus();
    window.0.hover_at(pos2(100.0, 500.0));
    window.0.event(wheel.clone());
    window.0.run_steps(2);
    window.hold(KeyCode::KeyW);
    assert_eq!((window.camera(), window.world().resource::<Flight>().speed), (camera.clone(), speed));

    window.0.key_press(Key::Escape);
    window.0.hover_at(pos2(640.0, 300.0));
    window.0.event(wheel);
    window.0.run_steps(2);
    window.hold(KeyCode::KeyW);
    assert!((window.camera().position - camera.position).normalize().abs_diff_eq(camera.forward(), 1e-9));
    assert!(window.world().resource::<Flight>().speed > speed);
}

#[test]
fn the_right_button_looks_round_over_the_panes_until_focus_is_lost() {
    let mut window = Window::boxes(Some("4.1"));
    let (before, at) = (window.camera(), pos2(420.0, 150.0));
    window.0.hover_at(at);
    window.0.event(Event::PointerButton {
        pos: at,
        button: PointerButton::Secondary,
        pressed: true,
        modifiers: Modifiers::NONE,
    });
    window.0.run_steps(2);
    window.world().resource_mut::<AccumulatedMouseMotion>().delta.x = 50.0;
    window.0.step();
    let after = window.camera();
    assert!(after.position == before.position && after.forward().dot(before.right()) > 0.05);
    window.0.input_mut().focused = false;
    window.0.step();
    assert!(!window.world().resource::<Flight>().looking);
    assert_eq!(window.camera(), after);
}

#[test]
fn resizing_to_nothing_and_back_in_mid_render_recovers() {
    let mut window = Window::boxes(Some("4.3"));
    let size = window.world().resource::<Session>().pane_size;
    for (side, scale) in [(0.0, 1.0), (1.0, 1.0), (300.0, 1.5)] {
        window.0.set_size(vec2(side, side));
        window.set_scale(scale);
    }
    window.0.set_size(vec2(1280.0, 720.0));
    window.set_scale(1.0);
    window.until("a full picture", |window| {
        let wanted = window.world().resource::<Session>().pane_size;
        window.frame().is_some_and(|frame| frame.converged && frame.pictures[0].shown.size == wanted)
    });
    assert_eq!(window.world().resource::<Session>().pane_size, size);
    assert_eq!(window.failure(), None);
}

#[test]
fn undoing_an_edit_of_the_scene_ends_a_visit_and_a_typed_camera_is_unsaved_work() {
    let mut window = Window::boxes(None);
    window.click("red box");
    window.click("Delete");
    window.visit("6.1");
    window.click("Set up step 1");
    window.click("Undo");
    assert_eq!(window.document().open_lesson, Some("6.1"));
    window.click("Undo");
    assert!(window.document().open_lesson.is_none() && window.shows("red box") && !window.is_unsaved());
    window.click("Camera");
    window.click("Reset Looking at");
    assert!(window.is_unsaved());
}

#[test]
fn an_exhibits_fog_comes_back_with_the_inspectors_switch() {
    let mut window = Window::boxes(None);
    window.entry("6.5").lesson.assign(["beta=0.03"]).unwrap();
    window.click("Lesson 6.5");
    window.click("Fog");
    for beta in [None, Some(0.03)] {
        window.0.get_by_role_and_label(Role::CheckBox, "Fog in the scene").click_accesskit();
        window.0.run_steps(3);
        assert_eq!(window.scene().fog.as_ref().map(|fog| fog.beta), beta);
    }
}
