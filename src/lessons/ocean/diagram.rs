//! The real waves in section, the orbit of one bit of water, and the ray in the middle of the view.

use glam::{Vec2, vec2};

use super::numbers::profile;
use super::{AHEAD, Ocean};
use crate::lessons::kit::*;
use crate::math::lane;
use crate::transport::sea::waves::scale;

/// The diagram's units to a metre, along both axes.
const UNITS: f32 = 1.6;
const LEVEL: f32 = 13.0;
const EYE_X: f32 = 8.0;
const HEIGHTS: Span = Span::Even(-2.0, 18.0);
const WINDS: Span = Span::Even(2.0, 9.0);
const CHOPS: Span = Span::Even(0.0, 3.0);
/// The middle of the enlarged orbit, and its half height.
const ORBIT: Vec2 = vec2(80.0, 34.0);
const AMPLITUDE: f32 = 5.0;

pub fn of(lesson: &Ocean) -> Diagram {
    let (water, mut waves) = (&lesson.water, lesson.waves());
    let surface: Vec<_> = profile(&waves, 58.0).map(|point| [3.0 + UNITS * point.x, LEVEL + UNITS * point.y]).collect();
    let eye_at = |share| [EYE_X, LEVEL + UNITS * HEIGHTS.value(share) as f32];
    let eye = Vec2::from(eye_at(HEIGHTS.share(lesson.eye_height)));
    let sight = Vec2::from_angle(lesson.view_elevation().to_radians() as f32);
    let met =
        vec2(EYE_X + if eye.y < LEVEL { (LEVEL - eye.y) * sight.x / sight.y } else { UNITS * AHEAD as f32 }, LEVEL);
    let mirrored = met + sight * vec2(1.0, -1.0) * (3.0 + 18.0 * lesson.reflected_ahead());
    let wave_end = |share| [3.0 + UNITS * 40.0 * scale(WINDS.value(share)) as f32, 2.5];
    let end = wave_end(WINDS.share(water.wind));

    waves.main.truncate(1);
    let height = waves.main.first().map_or(1.0, |wave| wave.steepness * wave.length / std::f32::consts::TAU);
    let now = waves.position([lane(0.0); 2], lane(0.0)).first().truncate() * (AMPLITUDE / height);
    let radii = AMPLITUDE * vec2(water.chop.min(3.0) as f32, 1.0);
    let (angle, reflected) = (amount(lesson.view_angle().round(), "°"), percent(lesson.reflected_ahead()));
    Diagram::default()
        .dashed(Ink::Faint, [[2.0, LEVEL], [98.0, LEVEL]])
        .line(Ink::Blue, surface)
        .arrow(Ink::Sun, [eye.into(), met.into(), mirrored.into()])
        .eye((eye - 2.5 * Vec2::X).into())
        .label(Ink::Sun, [42.0, 42.0], format!("θ = {angle}   F = {reflected}"))
        .line(Ink::Strong, [[3.0, 4.0], [3.0, 2.5], end])
        .label(
            Ink::Strong,
            [(end[0] + 2.0).clamp(20.0, 75.0) + 12.0, 6.5],
            format!("λ = {}", amount(waves.main.first().map_or(0.0, |wave| wave.length), "m")),
        )
        .curve(Ink::Faint, |t| (ORBIT + radii * Vec2::from_angle(t * std::f32::consts::TAU)).into())
        .dot(Ink::Blue, (ORBIT + now.clamp(-radii, radii)).into(), 1.1)
        .label(Ink::Strong, [ORBIT.x, 42.5], format!("q = {}", amount(water.chop, "")))
        .grip(("eye_height", lesson.eye_height), HEIGHTS, eye_at)
        .grip(("wind", water.wind), WINDS, wave_end)
        .grip(("chop", water.chop), CHOPS, |share| [ORBIT.x + AMPLITUDE * CHOPS.value(share) as f32, ORBIT.y])
}
