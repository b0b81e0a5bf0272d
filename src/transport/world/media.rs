//! The media of a world, in tables. Medium 0 is air, and the others run from the largest body to the smallest.

use glam::{Vec3, Vec3A};

use super::growth::Interior;
use crate::math::{Bits, Float, Mask, Recent, Rgb, Rows, Simd, Table, Vector, padded, portable};
use crate::transport::geometry::{Bounds, Geometry, Instance, Solid};
use crate::transport::light::Lamps;
use crate::transport::material::fresnel;
use crate::transport::medium::homogeneous::{linear_falloff, transmittance};
use crate::transport::medium::{Homogeneous, MAX_MEDIA, Nesting};
use crate::transport::sea::Sea;

/// The number of the sea's medium, if there is a sea.
pub const SEA: u32 = 1;
/// So many of the largest media have a stage each. The rest share one, or packs would be nearly empty.
const OWN_STAGES: usize = 16;

/// What shadow rays meet in a world with media.
pub struct Occluders {
    pub opaque: Geometry,
    /// The boundaries of the bodies' media.
    pub clear: Geometry,
    /// If there is a sea, the same with its surface.
    pub clear_and_sea: Option<Geometry>,
}

#[derive(Default)]
pub struct Media {
    /// By object: the medium that it holds.
    pub inside: Table,
    pub eta: Table,
    pub g: Table,
    /// The share of even light that the boundary lets in from air.
    pub admitted: Table,
    /// The stage of a scattering in it.
    pub stage: Table,
    traits: Table,
    coefficients: Rows<8>,
    bounds: Rows<8>,
    /// For each medium with a stage of its own, all that a path can meet from inside it.
    pub neighbourhoods: Vec<Geometry>,
    /// Nothing if there is only air.
    pub occluders: Option<Occluders>,
    /// The media that the camera is inside.
    pub at_camera: [u32; 2],
    pub any_scatters: bool,
}

/// Of the medium that each lane is in, per metre.
pub struct Coefficients<S: Simd> {
    pub sigma_a: Rgb<S>,
    pub sigma_s: Rgb<S>,
    linear: Mask<S>,
}

impl<S: Simd> Coefficients<S> {
    #[inline(always)]
    pub fn transmittance(&self, sigma: Rgb<S>, distance: Float<S>) -> Rgb<S> {
        let left = transmittance(sigma, distance);
        if self.linear.any() { left.replace(self.linear, linear_falloff(sigma, distance)) } else { left }
    }
}

impl Media {
    /// It scatters too little to free a ray from total reflection.
    pub const TRAPS: u32 = 1;
    pub const ROUGH: u32 = 2;
    /// It lies behind a refracting boundary, through which no shadow ray can aim.
    pub const BEHIND_BOUNDARY: u32 = 4;
    pub const HOLDS_LAMP: u32 = 8;
    /// It rests on nothing opaque.
    pub const STANDS_FREE: u32 = 16;
    /// Its body has parts that can overlap, so a path counts how many it is in.
    pub const COUNTED: u32 = 32;

    /// `interiors` run from the largest to the smallest. The sea's instance is the last. A scattering
    /// in air has `fog_stage`, and the media's stages follow that.
    pub(super) fn new(
        instances: &[Instance],
        interiors: Vec<Interior>,
        sea: Option<&Sea>,
        lamps: &Lamps,
        fog_stage: u32,
    ) -> Self {
        assert!(interiors.len() < MAX_MEDIA, "scenes are checked against this limit when they are read");
        let of_sea = sea.map(|sea| (instances.len() - 1, sea.water));
        let interiors: Vec<_> =
            of_sea.into_iter().chain(interiors.iter().map(|each| (each.index, each.medium))).collect();
        let mut media = Self::default();
        (0..=instances.last().map_or(0, |last| last.object)).for_each(|_| media.inside.push(0));
        for (&(index, _), number) in interiors.iter().zip(1..) {
            media.inside[instances[index].object as usize] = number;
        }
        media.occluders = (!interiors.is_empty()).then(|| media.occluders(instances, sea.is_some()));

        let (mut rows, mut nesting) = (Vec::new(), Nesting::splat(portable(), [0; 2]));
        rows.push(media.add(&Homogeneous::AIR, Bounds::EMPTY, 0, fog_stage));
        for (&(index, medium), number) in interiors.iter().zip(1..) {
            let (instance, is_sea) = (&instances[index], sea.is_some() && number == SEA);
            let bounds = Bounds {
                min: if is_sea { instance.bounds.min.with_y(f32::MIN) } else { instance.bounds.min },
                ..instance.bounds
            };
            let mut stage = fog_stage + 1 + media.neighbourhoods.len() as u32;
            if medium.scatters() && media.neighbourhoods.len() < OWN_STAGES {
                let around = instances.iter().filter(|other| other.bounds.overlaps(bounds));
                media.neighbourhoods.push(Geometry::new(around.cloned().collect()));
            } else if !medium.scatters() {
                stage = fog_stage;
            }
            let counted = matches!(instance.solid(), Solid::Mesh(mesh) if mesh.data().overlaps_itself);
            let mean_scatterings = medium.sigma_s.min_element() * (1.0 - medium.g.abs()) * bounds.size().min_element();
            let traits = [
                (Self::TRAPS, mean_scatterings < 1.0),
                (Self::ROUGH, medium.rough),
                (Self::COUNTED, counted),
                (Self::BEHIND_BOUNDARY, medium.eta != 1.0 && !is_sea),
                (Self::HOLDS_LAMP, medium.scatters() && lamps.may_overlap(bounds)),
                (Self::STANDS_FREE, !is_sea && media.stands_free(bounds)),
            ];
            rows.push(media.add(&medium, bounds, traits.iter().map(|&(bit, has)| bit * u32::from(has)).sum(), stage));
            let (number, [leaving, counted]) =
                (Bits::splat(portable(), number), [false, counted].map(|is| Mask::splat(portable(), is)));
            (0..parts_round_camera(instance, bounds, is_sea))
                .for_each(|_| nesting = nesting.crossed(number, leaving, counted));
        }
        media.coefficients = rows.iter().map(|row| row[0]).collect();
        media.bounds = rows.iter().map(|row| row[1]).collect();
        media.at_camera = nesting.0.map(Bits::first);
        media
    }

    fn occluders(&self, instances: &[Instance], has_sea: bool) -> Occluders {
        let (opaque, mut clear): (Vec<_>, Vec<_>) =
            instances.iter().cloned().partition(|instance| self.inside[instance.object as usize] == 0);
        let clear_and_sea = has_sea.then(|| Geometry::new(clear.clone()));
        clear.truncate(clear.len() - usize::from(has_sea));
        Occluders { opaque: Geometry::new(opaque), clear: Geometry::new(clear), clear_and_sea }
    }

    fn stands_free(&self, bounds: Bounds) -> bool {
        let support = self.occluders.as_ref().and_then(|all| all.opaque.first_hit(bounds.centre().into(), Vec3::NEG_Y));
        support.is_none_or(|hit| hit.distance.first() > 0.5 * bounds.size().y)
    }

    /// Returns its rows of coefficients and of bounds.
    fn add(&mut self, medium: &Homogeneous, bounds: Bounds, traits: u32, stage: u32) -> [[f32; 8]; 2] {
        static REFLECTED: Recent<f32, f32> = Recent::empty();
        let reflected = if medium.scatters() { *REFLECTED.get(medium.eta, || fresnel::mean(medium.eta)) } else { 0.0 };
        self.any_scatters |= medium.scatters();
        self.eta.push(medium.eta.to_bits());
        self.g.push(medium.g.to_bits());
        self.admitted.push((1.0 - reflected).to_bits());
        self.stage.push(stage);
        self.traits.push(traits);
        let (a, s, Bounds { min, max }) = (medium.sigma_a, medium.sigma_s, bounds);
        [
            padded(&[s.x, s.y, s.z, medium.linear.into(), a.x, a.y, a.z]),
            padded(&[min.x, min.y, min.z, max.x, max.y, max.z]),
        ]
    }

    /// Whether the world has anything but air.
    #[inline(always)]
    pub fn exist(&self) -> bool {
        self.occluders.is_some()
    }

    #[inline(always)]
    pub fn have<S: Simd>(&self, medium: Bits<S>, the_trait: u32) -> Mask<S> {
        self.traits.words(medium).has(the_trait)
    }

    #[inline(always)]
    pub fn coefficients<S: Simd>(&self, medium: Bits<S>) -> Coefficients<S> {
        let [s_r, s_g, s_b, linear, a_r, a_g, a_b] = self.coefficients.gather(medium);
        Coefficients { sigma_a: Rgb::new(a_r, a_g, a_b), sigma_s: Rgb::new(s_r, s_g, s_b), linear: linear.gt(0.0) }
    }

    /// The refractive index where a path is.
    #[inline(always)]
    pub fn eta_of<S: Simd>(&self, nesting: Nesting<S>) -> Float<S> {
        self.eta.floats(nesting.innermost())
    }

    /// Where `point` is outside the box round `medium`.
    #[inline(always)]
    pub fn excludes<S: Simd>(&self, medium: Bits<S>, point: Vector<S>) -> Mask<S> {
        let [min_x, min_y, min_z, max_x, max_y, max_z] = self.bounds.gather(medium);
        (point - Vector::new(max_x, max_y, max_z))
            .largest()
            .max((Vector::new(min_x, min_y, min_z) - point).largest())
            .gt(0.0)
    }
}

/// A fold turns the sea's faces over, so there only the number of crossings counts.
fn parts_round_camera(instance: &Instance, bounds: Bounds, is_sea: bool) -> i32 {
    if !bounds.overlaps(Bounds::around([Vec3A::ZERO])) {
        return 0;
    }
    let alone = Geometry::new(vec![instance.clone()]);
    if is_sea { alone.crossings_above(Vec3::ZERO).count() as i32 % 2 } else { alone.winding_number(Vec3::ZERO) }
}
