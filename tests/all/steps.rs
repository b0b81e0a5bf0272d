//! Steps and diagrams, through the real panels.

use bevy_egui::egui::vec2;
use egui_kittest::kittest::Queryable;
use raygarden::app::probing::Probing;
use raygarden::app::study::Study;
use raygarden::lessons::Absorption;

use crate::harness::*;

fn depth(window: &mut Window) -> f64 {
    window.entry("6.1").lesson.as_a::<Absorption>().unwrap().thickness
}

#[test]
fn a_step_shows_its_figures_before_and_after_and_offers_a_wipe() {
    let mut window = Window::boxes(Some("6.1"));
    window.until("the evidence", |window| window.shows("0.2466") && window.shows("0.06081"));
    assert!(window.0.get_by_label("Wipe").rect().bottom() < 360.0 && depth(&mut window) == 2.0);
    window.click("Set up step 2");
    assert_eq!(depth(&mut window), 40.0);
    window.click("Show before");
    assert_eq!(depth(&mut window), 4.0);
    window.click("Wipe");
    window.until("the picture from before", |window| window.shows("Flip"));
    assert_eq!(depth(&mut window), 40.0);
    window.click("Set up step 3");
    assert!(!window.shows("Flip"));
}

#[test]
fn dragging_a_diagram_moves_the_scene_and_the_figures_in_one_edit_and_a_control_moves_the_diagram() {
    let mut window = Window::boxes(Some("6.1"));
    let grip = |window: &Window| window.0.get_by_label("Drag: Full depth d").rect().center();
    window.until("the evidence", |window| window.shows("0.2466"));
    let (start, scene) = (grip(&window), window.scene());
    window.drag(start, vec2(40.0, 10.0));
    assert!(depth(&mut window) > 8.0 && window.scene() != scene && (grip(&window).x - start.x - 40.0).abs() < 2.0);
    let lesson = window.entry("6.1").lesson.clone();
    window.until("new figures", |window| {
        window.world().resource::<Study>().findings_of(&*lesson).is_some_and(|found| found.1)
    });
    window.click("Undo");
    assert!(depth(&mut window) == 2.0 && grip(&window) == start);
    window.click("Tea");
    assert!(grip(&window).x < start.x - 40.0);
}

#[test]
fn a_step_probes_its_pixel_and_stays_in_view() {
    let mut window = Window::boxes(Some("4.1"));
    let longest_path = |window: &mut Window| {
        window.until("the probe", |window| window.world().resource::<Probing>().found.is_some());
        window.world().resource::<Probing>().found.as_ref().unwrap().probe.paths.iter().map(Vec::len).max()
    };
    window.click("Set up step 5");
    let after = longest_path(&mut window);
    window.click("Show before");
    let before = longest_path(&mut window);
    assert!(before < after && window.shows("Show after"), "{before:?} {after:?}");
}
