//! The fog's density by height, and the readouts' ray through it.

use glam::{Vec2, vec2};

use super::Mist;
use crate::lessons::kit::*;

const HEIGHTS: Span = Span::Logarithmic(0.5, 300.0);
const BETAS: Span = Span::Logarithmic(0.002, 0.06);
const DISTANCES: Span = Span::Logarithmic(20.0, 3000.0);
const SUN: Span = Span::Even(2.0, 80.0);
/// Over these, the height 1/k stays in the drawing.
const FALLOFFS: Span = Span::Logarithmic(1.0 / 300.0, 0.2);
const GROUND: f32 = 7.0;
const EYE_X: f32 = 31.0;

pub fn of(lesson: &Mist) -> Diagram {
    let (fog, y) = (&lesson.fog, |share: f32| GROUND + 33.0 * share);
    let density = |share: f32| (-fog.falloff * HEIGHTS.value(share)).exp() as f32;
    let (foot_at, end_at) = (|share: f32| 7.0 + 14.0 * share, |share: f32| 42.0 + 48.0 * share);
    let width = foot_at(BETAS.share(fog.beta)) - 2.0;
    let layer = |diagram: Diagram, layer: u8| {
        let [low, high] = [layer, layer + 1].map(|edge| f32::from(edge) / 40.0);
        let opacity = 0.03 * width * density(low);
        diagram.shade(Ink::Blue, [[25.0, y(low)], [99.0, y(low)], [99.0, y(high)], [25.0, y(high)]], opacity)
    };
    let slope = lesson.view_elevation.to_radians().sin();
    let eye = vec2(EYE_X, y(HEIGHTS.share(lesson.eye_height)));
    let end =
        vec2(end_at(DISTANCES.share(lesson.distance)), y(HEIGHTS.share(lesson.eye_height + slope * lesson.distance)));
    let ahead = lesson.sun_azimuth.to_radians().cos().signum() as f32;
    let toward = |share| Vec2::from_angle(SUN.value(share).to_radians() as f32) * vec2(ahead, 1.0);
    let (sun_at, sun) = (|share| vec2(59.0, 17.0) + vec2(36.0, 25.0) * toward(share), SUN.share(lesson.sun_elevation));
    let scattering = |diagram: Diagram, share: f32| {
        let point = eye.lerp(end, share);
        diagram.dashed(Ink::Sun, [point + 9.0 * toward(sun), point].map(Into::into)).dot(Ink::Sun, point.into(), 0.7)
    };
    let depth = lesson.optical_depth(lesson.eye_height, slope, lesson.distance);
    let along =
        format!("d = {}   τ = {}   T = {}", amount(lesson.distance, "m"), amount(depth, ""), percent((-depth).exp()));
    Diagram::default()
        .each(0..40, layer)
        .line(Ink::Faint, [[2.0, y(1.0)], [2.0, GROUND], [99.0, GROUND]])
        .curve(Ink::Blue, |t| [2.0 + width * density(t), y(t)])
        .area(Ink::Strong, [[end.x - 6.0, GROUND], [end.x + 8.0, GROUND], [end.x + 1.0, end.y + 6.0]])
        .arrow(Ink::Strong, [end, eye + 2.0 * Vec2::X].map(Into::into))
        .each([0.25, 0.5, 0.75].into_iter().filter(|_| fog.omega > 0.0), scattering)
        .eye((eye - 2.5 * Vec2::X).into())
        .dot(Ink::Sun, sun_at(sun).into(), 3.0)
        .formula(Ink::Blue, [width + 2.0, 2.5], r"\beta")
        .formula(Ink::Blue, [9.0 + width / std::f32::consts::E, y(HEIGHTS.share(1.0 / fog.falloff)) + 2.5], "1/k")
        .label(Ink::Strong, [63.0, 2.8], along)
        .grip(("beta", fog.beta), BETAS, |share| [foot_at(share), GROUND])
        .grip(("falloff", fog.falloff), FALLOFFS, |share| {
            [2.0 + width / std::f32::consts::E, y(HEIGHTS.share(1.0 / FALLOFFS.value(share)))]
        })
        .grip(("eye_height", lesson.eye_height), HEIGHTS, |share| [EYE_X, y(share)])
        .grip(("distance", lesson.distance), DISTANCES, |share| [end_at(share), end.y])
        .grip(("sun_elevation", lesson.sun_elevation), SUN, |share| sun_at(share).into())
}
