//! The BSDF or the phase function at one vertex, set up again outside the tracer so that it can be drawn.

use glam::Vec3;

use super::World;
use super::bsdf::{Bsdf, ShadingPoint};
use super::material::{KindVisitor, Material, MaterialKind, Record};
use super::medium::fog::FogPhase;
use super::medium::phase::HenyeyGreenstein;
use super::sea::SeaBsdf;
use super::world::SurfaceSpots;
use crate::math::{Bits, Frame, Mask, Portable, Vector, lane, lanes, portable};

/// `eta` is the refractive index beyond the surface over that on this side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scatters {
    Surface { object: u32, triangle: u32, uv: [f32; 2], eta: f32 },
    Sea { uv: [f32; 2], detail: f32, eta: f32, from_below: bool },
    Fog,
    Medium { g: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lobe {
    pub scatters: Scatters,
    /// From the camera.
    pub point: Vec3,
    /// The shading normal, or in a medium the way that the path was going.
    pub axis: Vec3,
}

struct Directions<'a>(Frame<Portable>, &'a [Vec3]);

impl Directions<'_> {
    fn values(&self, bsdf: impl Bsdf<Portable>) -> Vec<Vec3> {
        self.1.iter().map(|&wi| bsdf.evaluate(self.0.to_local(lanes(wi))).first()).collect()
    }
}

impl KindVisitor for (Directions<'_>, Record<'_, Portable>, ShadingPoint<Portable>) {
    type Output = Vec<Vec3>;

    fn visit<M: MaterialKind>(self) -> Vec<Vec3> {
        self.0.values(M::bsdf(self.1, self.2))
    }
}

impl Lobe {
    /// The factor by which f·|cosθ| differs from f. A phase function has none.
    pub fn cosine(&self, wi: Vec3) -> f32 {
        match self.scatters {
            Scatters::Surface { .. } | Scatters::Sea { .. } => wi.dot(self.axis).abs(),
            Scatters::Fog | Scatters::Medium { .. } => 1.0,
        }
    }

    /// f·|cosθ| for light from each of `directions` that leaves along `wo`, without the delta lobes.
    pub fn evaluate(&self, world: &World, wo: Vec3, directions: &[Vec3]) -> Vec<Vec3> {
        let (directions, all) =
            (Directions(Frame::about(lanes(self.axis)), directions), |value: f32| lane(value.into()));
        let wo = directions.0.to_local(lanes(wo));
        let wo = Vector::new(wo.x, wo.y, wo.z.max(1e-6));
        match (self.scatters, &world.sea, &world.fog) {
            (Scatters::Surface { object, triangle, uv, eta }, ..) => {
                let (kind, uv) = (world.objects.stage[object as usize] as usize, uv.map(all));
                let [object, triangle] = [object, triangle].map(|number| Bits::splat(portable(), number));
                let (first, shading_normal) = (Mask::first(portable(), 1), lanes(self.axis));
                let spots = SurfaceSpots {
                    footprint: lane(0.0),
                    lanes: first,
                    object,
                    triangle,
                    uv,
                    point: lanes(self.point),
                    shading_normal,
                    from_inside: first,
                };
                let (record, (texel, _)) =
                    (Record { records: &world.objects.materials, object }, world.objects.textured.at(&spots));
                let at = ShadingPoint { point: lanes(self.point), uv, texel, ..ShadingPoint::facing(wo, eta) };
                Material::visit_kind(kind, (directions, record, at))
            }
            (Scatters::Sea { uv, detail, eta, from_below }, Some(sea), _) => {
                let patch = sea.surface.waves.patch(uv.map(all), all(detail));
                let [from_below, sharp] = [from_below, false].map(|holds| Mask::splat(portable(), holds));
                directions.values(SeaBsdf::new(sea, &patch, wo, all(eta), from_below, sharp))
            }
            (Scatters::Fog, _, Some(fog)) => directions.values(FogPhase(fog)),
            (Scatters::Medium { g }, ..) => directions.values(HenyeyGreenstein { g: all(g) }),
            _ => vec![Vec3::ZERO; directions.1.len()],
        }
    }
}
