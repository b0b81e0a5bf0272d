//! Adding, selecting, editing and undoing, through the real panels.

use std::time::{Duration, Instant};

use bevy::prelude::{ChildOf, Children, DetectChanges, Entity, Ref};
use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use glam::{DVec3, UVec2};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use raygarden::app::editing::AddObject;
use raygarden::app::measuring::Measuring;
use raygarden::app::probing::ProbePixel;
use raygarden::app::project::{Intent, Request};
use raygarden::app::scene::{ObjectIndex, Switched};
use raygarden::app::selection::Selection;
use raygarden::app::session::{Session, Tool};
use raygarden::app::visit::Visit;
use raygarden::document::{Entry, new_scene};
use raygarden::scene::{Material, ModelPart, Object, Placement, Shape};
use raygarden::text::MISSING;

use crate::harness::*;
use crate::saving::{any_object, contents, saved, shuffle};
use crate::support::*;

#[test]
fn a_drag_is_one_step_and_every_edit_can_be_undone_and_redone() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::in_folder(folder.path());
    let mut states = vec![window.objects()];
    window.click_at(window.canvas().center());
    let knob = window.0.get_by_label("x").rect().center();
    window.drag(knob, vec2(60.0, 0.0));
    states.push(window.objects());
    assert!(states[1][0].placement.position.x > 0.2 && states[1][0].placement.position.with_x(0.0) == DVec3::ZERO);
    for label in ["Wax", "Duplicate", "Velvet", "Delete"] {
        window.click(label);
        states.push(window.objects());
    }
    assert!(states.windows(2).all(|pair| pair[0] != pair[1]) && !window.shows(MISSING));
    for state in states.iter().rev().skip(1) {
        window.0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
        window.0.run_steps(2);
        assert_eq!(window.objects(), *state);
    }
    assert!(!window.is_unsaved());
    for state in &states[1..] {
        window.click("Redo");
        assert_eq!(window.objects(), *state);
    }
}

fn entities(window: &mut Window) -> Vec<Entity> {
    window.world().resource::<ObjectIndex>().values().copied().collect()
}

#[test]
fn entities_last_and_an_edit_or_its_undoing_touches_only_its_own() {
    let mut window = Window::open(None, None);
    let (before, sky) = (entities(&mut window), window.scene().sky.clone());
    let since = window.world().increment_change_tick();
    window.world().get_mut::<Placement>(before[1]).unwrap().position.y += 1.0;
    window.entry("6.1").lesson.assign(["thickness=3"]).unwrap();
    window.0.run_steps(2);
    assert!(window.scene().objects[1].placement.position.y == 1.1 && window.scene().sky == sky);
    for label in ["Undo", "Lesson 6.3", "Lesson 6.3"] {
        window.click(label);
    }
    assert!(entities(&mut window) == before && window.scene().objects[1].placement.position.y == 0.1);
    let (now, world) = (window.world().change_tick(), window.world());
    let mut objects = world.query::<(Ref<Placement>, Ref<Material>, Ref<Shape>)>();
    let ticks = objects.iter(world).flat_map(|(a, b, c)| [a.last_changed(), b.last_changed(), c.last_changed()]);
    // One placement, and the wedge's material.
    assert_eq!(ticks.filter(|tick| tick.is_newer_than(since, now)).count(), 2);
}

#[test]
fn an_exhibit_is_its_lessons_children_and_they_are_what_is_traced() {
    let mut window = Window::open(None, None);
    assert_eq!(*window.scene(), window.document().compose());
    let world = window.world();
    let (_, children) =
        world.query::<(&Entry, &Children)>().iter(world).find(|(entry, _)| entry.id() == "6.1").unwrap();
    let (wedge, count) = (children[0], children.len());
    *world.get_mut::<Material>(wedge).unwrap() = Material::diffuse(DVec3::Z);
    window.0.step();
    assert!(count == 8 && window.scene().objects.iter().any(|object| object.material == Material::diffuse(DVec3::Z)));
}

#[test]
fn the_tree_folds_exhibits_runs_and_models_and_finds_their_parts() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(None, None);
    window.click("List of lessons");
    assert!(!window.shows("tick"));
    window.click("Contents of 6.1  Water: absorption");
    window.click("tick × 5");
    assert!(window.shows("5 objects") && window.shows("wedge"));

    let obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\no lid\nf 1 2 3\no spout\nf 1 3 4\nf 1 4 2\n";
    std::fs::write(folder.path().join("pot.obj"), obj).unwrap();
    window.drop_file(&folder.path().join("pot.obj"));
    window.until("the model", |window| window.shows("Contents of pot"));
    window.press(Modifiers::NONE, Key::Enter);
    let world = window.world();
    let parts = world
        .query::<(&ModelPart, &ChildOf)>()
        .iter(world)
        .map(|(part, _)| (part.name.clone(), part.triangles))
        .collect::<Vec<_>>();
    assert_eq!(parts, [("lid".into(), 1), ("spout".into(), 2)]);
    window.0.get_all_by_role(Role::TextInput).nth(1).unwrap().focus();
    window.0.event(Event::Text("SPOU".into()));
    window.0.run_steps(3);
    assert!(window.shows("spout") && !window.shows("lid") && !window.shows("terrace") && !window.shows("wedge"));

    window.click("spout");
    window.until("its material", |window| window.shows("Wax"));
    window.click("Wax");
    let given = |window: &mut Window| window.objects().pop().unwrap().parts.0;
    assert!(given(&mut window).len() == 1 && matches!(given(&mut window)["spout"], Material::Medium(_)));
    window.click("Undo");
    assert!(given(&mut window).is_empty());
}

#[test]
fn several_objects_move_change_copy_and_go_together() {
    let mut window = Window::boxes(None);
    let before = window.objects();
    let two = entities(&mut window)[1..3].to_vec();
    window.until_current();
    window.click(&before[1].name.name);
    window.0.get_by_label(&before[2].name.name).click_modifiers(Modifiers::COMMAND);
    window.0.run_steps(3);
    assert!(window.world().resource::<Selection>().iter().eq(&two) && window.shows("2 objects"));
    window.drag(window.0.get_by_label("y").rect().center(), vec2(0.0, -40.0));
    window.click("Gold");
    window.click("Reset Roughness");
    let after = window.objects();
    let rise = |place: usize| after[place].placement.position.y - before[place].placement.position.y;
    assert!(rise(1) > 0.1 && (rise(1) - rise(2)).abs() < 1e-9 && (&after[0], &after[3]) == (&before[0], &before[3]));
    assert!(after[1].material == after[2].material && after[1].material.is_smooth());
    window.click("Duplicate");
    assert_eq!(window.objects().len(), 6);
    window.click("Delete");
    assert_eq!(window.objects(), after);
    window.press(Modifiers::COMMAND, Key::A);
    window.press(Modifiers::NONE, Key::Delete);
    assert!(window.objects().is_empty());
}

#[test]
fn new_objects_land_under_the_pointer_and_never_inside_each_other() {
    let mut window = Window::boxes(None);
    window.press(Modifiers::COMMAND, Key::N);
    window.until("the new scene", |window| window.objects().len() == 1);
    for _ in 0..4 {
        window.until_current();
        window.menu(&["Add", "Sphere"]);
        window.press(Modifiers::NONE, Key::Enter);
    }
    let balls = window.objects().split_off(1);
    for (place, ball) in balls.iter().enumerate() {
        let distances = balls[..place].iter().map(|other| other.placement.position.distance(ball.placement.position));
        assert!(distances.fold(f64::MAX, f64::min) >= 1.0 && ball.placement.position.y >= 0.5, "{balls:?}");
    }
    assert_eq!(balls[3].name.name, "Sphere 4");

    window.edit(|document| document.scene.objects = [document.scene.objects[0].clone()].into());
    window.until_current();
    window.menu(&["Add", "Box"]);
    let (canvas, at) = (window.canvas(), window.canvas().center() + vec2(-150.0, 160.0));
    window.click_at(at);
    window.0.hover_at(canvas.center());
    window.0.run_steps(3);
    let (foot, camera) = (window.objects()[1].placement.position - 0.5 * DVec3::Y, window.camera());
    let seen =
        camera.pinhole().project(window.frame().unwrap().request.size, (foot - camera.position).as_vec3()).unwrap();
    assert!(foot.y.abs() < 1e-3 && (canvas.min + vec2(seen.x, seen.y)).distance(at) < 2.0, "{foot} {seen}");
    window.menu(&["Add", "Leaf"]);
    window.press(Modifiers::NONE, Key::Escape);
    window.click("Undo");
    assert_eq!(window.objects().len(), 1);
}

#[test]
fn a_panic_in_the_tracer_is_a_message_and_the_scene_can_still_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::in_folder(folder.path());
    // More media than any file or menu lets through.
    let drop = Object::new("", DVec3::ZERO, Shape::sphere(1.0), Material::glass(1.0));
    window.edit(|document| document.scene.objects.extend(vec![drop; 0x1_0001]));
    window.until("the message", |window| window.shows("internal error"));
    window.edit(|document| document.scene.objects = [Object::default()].into());
    window.until_current();
    window.forget_notice();
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.until_saved();
}

/// For `RAYGARDEN_SOAK_SECONDS`, or briefly. The long run also checks that memory stops growing.
#[test]
fn random_edits_toggles_resizes_and_undos() {
    const KEYS: [(Modifiers, Key); 9] = [
        (Modifiers::COMMAND, Key::Z),
        (Modifiers::COMMAND, Key::Z),
        (Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z),
        (Modifiers::COMMAND, Key::A),
        (Modifiers::NONE, Key::Delete),
        (Modifiers::NONE, Key::F),
        (Modifiers::NONE, Key::H),
        (Modifiers::NONE, Key::Enter),
        (Modifiers::NONE, Key::Escape),
    ];
    let seconds = std::env::var("RAYGARDEN_SOAK_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (mut window, random) = (Window::open(None, None), &mut rand_pcg::Pcg32::seed_from_u64(8));
    let (started, mut memory) = (Instant::now(), Vec::new());
    for _ in (0..).take_while(|&edit| edit < 400 || started.elapsed() < Duration::from_secs(seconds)) {
        let (id, has_room) = (window.document().lessons.choose(random).unwrap().id(), window.objects().len() < 20);
        let place = window.canvas().lerp_inside(vec2(random.random(), random.random()));
        match random.random_range(0..22) {
            0 => {
                let world = window.world();
                let (entity, mut entry) = world.query::<(Entity, &mut Entry)>().iter_mut(world).choose(random).unwrap();
                entry.setup.enabled ^= true;
                let on = entry.setup.enabled;
                window.trigger(Switched { entity, on });
            }
            1 => window.trigger(Visit(Some(id))),
            2 | 3 => window.trigger(Visit(None)),
            4 => shuffle(&mut *window.entry(id).lesson, random),
            5 | 6 if has_room => window.trigger(AddObject(any_object(random))),
            7 => {
                let some = entities(&mut window).into_iter().sample(random, 3);
                window.world().resource_mut::<Selection>().set(some);
            }
            8 if has_room => window.0.key_press_modifiers(Modifiers::COMMAND, Key::D),
            9 => window.trigger(ProbePixel { pane: 0, pixel: UVec2::new(random.random_range(0..900), 200) }),
            10 => {
                let tools = [Tool::Move, Tool::Turn, Tool::Scale, Tool::Probe, Tool::Region, Tool::FocusLens];
                window.world().resource_mut::<Session>().tool = *tools.choose(random).unwrap();
            }
            11 => window.click_at(place),
            12 => window.drag(place, vec2(random.random_range(-90.0..90.0), random.random_range(-90.0..90.0))),
            13 => {
                let mut measuring = window.world().resource_mut::<Measuring>();
                measuring.pinned = measuring.curve.clone().into_iter().collect();
            }
            14 => shuffle(&mut *window.part::<raygarden::scene::Sampling>(), random),
            15 => _ = window.0.set_size(vec2(random.random_range(0.0..1600.0), random.random_range(0.0..900.0))),
            16 if random.random_bool(0.2) => {
                let source = if random.random() { new_scene() } else { raygarden::document::garden() };
                window.world().write_message(Request::AtOnce(Intent::BuiltIn(source)));
            }
            _ => KEYS
                .choose(random)
                .into_iter()
                .for_each(|&(modifiers, key)| window.0.key_press_modifiers(modifiers, key)),
        }
        window.0.run_steps(2);
        std::thread::sleep(Duration::from_millis(random.random_range(0..40)));
        assert_eq!(window.failure(), None);
        let document = window.document();
        assert_eq!(*window.scene(), document.as_visited().compose(), "the window and the commands compose alike");
        assert_eq!(contents(&read(&saved(&document)).unwrap()), contents(&document));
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

#[test]
fn no_edit_makes_more_media_than_a_file_may_have() {
    let mut window = Window::boxes(None);
    window.world().resource_mut::<Session>().hidden = true;
    let speck = |index: usize| Object::new("", DVec3::X * index as f64, Shape::sphere(0.1), Material::default());
    window.edit(|document| document.scene.objects = (0..=raygarden::scene::file::MAX_MEDIA).map(speck).collect());
    window.press(Modifiers::COMMAND, Key::A);
    window.click("Glass");
    assert!(
        window.shows("At most 60000") && window.objects().iter().all(|object| object.material == Material::default())
    );
}
