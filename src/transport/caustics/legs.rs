//! Finds the beam's legs from a few of its photons.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::transport::integrator::Stretch;
use crate::transport::photon_map::{Leg, MOST_LEGS};

/// Room for the photons that were not among those few.
const ROOM: f32 = 1.1;

/// A cone round the stretches of each route. `blur` is the angle by which gathering widens a bent leg.
pub fn legs(stretches: &[Stretch], blur: f32) -> Vec<Leg> {
    let mut routes = BTreeMap::<u32, Vec<&Stretch>>::new();
    stretches.iter().for_each(|stretch| routes.entry(stretch.route).or_default().push(stretch));
    let around = |(&route, all): (&u32, &Vec<&Stretch>)| {
        let most = |of: &dyn Fn(&Stretch) -> f32| all.iter().map(|stretch| of(stretch)).fold(0.0, f32::max);
        let middle = all.iter().map(|stretch| stretch.from).sum::<Vec3>() / all.len() as f32;
        let direction = all.iter().map(|stretch| stretch.direction).sum::<Vec3>().normalize_or(all[0].direction);
        let blur = if route == 0 { 0.0 } else { blur };
        let radius = ROOM * most(&|stretch| (stretch.from - middle).reject_from_normalized(direction).length());
        let radius = (radius + blur * middle.length()).max(1e-9);
        let behind = ROOM * most(&|stretch| (middle - stretch.from).dot(direction));
        let ahead = most(&|stretch| (stretch.from - middle + stretch.direction * stretch.length).dot(direction));
        Leg {
            from: middle - direction * behind,
            direction,
            length: behind + ahead + ROOM * radius,
            radius,
            widening: ROOM * most(&|stretch| stretch.direction.distance(direction)) + blur,
            power: all.iter().map(|stretch| stretch.power).sum(),
        }
    };
    let mut legs: Vec<Leg> = routes.iter().map(around).collect();
    legs.sort_by(|a, b| b.power.total_cmp(&a.power));
    legs.truncate(MOST_LEGS);
    let brightest = legs.first().map_or(1.0, |leg| leg.power);
    // Dim legs get more than their share, since each is alone on most of the rays that cross it.
    legs.into_iter().map(|leg| Leg { power: (leg.power / brightest).sqrt().max(1e-3), ..leg }).collect()
}
