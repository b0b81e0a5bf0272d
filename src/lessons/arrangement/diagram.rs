//! Random and stratified directions, on discs that are cut into one ring for each path.

use glam::Vec2;

use super::Arrangement;
use super::numbers::on_disc;
use crate::lessons::kit::*;
use crate::transport::sampling::{Pattern, Sampler};

/// More rings than this would run together.
const MOST: u32 = 64;
const PATHS: Span = Span::Logarithmic(1.0, MOST as f64);
const RADIUS: f32 = 18.5;

pub fn of(lesson: &Arrangement) -> Diagram {
    let (count, x) = (lesson.shared.paths.min(MOST), |share: f32| 6.0 + 72.0 * share);
    let disc = |diagram: Diagram, (pattern, ink, across): (Pattern, Ink, f32)| {
        let (centre, points) = (Vec2::new(across, 26.5), on_disc(&Sampler::new(pattern, 0), count));
        let ring_of = |point: &[f32; 2]| (Vec2::from(*point).length_squared() * count as f32) as u32;
        let radius = |ring: u32| RADIUS * (ring as f32 / count as f32).sqrt();
        let empty: Vec<u32> = (0..count).filter(|&ring| points.iter().all(|point| ring_of(point) != ring)).collect();
        let piece = |ring: u32, sector: u8| {
            let toward = |sector: u8| Vec2::from_angle(f32::from(sector) * std::f32::consts::TAU / 32.0);
            [(ring, sector), (ring + 1, sector), (ring + 1, sector + 1), (ring, sector + 1)]
                .map(|(ring, sector)| (centre + radius(ring) * toward(sector)).into())
        };
        let tint = |diagram: Diagram, ring: u32| {
            let (ink, opacity) =
                if empty.contains(&ring) { (Ink::Red, 0.45) } else { (Ink::Faint, [0.05, 0.28][ring as usize % 2]) };
            diagram.each(0..32, |diagram, sector| diagram.shade(ink, piece(ring, sector), opacity))
        };
        diagram
            .each(0..count, tint)
            .circle(Ink::Faint, centre.into(), RADIUS)
            .each(&points, |diagram, &point| diagram.dot(ink, (centre + RADIUS * Vec2::from(point)).into(), 1.0))
            .label(Ink::Red, [across + (RADIUS + 5.0) * (across - 50.0).signum(), 26.5], empty.len().to_string())
    };
    Diagram::default()
        .each([(Pattern::Random, Ink::Blue, 29.0), (Pattern::Stratified(count), Ink::Green, 71.0)], disc)
        .line(Ink::Faint, [[x(0.0), 3.0], [x(1.0), 3.0]])
        .label(Ink::Strong, [90.0, 3.5], format!("M = {count}"))
        .grip(("paths", count.into()), PATHS, |share| [x(share), 3.0])
}
