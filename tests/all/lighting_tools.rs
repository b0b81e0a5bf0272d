//! Lamps, metals, skies and the lens, through the real panels.

use bevy_egui::egui::{Key, Modifiers, vec2};
use raygarden::document::Document;
use raygarden::parameters::Parameters;
use raygarden::scene::{Lens, Sky};
use raygarden::text::MISSING;

use crate::harness::Window;
use crate::support::*;

fn dark_room(folder: &std::path::Path) -> Window {
    let text = std::fs::read_to_string(reference("room.toml")).unwrap();
    std::fs::write(folder.join("room.toml"), &text[..text.rfind("[[object]]").unwrap()]).unwrap();
    let mut window = Window::open(Some(&folder.join("room.toml")), None);
    window.until_current();
    window
}

fn brightness(window: &Window) -> f64 {
    render(&window.scene(), 4).mean().y
}

#[test]
fn each_lamp_of_the_add_menu_hangs_inside_a_dark_room_and_lights_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = dark_room(folder.path());
    for lamp in ["Glowing ball", "Glowing panel", "Point lamp", "Spot lamp"] {
        assert_eq!(brightness(&window), 0.0);
        window.menu(&["Add", lamp]);
        let place = window.objects().pop().unwrap().placement.position;
        assert!(place.x.abs() < 1.75 && (0.5..2.0).contains(&place.y) && place.z.abs() < 1.1, "{lamp}: {place}");
        assert!(brightness(&window) > 0.01 && window.shows("Colour temperature") && !window.shows(MISSING), "{lamp}");
        window.click("Undo");
        window.until_current();
    }
}

#[test]
fn a_click_focuses_the_lens_and_that_is_an_edit() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = dark_room(folder.path());
    window.click("Focus lens");
    // The back wall is 4.4 m along the line of sight, off its middle too.
    window.click_at(window.canvas().center() + vec2(60.0, -90.0));
    let lens = window.scene().lens.clone();
    assert!((lens.focus_distance - 4.4).abs() < 1e-3 && lens.aperture > 0.0, "{lens:?}");
    assert!(window.is_unsaved());
    window.click("Undo");
    assert_eq!(window.scene().lens, Lens::default());
}

#[test]
fn a_dropped_sky_and_a_chosen_metal_are_saved_and_a_broken_sky_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = dark_room(folder.path());
    std::fs::write(folder.path().join("天空.hdr"), studio_sky()).unwrap();
    std::fs::write(folder.path().join("short.hdr"), &studio_sky()[..999]).unwrap();
    window.drop_file(&folder.path().join("天空.hdr"));
    window.until("the sky", |window| matches!(window.scene().sky, Sky::Image(_)));
    window.click("tall block");
    window.click("Gold");
    let scene = window.scene();
    assert_eq!(scene.objects[5].material.clone().preset().unwrap().0, "gold");
    window.drop_file(&folder.path().join("short.hdr"));
    window.until("the refusal", |window| window.shows("cut short"));
    assert_eq!(window.scene(), scene);

    window.forget_notice();
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.until_saved();
    let text = std::fs::read_to_string(folder.path().join("room.toml")).unwrap();
    assert!(text.contains("file = \"天空.hdr\"") && text.contains("preset = \"gold\""), "{text}");
    let reopened = Document::open(Some(&folder.path().join("room.toml"))).unwrap();
    assert!(render(&reopened.compose(), 4) == render(&scene, 4) && brightness(&window) > 0.01);
}
