use glam::{DVec3, UVec2, dvec3};

use super::Wax;
use super::experiment::{Experiment, specular};
use super::numbers::diffusion_length;
use crate::lessons::kit::*;
use crate::math::lane;
use crate::scene::{Camera, Material, Object, Scene, Shape, Sky};
use crate::transport::material::fresnel;

/// Reflectance and transmittance by adding-doubling (iadpython, 96 points), good to 1e-5.
const SLABS: &str = include_str!("../../../assets/slab.csv");
const TABLE_ERROR: f64 = 2e-5;
const PHOTONS: u32 = 400_000;
/// The quoted radii are good to this, in millimetres.
const RADIUS_ERROR: f64 = 0.01;

fn wax(assignments: &str) -> Wax {
    let mut wax = Wax::default();
    (&mut wax as &mut dyn Lesson).assign(assignments.split_whitespace()).expect("the claims' settings are valid");
    wax
}

/// The widest angle from the normal, in degrees, at which the walk's own faces let any light out.
fn escape_cone(eta: f64) -> f64 {
    let lets_out = |degrees: &f64| fresnel::dielectric(lane(degrees.to_radians().cos()), lane(1.0 / eta)).first() < 1.0;
    (0..9000).map(|step| f64::from(step) / 100.0).rfind(lets_out).unwrap_or(f64::NAN)
}

pub fn all(effort: Effort) -> Option<Vec<Claim>> {
    let run = |assignments: &str| Experiment::run(&wax(assignments), PHOTONS, effort);
    let escape = |experiment: &Experiment| experiment.pooled(|tally| tally.escape(0));
    let radius = |experiment: &Experiment| experiment.pooled(|tally| tally.median_radius(0));
    let (plain, walled) = (run("")?, run("interface=true")?);
    let absorbed = walled.pooled(|tally| tally.absorbed[0]);
    let total = pictured(&wax("interface=true"), false, effort)?.minus(absorbed.times(-1.0));
    let mut claims = vec![Claim::near("energy_adds_up", total, 1.0, 0.0)];
    claims.extend(published_slabs(effort)?);
    claims.push(Claim::rounds_to("diffusion_length", diffusion_length(&wax("")).x, 2.01, 2));

    for (case, expected) in [
        ("", 0.780),
        ("sigma_s=0.5", 0.843),
        ("sigma_s=16", 0.811),
        ("thickness=0.4", 0.969),
        ("interface=true", 0.651),
    ] {
        claims.push(Claim::rounds_to("escape", escape(&run(case)?), expected, 3).case(case));
    }
    for (case, expected) in [
        ("", 0.83),
        ("sigma_s=0.5", 1.87),
        ("sigma_s=16", 0.29),
        ("g=0 sigma_s=1.6", 0.65),
        ("g=0.9 sigma_s=16", 0.90),
        ("g=0", 0.35),
        ("g=0.9", 1.86),
        ("sigma_a=0.1 sigma_s=8 thickness=1.2", 0.416),
        ("interface=true", 1.22),
    ] {
        claims.push(Claim::near("median_radius", radius(&run(case)?), expected, RADIUS_ERROR).case(case));
    }
    let darker = radius(&run("sigma_a=0.2")?).over(radius(&plain));
    let delta_ratio = diffusion_length(&wax("sigma_a=0.2")).x / diffusion_length(&wax("")).x;
    let cone_share = (0..10_000).filter(|&step| {
        fresnel::dielectric(lane(((f64::from(step) + 0.5) / 1e4).sqrt()), lane(1.0 / 1.6)).first() < 1.0
    });
    claims.extend([
        Claim::below("scattering_shrinks_glow", radius(&run("sigma_s=16")?).over(radius(&plain)), 0.5),
        Claim::below("absorption_shrinks_glow", darker, 1.0),
        Claim::above("glow_shrinks_less_than_delta", darker, delta_ratio),
        Claim::rounds_to("head_on", specular(&wax("interface=true")), 0.0325, 4),
        Claim::rounds_to("escape_cone", escape_cone(1.44), 44.0, 1).case("η = 1.44"),
        Claim::rounds_to("escape_cone", escape_cone(1.6), 38.7, 1).case("η = 1.6"),
        Claim::rounds_to("cone_share", cone_share.count() as f64 / 1e4, 0.391, 3),
        Claim::near(
            "index_1_is_no_interface",
            pictured(&wax("interface=true eta=1.001"), false, effort)?.minus(escape(&plain)),
            0.0,
            // An interface of that index keeps in so much more.
            3e-4,
        ),
    ]);

    claims.extend(Claim::channels(
        "coloured_escape",
        "",
        run("colour_sigma_a=true")?.channels(|tally, channel| tally.escape(channel)),
        [0.780, 0.571, 0.374],
        3,
    ));
    let warmth = |case: &str| Some(run(case)?.pooled(|tally| tally.escape(0) / tally.escape(2)));
    for (thickness, expected) in [(1, 1.48), (4, 2.15)] {
        let measured = warmth(&format!("colour_sigma_a=true thickness={thickness}"))?;
        claims.push(Claim::rounds_to("escape_reddens", measured, expected, 2).case(format!("{thickness} mm")));
    }
    let both = "colour_sigma_a=true colour_sigma_s=true";
    let (delta, radii) =
        (diffusion_length(&wax(both)), run(both)?.channels(|tally, channel| tally.median_radius(channel)));
    claims.push(Claim::rounds_to("diffusion_lengths_differ", delta.x / delta.z, 4.95, 2));
    claims.push(Claim::above(
        "red_glow_is_widest",
        radii[0].over(if radii[1].value > radii[2].value { radii[1] } else { radii[2] }),
        1.0,
    ));
    for thickness in [1, 4] {
        // "Near" is a stated 3%.
        let measured = warmth(&format!("{both} thickness={thickness}"))?;
        claims.push(Claim::near("ratio_stays", measured.value, 1.56, 0.03 * 1.56).case(format!("{thickness} mm")));
    }
    Some(claims)
}

/// By reciprocity, a slab seen head on under a sky of 1 is as bright as the share of a beam that it sends to that sky.
fn pictured(wax: &Wax, on_black: bool, effort: Effort) -> Option<Estimate> {
    let (size, depth) = (dvec3(2000.0, 1.0, 2000.0) * wax.thickness, wax.thickness * DVec3::Y);
    let mut objects = vec![Object::new("", -0.5 * depth, Shape::cuboid(size), Material::Medium(wax.medium()))];
    objects.extend(on_black.then(|| block("", -2.01 * depth, size, DVec3::ZERO)));
    let camera = Camera { position: depth, look_at: dvec3(0.0, 0.0, -1e-4 * wax.thickness), fov: 0.01 };
    let scene =
        Scene { camera, objects: objects.into_iter().collect(), sky: Sky::uniform(DVec3::ONE), ..Scene::default() };
    let picture = effort.picture(&scene, UVec2::splat(64), PHOTONS / (64 * 64))?;
    Some(Estimate::of(picture.pixels.iter().map(|pixel| pixel.y.into())))
}

fn published_slabs(effort: Effort) -> Option<Vec<Claim>> {
    let (mut reflectances, mut transmittances, mut largest_miss) = (Vec::new(), Vec::new(), 0f64);
    for row in csv::Reader::from_reader(SLABS.as_bytes()).into_deserialize() {
        let [sigma_a, sigma_s, g, eta, thickness, reflectance, transmittance]: [f64; 7] =
            row.expect("the table is numbers");
        let slab = Wax {
            sigma_a: DVec3::splat(sigma_a),
            sigma_s: DVec3::splat(sigma_s),
            g,
            eta,
            thickness,
            interface: true,
            ..Wax::default()
        };
        let case = format!("({sigma_a}, {sigma_s}, {g}, {eta}, {thickness})");
        let mut efforts = seeds(effort.seed, &case).map(|seed| Effort { seed, ..effort });
        let (reflected, escaped) = (pictured(&slab, true, efforts.next()?)?, pictured(&slab, false, efforts.next()?)?);
        reflectances.push(Claim::near("slab_reflectance", reflected, reflectance, TABLE_ERROR).case(&case));
        transmittances
            .push(Claim::near("slab_transmittance", escaped.minus(reflected), transmittance, TABLE_ERROR).case(&case));

        let walk = Experiment::run(&slab, PHOTONS, effort)?;
        for (walked, expected) in [
            (walk.pooled(|tally| tally.reflected[0]), reflectance),
            (walk.pooled(|tally| tally.transmitted[0]), transmittance),
        ] {
            largest_miss = largest_miss.max(((walked.value - expected).abs() - TABLE_ERROR) / walked.error);
        }
    }
    Some([reflectances, transmittances, vec![Claim::below("walk_matches_slabs", largest_miss, 5.0)]].concat())
}
