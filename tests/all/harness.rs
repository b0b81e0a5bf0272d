//! The real panels over the real ECS, driven through egui_kittest with no window.

use std::path::Path;
use std::sync::Arc;

use bevy::ecs::component::Mutable;
use bevy::prelude::{App, ButtonInput, Component, Entity, Event as BevyEvent, KeyCode, Mut, World};
use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use raygarden::app::notices::LatestNotice;
use raygarden::app::preferences::Folders;
use raygarden::app::project::Project;
use raygarden::app::scene::{Extracted, Load, OfScene};
use raygarden::app::session::Session;
use raygarden::app::tracer::Tracer;
use raygarden::app::{Launch, ui};
use raygarden::document::{Document, Entry};
use raygarden::preview::Frame;
use raygarden::scene::{Camera, Object, Scene};
use raygarden::text::Language;

use crate::support::*;

pub const SCENE: &str = "# For Monday.\nversion = 1\n[camera]\nposition = [0, 0, 5]\nlook_at = [0, 0, 0]\n[sky]\nkind = 'uniform'\nradiance = 1\n\
    [[object]]\nname = 'ball' # keep me\nshape = { kind = 'sphere' }\n";

/// The harness's own would keep every texture, and so hide how much memory the program holds.
struct NoScreen;

impl egui_kittest::TestRenderer for NoScreen {
    fn handle_delta(&mut self, delta: &mut egui::TexturesDelta) {
        delta.clear();
    }
}

pub struct Window(pub Harness<'static, App>);

impl Window {
    pub fn open(scene: Option<&Path>, lesson: Option<&str>) -> Self {
        Self::open_with(scene, lesson, None)
    }

    /// `home` stands for the user's folders.
    pub fn open_with(scene: Option<&Path>, lesson: Option<&str>, home: Option<&Path>) -> Self {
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
                .with_step_dt(0.01)
                .build_ui_state(frame, app),
        );
        window.0.run_steps(3);
        window
    }

    /// The scene in `folder`, which is [`SCENE`] unless there is one already.
    pub fn in_folder(folder: &Path) -> Self {
        if !folder.join("课程.toml").exists() {
            std::fs::write(folder.join("课程.toml"), SCENE).unwrap();
        }
        let mut window = Self::open_with(Some(&folder.join("课程.toml")), None, Some(folder));
        window.until_current();
        window
    }

    pub fn boxes(lesson: Option<&str>) -> Self {
        Self::open(Some(&reference("boxes.toml")), lesson)
    }

    pub fn world(&mut self) -> &mut World {
        self.0.state_mut().world_mut()
    }

    /// A dialog or a notice only measures itself in its first frame, and would lose a click on that one.
    pub fn click(&mut self, label: &str) {
        self.0.step();
        self.0.get_all_by_label(label).last().unwrap().click_accesskit();
        self.0.run_steps(3);
    }

    pub fn click_containing(&mut self, words: &str) {
        self.0.step();
        self.0.get_all_by_label_contains(words).last().unwrap().click_accesskit();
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
        self.part::<Camera>().clone()
    }

    pub fn part<C: Component<Mutability = Mutable>>(&mut self) -> Mut<'_, C> {
        let world = self.world();
        let entity = world.query_filtered::<Entity, (bevy::prelude::With<C>, OfScene)>().single(world).unwrap();
        world.get_mut(entity).unwrap()
    }

    pub fn document(&self) -> Document {
        self.0.state().world().resource::<Extracted>().document.clone()
    }

    /// As it is traced.
    pub fn scene(&self) -> Arc<Scene> {
        self.0.state().world().resource::<Extracted>().scene.clone()
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.0.state().world().resource::<Tracer>().frame.as_ref()
    }

    /// The scene's own.
    pub fn objects(&self) -> Vec<Object> {
        self.document().scene.objects.iter().cloned().collect()
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Document)) {
        let mut document = self.document();
        change(&mut document);
        bevy::prelude::Command::apply(Load(document), self.world());
    }

    pub fn trigger<'a>(&mut self, event: impl BevyEvent<Trigger<'a>: Default>) {
        self.world().trigger(event);
        self.world().flush();
    }

    pub fn entry(&mut self, id: &str) -> Mut<'_, Entry> {
        let world = self.world();
        let (entity, _) = world.query::<(Entity, &Entry)>().iter(world).find(|(_, entry)| entry.id() == id).unwrap();
        world.get_mut(entity).unwrap()
    }

    /// By its name in the list.
    pub fn visit(&mut self, id: &str) {
        if !self.shows("Lesson 4.1") {
            self.click("List of lessons");
        }
        let title = format!("{id}  {}", self.entry(id).lesson.text(Language::English).get("title"));
        self.0.get_all_by_label(&title).next().unwrap().click_accesskit();
        self.0.run_steps(3);
    }

    pub fn is_unsaved(&self) -> bool {
        self.0.state().world().resource::<Project>().is_unsaved(&self.document())
    }

    pub fn failure(&self) -> Option<String> {
        self.0
            .state()
            .world()
            .resource::<LatestNotice>()
            .0
            .clone()
            .filter(|notice| notice.is_failure)
            .map(|notice| notice.words)
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run_steps(3);
    }

    /// An item's label ends with its keys, or with the arrow of a submenu.
    pub fn menu(&mut self, path: &[&str]) {
        self.click(path[0]);
        path[1..].iter().for_each(|item| self.click_containing(item));
        egui::Popup::close_all(&self.0.ctx);
        self.0.run_steps(3);
    }

    pub fn drop_file(&mut self, path: &Path) {
        ui::open_or_import(path.to_owned(), &mut self.world().commands());
        self.world().flush();
    }

    /// Waits for a file to be written, and forgets the notice of that.
    pub fn until_saved(&mut self) {
        // An earlier failure stays on screen until the save ends, so it says nothing while one is under way.
        self.until("the notice", |window| {
            window.shows("Saved") || (window.failure().is_some() && !window.world().resource::<Project>().is_busy())
        });
        assert_eq!(self.failure(), None);
        self.forget_notice();
    }

    pub fn forget_notice(&mut self) {
        self.world().resource_mut::<LatestNotice>().0 = None;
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
            let (scene, size) = (&world.resource::<Extracted>().scene, world.resource::<Session>().pane_size);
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

    pub fn hold(&mut self, key: KeyCode) {
        self.world().resource_mut::<ButtonInput<KeyCode>>().press(key);
        self.0.run_steps(2);
        self.world().resource_mut::<ButtonInput<KeyCode>>().reset_all();
    }

    /// Types into the open file dialog, and confirms it.
    pub fn answer(&mut self, path: &Path) {
        assert!(self.0.get_all_by_role(Role::TextInput).last().unwrap().is_focused());
        self.0.event(Event::Text(path.display().to_string()));
        self.0.key_press(Key::Enter);
        self.0.run_steps(3);
    }
}
