//! The probed pixel in the picture: its paths, the photons that they gathered, and the lobe at one event.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Color32, Stroke};
use glam::{DVec3, Vec3};

use super::marks::{Mark, Window3d};
use super::theme::OVER_PICTURE;
use crate::app::probing::Probing;
use crate::lessons::kit::Ink;
use crate::preview::{Happening, Step};
use crate::transport::World;

const PHOTONS: Color32 = Color32::from_rgb(255, 130, 235);

pub fn ink(happening: Happening) -> Ink {
    match happening {
        Happening::Camera | Happening::Reflection => Ink::Strong,
        Happening::Refraction | Happening::Escape => Ink::Blue,
        Happening::Scattering => Ink::Green,
        Happening::ShadowRay | Happening::Photons | Happening::Lamp => Ink::Sun,
        Happening::Ended => Ink::Red,
    }
}

fn way(step: &Step, stroke: Stroke) -> impl Iterator<Item = Mark> {
    let corners =
        step.photon_way.iter().skip(1).map(move |&corner| Mark::Dot(corner, 1.0 + stroke.width, stroke.color));
    step.photon_way.windows(2).map(move |leg| Mark::Line([leg[0], leg[1]], stroke)).chain(corners)
}

/// The lobe belongs with the table of events, and would hide the paths without it.
pub fn marks(probing: &Probing, window: &Window3d, with_lobe: bool) -> Vec<Mark> {
    /// Of the paths that are not picked out.
    const MOST_STEPS: usize = 100;
    /// Of the one that is, so many steps each side of the present one show their flights, and their shadow rays.
    const NEAR: [usize; 2] = [1000, 40];
    let (Some(found), Some(picked)) = (&probing.found, probing.picked_step()) else { return Vec::new() };
    let (paths, mut marks) = (&found.probe.paths, Vec::new());
    // While photons are looked at, those of all the paths that gather at the same turn are shown instead of the paths.
    let of_photons = picked.happening == Happening::Photons;
    for step in paths.iter().flat_map(|path| path.iter().take(MOST_STEPS)) {
        match step.happening {
            Happening::Photons if of_photons && step.from.distance(picked.from) < window.span(picked.from, 0.02) => {
                marks.extend(way(step, Stroke::new(1.0, PHOTONS.gamma_multiply(0.5))));
            }
            Happening::Photons | Happening::ShadowRay => {}
            _ if of_photons => {}
            other => marks.push(Mark::Line(
                [step.from, step.to],
                Stroke::new(1.0, OVER_PICTURE.ink(ink(other)).gamma_multiply(if with_lobe { 0.3 } else { 0.9 })),
            )),
        }
    }
    if with_lobe && !of_photons {
        marks.extend(lobe(&found.world, picked, window));
    }
    for (index, step) in paths[probing.path].iter().enumerate() {
        let is_shadow = matches!(step.happening, Happening::ShadowRay | Happening::Photons);
        if index.abs_diff(probing.step) > NEAR[usize::from(is_shadow)] {
            continue;
        }
        let (ends, width) = ([step.from, step.to], if index == probing.step { 3.0 } else { 1.6 });
        if step.happening == Happening::Photons {
            marks.extend(way(step, Stroke::new(width, PHOTONS)));
            continue;
        }
        let stroke = Stroke::new(width, OVER_PICTURE.ink(ink(step.happening)));
        marks.push(Mark::Line(ends, Stroke::new(width + 1.5, Color32::from_black_alpha(110))));
        marks.push(if is_shadow { Mark::Dashed(ends, stroke) } else { Mark::Line(ends, stroke) });
    }
    marks.push(Mark::Dot(
        if picked.happening == Happening::Camera { picked.to } else { picked.from },
        4.5,
        Color32::WHITE,
    ));
    marks
}

/// A surface whose distance from the vertex is f·|cosθ| in that direction, as a share of its peak.
fn lobe(world: &World, step: &Step, window: &Window3d) -> Vec<Mark> {
    const RINGS: usize = 28;
    const SPOKES: usize = 24;
    let Some((lobe, wo)) = step.lobe else { return Vec::new() };
    // Rings crowd toward the pole, which is put on the peak so that a narrow one is not missed.
    let directions = |pole: Vec3| {
        let (across, along) = pole.any_orthonormal_pair();
        let direction = |at: usize| {
            let (sin, cos) = (PI * ((at / (SPOKES + 1)) as f32 / RINGS as f32).powi(2)).sin_cos();
            let (y, x) = (TAU * (at % (SPOKES + 1)) as f32 / SPOKES as f32).sin_cos();
            pole * cos + (across * x + along * y) * sin
        };
        Vec::from_iter((0..(RINGS + 1) * (SPOKES + 1)).map(direction))
    };
    let peak = |directions: &[Vec3]| {
        let values =
            lobe.evaluate(world, wo, directions).into_iter().map(Vec3::element_sum).zip(directions.iter().copied());
        values.fold((0.0, lobe.axis), |best, each| if each.0 > best.0 { each } else { best })
    };
    let chosen = (step.to - step.from).normalize_or(DVec3::Y).as_vec3();
    let (_, pole) = peak(&[directions((-wo).reflect(lobe.axis).normalize()), directions(chosen)].concat());
    let directions = directions(pole);
    let (values, length) = (lobe.evaluate(world, wo, &directions), window.span(step.from, 0.22));
    let most = values.iter().map(|value| value.element_sum()).fold(0.0, f32::max);
    if most <= 0.0 {
        return Vec::new();
    }
    let point = |at: usize| step.from + (directions[at] * values[at].element_sum() / most).as_dvec3() * length;
    let (fill, wire) =
        (Color32::from_rgba_unmultiplied(20, 90, 200, 90), Stroke::new(1.0, Color32::from_rgb(170, 220, 255)));
    let rings = (0..directions.len())
        .filter(|at| (at / (SPOKES + 1)).is_multiple_of(2) && at % (SPOKES + 1) < SPOKES)
        .map(|at| [at, at + 1]);
    let spokes = (0..RINGS * (SPOKES + 1)).filter(|at| at % (SPOKES + 1) % 3 == 1).map(|at| [at, at + SPOKES + 1]);
    let wires = rings
        .chain(spokes)
        .map(|ends| ends.map(point))
        .filter(|[from, to]| from != to)
        .map(|ends| Mark::Line(ends, wire));
    [Mark::Sheet(SPOKES + 1, (0..directions.len()).map(|at| (point(at), fill)).collect())]
        .into_iter()
        .chain(wires)
        .collect()
}
