//! Tests that run over every lesson.

use glam::UVec2;
use raygarden::lessons::kit::{self, Claim, Effort, Estimate, Figure, Lesson};
use raygarden::parameters::{Slot, Value};
use raygarden::text::{Language, MISSING};
use raygarden::{lessons, transport::Settings};

use crate::support::*;

pub const QUICK: Effort = Effort { level: 0, seed: 0, cancelled: &|| false };

#[test]
fn every_claim_holds_and_is_worded_in_every_language() {
    for lesson in lessons::all() {
        for claim in kit::check(&*lesson, 1) {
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

#[test]
fn steps_presets_and_code_are_real() {
    for lesson in lessons::all() {
        let info = lesson.info();
        assert!((3..=5).contains(&info.steps.len()), "{}", info.id);
        let steps: Vec<_> = (0..info.steps.len()).map(|step| lesson.at_step(step)).collect();
        assert!(steps.windows(2).all(|pair| *pair[0] != *pair[1]), "{}", info.id);
        for (_, assignments) in info.presets {
            lesson.defaults().assign(assignments.iter().copied()).unwrap();
        }
        let listing = info.code.listing().unwrap();
        assert!(listing.contains(&format!("fn {}", info.code.function)) && listing.ends_with("\n}"), "{listing}");
        let run = |end: usize| lesson.run_code(&info.code.inputs.iter().map(|input| input.1[end]).collect::<Vec<_>>());
        assert_ne!(run(0), run(1), "{}", info.id);
    }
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
