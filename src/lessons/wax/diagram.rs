//! Real walks through the slab, seen from the side.

use super::{SECTION_TRACKS, Wax};
use crate::lessons::kit::*;

const THICKNESSES: Span = Span::Even(0.2, 4.0);
/// Of σs, from the shortest mean step to the longest.
const SCATTERINGS: Span = Span::Logarithmic(16.0, 0.5);
/// The diagram's units to a millimetre, along both axes.
const UNITS: f32 = 7.5;
const BEAM: f32 = 50.0;
const TOP: f32 = 37.0;

pub fn of(lesson: &Wax) -> Diagram {
    let bottom_at = |share| TOP - UNITS * THICKNESSES.value(share) as f32;
    let (bottom, sigma_s) = (bottom_at(THICKNESSES.share(lesson.thickness)), lesson.sigma_s.y);
    let step_end = |share| [4.0 + UNITS / SCATTERINGS.value(share) as f32, 41.5];
    let track = |diagram: Diagram, (ink, track): (Ink, Vec<glam::Vec3>)| {
        let mut points = track.iter().map(|point| [BEAM + UNITS * point.x, TOP + UNITS * point.y]);
        diagram.line(ink, points.clone()).each(points.next_back(), |diagram, end| diagram.dot(ink, end, 0.7))
    };
    Diagram::default()
        .block(Ink::Faint, [2.0, bottom], [98.0, TOP])
        .each(lesson.tracks(SECTION_TRACKS), track)
        .arrow(Ink::Strong, [[BEAM, 46.0], [BEAM, TOP]])
        .line(Ink::Strong, [[4.0, 43.0], [4.0, 41.5], step_end(SCATTERINGS.share(sigma_s))])
        .label(Ink::Strong, [33.0, 42.0], format!("1/σs = {}", amount(1.0 / sigma_s, "mm")))
        .label(Ink::Strong, [88.0, bottom - 4.5], amount(lesson.thickness, "mm"))
        .grip(("thickness", lesson.thickness), THICKNESSES, |share| [88.0, bottom_at(share)])
        .grip(("sigma_s", sigma_s), SCATTERINGS, step_end)
}
