//! The plate and the pile by angle, and the drape as it is seen.

use glam::{UVec2, Vec3};

use super::Grazing;
use crate::film::Layers;
use crate::lessons::kit::*;
use crate::math::{Float, Portable, lane};
use crate::scene::Velvet;
use crate::transport::material::velvet::{self, HEAD_ON};
use crate::transport::material::{fresnel, sheet};
use crate::transport::{Plane, Settings};

pub fn cos(degrees: f64) -> Float<Portable> {
    lane(degrees.to_radians().cos())
}

pub fn plate_fresnel(degrees: f64) -> f64 {
    fresnel::schlick(cos(degrees), HEAD_ON).first().into()
}

/// In thicknesses of the plate.
pub fn plate_path(degrees: f64) -> f64 {
    1.0 / f64::from(fresnel::refracted_cos(cos(degrees), lane(sheet::ETA.into())).first())
}

pub fn pile_path(degrees: f64) -> f64 {
    velvet::pile_path(cos(degrees)).first().into()
}

/// The teaching model, with the light at the eye: the sheen, and the base in its brightest channel.
pub fn model(cloth: &Velvet, degrees: f64) -> (f64, f64) {
    let (cos, sin) = (cos(degrees), lane(degrees.to_radians().sin()));
    let (sheen, through) = velvet::sheen(lane(cloth.pile_height), cos, cos, sin);
    (sheen.first().into(), cloth.albedo.max_element() * f64::from((through * cos).first()))
}

pub fn sheen_share(cloth: &Velvet, degrees: f64) -> f64 {
    let (sheen, base) = model(cloth, degrees);
    sheen / (sheen + base)
}

pub fn slope_over_ridge(cloth: &Velvet) -> f64 {
    let [slope, ridge] = [60.0, 0.0].map(|degrees| model(cloth, degrees)).map(|(sheen, base)| sheen + base);
    slope / ridge
}

/// The most that the cloth reflects of the light from any one direction.
pub fn largest_albedo(cloth: &Velvet) -> f64 {
    (0..=90)
        .map(|degrees| cloth.directional_albedo(cos(degrees.into()).first().max(0.0)).max_element())
        .fold(0.0, f32::max)
        .into()
}

/// For each pixel of the drape: its tilt from the eye in degrees, and its colour.
pub fn drape_pixels(lesson: &Grazing, effort: Effort) -> Option<Vec<(f64, Vec3)>> {
    let (world, size) = (lesson.alone().snapshot(), UVec2::new(160, 120));
    let settings = Settings { seed: effort.seed, pixel_centres: true, ..Settings::default() };
    let film = effort.expose(
        &world,
        settings,
        size,
        Layers { guides: true, ..Layers::default() },
        effort.pick([4, 16, 64]),
    )?;
    let (picture, normals, depths) = (film.mean(), film.plane(Plane::Normal), film.plane(Plane::Depth));
    let pixels = (0..size.x * size.y).map(|index| UVec2::new(index % size.x, index / size.x));
    // The ground is object 0, and the drape comes next.
    let on_drape = pixels.filter(|&pixel| depths.at(pixel).z == 1.0).map(|pixel| {
        let ray = world.camera.through(size, pixel.as_vec2() + 0.5);
        (f64::from(normals.at(pixel).angle_between(-ray).to_degrees()), picture.at(pixel))
    });
    Some(on_drape.collect())
}

/// The mean over pixels of 1 − smallest channel ÷ largest.
pub fn saturation(pixels: &[(f64, Vec3)]) -> Estimate {
    let lit = pixels.iter().filter(|(_, color)| color.max_element() > 0.0);
    Estimate::of(lit.map(|(_, color)| 1.0 - f64::from(color.min_element() / color.max_element())))
}

pub fn report(lesson: &Grazing, effort: Effort) -> Option<Report> {
    let (mut report, cloth, pixels) = (Report::default(), lesson.velvet(), drape_pixels(lesson, effort)?);
    report.readout("plate_fresnel", "", plate_fresnel(lesson.angle));
    report.readout("plate_path", "", plate_path(lesson.angle));
    report.readout("pile_path", "", pile_path(lesson.angle));
    report.readout("sheen_share", "%", sheen_share(&cloth, lesson.angle));
    report.readout("ridge_brightness", "", model(&cloth, 0.0).1);
    report.readout("slope_over_ridge", "", slope_over_ridge(&cloth));
    report.readout("saturation", "", saturation(&pixels));
    report.readout("largest_albedo", "", largest_albedo(&cloth));
    let row = |angle: f64| {
        let (sheen, base) = model(&cloth, angle);
        [angle, angle.to_radians().cos(), pile_path(angle), sheen, base, sheen_share(&cloth, angle)]
            .map(Figure::from)
            .to_vec()
    };
    let columns = [("angle", "°"), ("cosine", ""), ("path", ""), ("sheen", ""), ("base", ""), ("sheen_share", "%")];
    report.table("by_angle", &columns, [0.0, 15.0, 30.0, 45.0, 60.0, 75.0, 85.0, 89.0].map(row));

    let in_bin = |bin: u32| pixels.iter().filter(|(tilt, _)| (tilt / 5.0) as u32 == bin).count() as f64;
    let fullest = (0..18).map(in_bin).fold(1.0, f64::max);
    let range = [0.0, 89.5];
    let series = vec![
        Series::new(
            "tilts",
            Ink::Faint,
            Stroke::Bars,
            (0..18).map(|bin| [5.0 * f64::from(bin) + 2.5, in_bin(bin) / fullest]),
        ),
        Series::of("plate", Ink::Blue, Stroke::Line, range, plate_fresnel),
        Series::of("sheen", Ink::Sun, Stroke::Line, range, |angle| model(&cloth, angle).0),
        Series::of("base", Ink::Red, Stroke::Line, range, |angle| model(&cloth, angle).1),
    ];
    report.plot("brightness", [("angle", "°"), ("brightness", "")], Axes::Linear, series);
    let series = vec![
        Series::of("plate", Ink::Blue, Stroke::Line, range, plate_path),
        Series::of("pile", Ink::Red, Stroke::Line, range, pile_path),
    ];
    report.plot("paths", [("angle", "°"), ("path", "")], Axes::LogY, series);
    Some(report)
}
