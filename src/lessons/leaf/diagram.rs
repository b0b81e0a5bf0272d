//! A ray through the sheet, with what is left of each channel.

use super::Backlit;
use crate::lessons::kit::*;
use crate::math::lane;
use crate::transport::material::{fresnel, sheet};

const THICKNESSES: Span = Span::Even(0.05, 0.6);
const ENTRY: f32 = 22.0;

pub fn of(lesson: &Backlit) -> Diagram {
    let (leaf, exit_at) = (&lesson.leaf, |share| ENTRY + 66.0 * THICKNESSES.value(share) as f32);
    let (exit, through) = (exit_at(THICKNESSES.share(leaf.thickness)), lesson.through(leaf.thickness));
    let reflected = fresnel::dielectric(lane(1.0), lane(sheet::ETA.into())).first();
    let bar = |diagram: Diagram, (channel, (_, ink)): (usize, (&str, Ink))| {
        let y = 40.0 - 6.0 * channel as f32;
        diagram
            .shade(ink, [[70.0, y - 2.0], [86.0, y - 2.0], [86.0, y + 2.0], [70.0, y + 2.0]], 0.1)
            .shade(
                ink,
                [(0.0, -2.0), (1.0, -2.0), (1.0, 2.0), (0.0, 2.0)]
                    .map(|(x, up)| [70.0 + 16.0 * through[channel] * x, y + up]),
                0.9,
            )
            .label(ink, [93.0, y], percent(through[channel]))
    };
    let mut diagram = Diagram::default()
        .block(if leaf.chlorophyll > 0.0 { Ink::Green } else { Ink::Faint }, [ENTRY, 7.0], [exit, 45.0])
        .arrow(Ink::Sun, [[2.0, 43.0], [ENTRY, 39.0]])
        .arrow(Ink::Faint, [[ENTRY, 39.0], [6.0, 35.0]])
        .line(Ink::Sun, [[ENTRY, 39.0], [exit, 35.0]])
        .label(Ink::Strong, [11.0, 31.0], format!("F = {}", percent(reflected)))
        .label(Ink::Strong, [0.5 * (ENTRY + exit), 3.0], format!("d = {}", amount(leaf.thickness, "mm")))
        .each(Ink::CHANNELS.into_iter().enumerate(), bar);
    if !leaf.exit_surface {
        diagram = diagram.shade(Ink::Strong, [[exit, 7.0], [exit + 1.5, 7.0], [exit + 1.5, 45.0], [exit, 45.0]], 0.9);
    } else {
        diagram = diagram.arrow(Ink::Sun, [[exit, 35.0], [68.5, 34.0]]);
    }
    if leaf.exit_surface && leaf.all_passes {
        diagram = diagram.dashed(Ink::Sun, [[exit, 35.0], [ENTRY, 25.0], [exit, 14.0], [68.5, 13.0]]).label(
            Ink::Green,
            [82.0, 13.0],
            format!("+{:.2}%", 100.0 * lesson.round_trips().y),
        );
    }
    diagram.grip(("thickness", leaf.thickness), THICKNESSES, |share| [exit_at(share), 24.0])
}
