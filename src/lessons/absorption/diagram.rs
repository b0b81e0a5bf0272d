//! The three channels on their way through the full depth.

use super::Absorption;
use crate::lessons::kit::*;

const DEPTHS: Span = Span::Logarithmic(0.002, 50.0);
const ENTRY: f32 = 10.0;
/// The heights of no light and of all of it.
const NONE: f32 = 7.0;
const ALL: f32 = 42.0;

pub fn of(lesson: &Absorption) -> Diagram {
    let exit_at = |share: f32| ENTRY + 6.0 + 56.0 * share;
    let (exit, left) = (exit_at(DEPTHS.share(lesson.thickness)), lesson.by_chosen_law(lesson.thickness));
    let height = |share: f32| NONE + (ALL - NONE) * share;
    // The labels stand in the order of their arrows.
    let rank = |own: usize| (0..3).filter(|&other| (left[other], other) < (left[own], own)).count() as f32;
    let channel = |diagram: Diagram, (channel, ((_, ink), name)): (usize, ((&str, Ink), &str))| {
        let inside = |t: f32| height(lesson.by_chosen_law(lesson.thickness * f64::from(t))[channel]);
        diagram
            .curve(ink, |t| [ENTRY + (exit - ENTRY) * t, inside(t)])
            .arrow(ink, [[exit, inside(1.0)], [82.0, inside(1.0)]])
            .label(ink, [91.0, 17.0 + 8.0 * rank(channel)], format!("{name} {}", percent(left[channel])))
    };
    Diagram::default()
        .block(Ink::Faint, [ENTRY, NONE], [exit, ALL + 2.0])
        .arrow(Ink::Strong, [[1.0, ALL], [ENTRY, ALL]])
        .each(Ink::CHANNELS.into_iter().zip(["R", "G", "B"]).enumerate(), channel)
        .label(Ink::Faint, [6.5, NONE], "0".into())
        .label(Ink::Strong, [0.5 * (ENTRY + exit), 3.0], format!("d = {}", amount(lesson.thickness, "m")))
        .grip(("thickness", lesson.thickness), DEPTHS, |share| [exit_at(share), 0.5 * (NONE + ALL)])
}
