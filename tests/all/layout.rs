//! Every word of every lesson can be read in a small window.

use std::collections::BTreeSet;

use bevy_egui::egui::epaint::{ClippedShape, Shape, TextShape};
use bevy_egui::egui::{self, Event, FontFamily, Label, Modifiers, MouseWheelUnit, Rect, TouchPhase, pos2, vec2};
use raygarden::app::session::Session;
use raygarden::app::steps::Evidence;
use raygarden::app::study::Study;
use raygarden::text::{Language, MISSING};

use crate::harness::*;

/// One row of text as it is painted.
struct Row {
    words: String,
    ink: Rect,
    is_maths: bool,
}

fn texts(shape: &Shape) -> Vec<&TextShape> {
    match shape {
        Shape::Text(text) => vec![text],
        Shape::Vec(shapes) => shapes.iter().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

/// Text that is cut short, cut off, laid over other text, or broken before its punctuation.
fn faults(shapes: &[ClippedShape], window: Rect) -> Vec<String> {
    let (mut faults, mut rows) = (Vec::new(), Vec::<Row>::new());
    // A side panel that scrolls cuts rows at its top and bottom, and nothing else may.
    let scrolls =
        |clip: &Rect| (0.6..0.9).contains(&(clip.height() / window.height())) && clip.width() < 0.4 * window.width();
    let clips = shapes.iter().map(|each| each.clip_rect).filter(scrolls);
    let scrolled_edges: Vec<f32> = clips.flat_map(|clip| [clip.top(), clip.bottom()]).collect();
    for (clip, text) in shapes.iter().flat_map(|each| texts(&each.shape).into_iter().map(|text| (each.clip_rect, text)))
    {
        let (clip, galley) = (clip.intersect(window), &text.galley);
        if galley.elided || galley.text().contains(MISSING) {
            faults.push(format!("cut short or missing: {}", galley.text()));
        }
        let family = galley.job.sections.first().map(|section| section.format.font_id.family.clone());
        for (row, number) in galley.rows.iter().zip(0..).filter(|(row, _)| row.visuals.mesh_bounds.is_positive()) {
            let (words, bounds) = (row.text(), row.visuals.mesh_bounds.translate(row.pos.to_vec2()));
            let ink = bounds.rotate_bb(egui::emath::Rot2::from_angle(text.angle)).translate(text.pos.to_vec2());
            let [above, below] =
                [clip.top(), clip.bottom()].map(|y| if scrolled_edges.contains(&y) { 1e6 } else { 1.0 });
            if !Rect::from_min_max(clip.min - vec2(1.0, above), clip.max + vec2(1.0, below)).contains_rect(ink) {
                faults.push(format!("cut off: {words}"));
            }
            let is_code = family == Some(FontFamily::Monospace);
            if number > 0
                && !is_code
                && words.trim_start_matches('\u{303b}').starts_with(|first| ".,;:)，。；：、）".contains(first))
            {
                faults.push(format!("starts with punctuation: {words}"));
            }
            let is_maths = matches!(family, Some(FontFamily::Name(_))) || words.contains('\u{ac}');
            rows.push(Row { words, ink: ink.intersect(clip).shrink(0.6), is_maths });
        }
    }
    rows.retain(|row| row.ink.is_positive());
    for (index, row) in rows.iter().enumerate() {
        // A formula's glyphs nest, and a line of prose keeps room for them.
        let collides = |other: &&Row| row.ink.intersects(other.ink) && !(row.is_maths && other.is_maths);
        faults.extend(
            rows[..index].iter().filter(collides).map(|other| format!("overlap: {} | {}", other.words, row.words)),
        );
    }
    faults
}

#[test]
fn the_check_finds_each_kind_of_fault() {
    let window = Rect::from_min_size(pos2(0.0, 0.0), vec2(400.0, 300.0));
    let found = |draw: &dyn Fn(&mut egui::Ui)| {
        let input = egui::RawInput { screen_rect: Some(window), ..Default::default() };
        let mut output = egui::Context::default().run_ui(input, |ui| draw(ui));
        output.textures_delta.clear();
        faults(&output.shapes, window).concat()
    };
    let at = |x, y| Rect::from_min_size(pos2(x, y), vec2(60.0, 20.0));
    assert_eq!(found(&|ui| _ = ui.label("Fine")), "");
    assert!(
        found(&|ui| _ = ui.put(at(0.0, 0.0), Label::new("Far too long for its place").truncate())).contains("short")
    );
    assert!(found(&|ui| _ = ui.put(at(380.0, 90.0), Label::new("At the edge").extend())).contains("cut off"));
    assert!(found(&|ui| _ = [0.0, 4.0].map(|y| ui.put(at(0.0, y), Label::new("Twice")))).contains("overlap"));
    assert!(found(&|ui| _ = ui.label("One\n, two")).contains("punctuation"));
}

impl Window {
    /// Those of the whole window, as the right panel is scrolled from its top to its end, and the words at that end.
    fn faults_while_scrolling(&mut self) -> (Vec<String>, String) {
        let (mut found, mut last) = (Vec::new(), Vec::new());
        self.scroll(1e5);
        loop {
            let shapes = &self.0.output().shapes;
            found.extend(faults(shapes, self.0.ctx.content_rect()));
            let in_panel = || shapes.iter().flat_map(|each| texts(&each.shape)).filter(|text| text.pos.x > 860.0);
            let now: Vec<_> = in_panel().map(|text| text.pos.y as i32).collect();
            if std::mem::replace(&mut last, now.clone()) == now {
                return (found, in_panel().map(|text| text.galley.text()).collect());
            }
            self.scroll(-397.0);
        }
    }

    fn scroll(&mut self, points: f32) {
        // At the panel's edge nothing has a tooltip.
        self.0.hover_at(pos2(1258.0, 400.0));
        for phase in [TouchPhase::Start, TouchPhase::Move, TouchPhase::End] {
            let delta = vec2(0.0, if phase == TouchPhase::Move { points } else { 0.0 });
            self.0.event(Event::MouseWheel { unit: MouseWheelUnit::Point, delta, phase, modifiers: Modifiers::NONE });
            self.0.step();
        }
        self.0.run_steps(3);
    }
}

#[test]
fn every_tab_and_step_of_every_lesson_fits_in_both_languages() {
    let (mut window, mut found) = (Window::boxes(None), BTreeSet::new());
    window.click("Pause");
    for lesson in raygarden::lessons::all() {
        let id = lesson.info().id;
        window.visit(id);
        let mut check = |window: &mut Window, place: &str, prepare: &dyn Fn(&mut Window, &raygarden::text::Text)| {
            for language in [Language::Chinese, Language::English] {
                let text = lesson.text(language);
                window.click(&text.get("language-name"));
                prepare(window, &text);
                let (faults, at_the_end) = window.faults_while_scrolling();
                let last_heading = text.page().rsplit("## ").next().unwrap().lines().next().unwrap();
                assert!(place != "learn" || at_the_end.contains(last_heading), "{id}: the text has not scrolled");
                found.extend(faults.iter().map(|fault| format!("{id} {place} {language:?}: {fault}")));
            }
        };
        window.until("final figures", |window| {
            window.world().resource::<Study>().findings_of(&*lesson).is_some_and(|(findings, _)| findings.is_final)
        });
        for tab in ["learn", if lesson.info().code.functions.is_empty() { "questions" } else { "code" }, "numbers"] {
            check(&mut window, tab, &|window, text| window.click(&text.of("tab", tab)));
        }
        window.click("Claims");
        window.until("the claims", |window| window.shows("Try another seed"));
        window.0.ctx.all_styles_mut(|style| style.animation_time = 0.0);
        for fold in ["Checks of the tracer", "More claims"] {
            window.click_containing(fold);
        }
        assert!(window.shows("Holds") && !window.shows("FAILS"));
        check(&mut window, "claims", &|_, _| ());
        window.click("Try this");
        for step in 0..lesson.info().steps.len() {
            window.world().resource_mut::<Session>().paused = false;
            window.click(&format!("Set up step {}", step + 1));
            window.until("the evidence", |window| window.world().resource::<Evidence>().of(&*lesson, step).is_some());
            window.until_current();
            window.world().resource_mut::<Session>().paused = true;
            check(&mut window, &format!("step {}", step + 1), &|_, _| ());
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}
