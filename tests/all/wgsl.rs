//! WGSL computes what its standard says, and a stranger's can do nothing else.

use glam::{Mat3, Vec3, vec3};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use raygarden::math::{Float, MAX_LANES, portable};
use raygarden::text::{Language, MISSING};
use raygarden::wgsl::{MAX_SOURCE_BYTES, Shader, marked};

const HEADING: &str = "fn brdf(wi: vec3f, wo: vec3f) -> vec3f";

/// Each lane has other inputs, and so takes its own way through the code.
#[track_caller]
fn assert_computes(helpers: &str, body: &str, expected: impl Fn(Vec3, Vec3) -> Vec3) {
    let source = format!("{helpers}\n{HEADING} {{ {body} }}");
    let shader = Shader::of(&source).unwrap_or_else(|fault| panic!("{body}: {fault:?}"));
    let mut random = rand_pcg::Pcg32::seed_from_u64(0);
    for _ in 0..50 {
        let numbers = [(); 6].map(|()| [(); MAX_LANES].map(|()| random.random_range(-0.99f32..0.99)));
        let results = shader.brdf.run(&numbers.map(|number| Float::load(portable(), &number)));
        for lane in [0, 1, 2, 3] {
            let [wi, wo] = [0, 3].map(|first| Vec3::from([0, 1, 2].map(|part| numbers[first + part][lane])));
            let (found, expected) = (Vec3::from(results.map(|result| result.lane(lane))), expected(wi, wo));
            assert!(
                found.abs_diff_eq(expected, 2e-5 * (1.0 + expected.abs().max_element())),
                "{body}: {found} {expected}"
            );
        }
    }
}

#[test]
fn built_in_functions_match_the_standard_librarys() {
    type Case = (&'static str, fn(Vec3, Vec3) -> Vec3);
    let cases: [Case; _] = [
        ("abs(wi) - sign(wo) + min(wi, wo) * max(wi, wo)", |a, b| a.abs() - b.signum() + a.min(b) * a.max(b)),
        ("floor(3 * wi) + 2 * ceil(3 * wo) + fract(5 * wo)", |a, b| {
            (3.0 * a).floor() + 2.0 * (3.0 * b).ceil() + (5.0 * b).fract_gl()
        }),
        ("round(3 * wi) + 2 * trunc(3 * wo) + (5 * wi) % 0.7", |a, b| {
            (3.0 * a).round() + 2.0 * (3.0 * b).trunc() + (5.0 * a) % 0.7
        }),
        ("sin(9 * wi) + 2 * cos(9 * wo) + tan(wi)", |a, b| {
            (9.0 * a).map(f32::sin) + 2.0 * (9.0 * b).map(f32::cos) + a.map(f32::tan)
        }),
        ("asin(wi) + 2 * acos(wo) + atan(9 * wi)", |a, b| {
            a.map(f32::asin) + 2.0 * b.map(f32::acos) + (9.0 * a).map(f32::atan)
        }),
        ("sinh(wi) + 2 * cosh(wo) + tanh(200 * wi)", |a, b| {
            a.map(f32::sinh) + 2.0 * b.map(f32::cosh) + (200.0 * a).map(f32::tanh)
        }),
        ("vec3f(atan2(wi.x, wo.y), degrees(wi.y), radians(wi.z))", |a, b| {
            vec3(a.x.atan2(b.y), a.y.to_degrees(), a.z.to_radians())
        }),
        ("exp(wi) + exp2(wo) + log(abs(wi)) + log2(abs(wo))", |a, b| {
            a.exp() + b.map(f32::exp2) + a.abs().map(f32::ln) + b.abs().map(f32::log2)
        }),
        ("vec3f(pow(wi.x, 5.0), pow(abs(wi.y), wo.x), pow(0.0 * wi.z + 0.0, 2.5))", |a, b| {
            vec3(a.x.powi(5), a.y.abs().powf(b.x), 0.0)
        }),
        ("sqrt(abs(wi)) + inverseSqrt(wo + 2)", |a, b| a.abs().powf(0.5) + (b + 2.0).powf(-0.5)),
        ("clamp(wi, vec3(-0.2), vec3(0.5)) + saturate(2 * wo)", |a, b| {
            a.map(|x| x.clamp(-0.2, 0.5)) + (2.0 * b).map(|x| x.clamp(0.0, 1.0))
        }),
        ("mix(wi, wo, wi.x) + fma(wi, wo, wo) + step(wi, wo)", |a, b| {
            a.lerp(b, a.x) + a * b + b + Vec3::from(a.cmple(b))
        }),
        ("smoothstep(vec3(-0.5), vec3(0.5), wi)", |a, _| {
            (a + 0.5).map(|t| t.clamp(0.0, 1.0)).map(|t| t * t * (3.0 - 2.0 * t))
        }),
        ("cross(wi, wo) + dot(wi, wo) + normalize(wi) * length(wo) - distance(wi, wo)", |a, b| {
            a.cross(b) + a.dot(b) + a.normalize() * b.length() - a.distance(b)
        }),
        ("reflect(wi, normalize(wo)) + faceForward(wo, wi, wo)", |a, b| {
            a.reflect(b.normalize()) - b * a.dot(b).signum()
        }),
        ("refract(normalize(wi), normalize(wo), 1.3)", |a, b| a.normalize().refract(b.normalize(), 1.3)),
        ("select(wi, wo, wi < wo).zxy + f32(all(wi > wo)) + 2 * f32(any(wi >= wo))", |a, b| {
            let larger = a.max(b);
            vec3(larger.z, larger.x, larger.y) + f32::from(a.cmpgt(b).all()) + 2.0 * f32::from(a.cmpge(b).any())
        }),
        ("mat3x3f(wi, wo, wi.zyx) * wo + 2 * (wi * mat3x3f(wo, wi, -wo))", |a, b| {
            Mat3::from_cols(a, b, vec3(a.z, a.y, a.x)) * b + 2.0 * vec3(a.dot(b), a.dot(a), -a.dot(b))
        }),
        ("(mat2x3f(wi, wo) * transpose(mat2x3f(wo, wi)))[1]", |a, b| a * b.y + b * a.y),
        ("vec3f(vec3i(9 * wi) / 2 + vec3i(9 * wo) % 4) + f32((u32(abs(99 * wi.x)) >> 1u) ^ 5u)", |a, b| {
            ((9.0 * a).as_ivec3() / 2 + (9.0 * b).as_ivec3() % 4).as_vec3()
                + (((99.0 * a.x).abs() as u32 >> 1) ^ 5) as f32
        }),
    ];
    cases.into_iter().for_each(|(formula, expected)| assert_computes("", &format!("return {formula};"), expected));
}

#[test]
fn each_lane_takes_its_own_way_through_branches_loops_and_calls() {
    let branches = "if wi.x > 0 && wo.x > 0 { return wi; } var v = wo; if wi.y < 0 || !(wo.y < 0) { v.y = 7; } else if wi.z > 0 { v *= 2; } return v;";
    assert_computes("", branches, |a, b| match () {
        () if a.x > 0.0 && b.x > 0.0 => a,
        () if a.y < 0.0 || b.y >= 0.0 => b.with_y(7.0),
        () => b * if a.z > 0.0 { 2.0 } else { 1.0 },
    });
    let loops = "var sum = 0.0; var x = wi.x;
        for (var i = 0; i < 12; i++) {
            var fresh: f32; fresh += 1;
            if i % 3 == 0 && wo.x > 0 { continue; }
            for (var j = 0; j < 4; j++) { if f32(j) > 4 * wo.y { break; } sum += fresh; }
            x += 0.2; if x > 1.0 { break; } if sum > 20 { return vec3f(-1); }
        }
        return vec3f(sum, x, 0);";
    assert_computes("", loops, |a, b| {
        let (mut sum, mut x) = (0.0, a.x);
        for _ in (0..12).filter(|i| i % 3 != 0 || b.x <= 0.0) {
            (sum, x) = (sum + (0..4).filter(|&j| j as f32 <= 4.0 * b.y).count() as f32, x + 0.2);
            if x > 1.0 {
                break;
            } else if sum > 20.0 {
                return Vec3::NEG_ONE;
            }
        }
        vec3(sum, x, 0.0)
    });
    let switch = "var v = wo; let k = i32(3 * wi.x); switch k { case 0, 1: { v[k] = 5; } default: { if wi.y > 0 { break; } v = wi; } case -2: { return vec3(wo[k + 4]); } } return v;";
    assert_computes("", switch, |a, mut b| match (3.0 * a.x) as i32 {
        place @ (0 | 1) => (b[place as usize] = 5.0, b).1,
        -2 => Vec3::splat(b.z),
        _ => [a, b][usize::from(a.y > 0.0)],
    });
    let helpers = "const start = vec3(1, 2, 3); alias Colour = vec3f;
        fn grow(v: ptr<function, Colour>, by: f32) -> bool { if by < 0 { return false; } (*v).x += by; return true; }";
    let calls = "var v = Colour(start); var n = 0; loop { if grow(&v, wi[n]) { v.y *= 2; } continuing { n++; break if n == 3; } } return v;";
    assert_computes(helpers, calls, |a, _| {
        vec3(
            1.0 + a.max(Vec3::ZERO).element_sum(),
            2.0 * 2f32.powi(a.cmpge(Vec3::ZERO).bitmask().count_ones() as i32),
            3.0,
        )
    });
}

fn refusal(source: &str) -> String {
    let fault = Shader::of(source).err().unwrap_or_else(|| panic!("accepted: {source:.200}"));
    assert!(!fault.words(source, &Language::Chinese.text()).contains(MISSING));
    fault.words(source, &Language::English.text())
}

#[test]
fn what_cannot_run_is_refused_with_its_line() {
    let in_body = |body: &str| format!("// 注释\n{HEADING} {{\n    var x = wi.x;\n{body}\n    return vec3f(x);\n}}");
    let doubling = String::from_iter(
        (1..40).map(|n| format!("fn g{n}(x: f32) -> f32 {{ return g{0}(x) + g{0}(x + 1); }}", n - 1)),
    );
    let cases = [
        (in_body("x = y;"), "Line 4: no definition"),
        (in_body("x = wo;"), "Line 4: this value is not of the variable"),
        (in_body("if x > 0 { return x; }"), "Line 4: this is not of the type"),
        (in_body("if x { }"), "Line 4: a condition"),
        (in_body("let n = 2; let v = wi * n;"), "a value (of type vec3<f32>) and a value (of type i32)"),
        (in_body("x = (1.0；"), "Line 4"),
        (in_body("loop { }"), "Line 4: this loop may never end"),
        (in_body("while x > 0 { x *= 0.5; }"), "Line 4: this loop may never end"),
        (in_body("for (var i = 0u; i >= 0u; i--) { x += 1; }"), "Line 4: this loop may never end"),
        (
            in_body(&format!("{}x += 1;}}}}}}", "for (var i = 0; i < 200; i++) {".repeat(3))),
            "Line 4: there is too much",
        ),
        (
            in_body("for (var i = 0; i < 250; i++) { for (var j = 0; j < 9; j++) { x = sin(x) + x; } }"),
            "limit of 4096 operations",
        ),
        (in_body("/* /* */ */ let a = array(1, 2);"), "Line 4: `array`"),
        (in_body("x = dpdx(x);"), "Line 4: `dpdx`"),
        (in_body("discard;"), "Line 4: `discard`"),
        (format!("var<private> kept: f32;\n{}", in_body("")), "Line 1: a variable"),
        (format!("fn g0(x: f32) -> f32 {{ return x; }}{doubling}{}", in_body("x = g39(x);")), "too much"),
        (format!("fn f(x: f32) -> f32 {{ return f(x); }}{}", in_body("")), "Line 1"),
        (in_body(&format!("x = x{};", "+x".repeat(8000))), "Line"),
        (in_body(&" ".repeat(MAX_SOURCE_BYTES)), "limit of 16384 bytes"),
        (String::new(), HEADING),
        ("\nfn brdf(wi: vec3f) -> vec3f { return wi; }".into(), "Line 2: this function must be"),
        (
            in_body("") + "\nfn pdf(wi: vec3f, wo: vec3f) -> f32 { return 1; }",
            "Line 7: a sampler has two halves; add `fn sample",
        ),
    ];
    for (source, expected) in cases {
        let words = refusal(&source);
        assert!(words.contains(expected), "{source:.200}: {words}");
    }
    assert!(Shader::of(&in_body("// An array would do.")).is_ok());
    assert!(Shader::of(&in_body(&format!("x = {}x{};", "(".repeat(8000), ")".repeat(8000)))).is_ok());
}

#[test]
fn a_mangled_source_runs_or_is_refused_and_never_panics() {
    let source = crate::code::phong();
    let (words, mut random) = (
        Vec::from_iter(raygarden::wgsl::tokens(&source).map(|(_, span)| &source[span])),
        rand_pcg::Pcg32::seed_from_u64(0),
    );
    let mut accepted = 0;
    for _ in 0..1500 {
        let mut mangled = words.clone();
        *mangled.get_mut(random.random_range(0..words.len())).unwrap() = words.choose(&mut random).unwrap();
        marked(&mangled.concat());
        match Shader::of(&mangled.concat()) {
            Ok(shader) => accepted += shader.brdf.run(&[Float::splat(portable(), 0.5); 6]).len() / 3,
            Err(_) => assert!(!refusal(&mangled.concat()).contains("could not be read"), "{}", mangled.concat()),
        }
    }
    assert!(accepted > 100);
}

#[test]
fn a_marked_constant_is_rewritten_in_its_place() {
    let source = "const a: f32 = 2; // Slider: 1..4\r\nconst n = 8; // slider from 1 to 64\nconst c = vec3f(0.5); // color\n\
                  const b = 1.0 / 3.0; // slider 0 to 1\n// const d = 1.0; // slider 0 to 1\nconst e = 1.0; // plain";
    let rewritten = marked(source).into_iter().rev().fold(source.to_owned(), |source, mut constant| {
        let value = if constant.name == "n" { 3.0 } else { 0.25 };
        constant.field().set(&raygarden::parameters::Value::Number(value)).unwrap();
        constant.written_into(&source)
    });
    assert_eq!(
        rewritten,
        source.replace("= 2;", "= 0.25;").replace("= 8;", "= 3;").replace("(0.5)", "(0.25, 0.25, 0.25)")
    );
}
