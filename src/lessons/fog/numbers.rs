//! Optical depth and airlight by distance, and what the display makes of the picture.

use std::f64::consts::TAU;

use glam::{DVec3, IVec2, UVec2, Vec3};

use super::Mist;
use crate::film::Image;
use crate::film::display::{Look, develop};
use crate::lessons::kit::*;
use crate::math::{lane, lanes};
use crate::scene::{Display, Scene, bearing};
use crate::transport::geometry::{FAR, Ray};
use crate::transport::light::atmosphere;
use crate::transport::medium::fog::{Airlight, FogMethod};
use crate::transport::medium::phase;

/// −ln 0.02: the optical depth at which a contrast falls to the 2% that an eye can just see.
pub const VANISHING_DEPTH: f64 = 3.91;

/// What the fog adds along a ray from the lesson's eye, as a function of direction and optical depth.
pub fn airlight(lesson: &Mist) -> impl Fn(DVec3, f64) -> Vec3 {
    let mut scene = Scene::default();
    lesson.lighting().apply(&mut scene);
    let lights = scene.lights();
    let airlight = Airlight::new(lesson.fog.physical(lesson.eye_height), lights.sun, &lights.sky);
    move |direction, depth| {
        airlight.along(&Ray::new(lanes(Vec3::ZERO), lanes(direction.as_vec3())), lane(depth.min(40.0))).first()
    }
}

/// Red ÷ blue of L_air on a level ray this many degrees round from the sun.
pub fn warmth(lesson: &Mist, from_sun: f64) -> f64 {
    let light = airlight(lesson)(bearing(0.0, lesson.sun_azimuth + from_sun), f64::INFINITY);
    (light.x / light.z).into()
}

/// Of the fog, and of the air above it for green light. Ozone is counted apart.
pub fn sun_depths(lesson: &Mist) -> [f64; 3] {
    let sine = lesson.sun_elevation.to_radians().sin();
    let (air, ozone) = atmosphere::optical_depths(sine);
    // A ray that does not rise never leaves the fog.
    let endless = sine <= 0.0 && lesson.fog.beta > 0.0;
    [if endless { f64::INFINITY } else { lesson.optical_depth(lesson.eye_height, sine, FAR.into()) }, air.y, ozone.y]
}

pub struct Shown {
    pub clipped: f64,
    /// The standard deviation of what is added to the sky's smooth part, in levels.
    pub grain: f64,
    /// The share of neighbouring pixels there that show the same level.
    pub flat: f64,
}

pub fn shown(lesson: &Mist, effort: Effort) -> Option<Shown> {
    // The noise of traced fog would count as grain.
    let mut scene = lesson.alone();
    scene.fog.iter_mut().for_each(|fog| fog.method = FogMethod::ClosedForm);
    let picture = effort.picture(&scene, UVec2::new(320, 180), effort.pick([1, 4, 16]))?;
    let look: Look = Display { tone_mapping: lesson.tone_mapping, ..Display::default() }.look();
    let levels: Image<[u8; 4]> = develop(&picture, &look);
    let clipped = levels.pixels.iter().filter(|pixel| pixel[..3].contains(&255)).count();
    // A second difference removes the sky's gradient, and multiplies the variance of noise by 6.
    let green = |pixel: IVec2| f64::from(levels.clamped(pixel)[1]);
    let sky = || (0..100 * 24).map(|index| IVec2::new(210 + index % 100, index / 100));
    let curvature = Estimate::rms(sky().map(|at| green(at - IVec2::X) - 2.0 * green(at) + green(at + IVec2::X)));
    Some(Shown {
        clipped: clipped as f64 / levels.pixels.len() as f64,
        grain: curvature.value / 6f64.sqrt(),
        flat: sky().filter(|&at| green(at) == green(at + IVec2::X)).count() as f64 / sky().count() as f64,
    })
}

/// The mean green of the lowest fifth of the picture, with the fog's own method.
fn field_brightness(lesson: &Mist, effort: Effort) -> Option<Estimate> {
    let (scene, size) = (lesson.alone(), UVec2::splat(40));
    let of_seed = |seed| {
        let picture = Effort { seed, ..effort }.picture(&scene, size, effort.pick([1, 8, 32]))?;
        let lowest = &picture.pixels[picture.pixels.len() * 4 / 5..];
        Some(lowest.iter().map(|pixel| f64::from(pixel.y)).sum::<f64>() / lowest.len() as f64)
    };
    seeds(effort.seed, "field").take(8).map(of_seed).collect::<Option<Vec<_>>>().map(Estimate::of)
}

pub fn report(lesson: &Mist, effort: Effort) -> Option<Report> {
    let (mut report, airlight, view) = (Report::default(), airlight(lesson), bearing(lesson.view_elevation, 0.0));
    let depth = |distance| lesson.optical_depth(lesson.eye_height, view.y, distance);
    let ([fog, air, ozone], shown) = (sun_depths(lesson), shown(lesson, effort)?);
    let disc = 2.0 * crate::scene::Sun::default().angular_radius.to_radians().tan();
    report.readout("optical_depth", "", depth(lesson.distance));
    report.readout("transmission", "", (-depth(lesson.distance)).exp());
    report.readout("visibility", "m", VANISHING_DEPTH / lesson.fog.beta);
    report.readout("airlight", "", airlight(view, depth(lesson.distance)).y);
    report.readout("field_brightness", "", field_brightness(lesson, effort)?);
    let physical = lesson.fog.physical(0.0);
    let mie = |cos: f64| phase::henyey_greenstein(lane(cos), physical.g).first();
    report.readout("forward_over_back", "", mie(1.0) / mie(-1.0));
    report.readout("warmth_ahead", "", warmth(lesson, -lesson.sun_azimuth));
    report.readout("warmth_toward_sun", "", warmth(lesson, 0.0));
    report.readout("warmth_away_from_sun", "", warmth(lesson, 180.0));
    report.readout("sun_depth_fog", "", fog);
    report.readout("sun_depth_air", "", air);
    report.readout("sun_depth_ozone", "", ozone);
    report.readout("disc_pixels", "", disc / f64::from(lesson.viewpoint().pinhole().pixel_size(UVec2::new(1280, 720))));
    report.readout("clipped_share", "%", shown.clipped);
    report.readout("grain", "", shown.grain);

    let row = |distance: f64| {
        let (depth, ridge) = (depth(distance), airlight(view, depth(distance)));
        vec![
            distance.into(),
            depth.into(),
            (-depth).exp().into(),
            (-(-depth).exp_m1()).into(),
            Figure::Swatch(ridge.as_dvec3()),
            ridge.into(),
        ]
    };
    let columns = [
        ("distance", "m"),
        ("tau", ""),
        ("transmitted", ""),
        ("airlight_share", ""),
        ("colour", ""),
        ("black_ridge", ""),
    ];
    report.table("by_distance", &columns, [40.0, 75.0, 120.0, 185.0, 275.0, 400.0, 1000.0].map(row));
    let range = [0.0, 2.0 * lesson.distance];
    report
        .bands
        .push(("ridge", (0..=48).map(|step| airlight(view, depth(range[1] * f64::from(step) / 48.0))).collect()));
    let mut series = Series::channels(Stroke::Line, range, |distance| airlight(view, depth(distance)));
    series.push(Series::of("transmission", Ink::Strong, Stroke::Dashed, range, |distance| (-depth(distance)).exp()));
    report.plot("by_distance", [("distance", "m"), ("brightness", "")], Axes::Linear, series);

    // The lobe spans four decades, so the radius is log₁₀ of the density ÷ 0.001.
    let polar = |key, ink, stroke, density: &dyn Fn(f64) -> f32| {
        let point = |step| {
            let (sin, cos) = (TAU * f64::from(step) / 360.0).sin_cos();
            [cos, sin].map(|part| part * (f64::from(density(cos)).log10() + 3.0).max(0.0))
        };
        Series::new(key, ink, stroke, (0..=360).map(point))
    };
    let series = vec![
        polar("mie", Ink::Sun, Stroke::Dashed, &mie),
        polar("rayleigh", Ink::Blue, Stroke::Dashed, &|cos| phase::rayleigh(lane(cos)).first()),
        polar("mixture", Ink::Strong, Stroke::Line, &|cos| physical.phase(lane(cos)).first()),
    ];
    report.plot("phase", [("forward", ""), ("sideways", "")], Axes::Equal, series);
    Some(report)
}
