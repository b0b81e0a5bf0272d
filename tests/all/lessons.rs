//! Tests that run over every lesson.

use glam::UVec2;
use raygarden::lessons::kit::{self, Claim, Effort, Estimate, Figure, Lesson};
use raygarden::parameters::{Slot, Value};
use raygarden::preview::{Picture, still};
use raygarden::scene::Display;
use raygarden::text::{Language, MISSING};
use raygarden::{lessons, transport::Settings};

use crate::support::*;

pub const QUICK: Effort = Effort { level: 0, seed: 0, cancelled: &|| false };

#[test]
fn every_claim_holds_and_is_worded_in_every_language() {
    for lesson in lessons::all() {
        let (claims, main) = (kit::check(&*lesson, 1), lesson.info().main_claims);
        assert!(
            (2..=3).contains(&main.len()) && main.iter().all(|name| claims.iter().any(|claim| claim.name == *name))
        );
        for claim in claims {
            assert!(claim.passed(), "{}: {claim:?}", lesson.info().id);
            for language in Language::ALL {
                let statement = claim.statement(&lesson.text(language));
                assert!(!statement.contains(MISSING), "{} {language:?}: {statement}", lesson.info().id);
            }
        }
    }
}

#[test]
fn claims_can_fail() {
    let noisy = |value| Estimate { value, error: 0.1 };
    assert!(Claim::near("", noisy(1.4), 1.0, 0.0).passed() && !Claim::near("", noisy(1.6), 1.0, 0.0).passed());
    assert!(Claim::above("", noisy(1.6), 1.0).passed() && !Claim::above("", noisy(1.4), 1.0).passed());
    assert!(Claim::below("", noisy(0.4), 1.0).passed() && !Claim::below("", noisy(0.6), 1.0).passed());
    assert!(Claim::rounds_to("", 0.49656, 0.4966, 4).passed() && !Claim::rounds_to("", 0.49654, 0.4966, 4).passed());
    assert!(!Claim::near("", f64::NAN, 0.0, 1.0).passed());
}

/// The lesson with each parameter in turn at each end of its slider, or at each of its choices.
fn extremes(lesson: &dyn Lesson) -> Vec<Box<dyn Lesson>> {
    let mut all = Vec::new();
    for field in lesson.defaults().fields() {
        let values = match field.slot {
            Slot::Text(_) => Vec::new(),
            Slot::Switch(on) => vec![Value::Switch(!*on)],
            Slot::Choice(choice) => choice.names().iter().map(|&name| Value::Text(name.into())).collect(),
            _ => field.spec.slider.map(Value::Number).to_vec(),
        };
        for value in values {
            all.push(lesson.defaults());
            all.last_mut().unwrap().set(field.key, &value).unwrap();
        }
    }
    all
}

#[test]
fn both_ends_of_every_slider_render_and_measure() {
    for lesson in lessons::all().iter().flat_map(|lesson| extremes(&**lesson)) {
        let settings = lesson.view().exposures.last().map_or_else(Settings::default, |exposure| exposure.settings);
        let picture = render_with(&lesson.alone(), settings, UVec2::new(48, 32), 1);
        assert!(picture.pixels.iter().all(|pixel| pixel.min_element() >= 0.0), "{lesson:?}");
        let report = lesson.measure(QUICK).unwrap();
        assert!(
            report.tables.iter().all(|table| table.rows.iter().all(|row| row.len() == table.columns.len())),
            "{lesson:?}"
        );
    }
}

pub fn starts(lesson: &dyn Lesson) -> Vec<f64> {
    lesson.info().code.inputs.iter().map(|input| input.start).collect()
}

#[test]
fn presets_are_real() {
    for lesson in lessons::all() {
        for (_, assignments) in lesson.info().presets {
            lesson.defaults().assign(assignments.iter().copied()).unwrap();
        }
    }
}

#[test]
fn each_name_that_the_code_gives_a_value_shows_it_and_follows_the_inputs() {
    for lesson in lessons::all() {
        let (id, code) = (lesson.info().id, &lesson.info().code);
        let lines = |inputs: &[f64]| code.annotated(&*lesson, inputs).into_iter().flatten().collect::<Vec<_>>();
        let (mut runs, usual) = (Vec::new(), lines(&starts(&*lesson)));
        for (index, input) in code.inputs.iter().enumerate() {
            let [low, high] = input.range.map(|end| {
                let mut inputs = starts(&*lesson);
                inputs[index] = end;
                lines(&inputs)
            });
            assert_ne!(low, high, "{id} {}", input.key);
            runs.extend([low, high]);
        }
        for (place, line) in usual.iter().enumerate() {
            assert!(!["Simd", "<S>", "splat", "watch!", "//"].iter().any(|word| line.code.contains(word)), "{line:?}");
            // A name that changes shows its value where it last does.
            let places = place..if line.code.contains("let mut") { usual.len() } else { place + 1 };
            let shown =
                runs.iter().chain([&usual]).flat_map(|lines| &lines[places.clone()]).flat_map(|line| &line.values);
            let shown: Vec<_> = shown.flat_map(|(name, _)| [*name, name.split('.').next().unwrap()]).collect();
            let is_let = line.code.trim().starts_with("let ");
            assert!(!is_let || line.given().all(|name| shown.contains(&name)), "{id}: {line:?}");
        }
    }
}

#[test]
fn the_codes_values_are_those_of_the_physics() {
    let value = |id: &str, inputs: &[f64], name: &str| {
        let lesson = lessons::find(id).unwrap();
        let lines = lesson.info().code.annotated(&*lesson, inputs).into_iter().flatten();
        lines.flat_map(|line| line.values).find(|(known, _)| *known == name).unwrap().1
    };
    assert!((value("6.1", &[1.0], "left")[0] - 0.4966).abs() < 1e-4);
    assert!((value("6.3", &[1.0], "through")[1] - 0.663).abs() < 1e-3);
    assert!((value("6.5", &[], "depth")[0] - 2.36).abs() < 0.01);
    let first_line = |id: &str| {
        let lesson = lessons::find(id).unwrap();
        lesson.info().code.annotated(&*lesson, &starts(&*lesson))[0].swap_remove(0).code
    };
    assert_eq!(first_line("4.1"), "fn bounce(path, bsdf, scene) {");
    assert_eq!(first_line("6.4"), "fn sheen(height, cos_view, cos_light, sin_half) {");
    let open_ground = 0.6 * 2.6 * 38f32.to_radians().sin() / std::f32::consts::PI;
    assert!((value("4.1", &[1.0, 1.0, 1.0], "direct")[1] - open_ground).abs() < 1e-4);
}

#[test]
fn every_diagram_has_grips_that_stay_inside_it_and_under_the_pointer() {
    let is_inside = |point: glam::Vec2| point == point.clamp(glam::Vec2::ZERO, kit::Diagram::SIZE);
    for lesson in lessons::all() {
        let (id, grips) = (lesson.info().id, lesson.diagram().grips);
        assert!(!grips.is_empty(), "{id}");
        for (index, grip) in grips.iter().enumerate() {
            for &(value, place) in [grip.track[0], grip.track[grip.track.len() - 1]].iter() {
                let mut dragged = lesson.defaults();
                dragged.set(grip.key, &Value::Number(value)).unwrap();
                let at = dragged.diagram().grips[index].at;
                assert!(is_inside(at) && at.distance(place) < 0.5, "{id} {} = {value}: {at} {place}", grip.key);
            }
        }
    }
}

/// The RMS of how far a picture from after the step is from one from before, inside `frame`, in levels of the screen.
/// The second figure is the same for two pictures from before.
fn change_in_frame(states: &[Box<dyn Lesson>; 2], [left, bottom, right, top]: [f32; 4]) -> [f64; 2] {
    let size = UVec2::new(72, 48);
    let shown = |lesson: &dyn Lesson, seed| {
        let (mut view, lighting) = (lesson.view(), lesson.lighting());
        for exposure in &mut view.exposures {
            exposure.samples = exposure.samples.min(64);
            exposure.settings.seed += if view.panes.len() == 1 { seed } else { 0 };
        }
        let tone_mapping = lighting.tone_mapping.unwrap_or(true);
        let look = Display { exposure: lighting.exposure, tone_mapping, ..Display::default() }.look();
        still(&lesson.alone(), &view, (size, &look), true, &|| false, &|_| ()).unwrap()
    };
    let is_framed = |index: &u32| {
        let [x, y] = [(index % size.x) as f32 - 35.5, 23.5 - (index / size.x) as f32].map(|part| part / 24.0);
        (left..right).contains(&x) && (bottom..top).contains(&y)
    };
    let before = shown(&*states[0], 0);
    [shown(&*states[1], 1), shown(&*states[0], 1)].map(|others| {
        let in_pane = |(one, other): (&Picture, &Picture)| {
            let pixels = (0..size.x * size.y).filter(is_framed).map(|index| index as usize);
            let channels =
                pixels.flat_map(|index| one.shown.pixels[index].into_iter().zip(other.shown.pixels[index]).take(3));
            Estimate::rms(channels.map(|(a, b)| f64::from(a) - f64::from(b))).value
        };
        before.iter().zip(&others).map(in_pane).fold(0.0, f64::max)
    })
}

#[test]
fn each_step_changes_one_thing_which_shows_in_its_figures_and_in_its_frame() {
    let mut faults = Vec::new();
    for lesson in lessons::all() {
        assert!((3..=8).contains(&lesson.info().steps.len()));
        for (step, number) in lesson.info().steps.iter().zip(1..) {
            let (name, mut states) = (format!("{} step {number}", lesson.info().id), step.states(&*lesson));
            let [before, after] = states.each_mut().map(|state| state.values());
            assert_eq!(before.iter().zip(&after).filter(|(before, after)| before != after).count(), 1, "{name}");
            assert!((1..=2).contains(&step.readouts.len()), "{name}");
            let reports = states.each_ref().map(|state| state.measure(Effort { level: 1, ..QUICK }).unwrap());
            assert!(step.plot.is_none_or(|key| reports[1].plots.iter().any(|plot| plot.key == key)), "{name}");
            let has_moved = |key: &&str| {
                let [before, after] = reports.each_ref().map(|report| report.reading(key).unwrap().1.estimates());
                let differ = |(a, b): (&Estimate, &Estimate)| (a.value - b.value).abs() > 4.0 * a.minus(*b).error;
                before.len() != after.len() || before.iter().zip(&after).any(differ)
            };
            if step.readouts.iter().filter(|key| has_moved(key)).count() == 0 {
                faults.push(format!("{name}: no figure moves"));
            }
            // What is only drawn over the picture is not in these.
            let is_drawn = states[0].alone() == states[1].alone() && states[0].overlay() != states[1].overlay();
            if let Some(frame) = step.place.frame().filter(|_| !is_drawn) {
                let [change, noise] = change_in_frame(&states, frame);
                if change.powi(2) - noise.powi(2) < 5f64.powi(2) {
                    faults.push(format!("{name}: the frame changes by {change:.1} levels, with noise of {noise:.1}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_cancelled_measurement_gives_nothing() {
    assert!(lessons::find("4.2").unwrap().measure(Effort { cancelled: &|| true, ..QUICK }).is_none());
}

#[test]
fn csv_keeps_every_digit_and_gives_errors_and_channels_their_own_columns() {
    let mut report = kit::Report::default();
    let row = vec![
        Figure::Label("sunlit"),
        Estimate { value: 0.123_456_789, error: 0.01 }.into(),
        glam::DVec3::X.into(),
        Figure::Missing,
    ];
    report.table("t", &[("band", ""), ("mean", "%"), ("colour", ""), ("drop", "")], [row]);
    assert_eq!(
        report.tables[0].csv(),
        "band,mean,mean_error,colour_r,colour_g,colour_b,drop\nsunlit,0.123456789,0.01,1,0,0,\n"
    );
}

fn readout(id: &str, assignments: &[&str], key: &str) -> Vec<Estimate> {
    let mut lesson = lessons::find(id).unwrap();
    lesson.assign(assignments.iter().copied()).unwrap();
    lesson.measure(QUICK).unwrap().readouts.iter().find(|readout| readout.0 == key).unwrap().2.estimates()
}

#[test]
fn with_no_interface_each_photon_that_reaches_a_face_leaves() {
    let [hits, escape] = ["boundary_hits", "escape"].map(|key| readout("6.6", &["sigma_a=0.4"], key)[1].value);
    assert!(escape < 0.5 && (hits - escape).abs() < 1e-5, "{hits} {escape}");
}

#[test]
fn a_sweep_of_the_light_takes_the_lessons_light_in_every_frame() {
    let mut document = raygarden::document::Document::open(None).unwrap();
    document.scene.sun = None;
    let sweep =
        raygarden::document::Sweep { lesson: Some("6.5"), key: "sun_elevation".into(), range: [10.0, 30.0], frames: 3 };
    let elevations = [0, 1, 2].map(|frame| sweep.at(&document, frame).unwrap().scene.sun.map(|sun| sun.elevation));
    assert_eq!(elevations, [10.0, 20.0, 30.0].map(Some));
}

#[test]
fn each_exercise_starts_unsolved_and_each_worksheet_has_its_own_words_in_chinese() {
    for worksheet in lessons::worksheet::built_in() {
        let id = worksheet.info().id;
        for (place, question) in worksheet.questions().iter().enumerate() {
            let [english, chinese] = Language::ALL.map(|language| worksheet.text(language).of("own", question.name));
            assert_ne!(english, chinese, "{id}");
            let verdicts = worksheet.verdicts(place, QUICK).unwrap();
            assert!(
                verdicts.is_empty() || verdicts.iter().any(|verdict| !verdict.claim.passed()),
                "{id} {}",
                question.name
            );
        }
    }
}
