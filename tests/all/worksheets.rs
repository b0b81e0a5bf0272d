//! Worksheets as a teacher writes them: what they measure, and what their mistakes say.

use std::f64::consts::PI;

use glam::{DVec3, UVec2};
use raygarden::document::{Document, new_worksheet};
use raygarden::lessons::kit::{self, Boxed, Effort, Estimate, Lesson, fitted_slope};
use raygarden::lessons::worksheet::{Formula, typed_number};
use raygarden::preview::still;
use raygarden::scene::Display;
use raygarden::text::Language;

use crate::saving::saved;
use crate::support::*;

const SCENE: &str = "version = 1
camera = { position = [0, 3, 4] }
sun = { elevation = 90, irradiance = 3, angular_radius = 0 }
[[object]]
name = 'the floor.v2'
position = [0, -0.5, 0]
shape = { kind = 'box', size = [40, 1, 40] }
material = { kind = 'diffuse', albedo = [0.6, 0.4, 0.2] }
[[object]]
name = 'lamp'
position = [0, 2, -9]
shape = { kind = 'sphere', radius = 0.1 }
material = { kind = 'metal', eta = 0, k = 1000, roughness = 1, conserve_energy = false }
[worksheet]
title = 'Test'
[[worksheet.slider]]
name = 'h'
key = 'sun.elevation'
range = [10, 90]
[[worksheet.measure]]
name = 'L'
at = [0, 0, 0]
size = 0.3
set.sampling.bounces = 1
";

fn lesson(rest: &str) -> Box<dyn Lesson> {
    read(&format!("{SCENE}{rest}")).unwrap().worksheet().unwrap().boxed()
}

fn reading(lesson: &dyn Lesson, key: &str, seed: u64) -> Vec<Estimate> {
    lesson.measure(Effort::full(seed)).unwrap().reading(key).unwrap().1.estimates()
}

#[test]
fn formulas_read_as_in_print_and_numbers_as_people_type_them() {
    let value =
        |text: &str| Formula::parse(text, &["L"]).map(|formula| formula.value(&|_| DVec3::new(1.0, 2.0, 3.0)).x);
    let cases = [
        ("-2^2", -4.0),
        ("2^3^2", 512.0),
        ("1/2*4", 2.0),
        ("8-2-1", 5.0),
        ("2^-1", 0.5),
        ("L.b×50%", 1.5),
        ("asin(sin(30))", 30.0),
        ("1e-1 + π", 0.1 + PI),
    ];
    cases.into_iter().for_each(|(text, expected)| assert!((value(text).unwrap() - expected).abs() < 1e-12, "{text}"));
    for (text, cause) in
        [("2 L", "operator"), ("l", "did you mean `L`"), ("sine(1)", "`sin`"), ("(1", "`)`"), ("1 +", "missing")]
    {
        assert!(value(text).unwrap_err().to_string().contains(cause), "{text}");
    }
    assert!(value(&"(".repeat(100_000)).is_err());
    [" 0.5 ", "0,5", "0,500", "０。５", "1/2", "0.5 m", "=.5", "50%"]
        .into_iter()
        .for_each(|typed| assert_eq!(typed_number(typed, "m"), Ok(0.5), "{typed}"));
    assert_eq!((typed_number("4 %", "%"), typed_number("−3", "")), (Ok(4.0), Ok(-3.0)));
    assert_eq!(["1,500", "half"].map(|typed| typed_number(typed, "")), [Err("answer-comma"), Err("answer-no-number")]);
}

#[test]
fn sliders_move_the_scene_and_measures_follow_them() {
    let mut lesson = lesson(
        "[[worksheet.slider]]\nname = 'rho'\nrange = [0, 1]\nstart = 0.5
         [worksheet.set]\n'object.the floor.v2.material.albedo.g' = 'rho'
         [[worksheet.measure]]\nname = 'x'\nwhat = 'across'\nat = [0.1, 2.05, -9]\nfrom = [0.1, 2.05, 9]\nsize = 0.6
         set = { sun.irradiance = 0, object.lamp.emission = 5 }
         [[worksheet.measure]]\nname = 'back'\nwhat = 'albedo'\nobject = 'lamp'
         [[worksheet.measure]]\nname = 'area'\nwhat = 'facets'\nobject = 'lamp'\nset.object.lamp.material.roughness = 0.2",
    );
    lesson.assign(["h=30", "rho=0.9"]).unwrap();
    let value = |key| Vec::from_iter(reading(&*lesson, key, 0).iter().map(|estimate| estimate.value));
    assert_close(DVec3::from_slice(&value("L")), DVec3::new(0.6, 0.9, 0.2) * 1.5 / PI, 1e-5);
    for (key, expected) in [("x", -0.1), ("back", 1.0 - 2f64.ln()), ("area", 1.0)] {
        assert!((value(key)[0] - expected).abs() < 1e-3, "{key}: {:?}", value(key));
    }
}

#[test]
fn errors_are_the_spread_between_seeds_and_fall_with_the_samples() {
    let lesson = lesson(
        "[[worksheet.measure]]\nname = 'sky'\nat = [0, 0, 0]\nsize = 1\nsamples = 1
         set = { sun.angular_radius = 60, sampling.sampler = 'random', sampling.strategy = 'bsdf' }
         [[worksheet.measure]]\nname = 'square'\nformula = 'sky.r^2'
         [[worksheet.measure]]\nname = 'ratio'\nformula = 'sky.r / sky.b'
         [[worksheet.measure]]\nname = 'noise'\nwhat = 'noise'\nreadout = false
         set = { sun.angular_radius = 60, sampling.sampler = 'random', sampling.strategy = 'bsdf' }
         [[worksheet.table]]\ntitle = 'Error'\nsweep = 'samples'\nvalues = [1, 4]\nshow = 'noise'\nplot = 'log_log'",
    );
    let reports = Vec::from_iter((0..40).map(|seed| lesson.measure(Effort::full(seed)).unwrap()));
    let of = |key| Vec::from_iter(reports.iter().map(|report| report.reading(key).unwrap().1.estimates()[0]));
    let spread = Estimate::of(of("square").iter().map(|each| each.value)).error * 40f64.sqrt();
    let stated = Estimate::rms(of("square").iter().map(|each| each.error)).value;
    assert!((stated / spread - 1.0).abs() < 0.35, "{stated} {spread}");
    // The channels share their paths, so their ratio has next to no noise.
    assert!(of("ratio").iter().all(|ratio| ratio.error < 0.1 * stated && (ratio.value - 3.0).abs() < 0.01));
    let slope = fitted_slope(reports[0].plots[0].series[0].points.iter().map(|&[x, y]| (x, y)));
    assert!((slope + 0.5).abs() < 0.03, "{slope}");
}

#[test]
fn claims_hold_and_fail_by_case_and_by_channel() {
    let claim = |rest: &str| {
        let claims = kit::check(&*lesson(&format!("[[worksheet.claim]]\ntext = 'So'\n{rest}")), 0);
        Vec::from_iter(claims.iter().map(|claim| format!("{} {}", claim.case, claim.passed())))
    };
    assert_eq!(
        claim("measured = 'L.r'\nequals = '1.8 / pi'\ncases = [{ h = 90 }, { h = 80 }]"),
        ["h = 90 true", "h = 80 false"]
    );
    assert_eq!(claim("measured = 'L.r'\nequals = '1.8 / pi'\nset.h = 80\nwithin = '2%'"), [" true"]);
    assert_eq!(claim("measured = 'L'\nabove = 0.3"), ["R true", "G true", "B false"]);
    assert_eq!(claim("measured = 'min(sqrt(-L.r), 0)'\nbelow = 1"), [" false"]);
}

#[test]
fn panes_differ_in_any_key_and_the_weights_part_the_light() {
    let lesson = lesson(
        "[[worksheet.pane]]\nlabel = 'a'\nsamples = 4
         [[worksheet.pane]]\nlabel = 'b'\nsamples = 4\nset = { h = 30 }
         [[worksheet.pane]]\nlabel = 'c'\ndifference = [1, 2]
         [[worksheet.pane]]\nlabel = 'd'\nweights = true\nsamples = 4",
    );
    let pictures = |lesson: &dyn Lesson, scene| {
        still(scene, &lesson.view(), (UVec2::splat(9), &Display::default().look()), false, &|| false, &|_| ()).unwrap()
    };
    let (sunlit, mut overcast) = (lesson.alone(), lesson.alone());
    let middles = Vec::from_iter(
        pictures(&*lesson, &sunlit).iter().map(|picture| picture.values.as_ref().unwrap().at(UVec2::splat(4)).x),
    );
    assert!(
        middles
            .iter()
            .zip([1.0, 0.5, 0.5, 1.0])
            .all(|(found, share)| (f64::from(*found) - share * 1.8 / PI).abs() < 1e-3),
        "{middles:?}"
    );
    (overcast.sun, overcast.sky) = (None, raygarden::scene::Sky::uniform(DVec3::ONE));
    overcast.sampling.strategy = raygarden::transport::sampling::Strategy::Bsdf;
    let [by_light, by_bsdf] = [&sunlit, &overcast].map(|scene| pictures(&*lesson, scene)[3].shown.at(UVec2::splat(4)));
    assert!(by_light[2] > by_light[0] + 50 && by_bsdf[0] > by_bsdf[2] + 50, "{by_light:?} {by_bsdf:?}");
}

#[test]
fn a_mistake_names_its_line_and_its_cause() {
    let cases = [
        ("[[worksheet.slider]]\nname = 'x'\n!rnage = [0, 1]", "did you mean `range`"),
        ("[[worksheet.slider]]\n!name = 'L 2'\nrange = [0, 1]", "a letter followed"),
        ("[[worksheet.slider]]\n!name = 'h'\nrange = [0, 1]", "is taken"),
        ("[[worksheet.slider]]\nname = 'x'\n!key = 'object.lmap.position'", "did you mean `lamp`"),
        ("[[worksheet.slider]]\nname = 'x'\nkey = 'object.lamp.material.roughness'\n!range = [0, 2]", "from 0 to 1"),
        ("[[worksheet.slider]]\nname = 'x'\nrange = [0, 1]\n!label = { de = 'x' }", "unknown language `de`"),
        ("[worksheet.set]\n!'object.lamp.shape.radius' = 'h - hh'", "did you mean `h`"),
        ("![worksheet.set]\n'object.lamp.shape.radius' = 'h - 20'", "with h = 10"),
        ("[[worksheet.measure]]\nname = 'M'\n!formula = 'M + 1'", "unknown name `M`"),
        ("[[worksheet.measure]]\nname = 'M'\nformula = 'L'\n!samples = 4", "no meaning"),
        ("[[worksheet.measure]]\nname = 'M'\n!samples = 1e9", "from 1 to 65536"),
        ("[[worksheet.table]]\ntitle = 't'\nsweep = 'h'\n!values = [0, 91]\nshow = ['L']", "not 91"),
        ("[[worksheet.claim]]\ntext = 't'\n!measured = 'L'", "exactly one of"),
        ("[[worksheet.step]]\ntext = 't'\n!change = { sun.azimuth = 3 }", "only sliders"),
        (
            "[[worksheet.question]]\nname = 'q'\nkind = 'choice'\ntext = 't'\noptions = [1, 2]\n!correct = 3",
            "from 1 to 2",
        ),
        (
            "[[worksheet.question]]\nname = 'q'\nkind = 'code'\ntext = 't'\nobject = 'lamp'\nstart = '''\n\n!fn brdf() {}'''",
            "Line 2",
        ),
        ("![worksheet.question]\nname = 'q'", "[[worksheet.question]]"),
        ("[lesson.worksheet]\n!hh = 3", "did you mean `h`"),
    ];
    for (rest, cause) in cases {
        let text = format!("{SCENE}{rest}");
        let line = text.lines().position(|line| line.starts_with('!')).unwrap() + 1;
        let error = format!("{:#}", read(&text.replace('!', "")).unwrap_err());
        assert!(error.starts_with(&format!("test.toml:{line}:")) && error.contains(cause), "{rest}\n{error}");
    }
}

#[test]
fn the_template_holds_and_is_worded_in_both_languages() {
    let document = Document::read(&new_worksheet()).unwrap();
    let worksheet = document.worksheet().unwrap();
    assert!(kit::check(worksheet, 0).iter().filter(|claim| claim.passed()).count() == 5);
    assert_eq!(Language::ALL.map(|language| worksheet.text(language).get("title")), ["Slanting light", "斜射的光"]);
    assert_eq!(saved(&document), new_worksheet().text);
}

#[test]
fn settings_and_answers_are_saved_and_flying_never_moves_the_measures() {
    let mut document = Document::read(&new_worksheet()).unwrap();
    let lesson = &mut document.lessons.last_mut().unwrap().lesson;
    lesson.assign(["height=12", "student=李 \"雷\"", "half=31", "matte_draft=fn"]).unwrap();
    assert_eq!(lesson.restarted().values().iter().zip(lesson.values()).filter(|(a, b)| *a != b).count(), 1);
    let (values, viewpoint) = (lesson.values(), lesson.viewpoint());
    document.scene.camera.position.x += 5.0;
    let mut again = read(&saved(&document)).unwrap().worksheet().unwrap().boxed();
    assert_eq!((again.values(), again.viewpoint()), (values, viewpoint));
}

#[test]
fn the_version_1_worksheet_with_every_key_opens_whole() {
    let document = Document::open(Some(&fixture("version-1-worksheet.toml"))).unwrap();
    let (worksheet, text) = (document.worksheet().unwrap(), Language::English.text());
    assert_eq!(document.to_toml(document.source.folder()).unwrap(), document.source.text);
    assert_eq!(raygarden::document::totals(&worksheet.marks(0, &text)), (5.0, 6.0, 1));
    assert_eq!(
        (worksheet.view().panes.len(), worksheet.diagram().marks.len(), worksheet.lighting().sun.unwrap().elevation),
        (4, 3, 41.0)
    );
    assert!(kit::check(worksheet, 0).iter().all(|claim| claim.passed()) && document.scene.codes()[0].1.draft == "fn");
}

#[test]
fn each_built_in_worksheet_is_a_file_that_any_teacher_could_have_written() {
    for built_in in raygarden::lessons::worksheet::built_in() {
        let path = format!("{}/assets/worksheets/{}.toml", env!("CARGO_MANIFEST_DIR"), built_in.info().id);
        let mut own = Document::open(Some(path.as_ref())).unwrap().worksheet().unwrap().boxed();
        assert_eq!((own.values(), own.diagram()), (built_in.boxed().values(), built_in.diagram()));
    }
}
