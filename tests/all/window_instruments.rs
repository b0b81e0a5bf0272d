//! The probe, the region, the pin and the exports, through the real panels.

use bevy_egui::egui::{Key, Modifiers, vec2};
use glam::{DVec3, UVec2};
use raygarden::app::measuring::Measuring;
use raygarden::app::probing::Probing;
use raygarden::app::session::Session;
use raygarden::app::ui::ExportForm;
use raygarden::film::Image;
use raygarden::preview::Shown;
use raygarden::scene::{Sampling, Sky, SkyPicture};
use raygarden::text::MISSING;
use raygarden::transport::sampling::Strategy;

use crate::harness::*;
use crate::support::*;

#[test]
fn the_same_point_is_probed_at_every_scale_and_orbiting_keeps_it_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::in_folder(folder.path());
    window.click("Probe");
    let mut points = Vec::new();
    for scale in [1.0, 1.5, 2.0] {
        window.set_scale(scale);
        window.until_current();
        window.click_at(window.canvas().center() + vec2(30.0, 20.0));
        window.until("the probe", |window| window.shows("Reflection"));
        assert!(!window.shows(MISSING));
        points.push(window.world().resource::<Probing>().found.as_ref().unwrap().probe.paths[0][0].to);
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
    let mut window = Window::in_folder(folder.path());
    window.edit(|document| document.scene.objects = Default::default());
    window.until_current();
    window.click("Pin");
    window.click("Difference");
    *window.part() = Sky::uniform(DVec3::splat(0.75));
    window.until("the difference", |window| {
        window.shows("Unpin") && window.frame().unwrap().pictures[0].rms_difference == Some(0.25)
    });
}

#[test]
fn the_probes_table_names_its_objects_as_text() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("课程.toml"), SCENE.replace("'ball'", "'=1+1'")).unwrap();
    let mut window = Window::in_folder(folder.path());
    window.click("Probe");
    window.click_at(window.canvas().center());
    window.until("the probe", |window| window.shows("Reflection  ·  =1+1"));
    window.click("Save CSV…");
    window.answer(&folder.path().join("probe"));
    window.until_saved();
    let table = std::fs::read_to_string(folder.path().join("probe.csv")).unwrap();
    let column = |line: &str, name: &str| {
        let place = table.lines().next().unwrap().split(',').position(|column| column == name).unwrap();
        line.split(',').nth(place).unwrap().parse::<f64>().unwrap()
    };
    let reflection = table.lines().find(|line| line.starts_with("1,reflection,'=1+1,")).unwrap();
    assert!((column(reflection, "bsdf_g") - 0.7 / std::f64::consts::PI).abs() < 1e-4);
    // A convex ball under a sky of 1 shows its albedo.
    assert!((table.lines().skip(1).map(|line| column(line, "adds_g")).sum::<f64>() / 64.0 - 0.7).abs() < 1e-4);
}

#[test]
fn a_region_shows_how_much_mis_helps_and_its_plot_is_saved() {
    let mut window = Window::open(Some(&reference("room.toml")), None);
    window.until_current();
    window.click("Region");
    let camera = window.camera();
    window.drag(window.canvas().center() + vec2(0.0, -60.0), vec2(24.0, 24.0));
    let readings = |window: &mut Window| {
        window.world().resource::<Measuring>().curve.as_ref().map(|curve| curve.readings.clone()).unwrap_or_default()
    };
    window.until("the curve", |window| readings(window).len() >= 7);
    window.click("Pin this curve");
    let with_mis = readings(&mut window)[6];
    window.part::<Sampling>().strategy = Strategy::Bsdf;
    window.until("the second curve", |window| window.shows("Now: BSDF sampling") && readings(window).len() >= 7);
    let without = readings(&mut window)[6];
    assert!(
        without.pixel_error > 3.0 * with_mis.pixel_error
            && (without.mean - with_mis.mean).abs().cmplt(6.0 * without.error).all()
    );
    assert!(window.shows("× its noise") && !window.shows(MISSING) && window.camera() == camera);

    let folder = tempfile::tempdir().unwrap();
    for button in ["CSV…", "PNG…"] {
        window.click(button);
        window.answer(&folder.path().join("noise"));
        window.until_saved();
    }
    let table = std::fs::read_to_string(folder.path().join("noise.csv")).unwrap();
    assert!(table.contains(&format!("\n1: Both (MIS),64,{}\n", with_mis.pixel_error)), "{table}");
    let plot = read_png(&folder.path().join("noise.png"));
    assert!(
        [[0x6c, 0xb2, 0xf5], [0xf2, 0xb2, 0x4c]].iter().all(|ink| plot
            .pixels
            .iter()
            .filter(|pixel| *pixel == ink)
            .count()
            > 2000)
    );
}

/// The number of pixels in these rows that are as light as a title's letters.
fn ink(image: &Image<[u8; 3]>, rows: std::ops::Range<u32>) -> usize {
    rows.flat_map(|y| (0..image.size.x).map(move |x| UVec2::new(x, y)))
        .filter(|&pixel| image.at(pixel)[1] > 150)
        .count()
}

#[test]
fn a_saved_png_has_the_panes_on_screen_with_their_titles_and_colour_bar() {
    let mut window = Window::boxes(Some("4.1"));
    window.until_current();
    window.until("convergence", |window| window.frame().unwrap().converged);
    let folder = tempfile::tempdir().unwrap();
    window.menu(&["File", "Save the picture"]);
    window.answer(&folder.path().join("panes.png"));
    window.until_saved();
    let (saved, one_path) = (read_png(&folder.path().join("panes.png")), &window.frame().unwrap().pictures[0].shown);
    assert_eq!(saved.size.x, window.canvas().width() as u32);
    // The first pane starts after the gap and under its title.
    let pane = Image::from_fn(one_path.size, |pixel| saved.at(pixel + UVec2::new(6, 22)));
    let same = pane.zip(one_path, |saved, shown| saved == shown[..3]).pixels;
    // The magnifier's frame is drawn on it.
    assert!(same.iter().filter(|&&same| !same).count() < 200 && ink(&saved, 0..22) > 100);
    let row_of_the_bar =
        |y: u32| (0..saved.size.x).filter(|&x| matches!(saved.at(UVec2::new(x, y)), [0..=160, _, 190..=255])).count();
    assert!((saved.size.y - 45..saved.size.y).filter(|&y| row_of_the_bar(y) > 35).count() >= 6);
}

#[test]
fn an_export_is_of_the_view_that_is_shown() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::boxes(None));
    let mut export = |shown| {
        window.world().resource_mut::<Session>().shown = shown;
        window.press(Modifiers::COMMAND, Key::E);
        window.click("EXR");
        let mut form = window.world().resource_mut::<ExportForm>();
        (form.size, form.samples) = (SMALL, 4);
        window.click("Export…");
        let path = folder.path().join(format!("{shown:?}.exr"));
        window.answer(&path);
        window.until_saved();
        let picture = SkyPicture::open(&path).unwrap().panorama;
        Image::from_fn(SMALL, |texel| picture.texel(texel))
    };
    let [all, direct, indirect] = [Shown::Picture, Shown::Direct, Shown::Indirect].map(&mut export);
    assert!(all == render(&window.scene(), 4) && indirect.mean().y > 0.01);
    assert!(direct.zip(&indirect, |direct, indirect| direct + indirect).rms_difference(&all) < 1e-6);
}
