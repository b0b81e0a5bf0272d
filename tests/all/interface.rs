//! The real panels over the real ECS, driven through egui_kittest with no window.

use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::{App, ButtonInput, KeyCode, World};
use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{self, Event, Key, Modifiers, MouseWheelUnit, PointerButton, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use raygarden::app::flight::Flight;
use raygarden::app::preferences::Folders;
use raygarden::app::session::Session;
use raygarden::app::study::Study;
use raygarden::app::tracer::Tracer;
use raygarden::app::{Launch, entities, ui};
use raygarden::scene::{Camera, Display};
use raygarden::text::{Language, MISSING};

use crate::support::*;

/// The harness's own would keep every texture, and so hide how much memory the program holds.
struct NoScreen;

impl egui_kittest::TestRenderer for NoScreen {
    fn handle_delta(&mut self, delta: &mut egui::TexturesDelta) {
        delta.clear();
    }
}

pub struct Window(pub Harness<'static, App>);

impl Window {
    pub fn open(scene: Option<&std::path::Path>, lesson: Option<&str>) -> Self {
        Self::open_with(scene, lesson, None)
    }

    /// `home` stands for the user's folders.
    pub fn open_with(scene: Option<&std::path::Path>, lesson: Option<&str>, home: Option<&std::path::Path>) -> Self {
        let mut launch = Launch::new(scene, lesson, Some(Language::English)).unwrap();
        launch.folders = home.map(|home| Folders { settings: home.into(), recovery: home.join("recovery") });
        let app = launch.without_window();
        let frame = |root: &mut egui::Ui, app: &mut App| {
            ui::show(root, app.world_mut());
            app.update();
        };
        let mut window = Self(
            Harness::builder()
                .renderer(NoScreen)
                .with_size([1280.0, 720.0])
                .with_max_steps(1000)
                .build_ui_state(frame, app),
        );
        window.0.run_steps(3);
        window
    }

    fn boxes(lesson: Option<&str>) -> Self {
        Self::open(Some(&reference("boxes.toml")), lesson)
    }

    pub fn world(&mut self) -> &mut World {
        self.0.state_mut().world_mut()
    }

    pub fn click(&mut self, label: &str) {
        self.0.get_all_by_label(label).last().unwrap().click_accesskit();
        self.0.run_steps(3);
    }

    pub fn until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) {
        eventually(what, || {
            self.0.step();
            done(self).then_some(())
        });
    }

    pub fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    pub fn camera(&mut self) -> Camera {
        entities::get(self.world()).unwrap()
    }

    /// As a screen of this many pixels to a point would.
    pub fn set_scale(&mut self, scale: f32) {
        self.0.input_mut().viewports.get_mut(&egui::ViewportId::ROOT).unwrap().native_pixels_per_point = Some(scale);
        self.0.run_steps(3);
    }

    pub fn canvas(&self) -> egui::Rect {
        self.0.get_by_label("The scene").rect()
    }

    pub fn click_at(&mut self, at: egui::Pos2) {
        self.0.hover_at(at);
        self.0.step();
        for pressed in [true, false] {
            self.0.input_mut().events.push(Event::PointerButton {
                pos: at,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.0.run_steps(3);
    }

    pub fn drag(&mut self, from: egui::Pos2, by: egui::Vec2) {
        self.0.hover_at(from);
        self.0.drag_at(from);
        (1..=5).for_each(|step| self.0.hover_at(from + by * step as f32 / 5.0));
        self.0.drop_at(from + by);
        self.0.run_steps(3);
    }

    /// Waits for a picture of the scene as it now is, at the pane's full size.
    pub fn until_current(&mut self) {
        self.until("a current picture", |window| {
            let world = window.world();
            let (scene, size) = (&world.resource::<entities::Extracted>().0, world.resource::<Session>().pane_size);
            world
                .resource::<Tracer>()
                .frame
                .as_ref()
                .is_some_and(|frame| frame.request.scene == *scene && frame.pictures[0].shown.size == size)
        });
    }

    pub fn samples(&mut self) -> u32 {
        self.world().resource::<Tracer>().frame.as_ref().map_or(0, |frame| frame.samples)
    }

    fn hold(&mut self, key: KeyCode) {
        self.world().resource_mut::<ButtonInput<KeyCode>>().press(key);
        self.0.run_steps(2);
        self.world().resource_mut::<ButtonInput<KeyCode>>().reset_all();
    }

    /// Types into the open file dialog, and confirms it.
    pub fn answer(&mut self, path: &std::path::Path) {
        self.0.get_all_by_role(Role::TextInput).last().unwrap().focus();
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(path.display().to_string()));
        self.0.key_press(Key::Enter);
        self.0.run_steps(3);
    }
}

#[test]
fn a_lesson_that_is_off_leaves_the_scene_and_keeps_its_settings() {
    let mut window = Window::boxes(None);
    let objects = |window: &mut Window| entities::scene(window.world()).objects.len();
    window.click("Lesson 4.1");
    assert_eq!(objects(&mut window), 4 + 2);
    window.click("Set up step 5");
    window.click("Lesson 4.2");
    assert_eq!(objects(&mut window), 4 + 8);
    window.click("Lesson 4.1");
    assert_eq!(objects(&mut window), 4 + 8);
    window.click("Lesson 4.2");
    assert_eq!(objects(&mut window), 4);
    window.click("Lesson 4.3");
    assert_eq!(objects(&mut window), 4 + 8);
    window.click("Reset all");
    assert_eq!(objects(&mut window), 4 + 2);
}

#[test]
fn go_there_arrives_at_the_viewpoint_in_the_lessons_light() {
    let mut window = Window::boxes(None);
    window.click("Go to 4.2");
    let entry = entities::lesson(window.world(), "4.2").unwrap();
    window.until("arrival", |window| window.camera() == entry.viewpoint());
    assert_eq!(entities::scene(window.world()).sun, entry.lesson.lighting().sun);
    window.click("Set up step 1");
    window.until("the third pane's words", |window| window.shows("Cannot be estimated"));
}

#[test]
fn every_tab_of_every_lesson_is_complete_in_both_languages() {
    let mut window = Window::boxes(None);
    for lesson in raygarden::lessons::all() {
        let id = lesson.info().id;
        window.click("English");
        window.click(&format!("Lesson {id}"));
        window.until("figures", |window| window.world().resource::<Study>().findings_of(&*lesson).is_some());
        for language in Language::ALL {
            let text = lesson.text(language);
            window.click(&text.get("language-name"));
            for (tab, sign) in [
                ("learn", "try-this"),
                ("code", "inputs-and-outputs"),
                ("numbers", "copy-csv"),
                ("claims", "claims-again"),
            ] {
                window.click(&text.of("tab", tab));
                window.until(sign, |window| window.shows(&text.get(sign)));
                assert!(!window.shows(MISSING), "{id} {tab}: {:?}", window.0.get_all_by_label_contains(MISSING).next());
            }
            assert!(window.shows(&text.get("verdict-holds")) && !window.shows(&text.get("verdict-fails")));
        }
        window.click("English");
        window.click(&format!("Lesson {id}"));
    }
}

#[test]
fn a_stale_table_is_marked_and_cannot_be_copied_and_a_current_one_saves() {
    let mut window = Window::boxes(Some("4.1"));
    window.click("Numbers");
    window.until("final figures", |window| window.shows("at the present settings"));
    let mut entry = entities::lesson(window.world(), "4.1").unwrap();
    entry.lesson.assign(["boxes=0"]).unwrap();
    raygarden::app::lesson_plugin::change(window.world(), entry);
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
    let scene = window.world().resource::<entities::Extracted>().0.clone();
    let mut last = window.samples();
    window.world().resource_mut::<Display>().exposure = 1.0;
    for label in
        ["red box", "Fog", "Sea", "Beam", "Sky", "Camera", "Display", "Tone mapping", "Denoising", "Light", "Dark"]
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
    assert!(std::sync::Arc::ptr_eq(&scene, &window.world().resource::<entities::Extracted>().0));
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
    let mut window = Window::boxes(Some("4.3"));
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
        let world = window.world();
        let wanted = world.resource::<Session>().pane_size;
        world
            .resource::<Tracer>()
            .frame
            .as_ref()
            .is_some_and(|frame| frame.converged && frame.pictures[0].shown.size == wanted)
    });
    assert_eq!(window.world().resource::<Session>().pane_size, size);
    assert_eq!(window.world().resource::<Session>().notice, None);
}

#[test]
fn a_saved_png_is_the_picture_on_screen() {
    let mut window = Window::boxes(Some("4.1"));
    window.until("convergence", |window| {
        let world = window.world();
        world
            .resource::<Tracer>()
            .frame
            .as_ref()
            .is_some_and(|frame| frame.converged && frame.request.size == world.resource::<Session>().pane_size)
    });
    let folder = tempfile::tempdir().unwrap();
    window.click("File");
    window.click("Save PNG…");
    window.answer(&folder.path().join("panes.png"));
    window.until("the notice", |window| window.shows("Saved"));
    let saved = read_png(&folder.path().join("panes.png"));
    let mean = &window.world().resource::<Tracer>().frame.as_ref().unwrap().pictures[1].shown;
    assert_eq!(saved.size, mean.size.with_x(3 * mean.size.x));
    assert_eq!(saved.at(mean.size / 2 + mean.size.with_y(0)), mean.at(mean.size / 2)[..3]);
}
