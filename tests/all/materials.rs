//! One harness for every material in the list: χ² of its sampler against its pdf, and its energy.

use glam::{DVec3, Vec3};
use raygarden::math::{Bits, Frame, lane, lanes, portable, rgb};
use raygarden::parameters::{Kinds, Parameters, Slot, Value, parse_assignment};
use raygarden::scene::{self, Material, Metal};
use raygarden::transport::Settings;
use raygarden::transport::bsdf::{Bsdf, HemisphereSampling, ShadingPoint};
use raygarden::transport::examination::{Findings, direction, examine, over_sphere};
use raygarden::transport::material::diffuse::Lambert;
use raygarden::transport::material::{MaterialKind, Record, Records, Site, fresnel};
use raygarden::transport::medium::fog::FogPhase;
use raygarden::transport::medium::phase::{self, HenyeyGreenstein};

use crate::chi_squared::*;
use crate::support::*;

fn material(kind: &str, assignments: &str) -> Material {
    let mut material = Material::of_kind(kind).unwrap();
    for (key, value) in assignments.split_whitespace().map(|assignment| parse_assignment(assignment).unwrap()) {
        material.set(key, &value).unwrap();
    }
    material
}

/// The material as it is by default, and with each of its parameters changed in turn.
fn variants(base: &Material) -> Vec<Material> {
    let mut all = vec![base.clone()];
    for field in base.clone().fields() {
        let [low, high] = field.spec.slider;
        let values = match field.slot {
            Slot::Text(_) => Vec::new(),
            Slot::Switch(on) => vec![Value::Switch(!*on)],
            _ => [0.5, 1.0].map(|share| Value::Number(low + share * (high - low))).to_vec(),
        };
        all.extend(values.iter().map(|value| {
            let mut changed = base.clone();
            changed.set(field.key, value).unwrap();
            changed
        }));
    }
    all
}

/// From a direction at `cos` to the normal. `eta` is used at the boundary of a medium.
fn findings(material: &Material, cos: f64, eta: f32) -> Findings {
    material.with_bsdf(ShadingPoint::facing(direction(cos, 0.1), eta), |bsdf| examine(bsdf, None, 0))
}

#[track_caller]
fn assert_consistent(found: &Findings, case: &str) {
    assert!(found.follows_its_pdf(), "χ²: {case}");
    assert!(found.worst_mismatch < 0.01, "weight or pdf off by {}: {case}", found.worst_mismatch);
    let [sampled, integrated] = found.glossy_albedo;
    assert!(
        sampled.abs_diff_eq(integrated, 0.01 * integrated.max_element().max(1.0)),
        "{sampled} {integrated}: {case}"
    );
}

#[test]
fn every_material_samples_its_pdf_weighs_by_its_bsdf_and_makes_no_light() {
    use rayon::prelude::*;
    let all: Vec<_> = Material::KINDS.iter().flat_map(|kind| variants(&Material::of_kind(kind).unwrap())).collect();
    all.par_iter().for_each(|material| {
        for (cos, eta) in [(0.95, 1.5), (0.6, 1.0 / 1.5), (0.2, 1.5)] {
            let (found, case) = (findings(material, cos, eta), format!("{material:?} at {cos}"));
            assert_consistent(&found, &case);
            // Only velvet's raw lobe may, which is what its lesson shows.
            let may_gain = matches!(material, Material::Velvet(velvet) if !velvet.conserve_energy);
            assert!(may_gain || found.albedo.max_element() < 1.005, "{}: {case}", found.albedo);
        }
    });
}

#[test]
fn white_materials_return_all_the_light_at_any_roughness_and_angle() {
    let whites = [
        ("metal", "eta=0 k=1000", 1.0),
        ("medium", "", 1.5),
        ("medium", "", 1.0 / 1.5),
        ("medium", "", 1.0 / 1.07),
        ("medium", "", 2.4),
        ("standard", "base_color=1", 1.0),
        ("standard", "base_color=1 ior=1.03", 1.0),
        ("standard", "base_color=1 ior=10", 1.0),
        ("standard", "base_color=1 metallic=0.4 ior=2 clearcoat=1", 1.0),
        ("standard", "base_color=1 metallic=1 clearcoat=0.7 clearcoat_roughness=0.45", 1.0),
    ];
    for (kind, settings, eta) in whites {
        for (roughness, cos) in [(0.0, 0.3), (0.43, 0.77), (0.71, 0.08), (1.0, 0.99)] {
            let found = findings(&material(kind, &format!("{settings} roughness={roughness}")), cos, eta);
            let case = format!("{kind} {settings} {eta}, roughness {roughness}, at {cos}");
            assert!(found.albedo.abs_diff_eq(DVec3::ONE, 0.008), "{}: {case}", found.albedo);
        }
    }
}

#[test]
fn white_balls_vanish_in_the_furnace() {
    let whites = [
        "'metal', eta = 0, k = 1000, roughness = 0.8",
        "'medium', roughness = 0.15",
        "'medium', roughness = 0.6, eta = 1.33, sigma_s = 3",
        "'standard', base_color = 1, roughness = 0.2, metallic = 0.5, clearcoat = 1",
    ];
    for white in whites {
        let furnace = scene(&format!(
            "camera = {{ position = [0, 0, 3], fov = 15 }}\nsky = {{ kind = 'uniform', radiance = 1 }}
             [[object]]\nshape = {{ kind = 'sphere' }}\nmaterial = {{ kind = {white} }}"
        ));
        assert_close(render(&furnace, 256).mean(), DVec3::ONE, 0.005);
    }
}

#[test]
fn one_scattering_off_white_facets_of_alpha_1_returns_1_less_ln_2() {
    let found = findings(&material("metal", "eta=0 k=1000 roughness=1 conserve_energy=false"), 1.0, 1.0);
    assert_close(found.glossy_albedo[1], DVec3::splat(1.0 - 2f64.ln()), 5e-4);
}

#[test]
fn metals_reflect_by_the_fresnel_equations_with_a_complex_index() {
    use rustfft::num_complex::Complex64;
    let mut gold = Metal::default();
    gold.apply_preset("gold").unwrap();
    assert_close(findings(&Material::Metal(gold), 1.0, 1.0).albedo, DVec3::new(0.967, 0.802, 0.324), 5e-4);
    for (name, _) in Metal::default().presets() {
        let mut metal = Metal::default();
        metal.apply_preset(name).unwrap();
        assert_eq!(metal.preset().unwrap().0, *name);
        for cos in [1.0, 0.6, 0.2, 0.01] {
            let expected = [0, 1, 2].map(|channel| {
                let index = Complex64::new(metal.eta[channel], metal.k[channel]);
                let refracted = (1.0 - (1.0 - cos * cos) / (index * index)).sqrt();
                let rs = (cos - index * refracted) / (cos + index * refracted);
                0.5 * (rs.norm_sqr() + ((index * cos - refracted) / (index * cos + refracted)).norm_sqr())
            });
            let found = fresnel::conductor(lane(cos), rgb(metal.eta.as_vec3()), rgb(metal.k.as_vec3()));
            assert_close(found.first().as_dvec3(), expected.into(), 1e-5);
        }
    }
}

#[test]
fn smooth_black_plastic_reflects_what_glass_does() {
    // Fresnel's equations at 60°, where Schlick's curve would give 0.070 and 0.051.
    for (ior, expected) in [(1.5, 0.0892), (1.33, 0.0591)] {
        let plastic = material("standard", &format!("base_color=0 roughness=0 ior={ior}"));
        assert_close(findings(&plastic, 0.5, 1.0).albedo, DVec3::splat(expected), 1e-4);
    }
}

#[test]
fn the_harness_catches_a_wrong_pdf() {
    let lambert = |hemisphere| Lambert { albedo: rgb(Vec3::ONE), hemisphere };
    let (cosine, uniform) = (lambert(HemisphereSampling::Cosine), lambert(HemisphereSampling::Uniform));
    assert_consistent(&examine(&uniform, None, 0), "uniform");
    assert!(!follows(|[u, v, lobe]| Some(uniform.sample([u, v], lobe).wi), |wi| cosine.pdf(wi)));
    assert!(!follows(|[u, v, lobe]| Some(cosine.sample([u, v], lobe).wi), |wi| cosine.pdf(wi) * 0.97));
}

#[test]
fn phase_functions_pass_the_same_harness_and_have_the_mean_cosine_g() {
    for g in [-0.7, 0.0, 1e-4, 0.6, 0.9] {
        assert_consistent(&examine(&HenyeyGreenstein { g: lane(g) }, None, 0), &format!("g = {g}"));
        assert!((over_sphere(|wi| phase::henyey_greenstein(wi.z, lane(g)) * wi.z) - g).abs() < 1e-3, "g = {g}");
    }
    assert_consistent(&examine(&FogPhase(&scene::Fog::default().physical(0.0)), None, 0), "fog");
    let forward = direction(0.3, 0.1);
    let about_forward = |wi| phase::henyey_greenstein(Frame::about(forward).to_local(wi).z, 0.6);
    assert!(follows(|[u, v, _]| Some(phase::scatter(forward, 0.6, [u, v])), about_forward));
}

#[test]
fn a_smooth_boundary_reflects_the_fresnel_share_and_refracts_by_snell() {
    let records = Records::of([(material("medium", ""), &Site::default())]);
    for (cos, eta) in [(1.0, 1.5), (0.3, 1.5), (0.9, 1.0 / 1.5), (0.5, 1.0 / 1.5), (0.2, 1.0f64)] {
        let record = Record { records: &records, object: Bits::splat(portable(), 0) };
        let bsdf = scene::Medium::bsdf(record, ShadingPoint::facing(direction(cos, 0.0), eta as f32));
        let sample = |step| bsdf.sample([lane(0.5); 2], lane((f64::from(step) + 0.5) / 1e4));
        let reflected = (0..10_000).filter(|&step| !sample(step).transmitted.any()).count() as f64 / 1e4;
        // Fresnel's sine and tangent laws, which the tracer does not use.
        let (incident, refracted) = (cos.acos().max(1e-6), (cos.acos().max(1e-6).sin() / eta).asin());
        let (minus, plus) = (incident - refracted, incident + refracted);
        let expected = if refracted.is_nan() {
            1.0
        } else {
            0.5 * ((minus.sin() / plus.sin()).powi(2) + (minus.tan() / plus.tan()).powi(2))
        };
        assert!((reflected - expected).abs() < 1e-4, "{cos} {eta}: {reflected}");
        assert!(refracted.is_nan() || (f64::from(sample(9999).wi.x.first()) + refracted.sin()).abs() < 1e-5);
    }
}

#[test]
fn a_leaf_makes_no_light_and_passes_what_its_formula_says() {
    for (cos, chlorophyll) in [(1.0, 1.0), (0.6, 0.0), (0.15, 0.0), (0.15, 3.0)] {
        let found = findings(&material("leaf", &format!("chlorophyll={chlorophyll}")), cos, 1.0);
        assert!(found.follows_its_pdf() && found.glossy_albedo[1].max_element() <= 1.0, "{cos} {chlorophyll}");
    }
    let records = Records::of([(material("leaf", ""), &Site::default())]);
    let record = Record { records: &records, object: Bits::splat(portable(), 0) };
    let head_on = scene::Leaf::bsdf(record, ShadingPoint::facing(lanes(Vec3::Z), 1.0));
    assert!((over_sphere(|wi| head_on.evaluate(wi).g.only(wi.z.lt(0.0))) - 0.663).abs() < 5e-4);
}

#[test]
fn velvet_reflects_at_most_all_at_every_angle() {
    let albedo = |settings: &str, cos| findings(&material("velvet", settings), cos, 1.0).glossy_albedo[1].max_element();
    for height in [0.0, 0.004, 0.1, 1.0, 3.0, 200.0] {
        for cos in [1.0, 0.5, 0.17, 0.05, 0.002] {
            assert!(albedo(&format!("albedo=1 pile_height={height}"), cos) <= 1.0, "{height} {cos}");
        }
    }
    assert!(albedo("conserve_energy=false", 0.05) > 1.0);
}

#[test]
fn a_leaf_with_the_sun_exactly_behind_has_no_dark_spot() {
    let backlit = scene_with_obj(
        "camera = { position = [0, 0, 2], look_at = [0, 0, 0], fov = 0.5 }\nsun = { elevation = 0, irradiance = 3.14159265 }
         [[object]]\nshape = { kind = 'mesh', file = 'model.obj' }\nmaterial = { kind = 'leaf' }",
        "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3",
    );
    let picture = render_with(
        &backlit.unwrap(),
        Settings { pixel_centres: true, ..Settings::default() },
        glam::UVec2::splat(33),
        4,
    );
    picture.pixels.iter().for_each(|pixel| assert_close(pixel.as_dvec3(), DVec3::new(0.406, 0.663, 0.210), 6e-4));
}

#[test]
fn dyed_fibres_tint_the_sheen_alone() {
    let albedo = |settings: &str| {
        let Material::Velvet(velvet) = material("velvet", settings) else { unreachable!() };
        velvet.directional_albedo(0.7).as_dvec3()
    };
    let [base, white, dyed] = ["fibre_colour=0", "", "fibre_colour=[1,0.5,0]"].map(albedo);
    assert!(white.z > base.z + 0.05);
    assert_close(dyed, base + (white - base) * glam::dvec3(1.0, 0.5, 0.0), 1e-4);
}
