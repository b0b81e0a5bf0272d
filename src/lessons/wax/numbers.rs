//! Where the beam's light goes, beside what diffusion theory expects.

use std::f64::consts::PI;

use glam::{DVec3, dvec3};

use super::experiment::{Experiment, Tally, specular};
use super::{SCALE, SECTION_TRACKS, TOP, Wax};
use crate::lessons::kit::*;
use crate::scene::bearing;

/// σtr = σa + σs(1 − g).
fn transport_coefficient(lesson: &Wax) -> DVec3 {
    let medium = lesson.medium();
    medium.sigma_a + medium.sigma_s * (1.0 - medium.g)
}

/// δ = 1/√(3·σa·σtr).
pub fn diffusion_length(lesson: &Wax) -> DVec3 {
    (3.0 * lesson.medium().sigma_a * transport_coefficient(lesson)).map(|product| product.powf(-0.5))
}

/// In degrees. Light that meets a face further than this from its normal cannot leave.
fn escape_cone(eta: f64) -> f64 {
    (1.0 / eta).min(1.0).asin().to_degrees()
}

/// The median exit radius, on the slab's top: one ring, or one for each channel where they differ.
fn rings(radii: [Estimate; 3]) -> Overlay {
    let rings: &[(Ink, Estimate, &str)] = match radii {
        [red, green, blue] if red == green && green == blue => &[(Ink::Green, green, "r")],
        [red, green, blue] => &[(Ink::Red, red, "R"), (Ink::Green, green, "G"), (Ink::Blue, blue, "B")],
    };
    let mut overlay = Overlay::default();
    for (&(ink, Estimate { value: radius, error }, name), row) in
        rings.iter().filter(|(_, radius, _)| radius.value.is_finite()).zip(0..)
    {
        let on_ring = |degrees: f64| TOP * DVec3::Y + SCALE * radius * bearing(0.0, degrees);
        let label = dvec3(0.72, TOP, 0.25 + 0.14 * f64::from(row));
        overlay.lines.push((ink, (0..=72).map(|step| on_ring(5.0 * f64::from(step))).collect()));
        overlay.lines.push((ink, vec![on_ring(100.0 + 20.0 * f64::from(row)), label - 0.17 * DVec3::X]));
        overlay.labels.push((label, format!("{name} = {radius:.*} mm", if error < 0.005 { 2 } else { 1 })));
    }
    overlay
}

pub fn report(lesson: &Wax, effort: Effort) -> Option<Report> {
    let photons = lesson.photons.min(effort.pick([8192, 131_072, u32::MAX]));
    let (experiment, mut report) = (Experiment::run(lesson, photons, effort)?, Report::default());
    let (radius, delta) = (experiment.channels(Tally::median_radius), diffusion_length(lesson));
    report.readout("reflectance", "%", experiment.channels(|tally, channel| tally.reflected[channel]));
    let transmitted = experiment.channels(|tally, channel| tally.transmitted[channel]);
    report.readout("transmittance", "%", transmitted);
    report.readout("transmitted_colour", "", Figure::Swatch(transmitted.map(|share| share.value).into()));
    report.readout("absorbed", "%", experiment.channels(|tally, channel| tally.absorbed[channel]));
    report.readout("escape", "%", experiment.channels(Tally::escape));
    report.readout("median_radius", "mm", radius);
    report.readout("diffusion_length", "mm", delta);
    report.readout("transport_coefficient", "/mm", transport_coefficient(lesson));
    report.readout("specular", "%", specular(lesson));
    report.readout("escape_cone", "°", escape_cone(lesson.medium().eta));
    report.readout("boundary_hits", "", experiment.channels(|tally, channel| tally.boundary_hits[channel]));
    report.readout("total_reflections", "", experiment.channels(|tally, channel| tally.total_reflections[channel]));
    let drawn = lesson.tracks(lesson.tracks);
    for (key, ending) in [("drawn_out_of_top", Ink::Sun), ("drawn_out_of_bottom", Ink::Blue)] {
        report.readout(key, "", drawn.iter().filter(|(ink, _)| *ink == ending).count());
    }
    report.overlay = rings(radius);
    report.readout("photons", "", Experiment::walked(photons));
    report.readout("magnification", "×", SCALE * 1e3);

    let tracks = lesson.tracks(lesson.tracks.max(SECTION_TRACKS)).into_iter().map(|(ink, track)| {
        let key = match ink {
            Ink::Sun => "out_of_top",
            Ink::Blue => "out_of_bottom",
            _ => "absorbed",
        };
        Series::new(key, ink, Stroke::Line, track.iter().map(|point| [point.x.into(), point.y.into()]))
    });
    let face = |y| Series::new("faces", Ink::Faint, Stroke::Dashed, [[-lesson.thickness, y], [lesson.thickness, y]]);
    report.plot(
        "tracks",
        [("across", "mm"), ("height", "mm")],
        Axes::Equal,
        [face(0.0), face(-lesson.thickness)].into_iter().chain(tracks).collect(),
    );

    let step = if radius[1].value.is_finite() { radius[1].value / 3.0 } else { lesson.thickness / 8.0 };
    let middle = |ring: u32| step * (f64::from(ring) + 0.5);
    let exitance = |face, ring: u32| {
        let (inner, outer) = (step * f64::from(ring), step * f64::from(ring + 1));
        experiment.pooled(|tally| {
            (tally.within(face, 1, outer) - tally.within(face, 1, inner)) / (PI * (outer * outer - inner * inner))
        })
    };
    let rings: Vec<[Estimate; 2]> = (0..18).map(|ring| [exitance(0, ring), exitance(1, ring)]).collect();
    // A point source in endless wax, matched to the top face at the fourth ring.
    let falling = |r: f64| (-r / delta.y).exp() / r;
    let diffusion = |ring| rings[3][0].value * falling(middle(ring)) / falling(middle(3));
    let curve = |key, ink, stroke, value: &dyn Fn(u32) -> f64| {
        Series::new(key, ink, stroke, (0..18).map(|ring| [middle(ring), value(ring)]))
    };
    let series = vec![
        curve("out_of_top", Ink::Sun, Stroke::Marked, &|ring| rings[ring as usize][0].value),
        curve("out_of_bottom", Ink::Blue, Stroke::Marked, &|ring| rings[ring as usize][1].value),
        curve("diffusion", Ink::Faint, Stroke::Dashed, &diffusion),
    ];
    report.plot("by_radius", [("radius", "mm"), ("exitance", "/mm²")], Axes::LogY, series);
    let rows = rings.iter().zip(0..).map(|([top, bottom], ring)| {
        vec![middle(ring).into(), (*top).into(), (*bottom).into(), diffusion(ring).into()]
    });
    report.table("by_radius", &[("radius", "mm"), ("top", "/mm²"), ("bottom", "/mm²"), ("diffusion", "/mm²")], rows);
    Some(report)
}
