use glam::{DVec3, UVec2, dvec3};

use super::{Absorption, TABLE_HEIGHT, WEDGE};
use crate::lessons::kit::*;
use crate::scene::{Camera, Scene};

pub fn all(lesson: &Absorption, effort: Effort) -> Option<Vec<Claim>> {
    let at = |depth| lesson.exponential(depth).as_dvec3();
    let free_path = 1.0 / lesson.sigma_a.x;
    // Each millimetre counts with the share of the light that gets that far.
    let mean_distance: f64 = (0..60_000).map(|step| 1e-3 * at(1e-3 * (f64::from(step) + 0.5)).x).sum();
    let mut claims = vec![Claim::exactly("no_depth_passes_all", (at(0.0) - 1.0).abs().max_element(), 0.0)];
    claims.extend(Claim::channels("two_metres", "", at(2.0).to_array(), [0.4966, 0.9048, 0.9608], 4));
    claims.extend([
        Claim::near("double_depth_squares", (at(4.0) - at(2.0) * at(2.0)).abs().max_element(), 0.0, 1e-6),
        Claim::rounds_to("mean_free_path", mean_distance, 2.857, 3),
        Claim::rounds_to("left_after_free_path", at(free_path).x, 0.3679, 4),
        Claim::near("linear_leaves_nothing", lesson.straight_line(free_path).x, 0.0, 1e-6),
    ]);

    // With an index of 1 nothing is reflected or bent, so a ray crosses exactly the local depth.
    let mut worst: f64 = 0.0;
    for share in [0.05, 0.25, 0.5, 0.75, 0.95] {
        let look_at = dvec3(WEDGE.x * (share - 0.5), TABLE_HEIGHT + 0.4, 0.0);
        let camera = Camera { position: look_at + 2.0 * DVec3::Z, look_at, fov: 0.01 };
        let mut scene = Scene { camera, objects: [lesson.wedge(1.0)].into(), ..Scene::default() };
        Lighting::furnace().apply(&mut scene);
        let traced = effort.picture(&scene, UVec2::splat(4), 16)?.mean();
        worst = worst.max((traced - (-lesson.sigma_a * share * lesson.thickness).exp()).abs().max_element());
    }
    claims.push(Claim::near("traced_wedge_agrees", worst, 0.0, 1e-4));
    Some(claims)
}
