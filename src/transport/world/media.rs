//! The media of a world, in tables. Medium 0 is air, and the others run from the largest body to the smallest.

use glam::Vec3;

use super::growth::Interior;
use super::medium_traits::{Trait, lobe_radius, traits};
use crate::math::{Bits, Float, Mask, Rgb, Rows, Simd, Table, Vector, padded, portable};
use crate::transport::geometry::{Bounds, Geometry, Instance};
use crate::transport::light::{Beam, Lights};
use crate::transport::medium::homogeneous::{linear_falloff, transmittance};
use crate::transport::medium::{Homogeneous, MAX_MEDIA, Nesting, Stride};
use crate::transport::sea::Sea;

/// The number of the sea's medium, if there is a sea.
pub const SEA: u32 = 1;
/// So many of the largest media have a stage each. The rest share one, or packs would be nearly empty.
const OWN_STAGES: usize = 16;

/// What shadow rays meet.
pub struct Occluders {
    /// All that is sure to stop them.
    pub opaque: Geometry,
    /// The boundaries that may let them through.
    pub clear: Geometry,
}

#[derive(Default)]
pub struct Media {
    /// By object: the medium that it holds.
    pub inside: Table,
    pub eta: Table,
    pub g: Table,
    /// η_F − η_C.
    pub dispersion: Table,
    /// The radius within which the light in it is about even.
    pub grain: Table,
    /// The widest kernel of its exit lobe.
    pub lobe_radius: Table,
    /// The stage of a scattering in it.
    pub stage: Table,
    traits: Table,
    coefficients: Rows<8>,
    bounds: Rows<8>,
    /// For each medium with a stage of its own, all that a path can meet from inside it.
    pub neighbourhoods: Vec<Geometry>,
    /// Nothing if there is only air.
    pub occluders: Option<Occluders>,
    /// The same without the sea's surface, if there is one.
    pub under_sea: Option<Occluders>,
    /// The boundaries of all media.
    pub boundaries: Geometry,
    /// The refracting bodies that have flat, smooth faces.
    pub panes: Option<Geometry>,
    pub beam_meets_pane: bool,
    /// The media that the camera is inside.
    pub at_camera: [u32; 2],
    pub any_scatters: bool,
    pub any_disperses: bool,
}

/// Of the medium that each lane is in, per metre.
pub struct Coefficients<S: Simd> {
    pub sigma_a: Rgb<S>,
    pub sigma_s: Rgb<S>,
    linear: Mask<S>,
}

impl<S: Simd> Coefficients<S> {
    #[inline(always)]
    pub fn with(self, stride: Stride<S>) -> Self {
        Self { sigma_a: self.sigma_a * stride.stretch, sigma_s: self.sigma_s * (1.0 / stride.length()), ..self }
    }

    #[inline(always)]
    pub fn transmittance(&self, sigma: Rgb<S>, distance: Float<S>) -> Rgb<S> {
        let left = transmittance(sigma, distance);
        if self.linear.any() { left.replace(self.linear, linear_falloff(sigma, distance)) } else { left }
    }
}

impl Media {
    /// `interiors` run from the largest to the smallest. The sea's instance is the last. A scattering
    /// in air has `fog_stage`, and the media's stages follow that.
    pub(super) fn new(
        (instances, objects): (&[Instance], usize),
        interiors: Vec<Interior>,
        sea: Option<&Sea>,
        lights: &Lights,
        reference: bool,
        fog_stage: u32,
    ) -> Self {
        assert!(interiors.len() < MAX_MEDIA, "scenes are checked against this limit when they are read");
        let of_sea = sea.map(|sea| (instances.len() - 1, sea.water));
        let interiors: Vec<_> =
            of_sea.into_iter().chain(interiors.iter().map(|each| (each.index, each.medium))).collect();
        let mut extents: Vec<Bounds> = interiors.iter().map(|&(index, _)| instances[index].bounds).collect();
        if sea.is_some() {
            extents[0].min.y = f32::MIN;
        }
        let mut media = Self::default();
        (0..objects.max(1)).for_each(|_| media.inside.push(0));
        for (&(index, _), number) in interiors.iter().zip(1..) {
            media.inside[instances[index].object as usize] = number;
        }

        let (mut rows, mut nesting) = (Vec::new(), Nesting::splat(portable(), [0; 2]));
        rows.push(media.add(&Homogeneous::AIR, Bounds::EMPTY, f32::INFINITY, 0, fog_stage));
        for (&(index, medium), number) in interiors.iter().zip(1..) {
            let (instance, is_sea) = (&instances[index], sea.is_some() && number == SEA);
            let bounds = extents[number as usize - 1];
            let mut stage = fog_stage + 1 + media.neighbourhoods.len() as u32;
            if medium.scatters() && media.neighbourhoods.len() < OWN_STAGES {
                let around = instances.iter().filter(|other| other.bounds.overlaps(bounds));
                media.neighbourhoods.push(Geometry::new(around.cloned().collect()));
            } else if !medium.scatters() {
                stage = fog_stage;
            }
            let chord = if is_sea || !medium.scatters() { f32::INFINITY } else { instance.mean_chord() as f32 };
            let others = extents
                .iter()
                .zip(&interiors)
                .filter(|(_, other)| other.0 != index)
                .map(|(&bounds, other)| (bounds, other.1.eta));
            let traits =
                if is_sea { Trait::Curved as u32 } else { traits(instance, &medium, chord, others, lights, reference) };
            rows.push(media.add(&medium, bounds, chord, traits, stage));
            let counted = traits & Trait::Counted as u32 != 0;
            let (number, [leaving, counted]) =
                (Bits::splat(portable(), number), [false, counted].map(|is| Mask::splat(portable(), is)));
            (0..parts_round_camera(instance, bounds, is_sea))
                .for_each(|_| nesting = nesting.crossed(number, leaving, counted));
        }
        if !interiors.is_empty() {
            media.sort_for_shadow_rays(instances, sea.is_some(), lights.beam.as_ref());
        }
        media.coefficients = rows.iter().map(|row| row[0]).collect();
        media.bounds = rows.iter().map(|row| row[1]).collect();
        media.at_camera = nesting.0.map(Bits::first);
        media
    }

    fn sort_for_shadow_rays(&mut self, instances: &[Instance], has_sea: bool, beam: Option<&Beam>) {
        let (bodies, sea) = instances.split_at(instances.len() - usize::from(has_sea));
        let (opaque, clear): (Vec<_>, Vec<_>) =
            bodies.iter().cloned().partition(|body| self.inside[body.object as usize] == 0);
        let is_pane = |body: &&Instance| {
            ![Trait::Rough, Trait::Curved, Trait::Null].into_iter().any(|each| self.holds(body, each))
        };
        let panes: Vec<_> = clear.iter().filter(is_pane).cloned().collect();
        self.beam_meets_pane = beam.is_some_and(|beam| panes.iter().any(|pane| beam.may_meet(pane.bounds)));
        self.panes = (!panes.is_empty()).then(|| Geometry::new(panes));
        self.boundaries = Geometry::new([&clear, sea].concat());

        // Within a body that dips into it, the sea's surface is no boundary.
        let is_dipped_into = sea.iter().any(|sea| clear.iter().any(|body| body.bounds.overlaps(sea.bounds)));
        let (sure, unsure) = if is_dipped_into { (&[][..], sea) } else { (sea, &[][..]) };
        self.occluders = Some(Occluders {
            opaque: Geometry::new([&opaque, sure].concat()),
            clear: Geometry::new([&clear, unsure].concat()),
        });
        self.under_sea = has_sea.then(|| Occluders { opaque: Geometry::new(opaque), clear: Geometry::new(clear) });
    }

    /// Whether `body` holds a medium that has this trait.
    pub(super) fn holds(&self, body: &Instance, the_trait: Trait) -> bool {
        self.traits[self.inside[body.object as usize] as usize] & the_trait as u32 != 0
    }

    /// Returns its rows of coefficients and of bounds.
    fn add(&mut self, medium: &Homogeneous, bounds: Bounds, chord: f32, traits: u32, stage: u32) -> [[f32; 8]; 2] {
        self.any_scatters |= medium.scatters();
        self.any_disperses |= medium.dispersion != 0.0;
        self.eta.push(medium.eta.to_bits());
        self.dispersion.push(medium.dispersion.to_bits());
        self.g.push(medium.g.to_bits());
        let free_path = 1.0 / (medium.sigma_a + medium.sigma_s).max_element();
        self.grain.push((0.1 * free_path.min(0.5 * chord)).to_bits());
        self.lobe_radius.push(lobe_radius(medium, chord).to_bits());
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
    pub fn have<S: Simd>(&self, medium: Bits<S>, the_trait: Trait) -> Mask<S> {
        self.traits.words(medium).has(the_trait as u32)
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
    if !bounds.overlaps(Bounds::around([glam::Vec3A::ZERO])) {
        return 0;
    }
    let alone = Geometry::new(vec![instance.clone()]);
    if is_sea { alone.crossings_above(Vec3::ZERO).count() as i32 % 2 } else { alone.winding_number(Vec3::ZERO) }
}
