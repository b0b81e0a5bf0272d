//! One path among two boxes, traced in a plane.

use glam::{Vec2, vec2};

use super::PathSample;
use crate::lessons::kit::*;
use crate::transport::bsdf::HemisphereSampling;

const GROUND: f32 = 4.0;
/// Where the eye looks.
const AIM: Vec2 = vec2(50.0, GROUND);
/// Lower left and upper right corners.
const BOXES: [[Vec2; 2]; 2] = [[vec2(62.0, GROUND), vec2(73.0, 20.0)], [vec2(28.0, GROUND), vec2(38.0, 14.0)]];
/// The random numbers of the path's turns.
const TURNS: [f32; 6] = [0.93, 0.83, 0.3, 0.62, 0.4, 0.55];
const ELEVATIONS: Span = Span::Even(10.0, 90.0);

/// The point and the normal.
fn first_hit(boxes: &[[Vec2; 2]], origin: Vec2, direction: Vec2) -> Option<(Vec2, Vec2)> {
    let ground = [vec2(2.0, 0.0), vec2(98.0, GROUND)];
    let hit = |&[low, high]: &[Vec2; 2]| {
        let (a, b) = ((low - origin) / direction, (high - origin) / direction);
        let (near, far) = (a.min(b), a.max(b));
        let normal = -Vec2::AXES[near.max_position()] * direction.signum();
        (1e-3..far.min_element()).contains(&near.max_element()).then_some((near.max_element(), normal))
    };
    let (distance, normal) = boxes.iter().chain([&ground]).filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((origin + distance * direction, normal))
}

/// Where a ray leaves the drawing.
fn at_edge(origin: Vec2, direction: Vec2) -> Vec2 {
    let corner = Vec2::select(direction.cmpgt(Vec2::ZERO), vec2(98.0, 44.0), Vec2::splat(2.0));
    origin + direction * ((corner - origin) / direction).abs().min_element()
}

pub fn of(lesson: &PathSample) -> Diagram {
    let shared = &lesson.shared;
    let boxes = &BOXES[..(shared.boxes as usize).min(BOXES.len())];
    let toward = |share| Vec2::from_angle(ELEVATIONS.value(share).to_radians() as f32);
    let (sun_at, eye_at) = (|share| AIM + 38.0 * toward(share), |share| AIM + 31.0 * vec2(-1.0, 1.0) * toward(share));
    let (sun, eye) = (ELEVATIONS.share(shared.sun_elevation), eye_at(ELEVATIONS.share(shared.eye_elevation)));
    let turn = |normal: Vec2, u: f32| {
        let from_normal = match shared.turning {
            HemisphereSampling::Cosine => (1.0 - 2.0 * u).asin(),
            HemisphereSampling::Uniform => (0.5 - u) * std::f32::consts::PI,
        };
        normal.rotate(Vec2::from_angle(from_normal))
    };

    let mut diagram = Diagram::default()
        .block(Ink::Faint, [2.0, 1.0], [98.0, GROUND])
        .each(boxes, |diagram, &[low, high]| diagram.block(Ink::Faint, low.into(), high.into()));
    let (mut origin, mut direction) = (eye, (AIM - eye).normalize());
    for (bounce, u) in (0..).zip(TURNS) {
        let Some((point, normal)) = first_hit(boxes, origin, direction) else {
            diagram = diagram.arrow(Ink::Blue, [origin.into(), at_edge(origin, direction).into()]);
            break;
        };
        if shared.bounces == Some(bounce) {
            diagram = diagram.dashed(Ink::Faint, [origin.into(), point.into()]).dot(Ink::Faint, point.into(), 0.9);
            break;
        } else if bounce == 0 {
            let count = shared.paths.min(16);
            let tip = |path: u32| point + 7.0 * turn(normal, (path as f32 + 0.5) / count as f32);
            diagram =
                diagram.each(1..count, |diagram, path| diagram.line(Ink::Faint, [point.into(), tip(path).into()]));
        }
        diagram = diagram.arrow(Ink::Strong, [origin.into(), point.into()]);
        diagram = match (normal.dot(toward(sun)) > 0.0).then(|| first_hit(boxes, point, toward(sun))) {
            Some(None) => diagram.dashed(Ink::Sun, [point.into(), at_edge(point, toward(sun)).into()]),
            Some(Some((stop, _))) => {
                diagram.dashed(Ink::Red, [point.into(), stop.into()]).dot(Ink::Red, stop.into(), 0.9)
            }
            None => diagram.dot(Ink::Red, point.into(), 0.9),
        };
        (origin, direction) = (point, turn(normal, u));
    }
    diagram
        .dot(Ink::Sun, sun_at(sun).into(), 3.0)
        .eye((eye - 2.5 * Vec2::X).into())
        .grip(("sun_elevation", shared.sun_elevation), ELEVATIONS, |share| sun_at(share).into())
        .grip(("eye_elevation", shared.eye_elevation), ELEVATIONS, |share| eye_at(share).into())
}
