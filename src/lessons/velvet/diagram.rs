//! One ray at θ, into a plate and into a pile of the same height.

use glam::{Vec2, vec2};

use super::Grazing;
use super::numbers::{pile_path, plate_fresnel, plate_path};
use crate::lessons::kit::*;

const ANGLES: Span = Span::Even(0.0, 89.0);
const HEIGHTS: Span = Span::Even(0.1, 3.0);
const FLOOR: f32 = 9.0;

pub fn of(lesson: &Grazing) -> Diagram {
    let top_at = |share| FLOOR + 2.0 + 5.0 * HEIGHTS.value(share) as f32;
    let (top, angle) = (top_at(HEIGHTS.share(lesson.cloth.pile_height)), lesson.angle);
    let to_eye = |share| Vec2::from_angle(ANGLES.value(share).to_radians() as f32).rotate(Vec2::Y);
    let (back, height) = (to_eye(ANGLES.share(angle)), top - FLOOR);
    let (on_plate, on_pile) = (vec2(20.0, top), vec2(62.0, top));
    let inside = on_plate + height * vec2((plate_path(angle).powi(2) - 1.0).max(0.0).sqrt() as f32, -1.0);
    let mirrored = on_plate + back * vec2(-1.0, 1.0) * (3.0 + 20.0 * plate_fresnel(angle) as f32);
    let among_fibres = on_pile - back * (height / back.y).min(33.0 / back.x.abs());
    let fibre = |diagram: Diagram, index: u8| {
        diagram.line(
            if lesson.cloth.fibre_colour.min_element() < 0.5 { Ink::Red } else { Ink::Strong },
            [FLOOR, top].map(|y| [53.0 + 2.5 * f32::from(index), y]),
        )
    };
    Diagram::default()
        .block(Ink::Blue, [3.0, FLOOR], [44.0, top])
        .dashed(Ink::Faint, [[on_plate.x, top + 17.0], [on_plate.x, FLOOR]])
        .arrow(Ink::Sun, [on_plate + 17.0 * back, on_plate, inside].map(Into::into))
        .arrow(Ink::Sun, [on_plate, mirrored].map(Into::into))
        .each(0..if lesson.pile { 18 } else { 0 }, fibre)
        .block(if lesson.sheen_only { Ink::Faint } else { Ink::Red }, [51.0, FLOOR - 2.0], [97.0, FLOOR])
        .arrow(Ink::Sun, [on_pile + 14.0 * back, among_fibres].map(Into::into))
        .label(Ink::Strong, [36.0, 42.0], format!("θ = {}", amount(angle, "°")))
        .label(Ink::Strong, [84.0, 42.0], format!("h = {}", amount(lesson.cloth.pile_height, "mm")))
        .label(
            Ink::Blue,
            [23.0, 3.0],
            format!("{} h   F = {}", amount(plate_path(angle), ""), percent(plate_fresnel(angle))),
        )
        .each(lesson.pile.then(|| amount(pile_path(angle), "h")), |diagram, path| {
            diagram.label(Ink::Red, [74.0, 3.0], path)
        })
        .grip(("angle", angle), ANGLES, |share| (on_plate + 17.0 * to_eye(share)).into())
        .grip(("pile_height", lesson.cloth.pile_height), HEIGHTS, |share| [95.5, top_at(share)])
}
