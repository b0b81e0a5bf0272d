//! What a body's shape, its medium and its neighbours mean for the way in which it is traced.

use crate::transport::geometry::{Bounds, Instance, Solid};
use crate::transport::light::Lights;
use crate::transport::medium::Homogeneous;

/// Only so many of the largest other bodies are looked at. A smaller one counts inside this one, and has its own boundary.
const MOST_NEIGHBOURS: usize = 256;

#[derive(Clone, Copy)]
pub enum Trait {
    /// It scatters too little to free a ray from total reflection.
    Traps = 1,
    Rough = 2,
    /// Little or none of its boundary is flat.
    Curved = 4,
    /// Its rough boundary stops every shadow ray from inside.
    Walled = 8,
    HoldsLamp = 16,
    /// Its body has parts that can overlap, so a path counts how many it is in.
    Counted = 32,
    /// It is so dense that light from outside is met by the exit lobe.
    Diffuses = 64,
    /// So is the beam's.
    DiffusesBeam = 128,
    /// Its index is 1, and so is that of all round it.
    Null = 256,
}

/// `chord` is the body's mean chord, and `others` has the bounds and the index of each other medium.
pub(super) fn traits(
    body: &Instance,
    medium: &Homogeneous,
    chord: f32,
    others: impl Iterator<Item = (Bounds, f32)> + Clone,
    lights: &Lights,
    reference: bool,
) -> u32 {
    let mut neighbours = others.take(MOST_NEIGHBOURS).filter(|other| other.0.overlaps(body.bounds));
    let refracts = medium.eta != 1.0 && medium.scatters();
    let is_faceted = match body.solid() {
        Solid::Mesh(mesh) => mesh.flat_share() > 0.25,
        solid => matches!(solid, Solid::Cube),
    };
    let turns_per_metre = turns_per_metre(medium);
    let encloses = |other: Bounds| other.min.cmplt(body.bounds.min).all() && other.max.cmpgt(body.bounds.max).all();
    let is_immersed = neighbours.clone().any(|other| other.1 == medium.eta && encloses(other.0));
    let is_smooth = refracts && !medium.rough && !is_immersed;
    let diffuses = is_smooth && !reference && forgets_direction(medium, chord, is_faceted);
    let is_wide = lights.beam.is_some_and(|beam| beam.radius * turns_per_metre > 1.0);
    [
        (Trait::Traps, turns_per_metre * body.bounds.size().min_element() < 1.0),
        (Trait::Rough, medium.rough),
        (Trait::Curved, !is_faceted),
        (Trait::Walled, refracts && medium.rough && neighbours.clone().all(|other| other.1 != medium.eta)),
        (Trait::Null, medium.eta == 1.0 && neighbours.all(|other| other.1 == 1.0)),
        (Trait::HoldsLamp, medium.scatters() && lights.lamps.may_overlap(body.bounds)),
        (Trait::Counted, matches!(body.solid(), Solid::Mesh(mesh) if mesh.data().overlaps_itself)),
        (Trait::Diffuses, diffuses),
        (Trait::DiffusesBeam, diffuses && is_wide && !is_faceted),
    ]
    .into_iter()
    .map(|(bit, has)| bit as u32 * u32::from(has))
    .sum()
}

/// The scatterings that each forget the direction.
fn turns_per_metre(medium: &Homogeneous) -> f32 {
    medium.sigma_s.min_element() * (1.0 - medium.g.abs())
}

/// Flat faces let shadow rays in, which is exact, so there the lobe can wait for denser wax.
fn forgets_direction(medium: &Homogeneous, chord: f32, is_faceted: bool) -> bool {
    turns_per_metre(medium) * chord > if is_faceted { 4.0 } else { 1.0 } && medium.sigma_s.min_element() * chord > 3.0
}

/// Denser wax is more even inside. One that scatters backward mirrors the light in a peak, which needs a narrow kernel.
pub(super) fn lobe_radius(medium: &Homogeneous, chord: f32) -> f32 {
    (0.3 * (turns_per_metre(medium) * chord.min(f32::MAX)).cbrt()).clamp(0.3, 0.6) * (1.0 + medium.g).clamp(0.1, 1.0)
}
