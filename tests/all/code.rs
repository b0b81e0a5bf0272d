//! Materials in code: their pictures, and the verdicts on them.

use glam::DVec3;
use raygarden::film::{Film, Layers};
use raygarden::lessons::exercise::{Verdict, against_solution, verdicts};
use raygarden::math::InstructionSet;
use raygarden::scene::{Code, Material};
use raygarden::text::{Language, MISSING};
use raygarden::transport::{Settings, Tracer};

use crate::saving::saved;
use crate::support::*;

const LAMBERT: &str = "const PI = 3.14159265;
fn brdf(wi: vec3f, wo: vec3f) -> vec3f { return vec3f(0.8, 0.5, 0.2) / PI; }
fn sample(wo: vec3f, u: vec2f) -> vec3f { return vec3f(sqrt(u.x) * vec2f(cos(2 * PI * u.y), sin(2 * PI * u.y)), sqrt(1 - u.x)); }
fn pdf(wi: vec3f, wo: vec3f) -> f32 { return wi.z / PI; }";

const GGX: &str = "const PI = 3.14159265;
const alpha = 0.3; // slider 0.01 to 1
fn D(h: vec3f) -> f32 { let d = dot(h.xy, h.xy) + alpha * alpha * h.z * h.z; return alpha * alpha / (PI * d * d); }
fn G(w: vec3f) -> f32 { return 2 * w.z / (w.z + sqrt(alpha * alpha + (1 - alpha * alpha) * w.z * w.z)); }
fn brdf(wi: vec3f, wo: vec3f) -> vec3f { return vec3f(D(normalize(wi + wo)) * G(wi) * G(wo) / (4 * wi.z * wo.z)); }
fn sample(wo: vec3f, u: vec2f) -> vec3f {
    let tan = alpha * sqrt(u.x / (1 - u.x));
    return reflect(-wo, normalize(vec3f(tan * cos(2 * PI * u.y), tan * sin(2 * PI * u.y), 1)));
}
fn pdf(wi: vec3f, wo: vec3f) -> f32 { let h = normalize(wi + wo); return D(h) * h.z / (4 * dot(wo, h)); }";

/// The manual's own.
pub fn phong() -> String {
    include_str!("../../docs/code.md").replace("\r\n", "\n").split("'''\n").nth(1).unwrap().into()
}

fn coded(source: &str) -> String {
    format!("'code', source = '''{source}'''")
}

fn garden_of(materials: [&str; 2]) -> String {
    let lights = "camera = { position = [0, 2, 5] }\nsun = { elevation = 40, azimuth = 140 }\nsky = { kind = 'uniform', radiance = 0.3 }\n";
    let balls = [-0.6, 0.6].into_iter().zip(materials).map(|(x, material)| object("'sphere'", material, [x, 0.5, 0.0]));
    format!("{lights}{FLOOR}{}", String::from_iter(balls))
}

#[test]
fn code_gives_the_picture_of_the_built_in_that_it_copies_in_every_instruction_set() {
    let no_sampler = "fn brdf(wi: vec3f, wo: vec3f) -> vec3f { return vec3f(0.1, 0.3, 0.9) / 3.14159265; }";
    let built_in = scene(&garden_of(["'diffuse', albedo = [0.8, 0.5, 0.2]", "'diffuse', albedo = [0.1, 0.3, 0.9]"]));
    let (expected, world) =
        (render(&built_in, 256), scene(&garden_of([&coded(LAMBERT), &coded(no_sampler)])).snapshot());
    for instruction_set in InstructionSet::available() {
        let mut tracer = Tracer::new(&world, Settings::default());
        tracer.instruction_set = instruction_set;
        let picture = Film::exposed(&tracer, SMALL, Layers::default(), 256).mean();
        assert!(
            picture.pixels.iter().zip(&expected.pixels).all(|(found, expected)| found.abs_diff_eq(*expected, 0.02))
        );
    }
}

#[test]
fn ggx_in_code_reflects_what_the_built_in_metal_does_under_each_strategy() {
    let furnace = |material: &str, strategy: &str| {
        let head = "camera = { position = [0, 0, 3], fov = 5 }\nsun = { elevation = 20, azimuth = 180, angular_radius = 20 }\n";
        let text = format!("{head}sampling.strategy = '{strategy}'\n{}", object("'sphere'", material, [0.0; 3]));
        render(&scene(&text), 256).mean()
    };
    let expected =
        furnace(&format!("'metal', eta = 0, k = 1000, conserve_energy = false, roughness = {}", 0.3f64.sqrt()), "mis");
    ["mis", "light", "bsdf"]
        .into_iter()
        .for_each(|strategy| assert_close(furnace(&coded(GGX), strategy), expected, 0.01 * expected.x));
}

#[test]
fn nan_and_negative_results_are_black_and_a_room_that_gains_light_stays_finite() {
    let giving = |value: &str| coded(&format!("fn brdf(wi: vec3f, wo: vec3f) -> vec3f {{ return vec3f({value}); }}"));
    let black = render(&scene(&garden_of(["'diffuse', albedo = 0"; 2])), 4);
    assert!(render(&scene(&garden_of([&giving("sqrt(-wi.z)"), &giving("-wi.z")])), 4).rms_difference(&black) < 1e-6);
    let bulb = object("'point', intensity = 1", "'diffuse'", [0.0; 3]);
    let room = |material: &str| render(&scene(&(object("'box', size = [9, 9, 20]", material, [0.0; 3]) + &bulb)), 4);
    let (gaining, white) = (room(&giving("1")), room("'diffuse', albedo = 0.8"));
    assert!(gaining.pixels.iter().all(|pixel| pixel.x < 10.0) && gaining.mean().x > 2.0 * white.mean().x);
    let head = "camera = { position = [0, 0, 3], fov = 5 }\nsky = { kind = 'uniform', radiance = 1 }\n";
    let furnace = scene(&(head.to_owned() + &object("'sphere'", &giving("0.8"), [0.0; 3])));
    assert_close(render(&furnace, 64).mean(), DVec3::splat(0.8 * std::f64::consts::PI), 0.01);
}

fn mistakes(verdicts: Vec<Verdict>) -> Vec<&'static str> {
    for (verdict, language) in verdicts.iter().flat_map(|verdict| Language::ALL.map(|language| (verdict, language))) {
        assert!(
            !(verdict.words(&language.text()) + &verdict.claim.statement(&language.text())).contains(MISSING),
            "{verdict:?}"
        );
    }
    verdicts.iter().filter(|verdict| !verdict.claim.passed()).map(|verdict| verdict.finding.unwrap()).collect()
}

#[track_caller]
fn edited(source: &str, from: &str, to: &str) -> String {
    assert!(source.contains(from), "{from}");
    source.replacen(from, to, 1)
}

#[test]
fn right_code_holds_however_narrow_its_lobe() {
    let widths = ["1.0", "0.05", "0.01"].map(|alpha| edited(GGX, "0.3;", &format!("{alpha};")));
    let powers = ["1.0", "500.0", "5000.0"].map(|power| edited(&phong(), "40.0;", &format!("{power};")));
    for (source, seed) in widths.iter().chain(&powers).chain([&LAMBERT.into()]).zip(0..) {
        let found = verdicts(source, seed).unwrap();
        assert!(found.len() == 6 && mistakes(found.clone()).is_empty(), "{source}: {found:#?}");
    }
}

#[test]
fn each_classic_mistake_is_caught_and_named() {
    let cases: [(&str, &str, &str, &[&str]); _] = [
        (LAMBERT, "0.2) / PI", "0.2)", &["gains_pi"]),
        (LAMBERT, "0.2) / PI", "0.2) * 9", &["gains"]),
        (LAMBERT, "0.2) / PI", "0.2) / PI * wi.z", &["cosine_of_wi"]),
        (LAMBERT, "wi.z / PI", "wi.z", &["pdf_pi", "only_scale"]),
        (LAMBERT, "wi.z / PI", "1 / PI", &["not_normalised", "pdf_cosine"]),
        (LAMBERT, "wi.z / PI", "0.5 / PI", &["not_the_samplers"]),
        (LAMBERT, "sqrt(u.x) * vec2f", "u.x * vec2f", &["sample_not_unit", "not_the_samplers"]),
        (LAMBERT, "0.2) / PI", "0.2) * sqrt(wi.z * wo.z - 0.01) / PI", &["brdf_no_number"]),
        (GGX, "4 * wi.z * wo.z", "4 * wi.z", &["cosine_of_wo"]),
        (GGX, "4 * wi.z * wo.z", "4 * wo.z", &["cosine_of_wi"]),
        (GGX, "D(h) * h.z", "D(h)", &["not_normalised", "pdf_cosine"]),
        (GGX, "G(wi) * G(wo)", "G(wo) * G(wo) * wi.z", &["one_way"]),
    ];
    for (source, from, to, expected) in cases {
        assert_eq!(mistakes(verdicts(&edited(source, from, to), 0).unwrap()), expected, "{to}");
    }
    let with_a_base = edited(&phong(), "return tint * (shininess + 2.0) * lobe(wi, wo);", "return tint * 0.1;");
    assert_eq!(mistakes(verdicts(&with_a_base, 0).unwrap()), ["unreached"]);
}

#[test]
fn a_solution_catches_what_no_law_does_and_takes_any_code_that_is_as_good() {
    let dark = edited(LAMBERT, "0.8, 0.5", "0.2, 0.2");
    let uniform = edited(&edited(LAMBERT, "wi.z / PI", "0.5 / PI"), "sqrt(u.x) *", "sqrt(1 - u.x * u.x) *")
        .replace("sqrt(1 - u.x))", "u.x)");
    let cases: [(String, &str, &[&str]); _] = [
        (edited(&dark, "0.2) / PI", "0.2)"), &dark, &["lacks_pi"]),
        (edited(GGX, "4 * wi.z * wo.z", "4"), GGX, &["both_cosines"]),
        (edited(GGX, "const alpha = 0.3; // slider 0.01 to 1", "const alpha = 0.3;"), GGX, &["ignores_slider"]),
        (uniform, LAMBERT, &["noisy"]),
        (LAMBERT.split("fn sample").next().unwrap().into(), LAMBERT, &["no_sampler"]),
        (edited(&edited(GGX, "0.3;", "0.9;"), "alpha * alpha / (PI * d * d)", "pow(alpha / d, 2.0) / PI"), GGX, &[]),
    ];
    for (source, solution, expected) in cases {
        assert!(mistakes(verdicts(&source, 0).unwrap()).is_empty(), "{source}");
        assert_eq!(mistakes(against_solution(&source, solution, 0).unwrap()), expected, "{source}");
    }
}

#[test]
fn an_error_in_a_files_code_names_the_files_line() {
    for ending in ["\n", "\r\n"] {
        let text = format!(
            "version = 1\n{}",
            object("'sphere'", &coded(&format!("\n{}", LAMBERT.replace("wi.z", "wi.q"))), [0.0; 3])
        );
        let error = read(&text.replace('\n', ending)).unwrap_err().to_string();
        assert!(error.starts_with("test.toml:9:") && error.contains("Line 4") && error.contains("| fn pdf"), "{error}");
    }
}

#[test]
fn a_draft_with_an_error_is_saved_beside_the_code_that_runs() {
    let (mut document, mut code) = (read(&garden_of(["'diffuse'"; 2])).unwrap(), Code::default());
    [LAMBERT, "fn brdf( ''' \"\"\" # 半"].into_iter().for_each(|typed| code.edit(typed));
    assert_eq!((code.source.as_str(), code.typed().contains('半')), (LAMBERT, true));
    document.scene.objects[1].material = Material::Code(code.clone());
    assert_eq!(read(&saved(&document)).unwrap().scene.objects[1].material, Material::Code(code.clone()));
    assert_close(Material::Code(code).color(), DVec3::new(0.8, 0.5, 0.2), 1e-5);
}
